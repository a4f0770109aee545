import pytest

from computer.battle import computer_orders, fight
from rulebook.battle.aftermath import outcome
from rulebook.battle.boarding.factors import factors
from rulebook.battle.machine import start, step
from rulebook.battle.model.events import Fired, Noted
from rulebook.battle.orders.check import needs_input
from rulebook.battle.views.report import as_text, report
from rulebook.dice import KeyedDice
from rulebook.orders.battle import Board, Prize
from rulebook.orders.parser import parse_canonical
from tests.rulebook.battle.table import FIRECON, Table, beam, engagement, orders, ship

BOARD = "BOARD RED-1 TARGET BLU-1"
BYSTANDER = ship("BLU-9", at=(0, 500))


def crewed(ship_id, crew, *systems, **more):
    return ship(ship_id, *systems, mass=20 * crew, **more)


def alongside(attackers, defenders, *others, **options):
    red, blue = (
        crewed("RED-1", attackers, thrust=4),
        crewed("BLU-1", defenders, thrust=4, at=(3, 0)),
    )
    return Table(red, blue, BYSTANDER, *others, **options)


def fates(table):
    return {each.id: (each.fate, each.captor) for each in outcome(table.state).ships}


def test_x14_a_heavy_cruiser_has_four_factors_and_a_battleship_six_until_their_crews_die():
    table = Table(ship("RED-1", mass=80, hull=24), ship("BLU-1", mass=120, hull=36))
    assert (factors(table["RED-1"]), factors(table["BLU-1"])) == (4, 6)
    table["RED-1"].hull = 18
    assert factors(table["RED-1"]) == 3


@pytest.mark.parametrize(
    ("x", "course", "speed", "fault"),
    [
        (6, 3, 5, None),
        (6, 5, 7, None),
        (6.1, 4, 6, "boarders can cross 6"),
        (6, 4, 8, "within 1 of 6"),
        (6, 6, 6, "more than one point apart"),
    ],
)
def test_x13_against_velocity_6_on_course_4(x, course, speed, fault):
    table = Table(ship("RED-1"), ship("BLU-1"), pace="two-step").turn()
    table["RED-1"].set_out((x, 0), course, speed)
    table["BLU-1"].set_out((0, 0), 4, 6)
    assert fault in table.refusal(BOARD) if fault else not table.check(BOARD).problems


def test_x13_course_is_ignored_when_either_ship_is_stopped():
    table = Table(crewed("RED-1", 1, course=6, speed=1), crewed("BLU-1", 1, at=(3, 0)), BYSTANDER)
    assert table.turn(6, 1, RED=BOARD)["BLU-1"].side == "RED"


def test_x13_a_boarding_out_of_reach_is_warned_of_and_lapses():
    table = Table(ship("RED-1"), ship("BLU-1", at=(20, 0)))
    assert "no boarding" in table.check(BOARD).warnings[0]
    assert "cannot board" in table.turn(RED=BOARD).told(Noted)[0].note


@pytest.mark.parametrize(
    ("red", "blue", "reason"),
    [
        ({"role": "merchant"}, {}, "merchants never board"),
        ({"race": "savasku"}, {}, "no crew to send"),
        ({}, {"race": "savasku"}, "cannot be taken"),
    ],
)
def test_x7_a19_who_cannot_board_or_be_boarded(red, blue, reason):
    assert reason in Table(ship("RED-1", **red), ship("BLU-1", **blue)).refusal(BOARD)


def test_x15_more_than_twice_the_other_total_wins_at_once():
    table = alongside(2, 3).turn(4, 3, 1, 1, 1, RED=BOARD)
    assert (table["BLU-1"].side, factors(table["BLU-1"]), factors(table["RED-1"])) == ("RED", 1, 1)


def test_x15_ties_are_rolled_again_and_otherwise_the_lower_total_loses_a_factor():
    rounds = [(2, 2, 2, 2), (3, 3, 2, 1), (1, 1, 3), (4, 3)]
    table = alongside(2, 2).turn(*sum(rounds, ()), RED=BOARD)
    assert (table["BLU-1"].side, factors(table["RED-1"])) == ("RED", 0)


def test_x15_beaten_attackers_get_back_half_of_their_survivors_rounded_up():
    table = alongside(3, 2).turn(1, 1, 1, 4, 3, RED=BOARD)
    assert (table["BLU-1"].side, factors(table["RED-1"])) == ("BLU", 2)


def test_x15_pooled_losses_come_from_the_ship_with_most_left():
    table = alongside(1, 1, crewed("RED-2", 3, at=(1, 1)))
    table.turn(1, 1, 1, 1, 1, RED=f"{BOARD}; BOARD RED-2 TARGET BLU-1")
    assert (factors(table["RED-1"]), factors(table["RED-2"])) == (1, 2)


def test_x16_a_prize_may_steer_but_not_fire_and_goes_to_the_side_that_holds_the_field():
    blue = crewed("BLU-1", 1, FIRECON, beam(1), thrust=4, at=(3, 0))
    table = Table(crewed("RED-1", 2), blue, ship("BLU-2", FIRECON, beam(1), at=(0, 500)))
    table.turn(6, 6, 1, RED=BOARD, BLU="CEASE ALL")
    table["BLU-2"].at = (3, 8)
    assert "you have no ship BLU-1" in table.refusal("PLOT BLU-1 +1", "BLU")
    table.turn(RED="PLOT BLU-1 +2; FIRE BLU-1 AT BLU-2")
    assert (table["BLU-1"].speed, table.told(Fired)) == (2, [])
    table.step(RED="OFFER CEASEFIRE", BLU="OFFER CEASEFIRE")
    assert table.state.result.holders == ("BLU",)
    assert fates(table)["BLU-1"] == ("holding", None)


def gunnery():
    """RED's one die scores 1 on a 4, which takes BLU-1's first row."""
    firer = ship("RED-1", FIRECON, beam(1))
    return Table(firer, ship("BLU-1", hull=4, at=(0, 6), speed=1), BYSTANDER, striking=True)


@pytest.mark.parametrize(("hull", "face"), [(4, 6), (3, 5), (2, 4)])
def test_x18_a_ship_strikes_on_the_threshold_number(hull, face):
    for roll, status in ((face - 1, "active"), (face, "struck")):
        table = gunnery()
        table["BLU-1"].hull = hull
        assert table.turn(4, roll)["BLU-1"].status == status


def test_x18_a_struck_ship_coasts_is_no_target_and_ends_as_a_prize():
    table = gunnery().turn(4, 6)
    assert "has struck its colours" in table.refusal("FIRE RED-1 AT BLU-1")
    assert "has struck its colours" in table.refusal(BOARD)
    assert table.turn()["BLU-1"].at == (0, 8)
    table.step(RED="OFFER CEASEFIRE", BLU="OFFER CEASEFIRE")
    assert fates(table)["BLU-1"] == ("surrendered", "RED")
    assert "BLU: lost 1 of 2\n  BLU-1 BLU-1: struck, hull 3/4, taken by RED" in as_text(
        report(table.view(), [])
    )


def test_x18_a_refused_ship_fights_on():
    assert gunnery().turn(4, 6, RED="QUARTER ALL REFUSE")["BLU-1"].active


def test_x18_humans_and_kravak_do_not_surrender_to_each_other():
    table = Table(ship("RED-1", race="kravak"), ship("BLU-1", at=(0, 6)))
    assert "takes no surrender" in table.refusal("STRIKE BLU-1", "BLU")
    table = Table(ship("RED-1", race="kravak"), ship("BLU-1", race="kravak", at=(0, 6)), BYSTANDER)
    assert table.turn(BLU="STRIKE BLU-1")["BLU-1"].status == "struck"


def after_the_battle(**options):
    """RED holds the field. BLU-1 has no drives, and a gun that points away."""
    cripple = crewed("BLU-1", 1, FIRECON, beam(1, arcs=["F"]), at=(0, 90))
    winners = crewed("RED-1", 2, thrust=2), crewed("RED-2", 3, FIRECON, beam(3), thrust=2)
    table = Table(*winners, crewed("RED-3", 4), cripple, **options)
    return table.step(RED="OFFER CEASEFIRE", BLU="OFFER CEASEFIRE")


def test_x17_a_cripple_fires_once_at_the_strongest_boarder_and_meets_all_that_have_drives():
    table = after_the_battle()
    assert (table.state.waiting.stage, table.state.waiting.sides) == ("prizes", ("RED",))
    table.step(4, *[1] * 5, 2, RED="PRIZE BLU-1 BOARD")
    (shot,) = table.told(Fired)
    assert (shot.target, shot.distance, table.lost("RED-2")) == ("RED-2", 6, (0, 1))
    assert fates(table)["BLU-1"] == ("surrendered", "RED")
    assert outcome(table.state).ships[1].condition.damage.factors == 1


@pytest.mark.parametrize(
    ("order", "faces"),
    [("PRIZE BLU-1 DESTROY", ()), ("PRIZE BLU-1 BOARD WITH RED-1", (1, 1, 1, 6))],
)
def test_c21_a_cripple_that_is_not_taken_is_destroyed(order, faces):
    table = after_the_battle().step(*faces, RED=order)
    assert (table.state.waiting, fates(table)["BLU-1"]) == (None, ("destroyed", None))


@pytest.mark.parametrize(("fate", "shots"), [("BOARD", ["BLU-2"]), ("DESTROY", [])])
def test_x17_k9_a_cripple_waits_until_the_assault_on_the_one_before_is_over(fate, shots):
    armed = crewed("BLU-2", 1, FIRECON, beam(3), at=(0, 99))
    cripples = crewed("BLU-1", 1, at=(0, 90)), armed
    table = Table(crewed("RED-1", 6, FIRECON, beam(3), thrust=2), *cripples, boarding="deck")
    table.step(RED="OFFER CEASEFIRE", BLU="OFFER CEASEFIRE")
    given, dice = {"RED": orders(f"PRIZE BLU-2 {fate}")}, KeyedDice.from_seed(2)
    table.state, table.events = step(table.state, given, dice)
    while table.state.fight and table.state.fight.boarding.target == "BLU-1":
        assert (table.told(Fired), table["BLU-2"].status) == ([], "active")
        given = {tag: computer_orders(table.view(tag)) for tag in table.state.waiting.sides}
        table.state, table.events = step(table.state, given, dice)
    assert [shot.source for shot in table.told(Fired)] == shots
    assert bool(table.state.fight) == (fate == "BOARD")
    assert (table["BLU-2"].status == "destroyed") == (fate == "DESTROY")


def test_k9_the_battle_waits_for_a_deck_assault_whose_losses_are_factors():
    red, blue = crewed("RED-1", 6, thrust=4), crewed("BLU-1", 4, at=(3, 0))
    dice = KeyedDice.from_seed(2)
    table = Table(red, blue, BYSTANDER, ship("GRN-1", at=(400, 0)), boarding="deck")
    table.state, _ = step(table.state, {"RED": orders(BOARD)}, dice)
    assert (table.state.waiting.stage, table.state.turn) == ("assault", 1)
    assert table.state.fight.assault.strength == {"attacker": 18, "defender": 12}
    assert [needs_input(table.view(tag)) for tag in table.state.tags] == [True, True, False]
    assert table.view("GRN").fights == []
    assert "during a deck assault" in table.refusal("PLOT RED-1 +1")
    while table.state.fight:
        given = {tag: computer_orders(table.view(tag)) for tag in table.state.waiting.sides}
        table.state, _ = step(table.state, given, dice)
    ended = table.state.fights[0].assault
    won = ended.result.winner == "attacker"
    assert (table.state.turn, table["BLU-1"].side) == (2, "RED" if won else "BLU")
    assert factors(table["RED-1"]) == 6 - ended.dead["attacker"] // 3 - won


@pytest.mark.parametrize("boarding", ["quick", "deck"])
def test_the_computer_comes_alongside_a_lame_ship_and_the_log_replays_without_it(boarding):
    hunter = crewed("RED-1", 6, FIRECON, beam(1), thrust=4, speed=4)
    meeting = engagement(
        hunter, crewed("BLU-1", 1, at=(8, 20), course=2, speed=3), boarding=boarding
    )
    dice = KeyedDice.from_seed(1)
    record = fight(meeting, dice)
    assert any(isinstance(e, Noted) and e.rule == "X13" and e.turn < 8 for e in record.events)
    assert (record.outcome.ships[1].fate, record.outcome.ships[1].captor) == ("surrendered", "RED")
    state, _ = start(meeting, dice)
    for texts in record.inputs:
        given = {tag: [ln.order for ln in parse_canonical(t).lines] for tag, t in texts.items()}
        state, _ = step(state, given, dice)
    assert state == record.state


def test_the_computer_does_not_board_a_stronger_crew():
    for crew, boards in ((3, True), (2, False)):
        red = crewed("RED-1", crew, FIRECON, beam(1), thrust=4)
        table = Table(red, crewed("BLU-1", 2, at=(3, 0), thrust=2))
        assert (Board("RED-1", "BLU-1") in computer_orders(table.view())) == boards
    assert computer_orders(after_the_battle().view()) == [Prize("BLU-1", "board")]
