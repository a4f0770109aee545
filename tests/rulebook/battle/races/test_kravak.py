import pytest

from rulebook.battle.aftermath import condition
from rulebook.battle.engine.damage import crew_left
from rulebook.battle.model.events import Fired, Intercepted
from tests.rulebook.battle.races.aliens import MKP, SCATTERGUN, gunner, kgun, kravak, raider, target
from tests.rulebook.battle.table import FIRECON, RACK, Table, fit, screen, ship

STRIKE = "ATTACK BLU-2A TARGET RED-1"


def test_a2_all_thrust_may_go_on_turning_and_damage_halves_it():
    table = Table(kravak("RED-1", thrust=6, speed=4), ship("RED-2", thrust=6, speed=4))
    assert not table.check("PLOT RED-1 P6").problems
    assert not table.check("PLOT RED-1 P4+2").problems
    assert table.refusal("PLOT RED-1 P5+2") == "P5+2 needs thrust 7; RED-1 has 6"
    assert table.refusal("PLOT RED-2 P6") == "P6 needs thrust 12; RED-2 has 6"
    table["RED-1"].fitting("drive").hits = 1
    assert table.refusal("PLOT RED-1 P4") == "P4 needs thrust 4; RED-1 has 3"


@pytest.mark.parametrize(
    ("layers", "left", "hull"), [((4, 4, 4), [3, 3, 3], 3), ((5,), [4], 5), ((2, 0), [1, 0], 5)]
)
def test_a3_a_piercing_hit_marks_one_box_of_each_layer_whatever_the_screens(layers, left, hull):
    table = Table(kravak("RED-1", FIRECON, kgun(3)), target(6, screen(2), armour=layers))
    table.turn(2, 3)
    assert (table["BLU-1"].armour, table.lost("BLU-1")[1]) == (left, hull)


def test_a3_a_small_hit_is_used_up_by_the_outer_layers():
    table = Table(kravak("RED-1", FIRECON, kgun(2)), target(6, armour=(4, 4, 4))).turn(2, 6)
    assert (table["BLU-1"].armour, table.lost("BLU-1")[1]) == ([4, 3, 3], 0)


def test_a4_one_fire_control_serves_every_weapon_against_one_target():
    ships = kravak("RED-1", FIRECON, kgun(2), MKP), target(6), ship("BLU-2", at=(0, 7))
    table = Table(*ships).turn(1, 1, RED="FIRE RED-1 AT BLU-2 WITH MKP; FIRE RED-1 AT BLU-1")
    assert [(e.system, e.target) for e in table.told(Fired)] == [
        ("mkp", "BLU-2"),
        ("kgun2", "BLU-2"),
    ]


def test_a4_nothing_fires_aft_under_thrust_and_a_spent_weapon_makes_no_check():
    table = Table(kravak("RED-1", SCATTERGUN, thrust=2, hull=8), target(-3, FIRECON))
    assert not table.turn(RED="PLOT RED-1 +1").told(Fired)
    table = Table(kravak("RED-1", MKP, SCATTERGUN, hull=8), gunner(9, 2), core_systems=False)
    table["RED-1"].spent["mkp"] = 1
    assert table.turn(6, 6, 6, 1).out("RED-1") == ["scatter"]


@pytest.mark.parametrize(("length", "needed"), [(6, 2), (12, 3), (12.1, 4), (24, 5), (30, 6)])
def test_a5_a_k_gun_needs_one_more_in_each_band(length, needed):
    ships = kravak("RED-1", FIRECON, kgun(3)), target(length)
    assert Table(*ships).turn(needed - 1).lost("BLU-1") == (0, 0)
    assert Table(*ships).turn(needed, 4).lost("BLU-1") == (0, 3)


@pytest.mark.parametrize(("size", "face", "damage"), [(3, 3, 6), (3, 4, 3), (6, 5, 12), (6, 6, 6)])
def test_a5_damage_doubles_at_or_under_the_class_but_never_on_a_6(size, face, damage):
    table = Table(kravak("RED-1", FIRECON, kgun(size)), target(6)).turn(6, face)
    assert table.lost("BLU-1") == (0, damage)


@pytest.mark.parametrize(("face", "left"), [(4, 6), (5, 5), (6, 5)])
def test_a6_a_k_1_kills_one_fighter_on_5_or_6_with_no_reroll_or_fire_control(face, left):
    table = Table(kravak("RED-1", kgun(1)), raider()).fly("BLU-2A", (0, 3))
    assert table.turn(face, *[1] * left, BLU=STRIKE)["BLU-2A"].strength == left


@pytest.mark.parametrize(("face", "lost"), [(3, (0, 0)), (4, (1, 3)), (6, (2, 6))])
def test_a7_a9_an_mkp_pack_scores_hits_of_4_piercing_once(face, lost):
    table = Table(kravak("RED-1", FIRECON, MKP), target(12, armour=(5,))).turn(face)
    assert table.lost("BLU-1") == lost
    assert not table.turn().told(Fired)
    assert condition(table.state, table["RED-1"]).spent == {"mkp": 1}


@pytest.mark.parametrize(
    ("kind", "face", "left"), [("standard", 4, 2), ("heavy", 5, 3), ("heavy", 4, 4)]
)
def test_a8_a_scattergun_kills_its_die_in_fighters_or_half_in_heavy_ones(kind, face, left):
    table = Table(kravak("RED-1", SCATTERGUN), raider(kind)).fly("BLU-2A", (0, 3))
    assert table.turn(face, *[1] * left, BLU=STRIKE)["BLU-2A"].strength == left
    assert table["RED-1"].spent == {"scatter": 1}


def test_a8_a_scattergun_kills_its_die_in_a_salvo():
    table = Table(kravak("RED-1", SCATTERGUN), target(20, FIRECON, RACK))
    assert table.turn(4, 6, 3, 2, BLU="SALVO BLU-1 AT RED-1").lost("RED-1") == (0, 5)


@pytest.mark.parametrize(("face", "kills"), [(3, 0), (4, 1)])
def test_a8_a_scattergun_kills_a_lone_missile_on_4(face, kills):
    missile = fit("mt_missile", warhead="normal")
    table = Table(kravak("RED-1", SCATTERGUN), target(15, FIRECON, missile), heavy_missiles=True)
    table.turn(face, *[1, 1] * (1 - kills), BLU="USE BLU-1 MISSILE AT RED-1")
    assert [event.kills for event in table.told(Intercepted)] == [kills]


def test_a8_a_scattergun_hits_a_ship_with_no_fire_control_and_armour_takes_it_all():
    table = Table(kravak("RED-1", SCATTERGUN), target(6, screen(2), armour=(5,)))
    assert table.turn(6).lost("BLU-1") == (2, 0)


def test_a8_scatterguns_are_kept_while_enemy_fighters_fly_unless_named():
    def table():
        return Table(kravak("RED-1", SCATTERGUN), target(6), raider()).fly("BLU-2A", (0, 300))

    assert not table().turn(RED="FIRE RED-1 AT BLU-1").told(Fired)
    assert table().turn(4, RED="FIRE RED-1 AT BLU-1 WITH SCATTER").lost("BLU-1") == (0, 1)


@pytest.mark.parametrize(
    ("apart", "dice", "left", "lost"), [(6, [1], 5, 1), (6, [2], 4, 0), (7, [], 6, 0)]
)
def test_a8_a_scattergun_defends_a_friend_within_6_and_hits_it_on_a_1(apart, dice, left, lost):
    ships = ship("RED-1", armour=(3,)), kravak("RED-2", SCATTERGUN, at=(apart, 0)), raider()
    table = Table(*ships).fly("BLU-2A", (0, 3)).turn(*dice, *[1] * left, BLU=STRIKE)
    assert (table["BLU-2A"].strength, table.lost("RED-1")) == (left, (lost, 0))


def test_a10_a11_their_fighters_ignore_screens_and_never_roll_for_morale():
    ships = kravak("RED-1", fighters=[("standard", 2)]), target(50, screen(2), armour=(1,))
    table = Table(*ships, fighter_morale=True).fly("RED-1A", (0, 47))
    assert table.turn(4, 4, RED="ATTACK RED-1A TARGET BLU-1").lost("BLU-1") == (1, 1)


def test_a12_crews_mend_systems_as_human_ones_do():
    table = Table(kravak("RED-1", kgun(2), mass=60))
    table["RED-1"].fitting("kgun2").hits = 1
    assert crew_left(table["RED-1"]) == 3
    assert table.turn(3).out("RED-1") == ["kgun2"]
    assert table.turn(4).out("RED-1") == []


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("POWER RED-1 M2", "RED-1 has no power pools: POWER is for Sa'Vasku ships"),
        ("GROW RED-1", "RED-1 has no drone womb: GROW is for Sa'Vasku carriers"),
        ("TUNE RED-1 TO C", "RED-1 has no pulsers: TUNE is for Phalon ships"),
        ("USE RED-1 SHROUD", "RED-1 has no shroud"),
    ],
)
def test_an_order_for_another_races_system_is_refused_with_the_reason(order, reason):
    assert Table(kravak("RED-1", kgun(1))).refusal(order) == reason
