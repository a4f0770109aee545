"""Seeded runs against the exact values of B76-B78, each within four standard errors."""

from fractions import Fraction as F
from statistics import fmean, pstdev

import pytest

from rulebook.battle.machine import step
from rulebook.battle.model.events import Damaged, Fired, Intercepted, RepairTried, ThresholdChecked
from rulebook.dice import KeyedDice
from tests.rulebook.battle.table import FIRECON, RACK, Table, beam, fit, orders, screen, ship

DEEP = {"hull": 4000, "armour": (4000,)}


def agrees(samples, exact):
    assert len(samples) >= 300
    return abs(fmean(samples) - exact) <= 4 * pstdev(samples) / len(samples) ** 0.5 + 1e-9


def turns(table, runs, **texts):
    given = {tag: orders(text) for tag, text in texts.items()}
    return [step(table.state, given, KeyedDice.from_seed(seed)) for seed in range(runs)]


def told(played, event_type):
    return [event for _, events in played for event in events if isinstance(event, event_type)]


def volleys(weapon, distance=6, level=0):
    """4,000 shots, in 40 volleys of 100."""
    target = ship("BLU-1", screen(level), at=(0, distance), **DEEP)
    return turns(
        Table(ship("RED-1", FIRECON, *[weapon] * 100), target), 40, RED="FIRE ALL AT BLU-1"
    )


@pytest.mark.parametrize(
    ("level", "mean", "chances"),
    [
        (0, F(4, 5), (F(1, 2), F(1, 3), F(1, 12), F(1, 18))),
        (1, F(19, 30), (F(2, 3), F(1, 6), F(1, 12), F(1, 18))),
        (2, F(7, 15), (F(2, 3), F(1, 4), F(1, 18), F(1, 72))),
    ],
)
def test_b76_one_beam_die(level, mean, chances):
    played = volleys(beam(1), level=level)
    damage = [event.damage for event in told(played, Fired)]
    assert agrees(damage, mean)
    for total, chance in enumerate(chances):
        assert agrees([each == total for each in damage], chance)
    past_armour = sum(event.hull for event in told(played, Damaged)) / len(damage)
    assert past_armour == pytest.approx(2 / 15, abs=0.03)


@pytest.mark.parametrize(
    ("weapon", "distance", "mean"),
    [
        *(("pulse_torpedo", 6 * n, F(7 * (6 - n), 12)) for n in range(1, 6)),
        ("submunition", 6, F(12, 5)),
        ("submunition", 12, F(8, 5)),
        ("submunition", 18, F(4, 5)),
        ("needle_beam", 12, F(1, 3)),
    ],
)
def test_b77_direct_fire(weapon, distance, mean):
    played = volleys(fit(weapon, arcs=["F"]), distance)
    assert agrees([event.damage for event in told(played, Fired)], mean)


def raid(kind, *systems, groups=1):
    table = Table(
        ship("RED-1", fighters=[kind] * groups, at=(0, -99)), ship("BLU-1", *systems, **DEEP)
    )
    for group in table.state.groups:
        table.fly(group.id, (0, 0))
    return table


@pytest.mark.parametrize(
    ("kind", "level", "mean"),
    [
        ("standard", 1, F(19, 30)),
        ("attack", 0, F(17, 15)),
        ("attack", 1, F(29, 30)),
        ("attack", 2, F(19, 30)),
        ("torpedo", 2, F(5, 2)),
    ],
)
def test_b76_b77_fighters_against_ships(kind, level, mean):
    played = turns(raid(kind, screen(level), groups=20), 30)
    assert agrees([event.damage / 6 for event in told(played, Fired)], mean)


@pytest.mark.parametrize(
    ("kind", "pilots", "against", "mean"),
    [
        ("standard", "regular", "standard", F(4, 5)),
        ("standard", "regular", "heavy", F(19, 30)),
        ("interceptor", "regular", "standard", F(17, 15)),
        ("interceptor", "regular", "heavy", F(29, 30)),
        ("standard", "turkey", "standard", F(7, 15)),
        ("torpedo", "regular", "standard", F(1, 6)),
    ],
)
def test_b77_dogfights(kind, pilots, against, mean):
    table = Table(ship("RED-1", fighters=[kind] * 20), ship("BLU-1", fighters=[against] * 20))
    for red, blue in zip(table.state.groups[:20], table.state.groups[20:], strict=True):
        table.fly(red.id, (99, 0)).fly(blue.id, (99, 0))
        red.pilots, red.dogfight, blue.dogfight = pilots, [blue.id], [red.id]
    played = turns(table, 20, RED="ESCORT ALL TARGET RED-1")
    assert agrees([e.kills / 6 for e in told(played, Intercepted) if "RED" in e.source], mean)


@pytest.mark.parametrize(
    ("pds", "damage", "no_hit", "fighters_left"),
    [
        (0, F(49, 4), 0, 6),
        (1, F(25277, 2592), F(43, 324), F(281, 54)),
        (2, F(1463, 192), F(341, 1296), F(955, 216)),
        (3, F(30275, 5184), F(503, 1296), F(793, 216)),
        (4, F(136535, 31104), F(1307, 2592), F(1285, 432)),
        (5, F(1207955, 373248), F(28381, 46656), F(18275, 7776)),
        (6, F(582673, 248832), F(43429, 62208), F(18779, 10368)),
    ],
)
def test_b78_a_salvo_or_a_group_against_point_defence(pds, damage, no_hit, fighters_left):
    table = Table(ship("RED-1", FIRECON, RACK), ship("BLU-1", fit("pds", pds), at=(0, 20)))
    hits = [event.damage for event in told(turns(table, 400, RED="SALVO RED-1 AT BLU-1"), Fired)]
    assert agrees(hits, damage)
    assert agrees([each == 0 for each in hits], no_hit)
    played = turns(raid("standard", fit("pds", pds)), 400)
    assert agrees([state.groups[0].strength for state, _ in played], fighters_left)


@pytest.mark.parametrize(("pds", "mean"), [(0, 7), (1, F(35, 6)), (3, F(875, 216))])
def test_b77_a_heavy_missile_against_point_defence(pds, mean):
    target = ship("BLU-1", fit("pds", pds), at=(0, 18))
    table = Table(ship("RED-1", fit("mt_missile")), target, heavy_missiles=True)
    played = turns(table, 400, RED="USE RED-1 missile")
    assert agrees([400 - state.ships[1].hull for state, _ in played], mean)


def test_b77_a_first_row_check_and_a_lone_party_each_come_up_one_time_in_six():
    table = Table(ship("RED-1", FIRECON, beam(9)), ship("BLU-1", fit("pds", 30), at=(0, 1)))
    table["BLU-1"].hull = 301
    played = turns(table, 400)
    checks = told(played, ThresholdChecked)
    assert agrees([name in check.lost for check in checks for name in check.systems], F(1, 6))
    assert agrees([event.repaired for event in told(played, RepairTried)], F(1, 6))
