"""Who fights whom, and with which ships (C12, C16, C18, C25)."""

from collections.abc import Container, Sequence

from msgspec.structs import replace

from rulebook.battle.model.engagement import Combatant, Engagement, Force, Tactics
from rulebook.battle.model.features import Ground
from rulebook.dice import key_from_seed
from rulebook.ships.classes import size_group
from rulebook.ships.design import Design, once_per_design
from rulebook.ships.limits import Limits, in_task_force, task_force_breaches
from rulebook.strategy.chart import BODY_NAMES, BODY_PLACES, Body
from rulebook.strategy.control import Present
from rulebook.strategy.events import Contact, Event, Halted
from rulebook.strategy.fleets import (
    Designs,
    Fleet,
    Ship,
    fleet_with,
    priced,
    ships_of,
)
from rulebook.strategy.hexes import Hex
from rulebook.strategy.modes import mode_of
from rulebook.strategy.state import PendingBattle, State
from rulebook.terms import Tag

MAX_CIVILIANS = 4
_LAST_STAND = Tactics("aggressive")  # with no refuge, caution saves nothing


def make_contact(state: State, hexes: Container[Hex]) -> list[Event]:
    """Tell enemies that share one of these what their sensors show, and end their routes."""
    events: list[Event] = []
    locked = state.locked
    for hex, present in state.presence().items():
        for tag in state.belligerents(present) if hex in hexes else ():
            if hex not in locked:
                seen = state.factions[tag].sightings[hex].forces
                is_cornered = mode_of(state.options).is_cornered(state, tag, hex)
                events.append(Contact(tag, hex, seen, is_cornered))
            for fleet in present[tag]:
                if fleet.route:
                    fleet.route = ()
                    events.append(Halted(tag, hex, fleet.name, "it met the enemy on its route"))
    return events


def next_battles(state: State, fought: Sequence[PendingBattle]) -> list[PendingBattle]:
    """`fought` are those that have just ended."""
    locked = state.locked
    return [
        _next_battle(state, hex, {tag: present[tag] for tag in fighting}, fought)
        for hex, present in state.presence().items()
        if hex not in locked and (fighting := state.belligerents(present))
    ]


def _next_battle(
    state: State, hex: Hex, present: Present, fought: Sequence[PendingBattle]
) -> PendingBattle:
    """Ships meet where the owner chooses. Bases that are left are assaulted a body at a time."""
    system = state.systems[hex]
    mobile = [tag for tag, fleets in present.items() if any(map(_is_mobile, ships_of(fleets)))]
    orbits = [ship.orbiting for fleets in present.values() for ship in ships_of(fleets)]
    fighting = state.belligerents(mobile)
    body = None if fighting else next(body for body in BODY_NAMES if body in orbits)
    tags = fighting or list(present)
    forces = tuple(
        Force(
            tag,
            _combatants(state, tag, present[tag], (None, body)),
            tuple(partner for partner in state.partners_of(tag) if partner in tags),
            mode_of(state.options).is_cornered(state, tag, hex),
        )
        for tag in tags
    )
    bases: dict[Body, tuple[Combatant, ...]] = {}
    if system.owner in fighting:
        own = present[system.owner]
        bases = {there: _combatants(state, system.owner, own, (there,)) for there in system.bodies}
    # Of two dense worlds, the one with more bases is on offer, or else the habitable one.
    ranked = sorted(bases, key=lambda there: (len(bases[there]), there == "habitable"))
    offered = {BODY_PLACES[there]: there for there in ranked}
    world = offered.get("world", body)
    return PendingBattle(
        key=_key(state.turn, hex, body, fought),
        hex=hex,
        body=body,
        engagement=Engagement(forces, system.owner, options=state.options.battle),
        bases={BODY_PLACES[each]: bases[offered[BODY_PLACES[each]]] for each in bases},
        world=Ground(survey=_survey(system.name, hex, world), habitable=world == "habitable"),
    )


def _key(turn: int, hex: Hex, body: Body | None, fought: Sequence[PendingBattle]) -> str:
    """Numbered, if enemies are left in the very place of the battle that has just been fought."""
    key = f"{turn}-{hex}-{body or 'space'}"
    for battle in fought:
        if battle.key.startswith(key):
            return f"{key}-{int(battle.key.removeprefix(key).lstrip('-') or 1) + 1}"
    return key


def _survey(name: str, hex: Hex, world: Body | None) -> str:
    """Hashed, because a battle's export does not say where it was fought."""
    return key_from_seed((name, hex, world)).hex()[:16]


def _is_mobile(ship: Ship) -> bool:
    return ship.orbiting is None


def _combatants(
    state: State, tag: Tag, fleets: list[Fleet], orbits: tuple[Body | None, ...]
) -> tuple[Combatant, ...]:
    designs, mode = state.designs_of(tag), mode_of(state.options)
    fleets, limits = mode.fighting_fleets(state, tag, fleets)
    if mode.is_cornered(state, tag, fleets[0].hex):
        fleets = [replace(fleet, tactics=_LAST_STAND) for fleet in fleets]
    ships = [ship for ship in ships_of(fleets) if ship.orbiting in orbits]
    return tuple(
        Combatant(
            id=ship.id,
            name=ship.name,
            design=_without_notes(designs[ship.design]),
            condition=ship.condition,
            tactics=fleet_with(ship, fleets).tactics,
            fleet=fleet_with(ship, fleets).name,
        )
        for ship in line_of_battle(designs, ships, limits)
    )


@once_per_design
def _without_notes(design: Design) -> Design:
    """An enemy could read them. Sister ships share the copy, which is then priced only once."""
    return replace(design, notes="")


def line_of_battle(designs: Designs, ships: list[Ship], limits: Limits) -> list[Ship]:
    """The ships that fight. The newest arrivals stay out until the rest are within the limits."""
    ships = sorted(ships, key=lambda ship: ship.arrived)
    warships = [ship for ship in ships if in_task_force(designs[ship.design])]
    reserve = [ship for ship in ships if size_group(designs[ship.design]) == "civilian"]
    reserve = reserve[MAX_CIVILIANS:]
    # A ship that is over the limits by itself is the first to stay out, but a side always has one.
    warships.sort(key=lambda ship: bool(task_force_breaches(priced([ship], designs), limits)))
    while len(warships) > 1 and task_force_breaches(priced(warships, designs), limits):
        reserve.append(warships.pop())
    return [ship for ship in ships if not any(ship is idle for idle in reserve)]
