"""The aliens' drives and weapons among terrain."""

import pytest

from rulebook.battle.aftermath import condition
from rulebook.battle.engine.threats import threats
from rulebook.battle.model.shapes import disc
from rulebook.battle.races.scatter import SCATTER_DIE
from tests.rulebook.battle.races.aliens import (
    CORTEX,
    POD,
    SCATTERGUN,
    kravak,
    launcher,
    phalon,
    savasku,
    target,
)
from tests.rulebook.battle.splaarg.saucers import markers, saucer
from tests.rulebook.battle.table import FIRECON, fit, ship
from tests.rulebook.battle.terrain.ground import Field, box, gunner, near

GUNBOAT = phalon("RED-1", FIRECON, launcher(1))
BALL = "USE RED-1 BALL STARBOARD"


def test_a22_a_helmsman_has_only_the_power_that_orders_leave():
    def fate(orders):
        table = Field(savasku("RED-1", at=(0, -8), speed=8), ship("RED-2", at=(90, 0)))
        return table.put("world", disc((0, 0), 4)).turn(RED=orders)["RED-1"].status

    assert (fate("POWER RED-1 D0"), fate("POWER RED-1 A22")) == ("active", "destroyed")


def test_a22_z14_a_slingshot_is_paid_for_in_power():
    table = Field(savasku("RED-1", at=(2, -3), speed=6), slingshot=True)
    table.put("asteroid", disc((0, 0), 0.25))
    assert "takes M3" in table.refusal("POWER RED-1 M2; SLINGSHOT RED-1 TO 6")
    assert not table.check("POWER RED-1 M3; SLINGSHOT RED-1 TO 6").problems


def test_a29_x20_a_node_that_was_lit_last_turn_helps_against_a_flare():
    table = Field(savasku("RED-1", CORTEX, fit("screen_node"))).put("solar-flare")
    assert table.turn(6, 3).out("RED-1") == []


def test_a24_h19_a_vortex_mends_damaged_biomass_and_not_consumed():
    table = Field(savasku("RED-1", speed=9)).put("temporal-vortex", disc((0, 4), 4))
    table["RED-1"].hull, table["RED-1"].consumed = 400 - 7, 6
    damage = condition(table.turn(1, 1, 1, 3).state, table["RED-1"]).damage
    assert (damage.hull, damage.consumed) == (0, 6)


@pytest.mark.parametrize("kind", ["world", "asteroid", "asteroid-field"])
def test_a16_x9_no_bolt_is_placed_beyond_a_body_or_a_field(kind):
    table = Field(GUNBOAT, target(20)).put(kind, disc((0, 10), 2))
    assert "lies in the way" in table.refusal("USE RED-1 BOLT AT BLU-1")
    assert "no enemy will be within reach" in table.refusal("USE RED-1 BOLT")


@pytest.mark.parametrize(("faces", "damage"), [((6,), 0), ((5, 4), 4)])
def test_a16_h6_a_bolt_that_crosses_dust_is_lost_on_a_6(faces, damage):
    table = Field(GUNBOAT, target(20)).put("dust-cloud", box(0, 10))
    assert table.turn(*faces, RED="USE RED-1 BOLT AT BLU-1").lost("BLU-1") == (0, damage)


def test_a16_p5_a_world_shelters_a_ship_from_a_burst():
    table = Field(GUNBOAT, target(20)).put("world", disc((0, 17), 2))
    assert table.turn(RED="USE RED-1 BOLT AT 0, 15").lost("BLU-1") == (0, 0)


def test_a8_only_a_scatterguns_own_1_hits_a_friend():
    ships = GUNBOAT, target(20), kravak("BLU-2", SCATTERGUN, at=(0, 26))
    table = Field(*ships).put("dust-cloud", box(0, 10))
    assert table.turn(1, 4, RED="USE RED-1 BOLT AT 0, 15").lost("BLU-1") == (0, 0)


def test_a30_x33_a_leech_pod_does_not_show_where_its_cloaked_host_has_gone():
    blue = target(5, fit("cloak"), speed=1, mass=1)
    table = Field(savasku("RED-1", CORTEX, POD), blue, cloaks=True)
    table.turn(6, 1, RED="USE RED-1 POD AT BLU-1 LEECH").turn(1, BLU="USE BLU-1 CLOAK 3")
    assert {marker.at for marker in table.view().markers} == {(0, 4)}


def test_x19_a_ship_with_a_mine_on_it_fires_through_dust_like_any_other():
    ships = saucer("RED-1", fit("electromagnomine")), gunner("BLU-1", at=(0, 5), course=6)
    table = Field(*ships).put("dust-cloud", box(0, 0))
    assert table.turn(4, 4, RED="USE RED-1 MINE 6").lost("RED-1") == (0, 0)


def swarm_at(length):
    return Field(saucer("RED-1", FIRECON, fit("electro_leeches")), target(length))


def test_z7_leeches_fly_round_a_world_as_fighters_do():
    table = swarm_at(60).put("world", disc((0, 6), 2)).turn(RED="USE RED-1 LEECHES")
    assert markers(table) == ["leech swarm"]


def test_z7_h5_each_leech_is_lost_in_a_field_on_a_6():
    table = swarm_at(60).put("asteroid-field", box(0, 6))
    table.turn(6, 6, 5, 4, 1, 1, RED="USE RED-1 LEECHES")
    assert table.state.markers[0].note == "4 leeches"


def test_z7_even_a_scattergun_kills_a_leech_only_on_a_6():
    (swarm,) = threats(swarm_at(60).turn(RED="USE RED-1 LEECHES").state)
    assert swarm.die(SCATTER_DIE).kills == (0, 0, 0, 0, 0, 1)


def test_z8_no_derelict_torpedo_passes_a_nova_disc():
    table = Field(saucer("RED-1", fit("nova_disc"))).zone()
    table.put("deadfall-torpedoes", disc((0, 8), 1), strength=4)
    assert table.turn(RED="USE RED-1 DISC").lost("RED-1") == (0, 0)


def ball_out(victim, **options):
    return Field(saucer("RED-1", fit("infraball"), role="base"), victim, **options)


def test_z11_p5_the_line_of_an_infraball_ends_at_a_world():
    table = ball_out(ship("BLU-1", at=(10, -4), speed=8)).put("world", disc((5, 0), 2))
    assert table.turn(RED=BALL).lost("BLU-1") == (0, 0)


def test_z11_h7_a_ship_that_the_ball_turns_stops_at_a_rift():
    table = ball_out(ship("BLU-1", at=(10, -4), speed=14)).put("warp-rift", box(4, 4))
    table.turn(*[1] * 6, 6, 6, 6, 2, RED=BALL)
    assert table["BLU-1"].at == near(6, 2.309)


def test_z11_p7_the_ball_hits_a_ship_in_orbit_but_does_not_move_it():
    table = ball_out(ship("BLU-1", at=(10, -1))).put("world", disc((14, -1), 2))
    table.turn(*[1] * 6, RED=BALL, BLU="ORBIT BLU-1 FAST")
    assert (table.lost("BLU-1"), table["BLU-1"].at) == ((0, 6), near(10.49, 0.918))


def test_z11_x33_the_ball_does_not_find_a_cloaked_ship():
    table = ball_out(ship("BLU-1", fit("cloak"), at=(10, -4), speed=8), cloaks=True)
    assert table.turn(RED=BALL, BLU="USE BLU-1 CLOAK 2")["RED-1"].spent == {}
