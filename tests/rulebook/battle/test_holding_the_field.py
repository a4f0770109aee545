"""Who holds the field when enemies are left (C30), and what each side is told of it.

A placed ship's battle begins half-way between the outermost ships.
"""

import msgspec
import pytest

from rulebook.battle.aftermath import outcome
from rulebook.battle.model.events import Noted
from rulebook.battle.views.report import sentence
from rulebook.battle.views.view import spectator_view
from tests.rulebook.battle.table import FIRECON, Table, beam, fit, ship

CEASEFIRE = "OFFER CEASEFIRE"


def gunboat(ship_id, points, *systems, **more):
    """A point for each of its mass, 2 for its one hull box, 4 for fire control and 3 for a beam."""
    return ship(ship_id, FIRECON, beam(1), *systems, **{"mass": points - 9, "hull": 1} | more)


def play(table, turns, **orders):
    for _ in range(turns):
        table.state.quiet_turns = 0
        table.turn(**orders)
    return table


def steer(table, ship_id, course, speed):
    table[ship_id].set_out(table[ship_id].at, course, speed)
    return table


def holders(table, *faces):
    """By a ceasefire, which must bear out whatever any side was told."""
    forecasts = [table.view(tag).field.holders for tag in table.state.tags]
    table.step(*faces, **dict.fromkeys(table.state.tags, CEASEFIRE))
    assert set(forecasts) <= {None, table.state.result.holders}
    return table.state.result.holders


def verdict(table):
    return [(sentence(note, table.state), note.dice) for note in table.told(Noted)][-3:]


def runner_and_picket(speed, **options):
    runner = gunboat("RED-1", 900, at=(0, -10), course=6, speed=speed, **options.pop("runner", {}))
    return Table(runner, gunboat("BLU-1", 20, at=(0, 10)), **options)


@pytest.mark.parametrize(("turns", "holder"), [(2, "RED"), (3, "BLU")])
def test_c30_a_ship_is_running_once_it_has_moved_away_in_three_of_five_turns(turns, holder):
    assert holders(play(runner_and_picket(1, defender="RED"), turns)) == (holder,)


@pytest.mark.parametrize(("turns", "holder"), [(2, "BLU"), (3, "RED")])
def test_c30_a_runner_that_stops_on_the_field_counts_again_after_three_turns(turns, holder):
    table = steer(play(runner_and_picket(1), 5), "RED-1", 6, 0)
    assert holders(play(table, turns)) == (holder,)


@pytest.mark.parametrize(("speed", "holder"), [(50, "RED"), (51, "BLU")])
def test_c30_the_field_reaches_60_mu_from_where_the_battle_began(speed, holder):
    assert holders(play(runner_and_picket(speed), 1)) == (holder,)


@pytest.mark.parametrize(("speed", "holder"), [(116, "RED"), (117, "BLU")])
def test_c30_beyond_that_a_ship_contests_it_within_36_mu_of_an_enemy(speed, holder):
    table = steer(runner_and_picket(speed), "BLU-1", 6, 100)
    assert holders(play(table, 1)) == (holder,)


def test_c30_a_ship_that_fires_as_it_withdraws_is_not_running():
    table = Table(gunboat("RED-1", 900, course=6, speed=1), gunboat("BLU-1", 20, at=(0, 5)))
    for _ in range(3):
        table.turn(1, BLU="CEASE ALL")
    assert holders(table) == ("RED",)


def test_c30_a_carrier_whose_fighters_attack_is_not_running():
    carrier = ship("RED-1", mass=200, course=6, speed=1, fighters=[("standard", 1)])
    table = Table(carrier, ship("BLU-1", at=(0, 30))).fly("RED-1A", (0, 29))
    for _ in range(3):
        table.turn(1, RED="ATTACK RED-1A BLU-1")
    assert holders(table) == ("RED",)


def test_c30_running_ends_in_a_stalemate_that_the_runner_loses_and_the_log_explains():
    table = runner_and_picket(9, defender="RED", runner={"ftl": True})
    for _ in range(5):
        table.turn()
    assert (table.state.result.ending, table.state.result.holders) == ("stalemate", ("BLU",))
    assert verdict(table) == [
        ("RED contests the field with 0 points.", ()),
        ("BLU contests the field with 20 points.", ()),
    ]
    assert [each.fate for each in outcome(table.state).ships] == ["retreating", "holding"]


def test_c30_a_runner_that_cannot_jump_is_left_to_the_enemy_at_the_turn_limit():
    table = play(runner_and_picket(30, battle_turns=3), 3)
    assert table.state.result.ending == "turn limit"
    assert [each.fate for each in outcome(table.state).ships] == ["stranded", "holding"]


def test_c30_hiding_far_off_wins_nothing_and_nor_does_creeping_back():
    table = steer(play(runner_and_picket(100, defender="RED"), 1), "RED-1", 6, 0)
    assert play(table, 6).view().field.uncounted == {"RED-1": "is too far from the field"}
    assert holders(play(steer(table, "RED-1", 12, 1), 6)) == ("BLU",)


def test_c30_a_ship_that_comes_back_to_the_field_counts_again():
    table = steer(play(runner_and_picket(100), 1), "RED-1", 12, 50)
    assert holders(play(table, 1)) == ("RED",)


@pytest.mark.parametrize("chaser", [10, 20])
def test_c30_a_chaser_beats_a_running_defender_however_far_they_go(chaser):
    table = steer(runner_and_picket(20, defender="RED"), "BLU-1", 6, chaser)
    assert holders(play(table, 12)) == ("BLU",)


def lured():
    """BLU's fleet chases RED's bait for 200 MU, and RED's scout stays behind."""
    bait = gunboat("RED-1", 20, at=(0, -20), course=6, speed=30)
    fleet = gunboat("BLU-1", 900, at=(0, 20), course=6, speed=20)
    scout = gunboat("RED-2", 27, at=(30, 0))
    return play(Table(bait, scout, fleet, defender="RED"), 11)


def test_c30_a_lone_scout_holds_nothing_against_a_fleet_that_is_chasing():
    assert holders(lured()) == ("BLU",)


def test_c30_a_chaser_that_overshoots_counts_again_as_soon_as_it_closes():
    table = lured()
    table["RED-1"].set_out((0, 0), 12, 0)
    assert play(table, 1).view().field.holders == ("RED",)
    assert holders(play(steer(table, "BLU-1", 12, 5), 1)) == ("BLU",)


def overshot(scout_speed):
    """BLU's slow fleet has just passed RED's scout, and is 40 MU from leaving the field."""
    scout = gunboat("RED-1", 20, at=(0, -20), course=6, speed=scout_speed)
    fleet = gunboat("BLU-1", 900, at=(0, 20), course=12, speed=16, thrust=2)
    return Table(scout, fleet, defender="RED")


def dodge(table, order):
    return steer(table.turn(BLU=order), "RED-1", 6, 0)


@pytest.mark.parametrize("order", ["PLOT BLU-1 -2", "PLOT BLU-1 P1"])
def test_c30_a_ship_that_overshoots_a_dodger_keeps_its_claim_while_it_comes_about(order):
    table = dodge(overshot(5), order)
    for _ in range(5):
        table.turn(BLU=order)
    assert table.state.result is None  # Five quiet turns would have been a stalemate.
    assert holders(table) == ("BLU",)


@pytest.mark.parametrize(
    ("scout_speed", "order"),
    [(0, "PLOT BLU-1 -2"), (5, "PLOT BLU-1 -1"), (5, "PLOT BLU-1 HOLD")],
    ids=["the enemy stands", "it sheds less than a tenth", "it flies on"],
)
def test_c30_no_other_ship_is_excused_for_moving_away(scout_speed, order):
    assert holders(play(dodge(overshot(scout_speed), order), 3, BLU=order)) == ("RED",)


@pytest.mark.parametrize(("turns", "holder"), [(10, "BLU"), (11, "RED")])
def test_c30_a_ship_that_overshoots_has_ten_turns_to_be_back(turns, holder):
    table = play(dodge(overshot(5), "PLOT BLU-1 -2"), 7, BLU="PLOT BLU-1 -2")
    assert (table["BLU-1"].at, table["BLU-1"].speed) == ((0, 76), 0)
    assert holders(play(table, turns - 8)) == (holder,)


def test_c30_a_ship_that_stands_where_it_deployed_is_on_the_field():
    ships = gunboat("RED-1", 900, at=None), gunboat("BLU-1", 20, at=None)
    table = Table(*ships, setup_dice=[6], defender="BLU").step(RED="DEPLOY RED-1 AT 0, -70")
    assert holders(play(table, 5)) == ("RED",)


def test_c30_a_ship_that_is_placed_far_off_has_no_points_but_beats_a_runner():
    def far_apart(speed):
        ships = gunboat("RED-1", 900), gunboat("BLU-1", 20, at=(0, 200), speed=speed)
        return play(Table(*ships, defender="BLU"), 3)

    assert holders(far_apart(0)) == ("BLU",)
    assert holders(far_apart(5)) == ("RED",)


def both_run(**options):
    return play(steer(runner_and_picket(5, **options), "BLU-1", 12, 5), 3)


def test_c30_if_both_run_the_defender_keeps_the_field():
    table = both_run(defender="BLU")
    assert holders(table) == ("BLU",)
    assert verdict(table)[-1] == ("BLU takes the field, since the defender wins a tie.", ())


@pytest.mark.parametrize(("face", "holder"), [(1, "RED"), (2, "BLU")])
def test_c30_with_no_defender_a_die_settles_a_tie_and_the_log_shows_it(face, holder):
    table = both_run()
    assert table.view().field.words.startswith("A die would settle who holds the field now")
    assert holders(table, face) == (holder,)
    words = f"{holder} wins the tie on a die, with 1 for RED, 2 for BLU."
    assert verdict(table)[-1] == (words, (face,))


def test_c30_an_unarmed_warship_that_stands_beats_an_armed_runner():
    runner = gunboat("RED-1", 900, course=6, speed=5)
    assert holders(play(Table(runner, ship("BLU-1", at=(0, 20)), defender="RED"), 3)) == ("BLU",)


def test_c30_civilians_add_no_points():
    merchant = gunboat("RED-2", 900, at=(5, 0), role="merchant")
    table = Table(gunboat("RED-1", 20), merchant, gunboat("BLU-1", 21, at=(0, 50)), defender="RED")
    assert holders(table) == ("BLU",)


def test_c30_following_a_merchant_is_no_excuse_for_running_from_warships():
    merchant = ship("BLU-2", at=(0, -30), course=6, speed=20, role="merchant")
    runner = gunboat("RED-1", 900, course=6, speed=20)
    assert holders(play(Table(runner, gunboat("BLU-1", 20, at=(0, 30)), merchant), 4)) == ("BLU",)


@pytest.mark.parametrize("role", ["base", "mothership"])
def test_c30_bases_and_motherships_count(role):
    table = Table(gunboat("RED-1", 99), gunboat("BLU-1", 100, at=(0, 50), role=role))
    assert holders(table) == ("BLU",)


def test_c30_allies_add_their_points_against_a_third_side():
    ships = gunboat("RED-1", 30), gunboat("BLU-1", 50, at=(0, 50)), gunboat("GRN-1", 30, at=(40, 0))
    assert holders(Table(*ships)) == ("BLU",)
    table = Table(*ships, allies={"RED": ("GRN",)})
    assert holders(table) == ("RED", "GRN")
    assert ("RED (with GRN) contests the field with 60 points.", ()) in verdict(table)


def test_c30_a_ship_that_leaves_one_enemy_for_another_is_not_running():
    mover = gunboat("RED-1", 900, course=6, speed=2)
    others = gunboat("BLU-1", 20, at=(0, 40)), gunboat("GRN-1", 20, at=(0, -40))
    assert holders(play(Table(mover, *others), 5)) == ("RED",)


def test_c30_a_passenger_has_run_as_far_as_its_tender():
    tender = ship("RED-1", fit("tender_bay", capacity=900), course=6, speed=100)
    passenger = gunboat("RED-2", 900, at=None, extra={"aboard": "RED-1"})
    table = play(Table(tender, passenger, gunboat("BLU-1", 20, at=(0, 20))), 1)
    assert holders(steer(table, "RED-1", 6, 0).turn(RED="UNDOCK RED-2")) == ("BLU",)


def test_c30_a_cloaked_ship_adds_nothing_and_the_forecast_tells_neither_side_more():
    hider = gunboat("RED-1", 900, fit("cloak"))
    table = Table(hider, gunboat("BLU-1", 20, at=(0, 30)), cloaks=True, defender="RED")
    table.turn(RED="USE RED-1 cloak 5")
    assert table.view("RED").field.words == (
        "You cannot tell who would hold the field now: RED has 0 points."
    )
    assert b"RED-1" not in msgspec.json.encode(table.view("BLU").field)
    assert holders(table) == ("BLU",)


def test_c30_running_while_the_enemy_is_cloaked_still_leaves_the_field():
    runner = gunboat("RED-1", 900, course=6, speed=70)
    table = Table(runner, gunboat("BLU-1", 20, fit("cloak"), at=(0, 20)), cloaks=True)
    steer(table.turn(BLU="USE BLU-1 cloak 2"), "RED-1", 6, 0).turn()
    assert holders(table) == ("BLU",)


def test_x30_the_forecast_is_the_same_whatever_a_contact_really_is():
    def forecast(contact):
        ships = gunboat("RED-1", 50), gunboat("BLU-1", 20, at=(0, 80)), contact
        table = play(Table(*ships, sensors=True), 2)
        return table.view("RED").field, table["RED-1"].conduct

    place = {"at": (5, 80), "speed": 1}
    armed, unarmed = gunboat("BLU-2", 100, **place), ship("BLU-2", hull=1, **place)
    dummy = ship("BLU-2", extra={"dummy": True}, **place)
    assert forecast(armed) == forecast(unarmed) == forecast(dummy)
    assert forecast(armed)[0].words == (
        "You cannot tell who would hold the field now:"
        " RED has 50 points; BLU has 2 contacts of unknown worth."
    )


def test_x30_a_contact_that_runs_leaves_no_doubt():
    ships = gunboat("RED-1", 20), gunboat("BLU-1", 900, at=(0, 80), speed=5)
    assert play(Table(*ships, sensors=True), 3).view("RED").field.holders == ("RED",)


def test_c30_each_side_is_told_who_would_hold_the_field_and_warned_of_a_losing_ceasefire():
    table = play(runner_and_picket(1), 3)
    for view in (table.view("RED"), table.view("BLU"), spectator_view(table.state)):
        assert view.field.words == (
            "BLU would hold the field now: RED has 0 points; BLU has 20 points."
        )
        assert view.field.uncounted == {"RED-1": "is running away"}
    assert table.check(CEASEFIRE).warnings == ["a ceasefire now would leave the field to BLU"]
    assert table.check(CEASEFIRE, "BLU").warnings == []
