"""An admiral's fighters guard the fleet while it is threatened, and then strike together."""

from collections import Counter
from collections.abc import Iterator

from computer.battle import air_group
from computer.battle.appraisal import Appraisal
from computer.battle.formation import is_ward
from computer.battle.guns import boxes, flak
from rulebook.battle.engine.beam_dice import MEAN_DIE
from rulebook.battle.engine.fighter_types import ATTACK_RANGE, TYPES, can_attack_ships, can_fight
from rulebook.battle.model.geometry import Point, distance, rounded
from rulebook.battle.model.pieces import Group, Ship
from rulebook.battle.phases.point_defence import AREA_DEFENCE_RANGE
from rulebook.battle.systems.fire_control import ADFC
from rulebook.orders.battle import Attack, BattleOrder, Escort, Fly

ALARM = 32  # from a friendly ship, within which enemy fighters are a threat
GUARDS = 1.5  # fighters kept back for each that threatens
TARGETS = 12  # weighed for each strike
LARGEST_RAID = 6  # groups, weighed at once
LONG_RAID = 3  # moves that fighters will fly to a target, for a fleet that stands off
FIGHTER_LOST = 0.2  # against the worth of the damage that a strike does
WARD = 3  # ships that a carrier or auxiliary counts as, when the patrol is placed


def missions(
    appraisal: Appraisal, groups: list[Group], runners: list[str]
) -> Iterator[BattleOrder]:
    """Spent groups, and those of a ship that is leaving, do as a cadet's would."""
    fit = [g for g in groups if can_fight(g) and g.armed and g.carrier not in runners]
    fit = fit if appraisal.friends else []
    yield from air_group.missions(appraisal, [g for g in groups if g not in fit], runners)
    given: dict[str, BattleOrder] = dict(_defence(appraisal, fit))
    given |= _strikes(appraisal, [g for g in fit if g.id not in given and can_attack_ships(g)])
    for group in fit:
        mission = given.get(group.id) or _waiting(appraisal, group)
        if mission not in appraisal.book.given_to(group.id):
            yield mission


def _start(appraisal: Appraisal, group: Group) -> Point:
    return group.at if group.flying else appraisal.view.ship_by_id[group.carrier].at


def _defence(appraisal: Appraisal, groups: list[Group]) -> Iterator[tuple[str, BattleOrder]]:
    """Interceptors go out to dogfight. The others patrol over the fleet, and so shoot at raiders
    who cannot shoot back without dropping their attack (B63)."""
    view, ends = appraisal.view, [appraisal.next_position(f) for f in appraisal.friends]
    raiders = [
        group
        for group in view.flying_groups()
        if view.hostile(view.tag, group.side)
        and can_fight(group)
        and any(distance(group.at, end) <= ALARM for end in ends)
    ]
    if not raiders:
        return
    unmet, met = GUARDS * sum(raider.strength for raider in raiders), Counter[str]()
    station = _patrol_station(appraisal, raiders)
    for group in sorted((g for g in groups if not TYPES[g.kind].clumsy), key=can_attack_ships):
        if not can_attack_ships(group):
            raider = _prey(_start(appraisal, group), raiders, met)
            met[raider.id] += group.strength
            yield group.id, Attack((group.id,), raider.id)
        elif unmet > 0 and not group.dogfight:
            yield group.id, Fly((group.id,), station)
        unmet -= group.strength


def _prey(at: Point, raiders: list[Group], met: Counter[str]) -> Group:
    def appeal(raider: Group) -> float:
        left = raider.strength - 0.8 * met[raider.id]
        return left * (1 + TYPES[raider.kind].clumsy) - distance(at, raider.at) / 12

    return max(raiders, key=appeal)


def _patrol_station(appraisal: Appraisal, raiders: list[Group]) -> Point:
    """Over whichever ship has most about it that the raiders could reach."""
    ends = [(appraisal.next_position(friend), friend) for friend in appraisal.friends]
    exposed = [
        (end, WARD if is_ward(appraisal, friend) else 1)
        for end, friend in ends
        if any(distance(raider.at, end) <= ALARM + ATTACK_RANGE for raider in raiders)
    ]

    def cover(point: Point) -> float:
        return sum(n * max(0, 1.5 * ATTACK_RANGE - distance(point, end)) for end, n in exposed)

    station, table = max((end for end, _ in exposed), key=cover), appraisal.view.table
    return rounded(table.nearest(station) if table else station)


def _strikes(appraisal: Appraisal, wing: list[Group]) -> dict[str, BattleOrder]:
    """The best raid is sent, and then the best that those left over can make."""
    orders: dict[str, BattleOrder] = {}
    targets = appraisal.nearest_enemies(_start(appraisal, wing[0]), TARGETS) if wing else []
    sent: dict[str, list[Group]] = {ship.id: [] for ship in targets}
    while raids := [r for ship in targets for r in _raids(appraisal, ship, sent[ship.id], wing)]:
        _, target, groups = max(raids, key=lambda raid: raid[0])
        sent[target] += groups
        orders |= {group.id: Attack((group.id,), target) for group in groups}
        wing = [group for group in wing if group.id not in orders]
    return orders


def _raids(
    appraisal: Appraisal, target: Ship, sent: list[Group], wing: list[Group]
) -> Iterator[tuple[float, str, list[Group]]]:
    """Each number of groups that could join those sent, with the gain for each fighter."""
    at = appraisal.expected_at(target)
    standing_off = any(plan and plan.aim == "stand off" for plan in appraisal.plans.values())
    sorties = LONG_RAID if standing_off else 1
    able = [
        group
        for group in wing
        if distance(_start(appraisal, group), at) <= TYPES[group.kind].move * sorties + ATTACK_RANGE
    ]
    kills = 0.8 * _flak_about(appraisal, target) if able else 0

    def gain(groups: list[Group]) -> float:
        fighters = sum(group.strength for group in groups)
        punch = sum(group.strength * _sting(appraisal, group, target) for group in groups)
        lost = min(fighters, kills)
        damage = min(boxes(target), punch * (1 - lost / max(1, fighters)))
        return damage * appraisal.worths[target.id] ** 2 - FIGHTER_LOST * lost

    for groups in (able[:count] for count in range(1, min(len(able), LARGEST_RAID) + 1)):
        added = gain(sent + groups) - gain(sent)
        yield added / sum(group.strength for group in groups), target.id, groups


def _sting(appraisal: Appraisal, group: Group, target: Ship) -> float:
    """The mean damage of one fighter, roughly as B76 and B77 have it."""
    kind, screen = TYPES[group.kind], 0 if group.kinetic else appraisal.screens[target.id]
    return 2.5 if kind.torpedoes else MEAN_DIE[screen] + 0.3 * (kind.against_ships or 0)


def _flak_about(appraisal: Appraisal, target: Ship) -> float:
    """Its own point defence, and half of what its neighbours could lend it (B45)."""
    at = appraisal.expected_at(target)
    lent = sum(
        flak(other)
        for other in appraisal.enemies
        if other is not target
        and distance(appraisal.expected_at(other), at) <= AREA_DEFENCE_RANGE
        and other.working(ADFC)
    )
    return flak(target) + lent / 2


def _waiting(appraisal: Appraisal, group: Group) -> BattleOrder:
    """With nothing in reach it screens its carrier, or if that is gone, hunts."""
    carrier = appraisal.view.ship_by_id.get(group.carrier)
    if can_attack_ships(group) and appraisal.enemies and not (carrier and carrier.active):
        return Attack((group.id,), appraisal.nearest_enemies(group.at, 1)[0].id)
    ward = max(appraisal.friends, key=lambda ship: (ship.id == group.carrier, ship.design.mass))
    return Escort((group.id,), ward.id)
