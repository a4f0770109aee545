"""Ships that join their captor's navy, to be repaired and scrapped but never copied (C21)."""

from msgspec.structs import replace

from rulebook.dice import Dice
from rulebook.orders.names import MAX_NAME, fold
from rulebook.ships.condition import FighterGroup
from rulebook.ships.design import Design
from rulebook.strategy.events import Captured, Event
from rulebook.strategy.fleets import Fleet, Ship
from rulebook.strategy.hexes import Hex
from rulebook.strategy.roster import Roster
from rulebook.strategy.state import Faction, State
from rulebook.terms import Tag


def enlist(
    state: State, roster: Roster, loser: Tag, hex: Hex, ships: list[Ship], dice: Dice
) -> list[Event]:
    """Each keeps its name and its damage, and takes a number of its new navy's."""
    captor, dice = state.factions[roster.tag], dice.fork(("prizes", hex, loser))
    prizes = [_refitted(state, roster, loser, taken, dice) for taken in ships]
    for ship, taken in zip(prizes, ships, strict=True):
        ship.engaged = taken.engaged  # so it is not taken for a ship that has waited (C42)
    captor.numbers_used = sorted(roster.numbers_used)
    events: list[Event] = []
    fleets: dict[object, Fleet] = {}
    for ship in prizes:
        if ship.orbiting not in fleets:  # A base cannot sail with the rest.
            fleets[ship.orbiting] = Fleet(roster.free_name("Prizes"), hex, [])
            roster.add(fleets[ship.orbiting])
        fleet = fleets[ship.orbiting]
        roster.enrol(ship, fleet)
        events.append(Captured(captor.tag, hex, ship.id, ship.name, ship.design, loser, fleet.name))
    return events


def reflagged(state: State, roster: Roster, former: Tag, old: Ship, dice: Dice) -> Ship:
    """The bare hull under a number of its new navy's, as the newest arrival in its hex (C18)."""
    design = state.designs_of(former)[old.design]
    filed = _file_design(state, state.factions[roster.tag], former, design)
    ship = roster.commission(filed, (), dice, old.orbiting)
    ship.name, ship.arrived = old.name, 2 * state.turn
    return ship


def _refitted(state: State, roster: Roster, loser: Tag, taken: Ship, dice: Dice) -> Ship:
    ship = reflagged(state, roster, loser, taken, dice)
    # The bays are empty, and another race's take no fighters that the captor can build.
    is_kindred = state.designs_of(loser)[taken.design].race == state.factions[roster.tag].race
    empty = tuple(FighterGroup(bay.kind, 0) for bay in taken.condition.fighters if is_kindred)
    ship.condition, ship.prize = replace(taken.condition, fighters=empty), True
    return ship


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
