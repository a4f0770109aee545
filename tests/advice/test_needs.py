"""What a report says needs its player, and the order that it offers for each."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from computer.advice.needs import MOST_SAVED, agenda
from computer.advice.suggestions import for_campaign
from computer.advice.wording import by_fleet, legible
from computer.campaign import standing
from computer.campaign.admiral import campaign_orders
from rulebook.orders.parser import parse
from rulebook.ships.condition import Condition, Damage, FighterGroup
from rulebook.strategy.turn import TruceChange
from rulebook.strategy.view import view
from tests.computer.campaign.opening import opening_turns
from tests.rulebook.strategy.chaos import random_steps
from tests.rulebook.strategy.table import (
    BATTLESHIP,
    CARRIER,
    CRUISER,
    DESTROYER,
    RIGEL,
    SCOUT,
    SOL,
    VEGA,
    Table,
)


def needs(table, kind, saved=""):
    return [need for need in agenda(table.view(), saved).needs if need.kind == kind]


def seen_to(table, kind, saved=""):
    """The one need of that kind, whose ready order takes it off the list."""
    [need] = needs(table, kind, saved)
    assert need.orders
    assert needs(table, kind, "\n".join([saved, *need.orders])) == []
    return need


def test_c10_a_system_that_the_orders_leave_empty_is_offered_the_cheapest_ship():
    table = Table()
    table.state.systems[VEGA].owner = "RED"
    table.place("RED", "Raid", VEGA, CRUISER, SCOUT)
    assert needs(table, "unheld") == []
    need = seen_to(table, "unheld", "MOVE Raid TO Rigel")
    assert (need.hex, need.orders) == (VEGA, ["HOLD RED-2"])


def test_an_idle_fleet_is_listed_until_it_has_an_order_a_route_or_a_standing_order():
    table = Table()
    table.place("RED", "Raid", SOL, CRUISER, CRUISER)
    assert seen_to(table, "idle").fleet == "Raid"
    assert needs(table, "idle", "DELEGATE Raid") == []
    table.play("MOVE Raid TO Rigel")
    assert needs(table, "idle") == []


def test_idle_money_is_listed_and_small_change_is_not():
    table = Table()
    table.state.factions["RED"].treasury = 500
    assert seen_to(table, "money").hex == SOL
    table.state.factions["RED"].treasury = 10
    assert needs(table, "money") == []


def test_c20_a_carrier_at_a_yard_is_offered_fighters():
    table = Table()
    [carrier] = table.place("RED", "Wing", SOL, CARRIER).ships
    carrier.condition = Condition(fighters=(FighterGroup("standard", 2),) * 3)
    need = seen_to(table, "supply")
    assert (need.text, need.orders) == ("Wing needs fighters.", ['REARM "Wing"'])


def test_c19_a_damaged_fleet_is_sent_to_a_yard_and_leaves_a_garrison():
    table = Table(lasting_damage=True)
    table.state.systems[VEGA].owner = "RED"
    raid = table.place("RED", "Raid", VEGA, CRUISER, SCOUT)
    raid.ships[0].condition = Condition(Damage(hull=3))
    need = seen_to(table, "supply")
    assert (need.text, need.orders) == (
        "Raid needs repairs.",
        ['MOVE "Raid" TO "Sol"', "HOLD RED-2"],
    )


def test_a_threat_names_its_prey_and_is_offered_a_fleet():
    table = Table()
    table.hold("RED", VEGA)
    table.hold("BLU", RIGEL)
    table.place("BLU", "Wall", RIGEL, DESTROYER, DESTROYER)
    table.place("RED", "Spy", RIGEL, SCOUT)
    table.play()
    table.fight("BLU")
    table.place("RED", "Main", SOL, BATTLESHIP, CRUISER)
    [need] = needs(table, "threat")
    assert need.text == "BLU has 2× DD, SC at Rigel, a jump from Vega."
    ends = table.check("\n".join(need.orders)).forecast.fleets
    assert any(fleet.ends == VEGA and "RED-2" in fleet.ships for fleet in ends)


def test_an_offer_of_a_truce_is_listed_with_its_answer():
    table = Table()
    table.step(TruceChange("BLU", "RED", peace=True))
    [need] = needs(table, "offer")
    assert need.orders == ["TRUCE WITH BLU"]


def test_with_standing_orders_set_a_quiet_turn_needs_nothing():
    table = Table()
    table.state.factions["RED"].treasury = 0
    table.place("RED", "Raid", SOL, CRUISER, CRUISER)
    table.play("DELEGATE ALL\nDELEGATE SCOUTING\nALWAYS BUILD 9 Vedette AT Sol")
    assert agenda(table.view()).needs == []


@pytest.mark.parametrize("mode", ["resource", "resource-free"])
def test_in_random_play_every_order_that_is_offered_is_legal(mode):
    random, offered = Random(0), 0
    for state, *_ in random_steps(0, mode=mode):
        known = view(state, random.choice(list(state.factions)))
        found = agenda(known)
        for orders in (found.suggested, *(need.orders for need in found.needs)):
            assert standing.checked(known, parse("\n".join(orders))).problems == []
            offered += len(orders)
    assert offered > 20


def test_orders_that_are_written_to_be_read_send_every_ship_where_the_admiral_would():
    def ends(known, lines):
        fleets = standing.checked(known, parse("\n".join(lines))).forecast.fleets
        new = Counter((f.ends, d) for f in fleets for d in Counter(f.new_ships).elements())
        return {id: fleet.ends for fleet in fleets for id in fleet.ships}, new

    by_name = 0
    for views, _ in opening_turns():
        for known in views.values():
            orders = [line.order for line in parse(campaign_orders(known)).lines]
            lines = legible(known, by_fleet(known, orders, []))
            assert ends(known, lines) == ends(known, map(str, orders))
            by_name += sum(line.startswith('MOVE "') and "Picket" not in line for line in lines)
    assert by_name > 5


def test_beside_very_long_orders_the_needs_are_listed_and_no_order_is_tried():
    table = Table()
    table.place("RED", "Raid", SOL, CRUISER, CRUISER)
    bad = ["MOVE Nobody TO Vega"] * MOST_SAVED
    assert needs(table, "idle", "\n".join(bad))[0].orders
    found = agenda(table.view(), "\n".join([*bad, bad[0]]))
    assert "idle" in [need.kind for need in found.needs]
    assert (found.suggested, [need for need in found.needs if need.orders]) == ([], [])


def test_the_report_says_where_a_standing_order_will_send_a_fleet_until_it_has_a_written_one():
    table = Table()
    table.hold("RED", VEGA)
    table.place("RED", "Raid", SOL, CRUISER, CRUISER)
    unite = 'UNITE Raid WITH "Guard 0205"'
    assert agenda(table.view(), unite).outlook.endswith("standing orders send Raid to Vega.")
    assert agenda(table.view(), f"{unite}\nHOLD Raid").outlook == ""


def test_a_fleet_that_its_standing_order_cannot_move_is_listed():
    table = Table()
    table.hold("RED", VEGA)
    table.place("RED", "Crowd", VEGA, *[SCOUT] * 11)
    table.place("RED", "Raid", SOL, CRUISER, CRUISER)
    [need] = needs(table, "stuck", "UNITE Raid WITH Crowd")
    assert need.fleet == "Raid"
    assert "14 ships" in need.text


def test_suggestions_are_legal_though_they_change_what_delegated_fleets_do():
    typed = "DELEGATE ALL\nDELEGATE SCOUTING"
    for views, _ in opening_turns()[2:]:
        for known in views.values():
            rich = replace(known, faction=replace(known.faction, treasury=6000))
            for added in (for_campaign(rich, typed).added, agenda(rich, typed).suggested):
                assert standing.problems_in(rich, parse("\n".join([typed, *added]))) == []
