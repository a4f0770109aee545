"""Where one kind of terrain meets another, or meets defence, boarding and secrets."""

import pytest

from rulebook.battle.aftermath import outcome
from rulebook.battle.model.events import Fired, Intercepted, TerrainActed
from rulebook.battle.model.geometry import CLOCK
from rulebook.battle.model.shapes import disc
from rulebook.battle.terrain.places.giant import beyond
from rulebook.battle.views.view import events_for
from tests.rulebook.battle.splaarg.saucers import markers, saucer
from tests.rulebook.battle.table import FIRECON, PDS, beam, fit, ship
from tests.rulebook.battle.terrain.ground import Field, box, cruiser, gunner, near


@pytest.mark.parametrize(("kind", "fires"), [("dust-cloud", True), ("world", False)])
def test_p5_area_defence_needs_a_clear_line_to_the_ship_that_it_covers(kind, fires):
    escort = ship("RED-2", PDS, fit("adfc"), at=(5, 0))
    table = Field(ship("RED-1"), escort, ship("BLU-1", at=(0, 300), fighters=["standard"]))
    table.put(kind, disc((2.5, 0), 1)).fly("BLU-1A", (-3, 0))
    table.turn(*[1] * (6 + fires), BLU="ATTACK BLU-1A TARGET RED-1")
    assert bool(table.told(Intercepted)) == fires


def test_h6_a_ship_that_has_flown_through_a_cloud_is_in_dust_for_the_turn():
    table = Field(gunner(at=(0, -5), speed=10), ship("BLU-1", at=(0, 15))).zone()
    assert table.put("dust-cloud", box(0, 0)).turn(4, 4).shots() == [0]
    assert table.turn(4, RED="FIRE RED-1 AT BLU-1").shots() == [1]


def test_h6_and_it_deflects_one_hit_less_in_a_field_beyond():
    table = Field(cruiser(at=(0, -5), speed=12)).zone().put("dust-cloud", box(0, 0))
    assert table.put("asteroid-field", box(0, 7)).turn(6, 6, 2).lost("RED-1") == (0, 6)


def test_x17_no_terrain_spoils_a_cripples_last_shot():
    winner = ship("RED-1", FIRECON, beam(3), thrust=2, mass=60)
    table = Field(winner, gunner("BLU-1", at=(0, 90))).put("world", disc((0, -3), 2))
    table.step(RED="OFFER CEASEFIRE", BLU="OFFER CEASEFIRE").step(4, 6, 6, 6, 1)
    assert [event.damage for event in table.told(Fired)] == [1]


def test_x33_a_belt_does_not_follow_a_cloaked_ship():
    runner = ship("BLU-1", fit("cloak"), at=(0, 12), speed=120)
    table = Field(ship("RED-1", at=(0, -12)), ship("BLU-2", at=(0, 12)), runner, cloaks=True)
    table.put("belt", disc((0, 0), 90)).turn(BLU="USE BLU-1 CLOAK 3")
    assert table.view().terrain[0].shape.centre == (0, 0)


def test_x30_a_vortex_does_not_name_a_contacts_systems_to_the_enemy():
    table = Field(cruiser("RED-1", PDS, speed=9), sensors=True)
    table["RED-1"].fitting("pds").hits = 1
    table.put("temporal-vortex", disc((0, 4), 4)).turn(1, 1, 1, 1)
    told = {tag: events_for(table.told(TerrainActed), tag) for tag in ("RED", "BLU")}
    assert ["pds" in str(told[tag]) for tag in ("RED", "BLU")] == [True, False]


def with_hole(*ships):
    """It lies 45 MU below the centre."""
    table = Field(*ships).zone(sunward=6)
    return table.put("black-hole", beyond((0, -45), CLOCK[6]), pointing=CLOCK[6], strength=2)


def test_h23_p6_a_ship_that_slides_on_to_the_campaigns_world_crashes():
    table = with_hole(ship("RED-1", at=(0, 3)), ship("RED-2", at=(30, 0)))
    assert table.put("world", disc((0, 0), 1)).turn(1)["RED-1"].status == "destroyed"


def test_h23_what_clings_to_a_ship_slides_with_it():
    ships = saucer("RED-1", fit("electromagnomine"), at=(0, -38)), ship("BLU-1", at=(0, -42))
    table = with_hole(*ships).turn(1, RED="USE RED-1 MINE 6")
    assert (markers(table), table.state.markers[0].at) == (["electromagnomine"], near(0, -44))


def test_h23_p11_fighters_go_with_a_world_that_falls_in_and_those_bound_for_it_fly_on():
    table = with_hole(ship("RED-1", at=(0, 40), fighters=["standard"] * 2))
    table.put("world", disc((0, -44), 1), origin="double-planet")
    table.fly("RED-1A", (0, -43)).fly("RED-1B", (0, 40))
    table.turn(1, RED="LAND RED-1A, RED-1B").turn(1)
    assert table["RED-1A"].status == "lost"
    assert table["RED-1B"].strength == 6


@pytest.mark.parametrize(("tug", "fate"), [(2, "surrendered"), (1, "destroyed")])
def test_h23_a_lame_ship_that_has_struck_needs_a_tow_from_the_winner(tug, fate):
    table = with_hole(ship("RED-1", thrust=tug), ship("BLU-1", at=(9, 0)))
    assert outcome(table.step(BLU="STRIKE BLU-1").state).ships[1].fate == fate


def test_x1_x10_an_asteroid_moves_before_a_ship_can_fly_out_of_its_way():
    table = Field(ship("RED-1", speed=7), ship("RED-2", at=(90, 0)))
    table.put("asteroid", disc((-3, 0), 0.25), drift=(6, 0)).turn()
    assert (table["RED-1"].status, table["RED-1"].at) == ("destroyed", (0, 0))


def test_x23_an_orbit_does_not_decay_with_the_drive_out():
    table = Field(ship("RED-1", at=(0, -4), thrust=2)).put("world", disc((0, 0), 4))
    table.turn(RED="ORBIT RED-1 SLOW")["RED-1"].fitting("drive").hits = 2
    assert table.turn(1).turn(1)["RED-1"].at == near(0, -4)


@pytest.mark.parametrize("order", ["ORBIT RED-1", "LAND RED-1"])
def test_p5_a_ship_that_a_scenario_put_inside_a_world_cannot_settle_there(order):
    table = Field(ship("RED-1", at=(0, 1), thrust=4)).put("world", disc((0, 0), 4))
    assert table.refusal(order) == "RED-1 is inside world WLD-1"
