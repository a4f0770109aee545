import pytest

from rulebook.battle.manoeuvres.ftl_exit import CHARGED
from rulebook.battle.model.pieces import Known
from tests.rulebook.battle.splaarg.saucers import both_forms, docked, saucer, table_of
from tests.rulebook.battle.table import FIRECON, PDS, beam, fit, screen, ship

BOTH = "DOCK RED-1 WITH RED-2; DOCK RED-2 WITH RED-1"
GUNNER = ship("BLU-1", FIRECON, beam(1), at=(0, 5), course=6)


def abreast(form, *systems, **second):
    second = {"at": (1, 0), "speed": 4, "thrust": 4} | second
    return table_of(form, saucer("RED-1", *systems, speed=4), saucer("RED-2", **second))


@both_forms
def test_z12_two_that_both_order_it_dock_on_2_and_part_on_either_order(form):
    table = abreast(form).turn(2, RED=BOTH)
    assert (table["RED-1"].partner, table["RED-2"].partner) == ("RED-2", "RED-1")
    assert table.turn(RED="UNDOCK RED-1")["RED-2"].partner is None
    assert not table.check("PLOT RED-2 +4").problems


@both_forms
@pytest.mark.parametrize(
    ("second", "orders"),
    [({}, "DOCK RED-1 WITH RED-2"), ({"at": (1.1, 0)}, BOTH), ({"at": (0, -1), "speed": 5}, BOTH)],
)
def test_z12_there_is_no_roll_unless_both_order_it_and_match_within_1(form, second, orders):
    assert abreast(form, **second).turn(RED=orders)["RED-1"].partner is None


def test_z12_a_lone_order_to_dock_draws_a_warning():
    warnings = abreast("amended").check("DOCK RED-1 WITH RED-2").warnings
    assert warnings == ["Saucers dock only if both order it: add DOCK RED-2 WITH RED-1"]


@both_forms
def test_z12_a_failure_does_1_to_each_and_they_try_again_on_3(form):
    table = abreast(form).turn(1, RED=BOTH).turn(2)
    assert table.lost("RED-1") == table.lost("RED-2") == (0, 2)
    assert table.turn(3)["RED-1"].partner == "RED-2"


@both_forms
@pytest.mark.parametrize(("dice", "lost"), [((5,), (1, 1)), ((4, 4, 4, 4, 1, 1, 5), (4, 2))])
def test_z12_breaking_away_is_clean_on_5_and_otherwise_3_beam_dice_each(form, dice, lost):
    table = abreast(form).turn(1, RED=BOTH).turn(*dice, RED="PLOT RED-2 S2")
    assert (table.lost("RED-1")[1], table.lost("RED-2")[1]) == lost


@both_forms
def test_z12_docking_with_a_nova_disc_engaged_destroys_both(form):
    table = abreast(form, fit("nova_disc")).turn(RED=f"{BOTH}; USE RED-1 DISC")
    assert table["RED-1"].status == table["RED-2"].status == "destroyed"


@pytest.mark.parametrize(("form", "thrust"), [("amended", 3), ("original", 4)])
def test_z13_a_pair_moves_as_one_with_its_mean_thrust(form, thrust):
    table = docked(form, saucer("RED-1", mass=60, thrust=2), saucer("RED-2", thrust=7))
    assert f"has {thrust}" in table.refusal(f"PLOT RED-1 +{thrust + 1}")
    assert "flies with its partner" in table.refusal("PLOT RED-2 +1")
    table.turn(RED=f"PLOT RED-1 +{thrust}")
    assert table["RED-1"].at == table["RED-2"].at == (0, thrust)


@both_forms
@pytest.mark.parametrize(("mass", "face", "hit"), [(40, 3, 2), (40, 4, 1), (41, 2, 2), (41, 3, 1)])
def test_z13_an_attack_hits_either_and_a_much_smaller_one_less_often(form, mass, face, hit):
    table = docked(form, saucer("RED-1", mass=mass), saucer("RED-2"), GUNNER)
    assert table.turn(face, 4, BLU="FIRE BLU-1 AT RED-1").lost(f"RED-{hit}") == (0, 1)


@both_forms
def test_z13_a_pair_shares_screens_a_disc_and_a_reflex_field(form):
    systems = screen(1), fit("nova_disc"), fit("reflex_field")
    leader = saucer("RED-1", *systems, mass=30)
    table = docked(form, leader, saucer("RED-2"), GUNNER, reflex_fields=True)
    table.turn(1, 4, BLU="FIRE BLU-1 AT RED-2").turn(RED="USE RED-1 DISC")
    table.turn(1, 5, 6, RED="USE RED-1 REFLEX")
    assert (table.lost("RED-2"), table.lost("BLU-1")) == ((0, 0), (0, 1))


@both_forms
def test_z13_a_pair_shares_point_defence_and_damage_control(form):
    carrier = ship("BLU-1", at=(0, 99), fighters=[("standard", 1)])
    table = docked(form, saucer("RED-1", PDS), saucer("RED-2", beam(2)), carrier)
    table.fly("BLU-1A", (0, 0))["RED-2"].fitting("beam2").hits = 1
    table.turn(4, 5, BLU="ATTACK BLU-1A TARGET RED-2")
    assert (table["BLU-1A"].strength, table.out("RED-2")) == (0, [])


@both_forms
def test_z13_the_larger_ships_ecm_covers_both(form):
    scanner = ship("BLU-1", FIRECON, fit("sensors", grade="enhanced"), at=(0, 20))
    leader = saucer("RED-1", fit("ecm"), mass=30)
    table = docked(form, leader, saucer("RED-2"), scanner, sensors=True)
    table.turn(6, 3, RED="USE RED-1 ECM", BLU="SCAN BLU-1 AT RED-2")
    assert table.view("BLU").ship_by_id["RED-2"].known == Known.MASS


@both_forms
def test_z13_one_may_shut_down_while_the_other_flies(form):
    table = docked(form, saucer("RED-1", thrust=6), saucer("RED-2", thrust=4))
    assert "will hold its course" in table.check("SHUTDOWN RED-1; PLOT RED-1 +3").warnings[0]
    assert table.turn(RED="SHUTDOWN RED-1; PLOT RED-1 +2")["RED-2"].speed == 2


@both_forms
@pytest.mark.parametrize(("ftl", "status"), [(True, "jumped"), (False, "active")])
def test_z13_both_need_ftl_to_jump(form, ftl, status):
    table = docked(form, saucer("RED-1", ftl=True), saucer("RED-2", ftl=ftl))
    table["RED-1"].effects[CHARGED] = 0
    table.turn(RED="JUMP RED-1").turn()
    assert table["RED-1"].status == table["RED-2"].status == status


@both_forms
@pytest.mark.parametrize(("mass", "holds_on"), [(40, 4), (39, 3)])
def test_z13_the_larger_ships_cloak_covers_both_until_it_fails(form, mass, holds_on):
    leader = saucer("RED-1", fit("cloak"), FIRECON, beam(1), mass=mass)
    table = docked(form, leader, saucer("RED-2"), ship("BLU-1", at=(0, 5)), cloaks=True)
    assert table.turn(holds_on, RED="USE RED-1 CLOAK 5").view("BLU").enemies_of("BLU") == []
    assert len(table.turn(holds_on + 1).view("BLU").enemies_of("BLU")) == 2
    assert table.turn(4).lost("BLU-1") == (0, 1)


@both_forms
def test_z13_one_shot_of_a_type_may_pass_to_an_empty_undamaged_launcher(form):
    clouds = fit("acid_cloud", 2)
    table = docked(form, saucer("RED-1", clouds), saucer("RED-2", clouds))
    order = "USE RED-1 ACID PASS"
    assert "no empty, undamaged" in table.refusal(order)
    table["RED-2"].spent = {"acid-a": 1, "acid-b": 1}
    assert "only one" in table.refusal(f"{order}; {order}")
    table.turn(RED=order)
    assert (table["RED-1"].spent, table["RED-2"].spent) == ({"acid-a": 1}, {"acid-b": 1})
    table["RED-2"].fitting("acid-b").hits = 1
    assert "no empty, undamaged" in table.refusal(order)


def test_z8_z13_a_docked_pair_cannot_take_turns_with_their_discs():
    table = docked("amended", *(saucer(f"RED-{n}", fit("nova_disc")) for n in (1, 2)))
    table.turn(RED="USE RED-1 DISC").turn(RED="USE RED-2 DISC")
    assert "must rest" in table.refusal("USE RED-1 DISC")
