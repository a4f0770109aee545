"""A shot that USE aims, and that cannot be fired, is warned of, refused or told of."""

import pytest

from rulebook.battle.model.events import Fired, Noted
from tests.rulebook.battle.races.aliens import CORTEX, POD, STINGER, savasku
from tests.rulebook.battle.splaarg.saucers import saucer
from tests.rulebook.battle.table import FIRECON, Table, fit, ship

AHEAD, ABEAM, FAR = (0, 5), (5, 0), (0, 30)
SHOTS = {
    "stinger": (savasku("RED-1", CORTEX, fit("stinger", arcs=("F",))), ABEAM, "in arc FS"),
    "pod": (savasku("RED-1", CORTEX, fit("pod_launcher", arcs=("F",))), FAR, "beyond 24"),
    "needle": (ship("RED-1", FIRECON, fit("needle_beam", arcs=("F",))), FAR, "beyond 12"),
    "rocket": (saucer("RED-1", FIRECON, fit("retro_rocket", mass=2)), FAR, "beyond 24"),
    "mine": (saucer("RED-1", fit("electromagnomine")), FAR, "beyond 6"),
}
# A rocket cannot miss a ship that is adrift (Z9), and a mine rolls only when it goes off (Z10).
DICE = {"stinger": 22, "pod": 1, "needle": 1, "rocket": 0, "mine": 0}
each_weapon = pytest.mark.parametrize("weapon", SHOTS)


def duel(weapon, at=None, **options):
    firer, hopeless, _ = SHOTS[weapon]
    return Table(firer, ship("BLU-1", at=at or hopeless), **options)


def complaints(table):
    return [event for event in table.told(Noted) if "could not fire" in event.note]


@each_weapon
def test_it_is_a_warning_before_ships_move_and_its_own_side_is_told_afterwards(weapon):
    table, order, why = duel(weapon), f"USE RED-1 {weapon} AT BLU-1", SHOTS[weapon][2]
    checked = table.check(order)
    assert not checked.problems
    assert [why in warning for warning in checked.warnings] == [True]
    (told,) = complaints(table.turn(RED=order))
    assert (why in told.note, told.audience) == (True, ("RED",))


@each_weapon
def test_it_is_refused_once_ships_have_moved(weapon):
    table = duel(weapon, pace="two-step")
    table.turn()
    assert SHOTS[weapon][2] in table.refusal(f"USE RED-1 {weapon} AT BLU-1")


@each_weapon
def test_a_shot_that_bears_is_fired_with_no_complaint(weapon):
    table, order = duel(weapon, AHEAD), f"USE RED-1 {weapon} AT BLU-1"
    assert not table.check(order).warnings
    table.turn(*[1] * DICE[weapon], RED=order)
    assert table.told(Fired) or table.state.markers
    assert not complaints(table)


def test_of_two_orders_for_one_pod_that_bears_the_second_is_told_of():
    pods = fit("pod_launcher", arcs=("F",)), fit("pod_launcher", arcs=("A",))
    table = Table(savasku("RED-1", CORTEX, *pods), ship("BLU-1", at=AHEAD))
    text, why = "USE RED-1 POD AT BLU-1;" * 2, "each one that bears has another use this turn"
    assert [warning.endswith(why) for warning in table.check(text).warnings] == [True]
    assert len(table.turn(1, RED=text).told(Fired)) == 1
    assert [each.note.endswith(why) for each in complaints(table)] == [True]


def test_cease_is_named_as_the_reason():
    table, text = duel("needle", AHEAD), "CEASE RED-1; USE RED-1 NEEDLE AT BLU-1"
    assert table.check(f"{text}; FIRE RED-1 AT BLU-1 ONCE").warnings == [
        "RED-1 is under CEASE, so its needle will not fire",
        "RED-1 is under CEASE, so its FIRE … ONCE will not be obeyed",
    ]
    assert "it is under CEASE" in complaints(table.turn(RED=text))[0].note


def test_a27_shots_that_want_more_than_the_attack_pool_are_warned_of():
    table = Table(savasku("RED-1", CORTEX, STINGER, POD), ship("BLU-1", at=AHEAD))
    shots = "USE RED-1 STINGER AT BLU-1 4; USE RED-1 POD AT BLU-1"
    assert not table.check(f"POWER RED-1 A7; {shots}").warnings
    assert table.check(f"POWER RED-1 A6; {shots}").warnings == [
        "the shots ordered for RED-1 take A7, and it has A6"
    ]


def test_a27_a_stinger_with_too_little_power_for_one_die_is_warned_of_and_told_of():
    table = Table(savasku("RED-1", CORTEX, STINGER), ship("BLU-1", at=(0, 30)))
    text, why = "USE RED-1 STINGER AT BLU-1 3", "a die takes 4 power at 30.0 MU, and it has 3"
    assert table.check(text).warnings == [
        f"On present courses the stinger node of RED-1 will not fire: {why}"
    ]
    assert complaints(table.turn(RED=text))[0].note.endswith(why)
