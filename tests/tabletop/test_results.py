import pytest
from msgspec.structs import replace

from rulebook.battle.model.engagement import Combatant, Engagement, Force
from rulebook.battle.tabletop.results import TableResult, checked, table_outcome
from rulebook.battle.tabletop.set_up import set_up
from rulebook.dice import KeyedDice, key_from_seed
from rulebook.errors import BadInput
from rulebook.orders.parser import parse
from rulebook.ships.condition import Condition, Damage, FighterGroup
from rulebook.ships.design import Design, System

CARRIER = Design(
    name="Carrier",
    mass=100,
    hull=20,
    armour=(4,),
    thrust=4,
    ftl=True,
    systems=(System("hangar"), System("magazine", fields={"salvos": 3}), System("fire_control")),
)
WORN = Condition(Damage(hull=5, armour=1), {"magazine": 1}, (FighterGroup("standard", 4),))
BOAT = Design(name="Boat", mass=10, hull=3, thrust=4, ftl=False)
RED = Force("RED", (Combatant("RED-1", "Ark", CARRIER, WORN),))
BLU = Force("BLU", (Combatant("BLU-1", "Punt", BOAT),))
MEETING = Engagement((RED, BLU))


def outcome(text, holders="RED", engagement=MEETING):
    parsed = parse(text)
    assert not parsed.problems
    result = TableResult(tuple(holders.split()), tuple(line.order for line in parsed.lines))
    return table_outcome(engagement, checked(engagement, result))


def test_c26_a_ship_left_out_is_as_it_was():
    assert outcome("").ships[0].condition == WORN


def test_c26_figures_are_what_is_left():
    text = "result red-1 hull 9 armour 0 drive half ftl out fighters 1 ammo 0 lost firecon"
    assert outcome(text).ships[0].condition == Condition(
        Damage(11, 4, 1, True, ("firecon",)), {"magazine": 3}, (FighterGroup("standard", 1),)
    )


@pytest.mark.parametrize(
    ("said", "holder", "fate"),
    [
        ("STAYED", "RED", "holding"),
        ("STAYED", "BLU", "retreating"),
        ("FTL OUT", "BLU", "stranded"),
        ("FLED", "BLU", "retreating"),
        ("DESTROYED", "BLU", "destroyed"),
        ("STRUCK", "BLU", "surrendered"),
        ("TAKEN", "BLU", "surrendered"),
    ],
)
def test_c26_c30_a_ship_s_fate_follows_from_who_holds_the_field(said, holder, fate):
    assert outcome(f"RESULT RED-1 {said}", holder).ships[0].fate == fate


def test_c25_c26_partners_hold_together_and_recover_a_ship_that_struck():
    friend = Force("GRN", (Combatant("GRN-1", "Pal", BOAT),), allies=("RED",))
    ended = outcome("RESULT RED-1 STRUCK", "GRN", replace(MEETING, forces=(RED, BLU, friend)))
    assert (ended.holders, ended.ships[0].fate) == (("RED", "GRN"), "holding")


@pytest.mark.parametrize(
    ("text", "holders", "reason"),
    [
        (
            "RED-1 HULL 16",
            "RED",
            "RED-1 cannot have 16 hull boxes left: it began the battle with 15",
        ),
        ("RED-1 HULL 0", "RED", "no hull left, so mark it destroyed"),
        ("RED-1 ARMOUR 4", "RED", "4 armour boxes left: it began the battle with 3"),
        ("RED-1 FIGHTERS 5", "RED", "5 fighters of RED-1A left: it began the battle with 4"),
        ("RED-1 FIGHTERS 1, 1", "RED", "for each of RED-1A, and has 2"),
        ("RED-1 AMMO 3", "RED", "3 shots of magazine left: it began the battle with 2"),
        ("BLU-1 AMMO 1", "RED", "BLU-1 has no shots"),
        ("RED-1 LOST laser", "RED", 'no system "laser"'),
        ("RED-1 FLED FTL OUT", "BLU", "cannot have fled: its FTL drive is out"),
        ("BLU-1 FLED", "RED", "cannot have fled: it has no FTL drive"),
        ("BLU-1 FTL OK", "RED", "BLU-1 has no FTL drive"),
        ("RED-9 FLED", "RED", "RED-9 is not in this battle"),
        ("RED-1 FLED\nRESULT RED-1", "BLU", "RED-1 has 2 results"),
        ("RED-1 FLED", "RED", "RED cannot hold the field with no ship that stayed"),
        ("RED-1", "RED BLU", "RED and BLU are enemies"),
        ("RED-1", "GRN", "its sides are RED, BLU"),
        ("RED-1 DESTROYED", "", "a side must hold the field, since ships of BLU stayed"),
    ],
)
def test_c26_an_impossible_result_is_refused_with_its_figures(text, holders, reason):
    with pytest.raises(BadInput, match=reason):
        outcome(f"RESULT {text}", holders)


def test_c27_the_fleets_start_40_and_ten_times_a_die_apart():
    rolled = {set_up(MEETING, KeyedDice(key_from_seed(str(n)))).separation for n in range(40)}
    assert rolled == {50, 60, 70, 80, 90, 100}


def test_a24_a34_consumed_biomass_is_told_apart_from_damage():
    living = Design(name="Polyp", race="savasku", mass=40, hull=12, power=8)
    meeting = Engagement((Force("RED", (Combatant("RED-1", "Polyp", living),)), BLU))
    after = outcome("RESULT RED-1 HULL 5 CONSUMED 3", engagement=meeting)
    assert after.ships[0].condition.damage == Damage(hull=4, consumed=3)
    with pytest.raises(BadInput, match="cannot have consumed 3 biomass with 2 gone"):
        outcome("RESULT RED-1 HULL 10 CONSUMED 3", engagement=meeting)
    with pytest.raises(BadInput, match="BLU-1 has no biomass to consume"):
        outcome("RESULT BLU-1 CONSUMED 1", engagement=meeting)
