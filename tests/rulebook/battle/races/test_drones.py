from rulebook.battle.aftermath import outcome
from rulebook.ships.condition import Condition, Damage
from tests.rulebook.battle.races.aliens import WOMB, gunner, savasku, target
from tests.rulebook.battle.table import PDS, Table, ship


def brooding(*others, **design):
    return Table(savasku("RED-1", WOMB, **design), *others, fighter_morale=True).turn(
        RED="GROW RED-1"
    )


def test_a33_a_womb_grows_six_drones_for_6_power_and_6_biomass_and_launches_them_later():
    table = Table(savasku("RED-1", WOMB))
    assert "no fighter group" in table.refusal("GROW RED-1; LAUNCH RED-1A")
    assert table.refusal("POWER RED-1 R5; GROW RED-1") == (
        "growing those drones takes R6, and RED-1 has R5 free"
    )
    table.turn(RED="GROW RED-1")
    assert (table["RED-1A"].strength, table["RED-1"].consumed) == (6, 6)
    assert table.turn(RED="POWER RED-1 A22; LAUNCH RED-1A")["RED-1A"].flying


def test_a33_a_ship_has_no_more_groups_alive_than_wombs_and_keeps_its_last_box():
    assert "can grow 0 groups" in brooding().turn(RED="LAUNCH RED-1A").refusal("GROW RED-1")
    assert Table(savasku("RED-1", WOMB, hull=6)).refusal("GROW RED-1") == (
        "that takes 6 biomass, and RED-1 can spare 5"
    )


def test_a33_drones_never_roll_for_morale_and_survivors_give_their_biomass_back():
    table = brooding(target(20, PDS))
    table.turn(5, 4, 4, 1, 1, 1, RED="LAUNCH RED-1A; ATTACK RED-1A TARGET BLU-1")
    assert table.lost("BLU-1") == (0, 2)
    table.turn(RED="RECALL RED-1A")
    assert (table["RED-1A"].strength, table["RED-1"].consumed) == (0, 1)


def test_a33_drones_land_only_on_their_parent():
    table = brooding(savasku("RED-2", WOMB, at=(9, 0)), ship("RED-3", fighters=[("heavy", 0)]))
    table.turn(RED="LAUNCH RED-1A; FLY RED-1A TO 9, 0")["RED-1"].fitting("womb").hits = 1
    assert table.turn(RED="RECALL RED-1A")["RED-1A"].flying


def test_a33_a_group_dies_with_its_womb():
    table = Table(savasku("RED-1", WOMB, hull=24), gunner(6, 3))
    table.turn(RED="GROW RED-1", BLU="CEASE ALL").turn(2, 1, 1, 6, BLU="FIRE ALL AT WILL")
    assert (table["RED-1A"].strength, table["RED-1"].consumed) == (0, 6)


def test_a33_a_ship_deploys_with_its_drones_grown_unless_it_says_how_many():
    ships = savasku("RED-1", WOMB, WOMB, at=None), ship("BLU-1", at=None)
    assert Table(*ships, setup_dice=[1]).step()["RED-1"].consumed == 12
    table = Table(*ships, setup_dice=[1]).step(RED="GROW RED-1 1; LAUNCH RED-1B")
    assert (table["RED-1"].consumed, table["RED-1A"].strength) == (6, 0)
    assert table["RED-1B"].flying


def test_a34_surviving_drones_are_reabsorbed_after_the_battle():
    table = brooding(ship("BLU-1", at=(0, 99))).turn(RED="LAUNCH RED-1A")
    table["RED-1A"].strength = 4
    table.step(RED="OFFER CEASEFIRE", BLU="OFFER CEASEFIRE")
    assert outcome(table.state).ships[0].condition == Condition(Damage(consumed=2))
