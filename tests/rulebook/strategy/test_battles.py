import pytest

from rulebook.battle.model.engagement import Tactics
from rulebook.battle.model.options import BattleOptions
from rulebook.ships.condition import Condition, Damage
from tests.rulebook.strategy.table import (
    AUXILIARY,
    BASE,
    BATTLESHIP,
    DENEB,
    DESTROYER,
    INDI,
    MERCHANT,
    RIGEL,
    SCOUT,
    VEGA,
    Table,
)

FLEES = {"RED-1": "retreating"}
WRECK = Condition(Damage(drive_hits=2, ftl_out=True))


def raid_on_rigel(*designs, start=VEGA, orders="", **options):
    """RED's Raid jumps in on BLU's garrison."""
    table = Table(**options)
    table.hold("BLU", RIGEL)
    table.place("RED", "Raid", start, *designs)
    table.play(f"MOVE Raid TO Rigel\n{orders}")
    return table


def test_c25_contact_shows_classes_and_counts_and_no_more():
    table = raid_on_rigel(DESTROYER, AUXILIARY, DESTROYER, BATTLESHIP)
    assert table.report("BLU") == ["Contact at Rigel: RED with BB, 2× DD, MER."]


def test_c27_the_battle_gets_the_owner_the_options_and_each_fleets_tactics():
    options = BattleOptions(battle_turns=9)
    table = raid_on_rigel(DESTROYER, orders="TACTICS Raid EVADE", battle=options)
    engagement = table.state.battles[0].engagement
    assert (engagement.defender, engagement.place, engagement.options) == ("BLU", "space", options)
    assert engagement.forces[0].ships[0].tactics == Tactics("evade")


def test_c5_income_waits_for_the_battles_and_includes_what_they_won():
    table = raid_on_rigel(DESTROYER)
    assert (table.state.phase, table.treasury()) == ("battles", 5000)
    table.fight("RED")
    assert (table.owner(RIGEL), table.treasury(), table.treasury("BLU")) == ("RED", 5130, 5100)


def test_c12_at_most_four_civilians_a_side_join_a_battle():
    table = raid_on_rigel(*[MERCHANT] * 6, DESTROYER)
    assert table.fighting() == {"RED-1", "RED-2", "RED-3", "RED-4", "RED-7", "BLU-1208"}


def test_c19_a_ship_that_lost_its_ftl_drive_cannot_jump_that_turn():
    table = raid_on_rigel(DESTROYER)
    table.fight("RED", conditions={"RED-1": Condition(Damage(ftl_out=True))})
    assert "cannot jump without a working FTL drive" in table.problems("MOVE Raid TO Vega")[0]
    table.play()
    assert table.problems("MOVE Raid TO Vega") == []


@pytest.mark.parametrize(
    ("consort", "saved"), [("holding", True), ("destroyed", False), ("retreating", False)]
)
def test_c21_a_cripple_is_saved_only_by_a_ship_that_stays_with_it(consort, saved):
    table = raid_on_rigel(DESTROYER, DESTROYER)
    table.fight("RED", {"RED-2": consort}, {"RED-1": WRECK})
    assert (table.ship("RED-1") is not None) == saved


def test_c30_a_beaten_ship_that_cannot_jump_is_lost():
    table = raid_on_rigel(DESTROYER)
    table.fight("BLU", {"RED-1": "stranded"})
    assert (
        "Lost at Rigel against BLU."
        " You lost 1 of 1: Nameless (Lancer) unable to jump and left to the enemy."
        in table.report()
    )


def test_c29_a_retreat_goes_to_the_ordered_place_and_the_ship_cannot_move_again():
    table = raid_on_rigel(DESTROYER, orders="TACTICS Raid BALANCED RETREAT TO 0408")
    table.fight("BLU", FLEES)
    assert table.where("RED-1") == "0408"
    assert table.problems("MOVE Raid TO Rigel") == [
        "line 1: RED-1 retreated this turn, and cannot move again"
    ]
    table.play()
    assert table.problems("MOVE Raid TO Rigel") == []


@pytest.mark.parametrize("ordered", ["Deneb", "Altair"])
def test_c29_never_to_an_enemy_or_out_of_range_but_to_the_nearest_own_system(ordered):
    table = raid_on_rigel(
        DESTROYER, start="0408", orders=f"TACTICS Raid EVADE RETREAT TO {ordered}"
    )
    table.hold("RED", VEGA)
    table.fight("BLU", FLEES)
    assert table.where("RED-1") == VEGA


def test_c29_else_back_where_it_came_from_and_it_captures_nothing():
    table = raid_on_rigel(DESTROYER)
    table.fight("BLU", FLEES)
    assert (table.where("RED-1"), table.owner(VEGA)) == (VEGA, None)
    table.play()
    assert table.owner(VEGA) == "RED"


def test_c29_else_to_the_nearest_empty_hex():
    table = raid_on_rigel(DESTROYER)
    table.place("BLU", "Behind", VEGA, SCOUT)
    table.fight("BLU", FLEES)
    assert table.where("RED-1") in ("0108", "0109", "0207", "0209", "0308", "0309")


def test_c29_with_no_refuge_the_ship_is_lost():
    table = raid_on_rigel(DESTROYER, deep_space=False)
    table.place("BLU", "Behind", VEGA, SCOUT)
    table.fight("BLU", FLEES)
    assert (
        "Lost at Rigel against BLU. You lost 1 of 1: Nameless (Lancer) with nowhere to retreat to."
        in table.report()
    )


def test_c29_a_charged_ship_leaves_even_when_its_side_won():
    table = raid_on_rigel(DESTROYER, DESTROYER)
    table.fight("RED", FLEES)
    assert (table.where("RED-1"), table.where("RED-2"), table.owner(RIGEL)) == (VEGA, RIGEL, "RED")


def test_c29_two_beaten_factions_do_not_share_a_refuge():
    table = Table(factions=3)
    table.hold("BLU", RIGEL)
    table.place("RED", "Raid", "0408", DESTROYER)
    table.place("GRN", "Raid", "0408", DESTROYER)
    orders = "MOVE Raid TO Rigel\nTACTICS Raid EVADE RETREAT TO Vega"
    table.play(orders, grn=orders)
    table.fight("BLU", FLEES | {"GRN-1": "retreating"})
    assert {table.where("RED-1"), table.where("GRN-1")} == {VEGA, "0408"}


def test_c10_a_system_where_all_were_destroyed_falls_neutral():
    table = raid_on_rigel(DESTROYER)
    table.fight(None)
    assert (table.owner(RIGEL), table.view("BLU").holds(RIGEL)) == (None, False)


def siege(orders=""):
    table = Table()
    table.place("BLU", "Forts", DENEB, BASE, BASE).ships[1].orbiting = "belt"
    table.place("RED", "Raid", RIGEL, BATTLESHIP)
    table.play(f"MOVE Raid TO Deneb\n{orders}")
    return table


def test_c16_the_winner_in_free_space_must_then_fight_the_bases_body_by_body():
    table = siege()
    for defender in ("BLU-900", "BLU-1", "BLU-2"):
        assert (table.fighting(), table.owner(DENEB)) == ({"RED-1", defender}, "BLU")
        table.fight("RED")
    assert table.owner(DENEB) == "RED"


def test_c16_bases_that_beat_off_the_assault_keep_the_system():
    table = siege()
    table.fight("RED")
    table.fight("BLU", FLEES)
    assert (table.owner(DENEB), table.where("RED-1"), table.view().holds(DENEB)) == (
        "BLU",
        RIGEL,
        False,
    )


def test_c16_an_evading_winner_retreats_rather_than_fight_the_bases():
    table = siege("TACTICS Raid EVADE")
    table.fight("RED")
    assert (table.state.phase, table.owner(DENEB), table.where("RED-1")) == ("orders", "BLU", RIGEL)


def test_c4_retreats_elsewhere_do_not_change_the_order_of_ones_own():
    def report(unseen_retreats):
        table = Table(factions=3)
        table.hold("BLU", RIGEL)
        for number in range(4):
            table.place("RED", f"Wing {number}", VEGA, SCOUT)
            table.place("GRN", f"Wing {number}", INDI, SCOUT)
        wings = "MOVE RED-1 TO Rigel\nMOVE RED-2 TO Rigel\nMOVE RED-3 TO Rigel\nMOVE RED-4 TO Rigel"
        table.play(wings, grn="MOVE ALL TO Deneb")
        fleeing = ["RED-1", "RED-2", "RED-3", "RED-4", *unseen_retreats]
        table.fight("BLU", dict.fromkeys(fleeing, "retreating"))
        return table.report()

    assert report([]) == report(["GRN-1"]) == report(["GRN-1", "GRN-2", "GRN-3"])
