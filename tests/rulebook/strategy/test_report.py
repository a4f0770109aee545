"""A report's headline, battles, fleets and threats, and the details that are sent on asking."""

import pytest

from rulebook.battle.model.engagement import Outcome, ShipOutcome
from rulebook.orders.grammar import parse_order
from rulebook.orders.names import Refusal
from rulebook.ships.condition import Condition, Damage
from rulebook.ships.limits import Limits
from rulebook.strategy.report import enquiries, events_for, sections
from rulebook.strategy.report.headline import headline
from rulebook.strategy.report.navy import fighting_fleets, pickets
from rulebook.strategy.report.threats import threats
from rulebook.strategy.turn import BattlesFought, TruceChange
from tests.rulebook.strategy.table import (
    AUXILIARY,
    BATTLESHIP,
    CRUISER,
    DENEB,
    DESTROYER,
    RIGEL,
    SCOUT,
    SOL,
    VEGA,
    Table,
    cost,
)


def routed_at_rigel():
    """RED sends seven ships from Vega: two are destroyed, three stranded, one taken, one flees."""
    table = Table()
    table.hold("RED", VEGA)
    table.hold("BLU", RIGEL)
    table.place("BLU", "Wall", RIGEL, CRUISER, CRUISER)
    raid = table.place("RED", "Raid", VEGA, BATTLESHIP, *[DESTROYER] * 6)
    for ship, name in zip(raid.ships, "ABCDEFG", strict=True):
        ship.name = name
    table.play("MOVE Raid TO Rigel")
    contact = table.events
    fates = ["destroyed"] * 2 + ["stranded"] * 3 + ["surrendered", "retreating"]
    ships = [
        ShipOutcome(ship.id, fate, Condition(), "BLU" if fate == "surrendered" else None)
        for ship, fate in zip(raid.ships, fates, strict=True)
    ]
    ships += [ShipOutcome("BLU-1", "destroyed", Condition())]
    [battle] = table.state.battles
    table.step(BattlesFought({battle.key: Outcome(("BLU",), 6, tuple(ships))}))
    table.events = contact + table.events
    return table


def news(table, tag):
    found = sections(table.view(tag), table.events)
    return [line.text for section in found for line in section.only(routine=False).lines]


def headline_of(table, tag="RED"):
    return headline(table.view(tag), events_for(tag, table.events))


def asking(table, line):
    found = enquiries.answer(table.view(), events_for("RED", table.events), [], parse_order(line))
    return [line.text for section in found for line in section.lines]


def test_a_battle_is_one_entry_that_counts_every_way_of_losing_a_ship():
    assert news(routed_at_rigel(), "RED") == [
        "Lost at Rigel against BLU (2× CH, SC; lost 1). You lost 6 of 7:"
        " A (Castellan) and B (Lancer) destroyed in battle;"
        " C (Lancer), D (Lancer) and E (Lancer) unable to jump and left to the enemy;"
        " F (Lancer) surrendered to the enemy. Raid retreated to Vega."
    ]


def test_a_battle_whose_field_nobody_held_is_no_defeat():
    table = Table()
    table.place("BLU", "Wall", RIGEL, CRUISER)
    table.place("RED", "Raid", VEGA, CRUISER)
    table.play("MOVE Raid TO Rigel")
    [battle] = table.state.battles
    ships = tuple(ShipOutcome(id, "destroyed", Condition()) for id in ("RED-1", "BLU-1"))
    table.step(BattlesFought({battle.key: Outcome((), 6, ships)}))
    assert headline_of(table).startswith("You drew 1 battle, losing 1 ship to their 1.")


def test_the_winner_is_told_of_all_six_and_of_its_prize():
    table = routed_at_rigel()
    [prize] = table.fleet("Prizes", "BLU").ships
    assert news(table, "BLU") == [
        "Won at Rigel against RED (BB, 6× DD; lost 6)."
        " You lost 1 of 3: Nameless (Cuirassier) destroyed in battle."
        f" You took F (Lancer ex-RED, now {prize.id})."
    ]
    assert headline_of(table, "BLU") == "You won 1 battle, losing 1 ship to their 6."


def test_a_beaten_side_is_not_told_which_of_a_third_sides_ships_could_not_jump():
    table = Table(factions=3)
    for tag in ("RED", "BLU", "GRN"):
        table.place(tag, "Raid", RIGEL, DESTROYER)
    table.play()
    table.fight("BLU", {"RED-1": "retreating", "GRN-1": "stranded"})
    assert news(table, "RED")[0].startswith(
        "Lost at Rigel against BLU and GRN. BLU held the field."
    )
    assert news(table, "BLU") == ["Won at Rigel against RED and GRN (lost 1)."]


def test_the_headline_has_systems_and_new_ships_which_the_news_does_not_repeat():
    table = Table()
    table.hold("RED", VEGA)
    table.play('MOVE "Guard 0205" TO Rigel\nBUILD 2 Lancer AT Sol')
    vega, rigel = (table.view().system_at[hex].rp for hex in (VEGA, RIGEL))
    assert headline_of(table) == (
        f"You took Rigel (+{rigel} RP a turn). You lost Vega (−{vega} RP a turn)."
        " New in service: 2× Lancer."
    )
    assert news(table, "RED") == []
    table.play()
    assert headline_of(table) == "Nothing was won or lost."


def test_c18_a_fleets_room_counts_every_warship_in_its_hex_and_no_civilian():
    table = Table()
    table.place("RED", "Main", SOL, BATTLESHIP, CRUISER, AUXILIARY)
    [row] = fighting_fleets(table.view())
    battleship, cruiser = cost(BATTLESHIP), cost(CRUISER)
    points = 2500 - battleship - cruiser - cost(SCOUT)
    assert row.room == Limits(points, 1200 - battleship, 2000 - battleship - cruiser, 9, 8, 4)
    assert row.room_in_short == f"{points}/{1200 - battleship}/9"
    assert [picket.station for picket in pickets(table.view())] == ["Sol"]


def test_a_threat_is_an_enemy_warship_seen_lately_within_a_jump_of_a_system_held():
    table = routed_at_rigel()
    for age in range(3):
        [threat] = threats(table.view())
        assert (threat.hex, threat.tag, threat.reaches) == (RIGEL, "BLU", (VEGA,))
        assert threat.seen == table.state.turn - age
        table.play()
    assert threats(table.view()) == []


def test_a_partner_is_no_threat_until_it_breaks_the_truce():
    table = routed_at_rigel()
    table.step(TruceChange("RED", "BLU", peace=True))
    table.step(TruceChange("BLU", "RED", peace=True))
    assert threats(table.view()) == []
    table.step(TruceChange("BLU", "RED", peace=False))
    assert [threat.tag for threat in threats(table.view())] == ["BLU"]


def test_a_fleet_a_ship_and_a_system_are_described_on_asking():
    table = Table()
    [ship] = table.place("RED", "Raid", VEGA, DESTROYER).ships
    ship.name, ship.condition = "Alert", Condition(Damage(hull=2, ftl_out=True))
    hull = table.view().designs[DESTROYER].hull
    line = f"RED-1 Alert: Lancer (DD), {cost(DESTROYER)} points, hull {hull - 2} of {hull}, no FTL."
    assert line in asking(table, "FLEET raid")
    assert asking(table, "SHIP alert")[0] == asking(table, "SHIP red-1")[0] == line
    assert line in asking(table, "REPORT")
    about_vega = " ".join(asking(table, "SYSTEM Vega"))
    assert f"Room left at Vega: {2500 - cost(DESTROYER)} points" in about_vega
    assert "Sol (0202)" in about_vega
    assert "Deneb" not in about_vega


@pytest.mark.parametrize("line", ["FLEET Wall", "SHIP BLU-2", "SYSTEM Nowhere", "SYSTEM 9999"])
def test_what_the_faction_does_not_have_is_refused(line):
    with pytest.raises(Refusal):
        asking(routed_at_rigel(), line)


def test_a_force_that_has_been_seen_since_is_a_threat_only_where_it_is_now():
    table = routed_at_rigel()
    table.play(blu="MOVE Wall TO Vega")
    table.fight("BLU")
    assert [(each.hex, each.reaches) for each in threats(table.view())] == [(VEGA, (SOL,))]
    table.hold("RED", DENEB)
    assert RIGEL not in [each.hex for each in threats(table.view())]


def test_the_headline_says_when_the_home_and_the_last_yard_are_gone():
    table = Table()
    table.hold("RED", VEGA)
    table.play('MOVE "Home Guard" TO Vega')
    assert headline_of(table) == "You lost your home Sol (−100 RP a turn). You have no yard."
