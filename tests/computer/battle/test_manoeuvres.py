"""Aerobraking, slingshots, landing and docking: each where it pays, and where it does not."""

import pytest

from computer.battle import computer_orders, expand_orders
from rulebook.battle.machine import step
from rulebook.battle.manoeuvres.ftl_exit import CHARGED
from rulebook.battle.model.engagement import Tactics
from rulebook.battle.model.events import OrderRefused
from rulebook.battle.model.shapes import disc
from rulebook.dice import KeyedDice
from rulebook.orders.battle import Auto
from tests.rulebook.battle.table import FIRECON, beam, fit, orders, screen, ship
from tests.rulebook.battle.terrain.ground import Field

EVADING = {"tactics": Tactics("evade")}


def verbs(table, given="", level="admiral"):
    """Those of the orders for RED-1."""
    chosen = computer_orders(table.view(), level, orders(given))
    return {order.verb() for order in chosen if "RED-1" in str(order).split()[:2]}


def play(table, turns=1, commander=computer_orders):
    """RED is the computer's, and BLU gives no orders."""
    for _ in range(turns):
        table.state.quiet_turns = 0
        given = {"RED": commander(table.view())}
        table.state, table.events = step(table.state, given, KeyedDice.from_seed(table.state.turn))
        assert not table.told(OrderRefused)
    return table["RED-1"]


def overshooting(streamlining, speed=12):
    """Thrust 2 takes 30 MU to stop from 12. Its course passes 0.75 MU over standard air."""
    hull = {"hull": 10, "thrust": 2, "streamlining": streamlining}
    red = ship("RED-1", FIRECON, beam(1), at=(3.75, -5), speed=speed, **hull)
    enemy = ship("BLU-1", FIRECON, beam(1), at=(6, 22), hull=10, role="base")
    return Field(red, enemy).put("world", disc((0, 0), 6), air="standard")


def test_p10_a_streamlined_ship_that_cannot_stop_aerobrakes_for_nothing():
    after = play(overshooting("full"))
    assert 12 - 2 - 4 <= after.speed <= 12 - 4
    assert after.hull == 10


def test_p10_an_unstreamlined_ship_does_not_take_ten_dice_to_brake():
    assert "AEROBRAKE" not in verbs(overshooting("none"))


def test_p10_a_ship_that_is_not_too_fast_does_not_aerobrake():
    table = overshooting("full", speed=5)
    table["BLU-1"].at = (6, 80)
    assert "AEROBRAKE" not in verbs(table)


def test_a_players_half_aerobrake_is_not_made_a_whole_one():
    chosen = computer_orders(overshooting("full").view(), given=orders("AEROBRAKE RED-1 HALF"))
    assert [str(o) for o in chosen if o.verb() == "AEROBRAKE"] == ["AEROBRAKE RED-1 HALF"]


def chased(hunter_thrust, hunter_speed, **options):
    """Four thrust buys a slingshot of 12 points, and so 24 more speed (Z14)."""
    red = ship("RED-1", at=(1.5, -6), speed=12, thrust=4, hull=8, ftl=True, extra=EVADING)
    drive = {"speed": hunter_speed, "thrust": hunter_thrust}
    hunter = ship("BLU-1", FIRECON, beam(2, 6), at=(1.5, -46), **drive)
    return Field(red, hunter, **options).put("asteroid", disc((0, 0), 0.25))


def test_z14_a_runner_that_would_be_caught_risks_a_slingshot():
    assert "SLINGSHOT" in verbs(chased(6, 20, slingshot=True))


def test_z14_a_runner_that_will_get_away_does_not_risk_one_chance_in_six():
    assert "SLINGSHOT" not in verbs(chased(2, 6, slingshot=True))


def test_z14_there_is_no_slingshot_without_the_option_or_for_a_cadet():
    assert "SLINGSHOT" not in verbs(chased(6, 20))
    assert "SLINGSHOT" not in verbs(chased(6, 20, slingshot=True), level="cadet")


def under_the_guns(north=8, **options):
    """A slow freighter is in range of two bases, which between them see all but the far side."""
    red = ship("RED-1", at=(0, -7), course=3, speed=2, thrust=1, hull=20, role="merchant")
    fleet = ship("RED-2", FIRECON, beam(3, 20), at=(0, 120), course=6, role="base")
    bases = [
        ship(f"BLU-{number}", FIRECON, beam(3, 2), at=(x, north), role="base")
        for number, x in ((1, -16), (2, 16))
    ]
    return Field(red, fleet, *bases, **options).put("world", disc((0, 0), 6))


def test_p8_a_freighter_that_cannot_outrun_the_guns_lands_below_their_horizon():
    table = under_the_guns()
    assert play(table, 3).orbit.landed
    assert play(table, 3).orbit.landed
    assert not table.shots()


def test_p8_it_does_not_land_with_no_enemy_in_reach():
    table = under_the_guns(north=200).turn(RED="ORBIT RED-1 SLOW")
    assert "LAND" not in verbs(table)


def test_p8_it_does_not_try_to_land_with_less_thrust_than_the_gravity():
    table = under_the_guns(planets="true-scale")
    table["RED-1"].at = (0, -5)
    play(table, commander=lambda view: orders("ORBIT RED-1 SLOW"))
    assert "ORBIT" in verbs(table)


def landed(*guns, **design):
    red = ship("RED-1", *guns, at=(0, -4), thrust=1, hull=8, **design)
    base = ship("BLU-1", FIRECON, beam(3, 4), at=(0, 14), role="base")
    table = Field(red, base).put("world", disc((0, 0), 6))
    return table.turn(RED="ORBIT RED-1 SLOW").turn(RED="LAND RED-1")


def test_p8_a_ship_that_the_world_hides_stays_down():
    assert play(landed(role="merchant"), 3).orbit.landed


def test_p8_a_warship_that_can_fight_comes_up():
    assert "LIFT" in verbs(landed(FIRECON, beam(3, 20), extra={"tactics": Tactics("aggressive")}))


@pytest.mark.parametrize("given", ["AUTO RED-1", "AUTO ALL"])
def test_a_ship_on_auto_is_still_on_auto_once_the_computer_has_put_it_in_orbit(given):
    table = Field(ship("RED-1", FIRECON, beam(1), at=(0, -6))).put("world", disc((0, 0), 4))
    assert play(table, commander=lambda view: expand_orders(view, orders(given))).orbit
    play(table, 2, commander=lambda view: expand_orders(view, []))
    assert Auto(("RED-1",)) in table.state.sides["RED"].orders


def by_a_base(*base_systems, at=(2, 0), gun=None):
    """The attacker is faster than the freighter, and will be in range next turn."""
    red = ship("RED-1", at=at, speed=1, thrust=2, hull=30, role="merchant")
    base = ship("RED-2", FIRECON, beam(3, 3), *base_systems, role="base")
    enemy = ship("BLU-1", FIRECON, gun or beam(3, 4), at=(2, 14), course=6, speed=2, thrust=4)
    return Field(red, base, enemy)


def test_x29_a_ship_under_beam_fire_docks_to_share_a_bases_screens():
    table = by_a_base(screen(2))
    assert play(table).host == "RED-2"
    assert play(table, 2).host == "RED-2"


def test_x29_it_comes_alongside_first_if_it_must():
    assert play(by_a_base(screen(2), at=(1, -4)), 2).host == "RED-2"


def test_x29_it_does_not_dock_with_no_screen_to_gain():
    assert "DOCK" not in verbs(by_a_base())


def test_x29_it_does_not_dock_against_torpedoes_which_ignore_screens():
    assert "DOCK" not in verbs(by_a_base(screen(2), gun=fit("pulse_torpedo", 4, ["F"])))


def test_x29_a_docked_warship_casts_off_to_go_after_a_distant_enemy():
    red = ship("RED-1", FIRECON, beam(1), at=(2, 0), thrust=8)
    base = ship("RED-2", screen(2), role="base")
    enemy = ship("BLU-1", FIRECON, beam(1), at=(0, 50), hull=20, role="base")
    assert "UNDOCK" in verbs(Field(red, base, enemy).turn(RED="DOCK RED-1 WITH RED-2"))


def convoy(gear, ftl=False):
    """Both are leaving, 2 MU apart and on one course, before a stronger enemy."""
    red = ship("RED-1", at=(2, 0), speed=5, thrust=2, ftl=ftl, extra=EVADING)
    host = ship("RED-2", gear, speed=6, thrust=2, mass=100, ftl=True, extra=EVADING)
    return Field(red, host, ship("BLU-1", FIRECON, beam(1, 4), at=(0, -28), speed=8, thrust=2))


@pytest.mark.parametrize("gear", [fit("tug", tow=20), fit("tender_bay", capacity=20)])
def test_x6_a_ship_with_no_ftl_drive_leaves_with_a_tug_or_tender(gear):
    table = convoy(gear)
    assert play(table).host == "RED-2"
    table["RED-2"].effects[CHARGED] = 0
    assert play(table, 2).status == "jumped"


def test_x6_it_does_not_dock_with_a_tug_that_cannot_lift_it():
    assert "DOCK" not in verbs(convoy(fit("tug", tow=19)))


def test_x6_it_does_not_dock_if_it_can_jump_by_itself():
    assert "DOCK" not in verbs(convoy(fit("tug", tow=20), ftl=True))


def test_a_ship_that_is_ordered_to_pursue_does_not_dock():
    assert "DOCK" not in verbs(by_a_base(screen(2)), "PURSUE RED-1 TARGET BLU-1")


def test_a_players_plot_is_never_added_to():
    for table in (overshooting("full"), chased(6, 20, slingshot=True), by_a_base(screen(2))):
        assert not verbs(table, "PLOT RED-1 HOLD") & {"AEROBRAKE", "SLINGSHOT", "DOCK"}
