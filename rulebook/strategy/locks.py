"""Battles that go on while the turns do, each locking only its own system (C42)."""

from collections.abc import Collection

from msgspec.structs import replace

from rulebook.ships.condition import Damage
from rulebook.strategy.contact import make_contact
from rulebook.strategy.control import Present, sight
from rulebook.strategy.events import Event, Halted, Locked, Refitted
from rulebook.strategy.fleets import ships_of
from rulebook.strategy.hexes import Hex
from rulebook.strategy.state import PendingBattle, State
from rulebook.terms import Tag

_WAITING = "it waits for the battle there to end, and will then meet whoever holds the field"


def may_go_on(state: State) -> bool:
    """Whether a turn can open with battles unfinished. The last ones must all be fought out."""
    return state.options.battles_hold == "system" and state.turn <= state.options.max_turns


def last_turn_of(state: State, battle: PendingBattle) -> int:
    """That for which it may lock its system."""
    return battle.last_turn or state.turn + state.options.hold_turns - 1


def lock(state: State, battle: PendingBattle) -> PendingBattle:
    """All that its sides have in the system is in it, and no ship that comes later."""
    if battle.last_turn is not None:
        return battle
    present = state.presence()[battle.hex]
    for force in battle.engagement.forces:
        for ship in ships_of(present[force.tag]):
            ship.engaged = True
    return replace(battle, last_turn=last_turn_of(state, battle))


def let_in_those_who_waited(state: State, hexes: Collection[Hex]) -> list[Event]:
    """The battles there are over."""
    presence = state.presence() if hexes else {}
    events: list[Event] = []
    entered = set()
    for hex in hexes:
        present, system = presence.get(hex, {}), state.systems[hex]
        if waiting := [
            tag for tag, fleets in present.items() if not all(f.engaged for f in fleets)
        ]:
            entered.add(hex)
            events += _mend_survivors(state, hex, present, waiting)
            for tag in present:
                sight(state, tag, system, system.owner, present)
    _release(state, hexes)
    return events + make_contact(state, entered)


def _release(state: State, hexes: Collection[Hex]) -> None:
    for faction in state.factions.values():
        for ship in ships_of(fleet for fleet in faction.fleets if fleet.hex in hexes):
            ship.engaged = False


def _mend_survivors(state: State, hex: Hex, present: Present, waiting: list[Tag]) -> list[Event]:
    """After a prompt battle they would have had a turn to mend in (C19), before help could come."""
    events: list[Event] = []
    for tag, fleets in present.items() if not state.options.lasting_damage else ():
        damaged = [s for s in ships_of(fleets) if s.engaged and s.condition.damage != Damage()]
        if damaged and state.enemies_among(tag, waiting):
            for ship in damaged:
                ship.condition = replace(ship.condition, damage=Damage())
            events.append(Refitted(tag, hex, tuple(ship.id for ship in damaged), ()))
    return events


def tell_of_locks(state: State) -> list[Event]:
    """As a turn opens: to the sides, to the system's owner, and to those who wait there."""
    events: list[Event] = []
    presence = state.presence() if state.battles else {}
    for battle in state.battles:
        hex, sides = battle.hex, [force.tag for force in battle.engagement.forces]
        last_turn = last_turn_of(state, battle)
        events += [Locked(tag, hex, last_turn, last_turn < state.turn) for tag in sides]
        if (owner := state.systems[hex].owner) and owner not in sides:
            events.append(Locked(owner, hex, None))
        for tag, fleets in presence[hex].items():
            events += [Halted(tag, hex, f.name, _WAITING) for f in fleets if not f.engaged]
    return events


def call_off_battles(state: State) -> None:
    """The war is over, so they count for nothing."""
    _release(state, state.locked)
    state.battles, state.retreats = [], []
