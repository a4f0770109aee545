"""The status display of a ship that is in no battle: a design, or a campaign's ship."""

from collections import Counter
from collections.abc import Iterator
from itertools import count
from string import ascii_uppercase

from msgspec.structs import replace

from rulebook.battle import plugins
from rulebook.battle.display import Box, ShipDisplay, SystemDisplay, display
from rulebook.battle.engagement import Combatant, Engagement, Force
from rulebook.battle.kinds import KINDS, Band
from rulebook.battle.muster import muster
from rulebook.battle.options import BattleOptions
from rulebook.battle.pieces import Fitting, Group, Known
from rulebook.battle.scenario import force_of
from rulebook.battle.view import spectator_view
from rulebook.ships.ballistics import reaches
from rulebook.ships.classes import class_of
from rulebook.ships.condition import GROUP_SIZE, Condition, FighterGroup
from rulebook.ships.design import Design, System
from rulebook.ships.pricing import npv
from rulebook.ships.races import RACES, fitted_parts, thrust_rating
from rulebook.ships.races.savasku import generators, thrust_cost
from rulebook.ships.track import crew_boxes, hull_rows

plugins.load()

_STAND_IN = "AA-1"
_STEMS = {
    "plasma_bolt": "bolt",
    "electromagnomine": "mine",
    "fire_control": "firecon",
    "scattergun": "scatter",
    "electro_leeches": "leeches",
    "nova_disc": "disc",
    "drone_womb": "womb",
}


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
    if RACES[design.race].fights:
        ship = _mustered(Combatant(_STAND_IN, "", design, condition), options or BattleOptions())
    else:
        ship = _from_the_drawings(design, usual)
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
    forces = Force("AA", (ship,)), force_of("BB", [Design(name="Target", mass=4, hull=1)])
    return display(spectator_view(muster(Engagement(forces, options=options))), ship.id)


def _from_the_drawings(design: Design, fighters: tuple[str, ...]) -> ShipDisplay:
    """For a race that the battle cannot muster."""
    crew, boxes, thrust = crew_boxes(design), count(1), thrust_rating(design)
    return ShipDisplay(
        id="",
        name=design.name,
        design=design.name,
        ship_class=design.ship_class,
        known=Known.EVERYTHING,
        status="active",
        notes=[_appetite(design)] if design.power and thrust else [],
        thrust=thrust,
        full_thrust=thrust,
        screen=sum(screen.number("level") for screen in design.fitted("screen")),
        parties=len(crew),
        armour=[[Box(lost=False)] * layer for layer in reversed(design.armour)],
        hull=[
            [Box(False, crew.count(next(boxes))) for _ in range(row)]
            for row in hull_rows(design)
            if row
        ],
        systems=_numbered([*_systems(design), *_engines(design)]),
        groups=[
            Group(
                id=letter,
                side="",
                kind=kind,
                strength=GROUP_SIZE,
                status="aboard",
                carrier="",
                bay="",
            )
            for letter, kind in zip(ascii_uppercase, fighters, strict=False)
        ],
    )


def _appetite(design: Design) -> str:
    costs = ", ".join(str(thrust_cost(design, thrust)) for thrust in range(1, 9))
    return f"pays {costs} power for thrust 1 to 8"


def _systems(design: Design) -> Iterator[SystemDisplay]:
    for system, part in fitted_parts(design):
        bands = [Band(reach.inches, reach.effect) for reach in reaches(system, design)]
        if kind := KINDS.get(system.type):
            bands = kind.bands(Fitting("", system.type, system.arcs, system.fields))
        stem = _STEMS.get(system.type) or system.type.split("_")[0]
        each = _system(stem, system, part.label(system), bands)
        generators_in_one = system.number("level") + system.number("backups")
        yield from [each] * system.count * max(1, generators_in_one)


def _engines(design: Design) -> Iterator[SystemDisplay]:
    for row, power in enumerate(generators(design) if design.power else (), 1):
        yield _system(f"row {row}", System("generator"), f"power-{power} generator", [])
    if design.thrust or (design.power and design.role != "base"):
        drive = RACES[design.race].drive
        yield _system("drive", System(drive), drive.replace("_", " "), [])
    if design.ftl:
        yield _system("ftl", System("ftl"), "FTL drive", [])


def _system(name: str, system: System, label: str, bands: list[Band]) -> SystemDisplay:
    return SystemDisplay(
        name, system.type, label, "working", system.arcs, bands, bool(system.arcs), None, 0, ()
    )


def _numbered(systems: list[SystemDisplay]) -> list[SystemDisplay]:
    totals, seen = Counter(system.name for system in systems), Counter[str]()
    named = []
    for system in systems:
        seen[system.name] += 1
        number = f"-{seen[system.name]}" if totals[system.name] > 1 else ""
        named.append(replace(system, name=system.name + number))
    return named
