"""Sharing the attack pool among a ship's shots as it fires (A27, A30)."""

from math import ceil

from rulebook.battle.engine.beam_dice import MEAN_DIE
from rulebook.battle.engine.damage import crew_left
from rulebook.battle.engine.gunnery import Shot, screen_level
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.state import Scene
from rulebook.battle.races.savasku.leeches import BITE, MAX_EFFORT, leeches_on
from rulebook.battle.races.savasku.pods import (
    LANCE,
    LEECH,
    MEAN_LANCE,
    POD_LAUNCHER,
    POD_POWER,
    chance_to_hit,
)
from rulebook.battle.races.savasku.pools import ATTACK, in_pool
from rulebook.battle.races.savasku.stinger import STINGER, power_per_die

BIOMASS_WORTH = 0.25  # in damage to the enemy
MAX_BITES = 4  # that a leech is counted on for, since battles end
OVERKILL = 1.5  # of a target's boxes, past which dice are better put on another


def share_attack_pool(scene: Scene, ship: Ship, shots: list[Shot]) -> list[Shot]:
    """Ordered amounts first, then pods that beat a stinger, and then stingers by priority."""
    pool = in_pool(ship, ATTACK)
    if not pool:
        return shots
    stingers = [shot for shot in shots if shot.fitting.type == STINGER]
    for shot in (shot for shot in stingers if shot.aimed_at):
        pool -= _add_power(shot, min(pool, int(shot.aimed_at)))
    open_ended = [shot for shot in stingers if not shot.aimed_at]
    per_point = _per_point(scene, ship, open_ended[0]) if open_ended else 0
    pods = [shot for shot in shots if shot.fitting.type == POD_LAUNCHER]
    spare = ship.hull - 1
    for shot in sorted(pods, key=lambda pod: not pod.named):
        _load(scene, shot)
        worthwhile = shot.expected > POD_POWER * per_point + BIOMASS_WORTH
        if (shot.named or worthwhile) and pool >= POD_POWER and spare:
            shot.power, pool, spare = POD_POWER, pool - POD_POWER, spare - 1
    first_at = {shot.target.id: shot for shot in reversed(open_ended)}
    leading = [shot for shot in open_ended if first_at[shot.target.id] is shot]
    for shot in leading:
        boxes = shot.target.hull + sum(shot.target.armour)
        enough = ceil(OVERKILL * boxes / _per_point(scene, ship, shot)) if boxes else pool
        pool -= _add_power(shot, min(pool, enough))
    for shot in leading:
        pool -= _add_power(shot, pool)
    for shot in stingers:
        shot.expected = shot.power * _per_point(scene, ship, shot)
    return [shot for shot in shots if shot.power]


def _add_power(shot: Shot, most: int) -> int:
    """Only whole dice are bought."""
    points = most - most % power_per_die(shot.distance)
    shot.power += points
    return points


def _per_point(scene: Scene, ship: Ship, shot: Shot) -> float:
    return MEAN_DIE[screen_level(scene, shot.target, ship.at)] / power_per_die(shot.distance)


def _load(scene: Scene, shot: Shot) -> None:
    """Unless told which, a leech goes to a ship that will live to be fed on."""
    target = shot.target
    parties = crew_left(target) if target.hull and target.crewed else MAX_EFFORT
    effort = min(MAX_EFFORT, parties - MAX_EFFORT * len(leeches_on(scene, target)))
    bites = min(MAX_BITES, 6 / effort) if effort > 0 else MAX_BITES
    damage = {LANCE: MEAN_LANCE, LEECH: BITE * bites}
    if not shot.aimed_at:
        lasting = target.hull > 2 * damage[LEECH]
        shot.aimed_at = LEECH if lasting else LANCE
    shot.expected = chance_to_hit(shot.distance) * damage[shot.aimed_at]
