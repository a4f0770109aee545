"""Ships that join their captor's navy, to be repaired and scrapped but never copied (C21)."""

from msgspec.structs import replace

from rulebook.dice import Dice
from rulebook.orders.names import MAX_NAME, fold
from rulebook.ships.condition import FighterGroup
from rulebook.ships.design import Design
from rulebook.strategy.events import Captured, Event
from rulebook.strategy.fleets import Fleet, Ship, free_name
from rulebook.strategy.hexes import Hex
from rulebook.strategy.planning.draft import Draft
from rulebook.strategy.planning.yards import commission
from rulebook.strategy.state import Faction, State
from rulebook.strategy.view import view
from rulebook.terms import Tag


def enlist(
    state: State, captor: Faction, loser: Tag, hex: Hex, ships: list[Ship], dice: Dice
) -> list[Event]:
    """Each keeps its name and its damage, and takes a number of its new navy's."""
    draft = Draft(view(state, captor.tag), dice.fork(("prizes", hex, loser)), captor.numbers_used)
    events: list[Event] = []
    fleets: dict[object, Fleet] = {}
    for taken in ships:
        design = _file_design(state, captor, loser, state.designs_of(loser)[taken.design])
        # The bays are empty, and another race's take no fighters that the captor can build.
        bays = taken.condition.fighters if design.race == captor.race else ()
        ship = commission(draft, design, (), taken.orbiting)
        ship.name, ship.arrived = taken.name, 2 * state.turn
        ship.condition = replace(
            taken.condition, fighters=tuple(FighterGroup(bay.kind, 0) for bay in bays)
        )
        if taken.orbiting not in fleets:  # A base cannot sail with the rest.
            fleets[taken.orbiting] = Fleet(free_name("Prizes", captor.fleets), hex, [])
            captor.fleets.append(fleets[taken.orbiting])
        fleet = fleets[taken.orbiting]
        fleet.ships.append(ship)
        events.append(Captured(captor.tag, hex, ship.id, ship.name, design.name, loser, fleet.name))
    captor.numbers_used = sorted(draft.numbers_used)
    return events


def _file_design(state: State, captor: Faction, loser: Tag, design: Design) -> Design:
    """What the captor calls it: one of its own designs if it is just that, or else a prize's."""
    office, known = captor.office, state.designs_of(captor.tag)
    plans = replace(design, name="", notes="")
    for name in (*captor.catalogue, *office.built):
        if name in known and replace(known[name], name="", notes="") == plans:
            office.built = sorted({*office.built, name})
            return known[name]
    used, number = {fold(name) for name in (*known, *office.pending)}, 1
    stem = design.name[: MAX_NAME - 17].rstrip()
    while fold(name := f"{stem} ex-{loser}{f' {number}' * (number > 1)}") in used:
        number += 1
    office.prizes[name] = replace(plans, name=name)
    # Frozen, so that no design of the captor's own can take the name and so be built.
    office.built = sorted({*office.built, name})
    return office.prizes[name]
