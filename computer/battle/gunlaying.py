"""FIRE orders: each ship's guns go where they silence the most, and no more go than are needed."""

from collections import defaultdict
from collections.abc import Iterator
from math import sqrt

from computer.battle.appraisal import Appraisal
from computer.battle.guns import boxes
from rulebook.battle.engine.effects import can
from rulebook.battle.engine.gunnery import (
    FIRE_CONTROL,
    kept_from_ships,
    possible_shots,
    ready_weapons,
    weapon_of,
)
from rulebook.battle.model.geometry import Point, arc_of, distance, within
from rulebook.battle.model.pieces import Known, Ship
from rulebook.orders.battle import FireOnce

TARGETS = 8  # weighed for each ship
LISTED = 4  # in an order, in case the first is dead or out of arc
FOCUS = 0.8  # at 0 guns do the most damage; at 1 they silence the most guns
BANKED = 0.15  # of the damage that earlier ships should do, counted on by later ones

Volley = dict[str, float]
"""Mean damage to one target, by the name of the weapon."""


def fire_orders(appraisal: Appraisal, ships: list[Ship]) -> Iterator[FireOnce]:
    """Heavy volleys and frail ships go first, since a ship that dies first never fires (B7)."""
    waiting = appraisal.view.waiting
    weigh = _volleys_seen if waiting and waiting.stage == "fire" else _volleys_foreseen
    volleys = {ship.id: weigh(appraisal, ship) for ship in ships}
    dealt = defaultdict[str, float](float)

    def weight(ship: Ship) -> float:
        return max((sum(volley.values()) for volley in volleys[ship.id].values()), default=0)

    def urgency(ship: Ship) -> float:
        return weight(ship) / sqrt(boxes(ship))

    for ship in sorted(filter(weight, ships), key=urgency, reverse=True):
        yield from _lay(appraisal, ship, volleys[ship.id], dealt)


def _targets(appraisal: Appraisal, at: Point) -> list[Ship]:
    return [e for e in appraisal.nearest_enemies(at, TARGETS) if e.known >= Known.REVEALED]


def _volleys_seen(appraisal: Appraisal, ship: Ship) -> dict[str, Volley]:
    view = appraisal.view
    volleys: dict[str, Volley] = {}
    for shot in possible_shots(view, ship, _targets(appraisal, ship.at)):
        kind = weapon_of(shot.fitting)
        near = within(shot.distance, kind.reach_at_will(shot.fitting))
        if near and not kept_from_ships(view, ship, shot.fitting, appraisal.book):
            volleys.setdefault(shot.target.id, {})[shot.fitting.name] = shot.expected
    return volleys


def _volleys_foreseen(appraisal: Appraisal, ship: Ship) -> dict[str, Volley]:
    flight = appraisal.flights[ship.id]
    weapons = [
        (fitting, kind, kind.reach_at_will(fitting))
        for fitting, kind in ready_weapons(ship)
        if not kept_from_ships(appraisal.view, ship, fitting, appraisal.book)
    ]
    longest = max((reach for *_, reach in weapons), default=0)
    volleys: dict[str, Volley] = {}
    for enemy in _targets(appraisal, flight.end):
        screen = appraisal.screens[enemy.id]
        poses = appraisal.forecasts[enemy.id].poses
        for pose in poses:
            if (length := distance(flight.end, pose.at)) > longest:
                continue
            arc = arc_of(flight.end, flight.facing, pose.at, flight.rolled)
            for fitting, kind, reach in weapons if flight.may_fire_aft or arc != "A" else ():
                if arc in fitting.arcs and length <= reach:
                    volley = volleys.setdefault(enemy.id, {})
                    damage = kind.prospect(ship, fitting, length, screen) / len(poses)
                    volley[fitting.name] = volley.get(fitting.name, 0) + damage
    return volleys


def _lay(
    appraisal: Appraisal, ship: Ship, volleys: dict[str, Volley], dealt: dict[str, float]
) -> Iterator[FireOnce]:
    """While it has a fire control to spare, a weak target gets only the guns that will end it."""
    seen = appraisal.view.ship_by_id
    controls = len(ship.working(FIRE_CONTROL)) if can(ship, "split fire") else 1

    def left(target: str) -> float:
        return max(boxes(seen[target]) / 2, boxes(seen[target]) - BANKED * dealt[target])

    def merit(target: str) -> float:
        damage = sum(volleys[target].values())
        if controls < 2:  # with one to spare, what the target does not need goes elsewhere
            damage = min(damage, left(target))
        worth = appraisal.worths[target] ** 2 * boxes(seen[target]) / left(target)
        return float(damage * worth**FOCUS)

    while True:
        first, *others = sorted(volleys, key=merit, reverse=True)
        volley, needed = volleys[first], _just_enough(volleys, first, left(first) + 1)
        spare = {t: {n: d for n, d in volleys[t].items() if n not in needed} for t in others}
        if controls < 2 or len(needed) == len(volley) or not any(spare.values()):
            dealt[first] += sum(volley.values())
            yield FireOnce((ship.id,), (first, *others)[:LISTED])
            return
        dealt[first] += sum(volley[name] for name in needed)
        yield FireOnce((ship.id,), (first,), tuple(name.upper() for name in needed))
        volleys, controls = {t: each for t, each in spare.items() if each}, controls - 1


def _just_enough(volleys: dict[str, Volley], target: str, damage: float) -> list[str]:
    """The weapons to do that much, starting with those that have least to do elsewhere."""
    volley = volleys[target]

    def elsewhere(name: str) -> float:
        others = (each.get(name, 0) for other, each in volleys.items() if other != target)
        return max(others, default=0) / (volley[name] or 1)

    chosen: list[str] = []
    for name in sorted(volley, key=elsewhere):
        if sum(volley[each] for each in chosen) < damage:
            chosen.append(name)
    return chosen
