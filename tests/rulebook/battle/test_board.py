"""The order check, waiting, and the queries that a board asks."""

from pathlib import Path

import msgspec
import pytest

from rulebook.battle.model.events import Fired
from rulebook.battle.model.options import BattleOptions
from rulebook.battle.orders.check import check, needs_input
from rulebook.battle.views import queries
from rulebook.battle.views.display import display
from rulebook.battle.views.report import report, sentence
from rulebook.battle.views.view import events_for, spectator_view
from rulebook.orders.battle import Auto, Pursue
from rulebook.orders.grammar import parse_order
from rulebook.orders.immediate import Ready
from tests.rulebook.battle.table import (
    FIRECON,
    RACK,
    TORPEDO,
    Table,
    beam,
    fit,
    orders,
    screen,
    ship,
)


def skirmish(gap=30, **options):
    lancer = ship(
        "RED-1",
        FIRECON,
        beam(2, arcs=["FP", "F"]),
        RACK,
        speed=8,
        thrust=4,
        extra={"name": "Lancer"},
    )
    return Table(lancer, ship("BLU-1", screen(1), at=(0, gap)), **options)


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("plot red-1 p 2 + 4", "PLOT RED-1 P2+4"),
        ("plot red-1 s2 –2 once", "PLOT RED-1 S2-2 ONCE"),
        ("Plot Red-1 tp3, md5", "PLOT RED-1 TP3 MD5"),
        ("plot red-1 roll p1+2", "PLOT RED-1 ROLL P1+2"),
        ("fire all at will", "FIRE ALL AT WILL"),
        ("fire red-1 at blu-3,blu-7 with beams", "FIRE RED-1 AT BLU-3, BLU-7 WITH BEAMS"),
        ("salvo red-5 at -3.50,12", "SALVO RED-5 AT -3.5, 12"),
        ("deploy red-1 at 0, -30 speed 0", "DEPLOY RED-1 AT 0, -30 SPEED 0"),
        ("use red-1 needle at blu-1 drive # now", "USE RED-1 NEEDLE AT BLU-1 DRIVE"),
        ("auto all until  contact", "AUTO ALL UNTIL CONTACT"),
    ],
)
def test_orders_read_as_typed_and_write_back_canonically(typed, canonical):
    assert str(parse_order(typed)) == canonical
    assert parse_order(canonical) == parse_order(typed)


def test_good_lines_are_kept_and_bad_ones_explained_by_line():
    checked = skirmish().check(
        "PLOT RED-1 P3; CEASE lancer; FLEE BLU-1; MOVE ALL TO 0101; READY; JUMP RED-1"
    )
    assert ([str(order) for order in checked.orders], checked.commands) == (
        ["CEASE RED-1"],
        [Ready()],
    )
    assert list(map(str, checked.problems)) == [
        "line 1: P3 needs thrust 6; Lancer has 4",
        "line 3: you have no ship BLU-1",
        "line 4: MOVE is not a battle order",
        "line 6: Lancer has no FTL drive",
    ]


def test_all_means_the_ships_that_can_and_a_list_means_every_one():
    table = Table(ship("RED-1", thrust=4), ship("RED-2", thrust=1))
    assert "RED-2 has 1" in table.refusal("PLOT RED-1, RED-2 +3")
    assert [each.speed for each in table.turn(RED="PLOT ALL +3").state.ships[:2]] == [3, 0]


def test_the_forecast_gives_end_points_and_warns_of_a_shot_that_will_not_bear():
    checked = skirmish(gap=40).check("PLOT RED-1 +2; FIRE RED-1 AT BLU-1")
    assert (checked.forecast[0].end, checked.forecast[0].speed) == ((0, 10), 10)
    assert "BLU-1 is 30.0 MU away in arc F" in checked.warnings[0]


def test_two_step_pauses_after_movement_for_aimed_fire():
    table = skirmish(pace="two-step").turn(RED="CEASE ALL")
    assert (table.state.waiting.stage, table["RED-1"].at, table.state.turn) == ("fire", (0, 8), 1)
    assert "after ships have moved" in table.refusal("PLOT RED-1 +1")
    assert (needs_input(table.view("RED")), needs_input(table.view("BLU"))) == (True, False)
    table.step(5, RED="FIRE RED-1 AT BLU-1")
    assert (table.state.waiting.stage, table.state.turn, table.lost("BLU-1")) == (
        "orders",
        2,
        (0, 1),
    )


def test_after_movement_an_impossible_shot_is_refused():
    table = skirmish(gap=40, pace="two-step").turn()
    assert "BLU-1 is 32.0 MU away in arc F" in table.refusal("FIRE RED-1 AT BLU-1")


def test_auto_until_contact_needs_no_input_until_the_enemy_is_near():
    table = skirmish(gap=60)
    assert needs_input(table.view())
    assert not needs_input(table.turn(RED="AUTO ALL UNTIL CONTACT").view())
    assert needs_input(table.turn().view())


def test_auto_with_ask_me_is_asked_every_turn_and_without_it_is_warned():
    table = skirmish(gap=99)
    assert check(table.view(), "AUTO ALL ASK ME").warnings == []
    assert check(table.view(), "AUTO ALL UNTIL CONTACT").warnings == []
    assert "the rest of the battle" in check(table.view(), "AUTO ALL").warnings[0]
    assert needs_input(table.turn(RED="AUTO RED-1 ASK ME").view())
    assert needs_input(table.turn().view())
    assert not needs_input(table.turn(RED="AUTO RED-1").view())


def test_a_plot_takes_back_the_helm_unless_it_is_for_once():
    table = skirmish(gap=99).turn(RED="AUTO RED-1").turn(RED="PLOT RED-1 +1 ONCE")
    assert table.view().own.orders == [Auto(("RED-1",))]
    assert table.turn(RED="PURSUE ALL TARGET BLU-1").view().own.orders == [
        Pursue(("RED-1",), "BLU-1")
    ]
    assert table.turn(RED="PLOT RED-1 HOLD").view().own.orders == []


def test_ships_cannot_form_on_each_other_in_a_ring():
    table = Table(ship("RED-1"), ship("RED-2"))
    assert "following itself" in table.refusal("FORM RED-1 ON RED-2; FORM RED-2 ON RED-1")


def test_b10_b11_legal_moves_are_all_those_within_thrust():
    plots = [flight.plot for flight in queries.legal_moves(skirmish().view(), "RED-1")]
    assert len(set(plots)) == 9 + 2 * 7 + 2 * 5


@pytest.mark.parametrize("movement", ["cinematic", "vector"])
def test_each_legal_move_is_accepted_and_ends_where_it_says(movement):
    table = skirmish(gap=99, movement=movement, rolling=True)
    flights = queries.legal_moves(table.view(), "RED-1")
    assert any("ROLL" in flight.plot for flight in flights)
    for flight in flights[::7]:
        assert table.check(f"PLOT RED-1 {flight.plot}").forecast[0].end == flight.end


def test_expected_damage_follows_the_plot_screens_and_fire_control():
    table = Table(
        ship("RED-1", FIRECON, beam(2), TORPEDO, thrust=4), ship("BLU-1", screen(1), at=(0, 28))
    )
    (far,) = queries.fire_forecasts(table.view(), "RED-1")
    (near,) = queries.fire_forecasts(table.view(), "RED-1", orders("PLOT RED-1 +4"))
    assert (far.expected, near.expected) == pytest.approx((7 / 12, 7 / 6))
    table["BLU-1"].at = (0, -12)
    assert queries.fire_forecasts(table.view(), "RED-1")[0].expected == pytest.approx(19 / 15)


def test_salvo_reach_lists_loaded_mounts():
    table = Table(ship("RED-1", FIRECON, RACK, fit("salvo_rack", arcs=["F"], er=True)))
    assert [each.reach for each in queries.salvo_reach(table.view(), "RED-1")] == [24, 36]
    table.turn(RED="SALVO RED-1 AT 0, 9")
    assert [each.system for each in queries.salvo_reach(table.view(), "RED-1")] == ["rack-b"]


def test_the_status_display_has_rows_crew_and_system_states():
    table = Table(
        ship("RED-1", beam(2, arcs=["FP"]), RACK, hull=15, armour=(3,), mass=50, thrust=4)
    )
    piece = table["RED-1"]
    piece.hull, piece.armour, piece.rolled, piece.spent = 10, [1], True, {"rack": 1}
    piece.fitting("drive").hits = piece.fitting("beam2").hits = 1
    shown = display(table.view(), "RED-1")
    rows = ["".join("x" if b.lost else "*" if b.crew else "o" for b in row) for row in shown.hull]
    assert (rows, shown.parties) == (["xxxx", "xooo", "o*oo", "oo*"], 2)
    assert [box.lost for box in shown.armour[0]] == [True, True, False]
    assert [system.state for system in shown.systems] == ["damaged", "out", "spent"]
    assert (shown.systems[1].arcs, [band.reach for band in shown.systems[1].bands]) == (
        ("FS",),
        [12, 24],
    )


def test_events_carry_their_dice_and_read_as_sentences():
    table = skirmish(gap=20).turn(4, 6, 5)
    (event,) = table.told(Fired)
    assert event.dice == (4, 6, 5)
    words = "Lancer (RED-1) attacks BLU-1 with class-2 beam at 12.0 MU: 3 damage."
    assert sentence(event, table.view()) == words
    red, blue = report(table.view(), events_for(table.events, "RED")).sides
    assert (red.damage_rolled, blue.ships[0].hull_lost) == (3, 3)


def test_a_spectator_sees_every_ship_and_no_orders():
    watched = spectator_view(skirmish(gap=99, sensors=True).turn(RED="AUTO ALL").state)
    assert ([each.name for each in watched.ships], watched.own.orders) == (["Lancer", "BLU-1"], [])


def test_a_needle_may_be_aimed_afresh_after_movement():
    needler = ship("RED-1", FIRECON, fit("needle_beam", arcs=["F"]))
    table = Table(needler, ship("BLU-1", screen(1), FIRECON, at=(0, 5)), pace="two-step")
    table.turn(RED="USE RED-1 needle AT BLU-1 firecon").step(
        6, RED="USE RED-1 needle AT BLU-1 screen"
    )
    assert table.out("BLU-1") == ["screen"]


def test_standing_orders_drop_targets_that_are_gone():
    table = Table(
        ship("RED-1", FIRECON, beam(1)), ship("BLU-1", at=(0, 5), hull=1), ship("BLU-2", at=(0, 99))
    )
    table.turn(4, RED="FIRE RED-1 AT BLU-1, BLU-2; PURSUE RED-1 TARGET BLU-1")
    assert list(map(str, table.view().own.orders)) == ["FIRE RED-1 AT BLU-2"]


def test_a_flood_of_orders_is_refused_at_a_stated_limit():
    table = Table(*(ship(f"RED-{n}", FIRECON, beam(1)) for n in range(1, 101)))
    messages = {problem.message for problem in table.check("FIRE ALL AT BLU-9;" * 1000).problems}
    assert messages == {
        "a ship's FIRE orders may name at most 40 targets",
        "orders may come to at most 5,000, counting one for each ship",
    }


def test_the_manual_lists_every_option_with_its_help():
    manual = (Path(__file__).parents[3] / "docs" / "rules" / "battle.md").read_text("utf-8")
    for field in msgspec.inspect.type_info(BattleOptions).fields:
        assert f"| `{field.name}` |" in manual
        assert field.type.extra_json_schema["description"] in manual


def test_x28_a_turning_base_is_offered_its_aft_salvo_arc():
    table = Table(ship("RED-1", FIRECON, fit("salvo_rack", arcs=["AS", "A", "AP"]), role="base"))
    (reach,) = queries.salvo_reach(table.view(), "RED-1", table.check("PLOT RED-1 S1").orders)
    assert reach.arcs == ("AS", "A", "AP")


def test_b31_the_display_marks_the_systems_that_no_needle_can_reach():
    shown = display(skirmish(core_systems=True).view("RED"), "BLU-1").systems
    assert {each.name for each in shown if each.needle_proof} == {"bridge", "life", "core"}
