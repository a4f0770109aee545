import pytest

from computer.battle.commander import computer_orders
from rulebook.battle.engine.damage import crew_left
from rulebook.battle.orders.prompts import prompts
from tests.rulebook.battle.races.aliens import launcher, phalon
from tests.rulebook.battle.splaarg.saucers import both_forms, markers, saucer, table_of
from tests.rulebook.battle.table import FIRECON, PDS, beam, fit, ship

SWARM = {"amended": 6, "original": 5}
LOOSE = "USE RED-1 LEECHES AT BLU-1"
SCRAPE = "REPAIR BLU-1 LEECHES"


def hunted(form, *systems, at=(0, 30), others=(), parties=0):
    prey = ship("BLU-1", *systems, at=at)
    table = table_of(form, saucer("RED-1", FIRECON, fit("electro_leeches")), prey, *others)
    table["BLU-1"].parties_lost = 1 - parties
    return table


@both_forms
def test_z7_a_swarm_is_launched_12_flies_as_fighters_and_eats_a_box_a_leech(form):
    table = hunted(form, at=(0, 54)).turn(RED=LOOSE)
    assert (table.state.markers[0].at, table.lost("BLU-1")) == ((0, 12), (0, 0))
    assert table.turn().lost("BLU-1") == (0, SWARM[form])
    assert table.turn().lost("BLU-1") == (0, 2 * SWARM[form])


@both_forms
def test_z7_a_launch_needs_a_fire_control(form):
    table = table_of(form, saucer("RED-1", fit("electro_leeches")))
    assert "no working fire control" in table.refusal("USE RED-1 LEECHES")
    assert "HULL or SYSTEMS" in hunted(form).refusal("USE RED-1 LEECHES CREW")


@pytest.mark.parametrize(("form", "dice", "lost"), [("amended", (1, 1), 2), ("original", (1,), 1)])
def test_z7_every_three_leeches_may_knock_out_a_system_instead(form, dice, lost):
    table = hunted(form, beam(2, 3)).turn(*dice, RED=f"{LOOSE} SYSTEMS")
    assert (len(table.out("BLU-1")), table.lost("BLU-1")) == (lost, (0, 0))
    assert table.turn(RED="STEER RED-1 TARGET BLU-1 HULL").lost("BLU-1") == (0, SWARM[form])


@pytest.mark.parametrize(
    ("form", "dice", "left"), [("amended", (5, 6), 5), ("original", (5, 6, 1), 2)]
)
def test_z7_point_defence_fires_as_they_come_and_never_once_they_are_on(form, dice, left):
    table = hunted(form, PDS, PDS).turn(*dice, RED=LOOSE)
    assert table.turn().lost("BLU-1") == (0, 2 * left)


@pytest.mark.parametrize(("form", "face"), [("amended", 6), ("original", 4)])
def test_z7_area_defence_and_fighters_reach_a_fastened_swarm(form, face):
    escort = ship("BLU-2", PDS, fit("adfc"), at=(6, 30), fighters=[("standard", 1)])
    table = hunted(form, others=[escort]).turn(1, RED=LOOSE).fly("BLU-2A", (0, 30))
    table.turn(face, face, BLU="ESCORT BLU-2A TARGET BLU-1")
    assert table.lost("BLU-1") == (0, 2 * SWARM[form] - 2)


@both_forms
@pytest.mark.parametrize(("face", "kills"), [(4, 0), (5, 1)])
def test_z7_a_friends_needle_kills_one_on_5_and_holes_the_host(form, face, kills):
    surgeon = ship("BLU-2", FIRECON, fit("needle_beam", arcs=["F"]), at=(0, 20))
    table = hunted(form, others=[surgeon])
    order = "USE BLU-2 NEEDLE AT BLU-1 LEECHES"
    assert "has no leeches" in table.refusal(order, "BLU")
    table.turn(RED=LOOSE)
    assert order in [each.order for each in prompts(table.view("BLU"), table["BLU-2"])]
    table.turn(face, BLU=order)
    assert (table.state.markers[0].kills, table.lost("BLU-1")) == (kills, (0, 2 * SWARM[form]))


@both_forms
@pytest.mark.parametrize(("face", "kills"), [(5, 0), (6, 1)])
def test_z7_a_damage_control_party_kills_one_on_a_6_or_dies(form, face, kills):
    table = hunted(form, parties=1).turn(face, RED=LOOSE, BLU=SCRAPE)
    assert (crew_left(table["BLU-1"]), table.lost("BLU-1")) == (kills, (0, SWARM[form] - kills))


def test_z7_no_party_goes_against_leeches_unless_it_is_ordered_to():
    table = hunted("amended", parties=1).turn(RED=LOOSE)
    assert crew_left(table["BLU-1"]) == 1
    assert SCRAPE in [each.order for each in prompts(table.view("BLU"), table["BLU-1"])]
    table.turn(6, BLU=SCRAPE).turn(BLU="CANCEL REPAIR BLU-1")
    assert table.lost("BLU-1") == (0, 6 + 5 + 5)


def test_z7_the_computer_sends_parties_and_calls_them_off_for_a_vital_repair():
    table = hunted("amended", FIRECON, parties=1).turn(RED=LOOSE)
    assert SCRAPE in map(str, computer_orders(table.view("BLU")))
    table["BLU-1"].fitting("firecon").hits = 1
    assert SCRAPE not in map(str, computer_orders(table.view("BLU")))
    table.turn(6, BLU=SCRAPE)
    assert "CANCEL REPAIR BLU-1" in map(str, computer_orders(table.view("BLU")))


@both_forms
def test_z7_a_swarm_attacks_one_ship_only(form):
    table = hunted(form, others=[ship("BLU-2", at=(1, 30))])
    table["BLU-1"].hull = 5
    assert (markers(table.turn(RED=LOOSE)), table["BLU-1"].status) == ([], "destroyed")


def test_z7_a_plasma_bolt_burns_the_host_and_kills_no_leech():
    friend = phalon("BLU-2", FIRECON, launcher(1), at=(0, 10))
    table = hunted("amended", others=[friend]).turn(RED=LOOSE)
    table.turn(4, BLU="USE BLU-2 BOLT AT 0, 30")
    assert table.lost("BLU-1") == (0, 6 + 4 + 6)


def test_z7_a_wave_gun_kills_no_leech():
    red, prey = saucer("RED-1", FIRECON, fit("electro_leeches")), ship("BLU-1", at=(0, 30))
    friend = ship("BLU-2", fit("wave_gun"), at=(0, 20))
    table = table_of("amended", red, prey, friend, wave_gun=True)
    table["BLU-1"].parties_lost = 1
    table.turn(6, RED=LOOSE, BLU="USE BLU-2 wave CHARGE")
    assert table.turn(1, 1, 1, 1, BLU="USE BLU-2 wave FIRE").lost("BLU-1") == (0, 6 + 4 + 6)
