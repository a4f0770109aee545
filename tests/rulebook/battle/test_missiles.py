import pytest

from rulebook.battle.model.events import Fired, Intercepted, MarkerRemoved, ThresholdChecked
from tests.rulebook.battle.table import FIRECON, PDS, RACK, Table, beam, fit, screen, ship

SALVO = "SALVO RED-1 AT 0, 20"
LAUNCHER = fit("salvo_launcher", arcs=["FP", "F", "FS"])


def under_salvo(*systems, others=(), **design):
    return Table(
        ship("RED-1", FIRECON, RACK), ship("BLU-1", *systems, at=(0, 20), **design), *others
    )


@pytest.mark.parametrize(("armour", "lost"), [(10, (7, 6)), (4, (4, 9))])
def test_b52_example(armour, lost):
    table = under_salvo(FIRECON, beam(1, 2), armour=(armour,))
    assert table.turn(4, 6, 2, 5, 3, 1, 3, 6, RED=SALVO).lost("BLU-1") == lost


def test_b43_pds_kill_one_on_4_or_5_and_two_with_a_reroll_on_6():
    table = under_salvo(fit("pds", 4), screen(2)).turn(3, 4, 5, 6, 4, 6, 2, RED=SALVO)
    assert (table.told(Intercepted)[0].kills, table.lost("BLU-1")) == (5, (0, 2))


def test_b44_a_class_1_beam_needs_fire_control_to_defend_and_then_cannot_fire():
    assert not under_salvo(beam(1)).turn(1, 1, RED=SALVO).told(Intercepted)
    near = ship("RED-2", at=(0, 12))
    table = under_salvo(FIRECON, beam(1), others=[near], course=6).turn(1, 1, 1, RED=SALVO)
    assert [event.source for event in table.told(Fired)] == ["RED-1"]


@pytest.mark.parametrize(("x", "adfc", "helps"), [(6, 1, True), (6.1, 1, False), (6, 0, False)])
def test_b45_area_defence_covers_a_ship_within_6_mu(x, adfc, helps):
    escort = ship("BLU-2", PDS, FIRECON, beam(1), fit("adfc", adfc), at=(x, 20))
    table = under_salvo(others=[escort]).turn(*([4, 1] if helps else [1, 3]), RED=SALVO)
    assert table.lost("BLU-1") == (0, 0 if helps else 3)


def test_b46_a_launcher_fires_one_salvo_a_turn_standard_loads_first():
    table = Table(ship("RED-1", FIRECON, LAUNCHER, fit("magazine", salvos=1, er_salvos=1)))
    assert "no further salvo" in table.refusal(f"{SALVO}; {SALVO}")
    assert table.turn(RED=SALVO)["RED-1"].spent == {"magazine": 1}
    assert table.turn(RED="SALVO RED-1 AT 0, 36")["RED-1"].spent["magazine/er"] == 1
    assert table.refusal(SALVO) == "RED-1 has no salvo ready to launch"


def test_b46_a_launcher_draws_only_on_its_own_magazine():
    launcher = fit("salvo_launcher", arcs=["F"], magazine="b")
    magazines = fit("magazine", salvos=2, id="a"), fit("magazine", salvos=1, id="b")
    table = Table(ship("RED-1", FIRECON, launcher, *magazines)).turn(RED=SALVO)
    assert "no salvo ready" in table.refusal(SALVO)


def test_b47_a_launch_is_limited_by_range_arc_and_fire_control():
    table = Table(ship("RED-1", FIRECON, RACK), ship("RED-2", RACK))
    assert (
        table.refusal("SALVO RED-1 AT 0, 25")
        == "(0, 25) is 25.0 MU away; salvos from RED-1 reach 24"
    )
    assert "arc AS" in table.refusal("SALVO RED-1 AT 10, -2")
    assert "no working fire control" in table.refusal("SALVO RED-2 AT 0, 10")


def test_b47_b23_bars_an_aft_launch_by_this_turns_plot_wherever_it_is_written():
    table = Table(ship("RED-1", FIRECON, fit("salvo_rack", arcs=["AS", "A", "AP"]), thrust=2))
    assert not table.check("SALVO RED-1 AT 0, -9").problems
    assert "arc A" in table.refusal("SALVO RED-1 AT 0, -9; PLOT RED-1 +1")


def test_a_salvo_at_a_ship_leads_it():
    table = under_salvo(course=5, speed=14).turn(1, 4, RED="SALVO RED-1 AT BLU-1")
    assert table.told(Fired)[0].distance == pytest.approx(0, abs=1e-9)


def test_b48_a_salvo_takes_the_nearest_enemy_whatever_was_meant():
    table = under_salvo(others=[ship("BLU-2", at=(3, 20))]).turn(1, 4, RED="SALVO RED-1 AT 2, 20")
    assert (table.lost("BLU-1"), table.lost("BLU-2")) == ((0, 0), (0, 4))


@pytest.mark.parametrize(("movement", "radius"), [("cinematic", 6), ("vector", 3)])
def test_b48_homing_radius(movement, radius):
    extra = {"movement": movement}
    assert under_salvo(extra=extra).turn(1, 1, RED=f"SALVO RED-1 AT {radius}, 20").told(Fired)
    missed = under_salvo(extra=extra).turn(RED=f"SALVO RED-1 AT {radius}.1, 20")
    assert missed.told(MarkerRemoved)[0].how == "finds no target"


def test_b35_all_of_phase_8_is_one_attack_and_b51_salvos_are_not_redirected():
    launcher = ship("RED-1", FIRECON, RACK, RACK)
    table = Table(launcher, ship("BLU-1", at=(0, 20), hull=8)).turn(
        1, 2, 1, 2, RED=f"{SALVO};{SALVO}"
    )
    assert [check.needed for check in table.told(ThresholdChecked)] == [4]
    table = Table(launcher, ship("BLU-1", at=(0, 20), hull=1), ship("BLU-2", at=(1, 20)))
    assert table.turn(1, 2, RED=f"{SALVO};{SALVO}").lost("BLU-2") == (0, 0)


def missile_duel(*systems, at=(0, 20), warhead="normal", **design):
    launcher = ship("RED-1", fit("mt_missile", warhead=warhead))
    return Table(launcher, ship("BLU-1", *systems, at=at, **design), heavy_missiles=True)


def test_b53_a_missile_flies_18_mu_for_three_turns():
    table = missile_duel(at=(0, 61)).turn(RED="USE RED-1 missile").turn()
    assert table.state.markers[0].at == (0, 36)
    assert table.turn().told(MarkerRemoved)[0].how == "runs out of fuel"


def test_b53_a_missile_turns_at_most_two_points_at_its_midpoint():
    (missile,) = missile_duel(at=(40, 12)).turn(RED="USE RED-1 missile AT BLU-1").state.markers
    assert (missile.facing, missile.at) == (2, pytest.approx((7.794, 13.5), abs=0.001))


def test_b55_a_normal_warhead_does_2d6_unless_point_defence_rolls_a_6():
    order = "USE RED-1 missile"
    assert missile_duel(PDS, armour=(9,)).turn(5, 3, 4, RED=order).lost("BLU-1") == (4, 3)
    assert missile_duel(PDS).turn(6, RED=order).lost("BLU-1") == (0, 0)


@pytest.mark.parametrize(("face", "needed"), [(3, []), (4, [5]), (5, [5]), (6, [4])])
def test_b55_an_emp_warhead_checks_systems_by_its_roll_less_screens(face, needed):
    table = missile_duel(screen(1), warhead="emp")
    table.turn(face, *[1] * len(needed), RED="USE RED-1 missile")
    assert [check.needed for check in table.told(ThresholdChecked)] == needed


def test_b55_a_needle_warhead_knocks_out_its_system_on_4_or_more():
    table = missile_duel(FIRECON, screen(1), warhead="needle")
    table.turn(2, 4, RED="USE RED-1 missile AT BLU-1 screen")
    assert (table.lost("BLU-1"), table.out("BLU-1")) == ((0, 2), ["screen"])


def test_b1_heavy_missiles_are_off_by_default():
    assert "heavy_missiles option" in Table(ship("RED-1", fit("mt_missile"))).refusal(
        "USE RED-1 missile"
    )


def test_b66_fighters_may_shoot_down_a_heavy_missile_that_is_only_passing():
    ships = ship("RED-1", fit("mt_missile")), ship("BLU-1", at=(0, 50), fighters=["standard"])
    table = Table(*ships, heavy_missiles=True).fly("BLU-1A", (0, 20))
    table.turn(6, 1, 1, 1, 1, 1, 1, RED="USE RED-1 missile", BLU="FLY BLU-1A TO 0, 20")
    assert [event.how for event in table.told(MarkerRemoved)] == ["is shot down"]
