import pytest

from rulebook.battle.aftermath import outcome
from rulebook.battle.views.queries import legal_moves
from tests.rulebook.battle.splaarg.saucers import both_forms, saucer, table_of
from tests.rulebook.battle.table import FIRECON, Table, beam, fit, ship


@both_forms
@pytest.mark.parametrize(
    ("plot", "thrust", "end", "course"),
    [
        ("S1", 1, (4, 6.928), 1),
        ("S2", 1, (6.928, 4), 2),
        ("S3", 2, (8, 0), 3),
        ("S0 S3", 2, (4, 4), 3),
        ("S1 S1", 2, (5.464, 5.464), 2),
        ("P3 S3+2", 6, (-5, 5), 12),
        ("S6", 3, (0, -8), 6),
    ],
)
def test_z2_a_saucer_turns_on_the_spot_for_half_its_points(form, plot, thrust, end, course):
    table = table_of(form, saucer("RED-1", thrust=thrust, speed=8)).turn(RED=f"PLOT RED-1 {plot}")
    assert (table["RED-1"].at, table["RED-1"].facing) == (pytest.approx(end, abs=0.001), course)
    weaker = table_of(form, saucer("RED-1", thrust=thrust - 1, speed=8))
    assert f"needs thrust {thrust}" in weaker.refusal(f"PLOT RED-1 {plot}")


def test_z2_a_plot_that_no_saucer_can_fly_is_refused_and_all_those_offered_are_legal():
    table = Table(saucer("RED-1", thrust=3, speed=2), rolling=True)
    assert "no sides to roll" in table.refusal("PLOT RED-1 ROLL")
    assert "not a saucer's move" in table.refusal("PLOT RED-1 P1 P1 P1")
    assert "below speed 0" in table.refusal("PLOT RED-1 -3")
    plots = {move.plot for move in legal_moves(table.view(), "RED-1")}
    assert {"S6", "P0 P2+2", "S2 S4"} <= plots
    assert not table.check(";".join(f"PLOT RED-1 {plot}" for plot in sorted(plots))).problems


@both_forms
@pytest.mark.parametrize(("movement", "plot"), [("cinematic", "+2"), ("vector", "MD2@12")])
def test_z2_a_saucer_fires_astern_under_thrust(form, movement, plot):
    gunner = saucer("RED-1", FIRECON, beam(1), thrust=2)
    table = table_of(form, gunner, ship("BLU-1", at=(0, -5)), movement=movement)
    assert table.turn(4, RED=f"PLOT RED-1 {plot}").lost("BLU-1") == (0, 1)


@both_forms
@pytest.mark.parametrize(("face", "thrust"), [(5, 4), (6, 3)])
def test_z3_a_threshold_takes_1_thrust_on_a_6(form, face, thrust):
    gunner = ship("BLU-1", FIRECON, beam(1), at=(0, 5), course=6)
    table = table_of(form, saucer("RED-1", thrust=4, hull=4), gunner).turn(4, 1, face)
    assert table["RED-1"].thrust == thrust


@both_forms
def test_z4_a_nova_cannon_fires_only_on_the_bearing_named_in_secret_the_turn_before(form):
    table = table_of(form, saucer("RED-1", fit("nova_cannon")), ship("BLU-1", at=(15, 0)))
    assert "the turn before" in table.refusal("USE RED-1 NOVA FIRE")
    assert "1 to 12" in table.refusal("USE RED-1 NOVA 13")
    table.turn(RED="USE RED-1 NOVA 3")
    assert table.view("BLU").ship_by_id["RED-1"].effects == {"still": 0}
    assert not any("bearing" in e.words(str) for e in table.events if "BLU" in e.audience)
    assert table.turn(*[2] * 6, RED="USE RED-1 NOVA").lost("BLU-1") == (0, 12)
    assert "the turn before" in table.refusal("USE RED-1 NOVA FIRE")


def test_z4_a_bare_order_lays_on_the_nearest_enemy_and_the_lay_lapses_unused():
    cannon = saucer("RED-1", fit("nova_cannon"), fit("nova_disc"))
    table = Table(cannon, ship("BLU-1", at=(-15, 0))).turn(RED="USE RED-1 NOVA")
    assert table["RED-1"].effects["nova laid"] == 9
    assert "stopped spinning" in table.refusal("USE RED-1 DISC")
    assert table.turn()["RED-1"].effects == {}


@both_forms
def test_z5_a_crew_rams_on_4(form):
    table = table_of(form, saucer("RED-1", hull=3), ship("BLU-1", at=(0, 1)), ramming=True)
    table.turn(4, 6, 1, 2, 1, RED="RAM RED-1 TARGET BLU-1")
    assert (table.lost("BLU-1"), table["RED-1"].status) == ((0, 6), "destroyed")


@both_forms
def test_z5_on_3_the_crew_mutinies_runs_at_full_thrust_and_deserts_even_the_winner(form):
    rebel, loyal = saucer("RED-1", thrust=8), saucer("RED-2", FIRECON, beam(1), at=(30, 30))
    table = table_of(form, rebel, loyal, ship("BLU-1", at=(0, 1)), ramming=True, battle_turns=5)
    table.turn(3, RED="RAM RED-1 TARGET BLU-1")
    assert "has mutinied" in table.refusal("PLOT RED-1 HOLD")
    while table.state.waiting:
        table.turn()
    assert table["RED-1"].status == "disengaged"
    assert [each.fate for each in outcome(table.state).ships[:2]] == ["deserted", "holding"]


def test_z15_each_working_fire_control_rolls_a_die_and_each_6_mends_a_system():
    table = Table(ship("RED-1", fit("fire_control", 4), beam(1), fit("pds")), repairs="firecons")
    for name in ("firecon-a", "beam1", "pds"):
        table["RED-1"].fitting(name).hits = 1
    assert table.turn(5, 6, 5).out("RED-1") == ["firecon-a", "pds"]
    assert table.turn(1, 1, 6, RED="REPAIR RED-1 PDS").out("RED-1") == ["firecon-a"]


@pytest.mark.parametrize(("dice", "damage"), [((4,), 0), ((3, 4, 4, 4), 3)])
def test_z16_a_group_holds_back_if_the_die_is_higher_than_its_strength(dice, damage):
    carrier = ship("RED-1", at=(0, -99), fighters=[("standard", 3)])
    table = Table(carrier, ship("BLU-1"), fighter_morale=True).fly("RED-1A", (0, 0))
    assert table.turn(*dice).lost("BLU-1") == (0, damage)
