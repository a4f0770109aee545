"""Bringing a battle's outcome back to the campaign, and the retreats after (C21, C29, C30)."""

from functools import partial
from itertools import permutations

from rulebook.battle.model.engagement import Fate, Outcome
from rulebook.dice import Dice
from rulebook.ships.races import RACES, thrust_rating
from rulebook.strategy.control import rightful_owner, sight
from rulebook.strategy.events import Event, Fought, Retreated
from rulebook.strategy.execution import lose
from rulebook.strategy.fleets import (
    Designs,
    Fleet,
    Ship,
    can_jump,
    holds_systems,
    ships_of,
)
from rulebook.strategy.hexes import Hex, distance, within
from rulebook.strategy.modes import mode_of
from rulebook.strategy.navies import Navies
from rulebook.strategy.prizes import enlist
from rulebook.strategy.register import note_designs_met
from rulebook.strategy.state import PendingBattle, State
from rulebook.terms import ShipId, Tag


def apply_outcome(
    navies: Navies, battle: PendingBattle, outcome: Outcome, dice: Dice
) -> list[Event]:
    state = navies.state
    events: list[Event] = []
    fates = {ship.id: ship.fate for ship in outcome.ships}
    conditions = {ship.id: ship.condition for ship in outcome.ships}
    note_designs_met(state, battle, set(fates))
    present = navies.present(battle.hex)

    def tally(*wanted: Fate) -> dict[Tag, int]:
        return {
            side.tag: sum(fates.get(ship.id) in wanted for ship in ships_of(present[side.tag]))
            for side in battle.engagement.forces
        }

    lost, given_up = tally("destroyed"), tally("stranded", "surrendered")
    partners = {side.tag: side.allies for side in battle.engagement.forces}
    taken: dict[str, list[Ship]] = {}
    for tag in lost:
        ships = [s for s in ships_of(present[tag]) if s.id in fates or s.orbiting is None]
        for ship in ships:
            ship.condition = conditions.get(ship.id, ship.condition)
            # Ships that stayed out share their side's fortune.
            beaten: Fate = "retreating" if can_jump(ship, state.designs_of(tag)) else "stranded"
            fates.setdefault(ship.id, "holding" if tag in outcome.holders else beaten)
        salvage = _salvage(state, outcome) if tag in outcome.holders else 0
        state.factions[tag].treasury += salvage
        facts = battle.key, battle.body, outcome.holders, outcome.turns, lost, salvage, len(ships)
        counted = given_up if tag in outcome.holders else {}
        events.append(Fought(tag, battle.hex, *facts, counted, partners[tag]))
        events += _meet_fates(navies, tag, battle.hex, ships, fates)
        taken[tag] = [ship for ship in ships if fates[ship.id] == "surrendered"]

    captors = {ship.id: ship.captor for ship in outcome.ships}
    for loser, captor in permutations(lost, 2):
        if prizes := [ship for ship in taken[loser] if captors[ship.id] == captor]:
            events += _bring_in(navies, captor, loser, battle.hex, prizes, dice)

    # Even a side that lost every ship has its distress buoy's report (C4).
    system, present = state.systems[battle.hex], navies.present(battle.hex)
    for tag in lost:
        sight(state, tag, system, rightful_owner(state, system, present), present)
    return events


def _salvage(state: State, outcome: Outcome) -> int:
    """Each holder's share of the wreckage and hulks (H1)."""
    paid = outcome.salvage * state.options.wrecks_pay // 100
    return paid // len(outcome.holders) if mode_of(state.options).has_economy else 0


def decline_assaults(navies: Navies, hex: Hex) -> None:
    """A side that won in free space leaves the bases alone if it is evading or unarmed (C16)."""
    state, present = navies.state, navies.present(hex)
    for tag in state.belligerents(present):
        ships = list(ships_of(present[tag]))
        willing = ships_of(fleet for fleet in present[tag] if fleet.tactics.stance != "evade")
        designs = state.designs_of(tag)
        fights = any(holds_systems(designs[ship.design]) for ship in willing)
        can_leave = all(can_jump(ship, designs) for ship in ships)
        if can_leave and not fights:
            navies.withdraw(tag, hex, ships)


def retreat_all(state: State, dice: Dice) -> list[Event]:
    if not state.retreats:
        return []
    events: list[Event] = []
    navies = Navies(state)
    # Two factions may want the same refuge, so the dice say who jumps first.
    # Each has its own roll, so that the order of a faction's retreats tells nothing of others'.
    for retreat in sorted(state.retreats, key=lambda retreat: dice.fork(retreat).roll(1_000_000)):
        tag, hex, roster = retreat.tag, retreat.hex, navies.rosters[retreat.tag]
        fleet = next(fleet for fleet in roster.at(hex) if fleet.ships[0].id in retreat.ships)
        refuge = _refuge(navies, tag, fleet)
        navies.end_retreat(retreat, fleet, refuge)
        if refuge is None:
            mode, ships = mode_of(state.options), fleet.ships
            events += lose(roster, ships, hex, mode.words.cornered)
            if mode.cornered_ships_surrender:
                events += _surrender(navies, tag, hex, ships, dice)
            continue
        events.append(Retreated(tag, refuge, fleet.name, hex))
        for ship in fleet.ships:
            ship.retreated, ship.arrived = True, 2 * state.turn
    return events


def _surrender(navies: Navies, tag: Tag, hex: Hex, ships: list[Ship], dice: Dice) -> list[Event]:
    """C35: ships with no refuge are the prizes of an enemy that is left there."""
    state = navies.state
    designs = state.designs_of(tag)
    crewed = [ship for ship in ships if RACES[designs[ship.design].race].crewed]
    enemies = state.enemies_among(tag, navies.present(hex))
    captor = next((each for each in enemies if RACES[state.factions[each].race].crewed), None)
    return _bring_in(navies, captor, tag, hex, crewed, dice) if captor else []


def _bring_in(
    navies: Navies, captor: Tag, loser: Tag, hex: Hex, prizes: list[Ship], dice: Dice
) -> list[Event]:
    """A prize with neither drive needs a tow, as any cripple does."""
    state, there = navies.state, ships_of(navies.present(hex).get(captor, []))
    towed = any(_has_main_drive(state.designs_of(captor), ship) for ship in there)
    kept = [ship for ship in prizes if towed or not _is_cripple(state.designs_of(loser), ship)]
    return enlist(state, navies.rosters[captor], loser, hex, kept, dice)


def _meet_fates(
    navies: Navies, tag: Tag, hex: Hex, ships: list[Ship], fates: dict[ShipId, Fate]
) -> list[Event]:
    def those(fate: Fate) -> list[Ship]:
        return [ship for ship in ships if fates[ship.id] == fate]

    roster = navies.rosters[tag]
    events = lose(roster, those("destroyed"), hex, "destroyed in battle")
    events += lose(roster, those("stranded"), hex, "unable to jump and left to the enemy")
    events += lose(roster, those("surrendered"), hex, "surrendered to the enemy")
    events += lose(roster, those("deserted"), hex, "carried off by mutineers")
    designs = navies.state.designs_of(tag)
    if not any(_has_main_drive(designs, ship) for ship in those("holding")):
        adrift = [ship for ship in those("holding") if _is_cripple(designs, ship)]
        events += lose(roster, adrift, hex, "adrift with no ship to take them in tow")
    navies.withdraw(tag, hex, those("retreating"))
    return events


def _has_main_drive(designs: Designs, ship: Ship) -> bool:
    hits = ship.condition.damage.drive_hits
    return hits < 2 and thrust_rating(designs[ship.design]) >> hits > 0


def _is_cripple(designs: Designs, ship: Ship) -> bool:
    return not (ship.orbiting or _has_main_drive(designs, ship) or can_jump(ship, designs))


def _refuge(navies: Navies, tag: Tag, fleet: Fleet) -> Hex | None:
    state = navies.state
    in_range = within(fleet.hex, state.options.jump_range, state.width, state.height)
    barred = {fleet.hex, *state.locked}
    safe = [
        hex
        for hex in sorted(in_range, key=partial(distance, fleet.hex))
        if hex not in barred
        and (
            not state.enemies_among(tag, navies.present(hex))
            if hex in state.systems
            else state.options.deep_space
        )
    ]
    own = [hex for hex in safe if hex in state.systems and state.systems[hex].owner == tag]
    return next(iter(mode_of(state.options).refuges(state, fleet, safe, own)), None)
