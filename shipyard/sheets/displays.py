"""The status display of a ship that is in no battle: a design, or a campaign's ship."""

from collections.abc import Iterator
from string import ascii_uppercase

from msgspec.structs import replace

from rulebook.battle.model.engagement import Combatant, Engagement, Force
from rulebook.battle.model.options import BattleOptions
from rulebook.battle.muster import muster
from rulebook.battle.scenario import force_of
from rulebook.battle.views.display import ShipDisplay, display
from rulebook.battle.views.view import spectator_view
from rulebook.ships.classes import class_of
from rulebook.ships.condition import Condition, FighterGroup
from rulebook.ships.design import Design, System
from rulebook.ships.pricing import npv
from rulebook.terms import ShipId, Tag

_STAND_IN = ShipId("AA-1")


def design_display(
    design: Design,
    ship_id: str = "",
    name: str = "",
    condition: Condition | None = None,
    options: BattleOptions | None = None,
) -> ShipDisplay:
    """Without a `condition` it is new, with its usual fighters."""
    usual = design.fighters[: len(ascii_uppercase)]
    condition = condition or Condition(fighters=tuple(map(FighterGroup, usual)))
    ship = _mustered(Combatant(_STAND_IN, "", design, condition), options or BattleOptions())
    groups = [replace(g, id=ship_id + g.id.removeprefix(_STAND_IN)) for g in ship.groups]
    size = f"has mass {design.mass} and costs {npv(design)} points"
    size += ", without fighters" if design.fitted("hangar") else ""
    return replace(
        ship,
        id=ship_id,
        name=name or design.name,
        ship_class=class_of(design),
        notes=[size, *_magazines(design, ship), *ship.notes],
        groups=groups,
    )


def _magazines(design: Design, ship: ShipDisplay) -> Iterator[str]:
    """What a magazine's symbol leaves unsaid: its long-range load, and which launchers it feeds."""

    def named(kind: str) -> list[tuple[str, System]]:
        names = (system.name for system in ship.systems if system.type == kind)
        return list(zip(names, design.fitted(kind), strict=True))

    magazines, launchers = named("magazine"), named("salvo_launcher")
    for name, magazine in magazines:
        if extended := magazine.number("er_salvos"):
            yield f"fills {name} with {magazine.number('salvos')} standard and {extended} ER salvos"
        fed = [
            each for each, mount in launchers if mount.fields["magazine"] == magazine.fields["id"]
        ]
        if fed and len(magazines) > 1:
            yield f"feeds {', '.join(fed)} from {name}"


def _mustered(ship: Combatant, options: BattleOptions) -> ShipDisplay:
    """As the battle would show it, so that its systems have the names that orders use."""
    forces = Force(Tag("AA"), (ship,)), force_of(Tag("BB"), [Design(name="Target", mass=4, hull=1)])
    return display(spectator_view(muster(Engagement(forces, options=options))), ship.id)
