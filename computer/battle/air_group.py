"""Launching fighters and giving them missions."""

from collections import Counter
from collections.abc import Iterator

from computer.battle.appraisal import Appraisal
from computer.battle.guns import boxes, flak
from rulebook.battle.engine.fighter_types import TYPES, can_attack_ships, can_fight
from rulebook.battle.engine.terrain import features
from rulebook.battle.fighters.deck import homes, why_not_ready
from rulebook.battle.fighters.missions import Mission, heading_home
from rulebook.battle.model.geometry import distance
from rulebook.battle.model.pieces import Group, Ship
from rulebook.battle.terrain.places.worlds import MOON, WORLD
from rulebook.orders.battle import Attack, BattleOrder, Escort, Launch, Recall
from rulebook.orders.terrain import LandGroups

STRIKE_RANGE = 40  # beyond it, fighters stay with the fleet
INTERCEPT_RANGE = 30


def _room_to_coast(appraisal: Appraisal, carrier: Ship) -> bool:
    """It can hold its course for its fighters, and still turn before a fixed table's edge."""
    table = appraisal.view.table
    return table is None or not carrier.active or table.holds(carrier.coasted(2))


def launches(appraisal: Appraisal, carrier: Ship) -> Iterator[Launch]:
    view = appraisal.view
    for group in view.groups if _room_to_coast(appraisal, carrier) else ():
        if group.carrier == carrier.id and not why_not_ready(view, group) and not group.broken:
            yield Launch((group.id,))


def expects_landing(appraisal: Appraisal, carrier: Ship) -> bool:
    """A group can reach it this turn, so it should hold its course (B58)."""
    return _room_to_coast(appraisal, carrier) and any(
        group.side == carrier.side
        and heading_home(group, appraisal.book)
        and not group.dogfight
        and distance(group.at, carrier.coasted()) <= TYPES[group.kind].move
        and appraisal.home_of(group) is carrier
        for group in appraisal.view.flying_groups()
    )


def missions(
    appraisal: Appraisal, groups: list[Group], runners: list[str]
) -> Iterator[BattleOrder]:
    """Strikes are massed on one ship until it has enough, since point defence is soon swamped."""
    committed = Counter[str]()
    for group in groups:
        mission = _mission(appraisal, group, committed, group.carrier in runners)
        if isinstance(mission, Attack):
            committed[mission.target] += group.strength
        if mission and mission not in appraisal.book.given_to(group.id):
            yield mission


def _mission(
    appraisal: Appraisal, group: Group, committed: Counter[str], leaving: bool
) -> Mission | LandGroups | None:
    view, kind = appraisal.view, TYPES[group.kind]
    carrier = view.ship_by_id.get(group.carrier)
    at = group.at if group.flying or carrier is None else carrier.at
    stranded = group.flying and not can_fight(group) and not homes(view, group)
    if stranded and features(view, WORLD, MOON):
        return LandGroups((group.id,))
    if not (can_fight(group) and group.armed) or (leaving and homes(view, group)):
        return Recall((group.id,))
    raiders = [
        other
        for other in view.flying_groups()
        if view.hostile(group.side, other.side)
        and can_fight(other)
        and committed[other.id] < other.strength
        and distance(at, other.at) <= INTERCEPT_RANGE
    ]
    if raiders and kind.against_ships is None:
        raider = min(raiders, key=lambda each: (not TYPES[each.kind].clumsy, distance(at, each.at)))
        return Attack((group.id,), raider.id)
    targets = [s for s in appraisal.enemies if distance(at, s.coasted()) <= STRIKE_RANGE]
    if can_attack_ships(group) and targets:
        target = max(targets, key=lambda ship: _appeal(appraisal, group, ship, committed[ship.id]))
        return Attack((group.id,), target.id)
    if can_attack_ships(group) and appraisal.enemies and not (carrier and carrier.active):
        return Attack((group.id,), appraisal.nearest_enemies(at, 1)[0].id)
    ward = max(
        appraisal.friends, key=lambda s: (s.id == group.carrier, s.design.mass), default=None
    )
    return Escort((group.id,), ward.id) if ward else None


def _appeal(appraisal: Appraisal, group: Group, ship: Ship, committed: int) -> float:
    kind = TYPES[group.kind]
    defence = flak(ship)
    each = 2.5 if kind.torpedoes else 0.8 - 0.17 * min(2, len(ship.working("screen")))
    before, after = (
        min(boxes(ship), max(0, fighters - 0.8 * defence) * each)
        for fighters in (committed, committed + group.strength)
    )
    reachable = not group.flying or distance(group.at, ship.coasted()) <= kind.move + 6
    worth = (0.2 + appraisal.firepower(ship) / boxes(ship)) * (1 if reachable else 0.4)
    return (after - before + 0.01) * worth
