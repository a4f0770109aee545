import pytest

from computer.campaign.admiral import campaign_orders
from rulebook.strategy.control import sight
from tests.rulebook.strategy.table import ALTAIR, BATTLESHIP, CRUISER, RIGEL, SCOUT, SOL, VEGA
from tests.rulebook.strategy.test_resource_free import Free


def realm(turn=10):
    """RED holds Sol, Altair and Vega, which faces Rigel."""
    table = Free(turn)
    for hex in (ALTAIR, VEGA):
        table.state.systems[hex].owner = "RED"
    return table


def test_c34_it_fills_its_largest_fleet_with_those_ships_of_another_that_fit():
    table = realm()
    table.sized(2500, "Line", SOL, BATTLESHIP, BATTLESHIP, CRUISER)
    table.sized(1500, "Second", ALTAIR, BATTLESHIP, CRUISER)
    table.play(campaign_orders(table.view()))
    assert table.where("RED-5") == table.where("RED-1")
    assert table.where("RED-4") != table.where("RED-1")  # Three battleships are over the cap.


@pytest.mark.parametrize(("level", "goes"), [("admiral", SOL), ("cadet", RIGEL)])
def test_a_weak_fleet_waits_behind_the_front_unless_a_cadet_has_it(level, goes):
    table = realm()
    table.sized(500, "Screen", VEGA, CRUISER)
    table.play(campaign_orders(table.view(), level))
    assert table.where("RED-1") == goes


def test_c34_a_full_fleet_changes_places_with_a_weak_one_that_is_in_its_way():
    table = realm()
    table.sized(2500, "Line", SOL, BATTLESHIP, BATTLESHIP, CRUISER, CRUISER, CRUISER)
    table.sized(1500, "Second", VEGA, BATTLESHIP)
    table.play(campaign_orders(table.view()))
    assert (table.where("RED-1"), table.where("RED-6")) == (VEGA, SOL)


def test_c34_fleets_that_a_retreat_has_crowded_together_merge():
    table = realm()
    table.sized(2500, "Line", SOL, BATTLESHIP)
    table.sized(1000, "Second", SOL, BATTLESHIP)
    table.play(campaign_orders(table.view()))
    assert [(fleet.name, len(fleet.ships)) for fleet in table.view().fleets] == [("Line", 2)]


@pytest.mark.parametrize("turn", [2, 10])
@pytest.mark.parametrize(("owner", "ends"), [("BLU", VEGA), (None, RIGEL)])
def test_c7_the_caretaker_takes_an_empty_system_and_no_rivals(turn, owner, ends):
    table = realm(turn)
    table.state.systems[RIGEL].owner = owner
    sight(table.state, "RED", table.state.systems[RIGEL], owner, {})
    table.sized(2500, "Line", VEGA, BATTLESHIP, BATTLESHIP, CRUISER, CRUISER, CRUISER, SCOUT)
    table.play(campaign_orders(table.view(), "caretaker"))
    assert {table.where(f"RED-{number}") for number in range(1, 6)} == {ends}


def test_c7_the_caretaker_sends_no_ship_to_a_fleet_in_a_system_that_is_not_its_own():
    table = realm()
    table.state.systems[RIGEL].owner = "BLU"
    table.sized(2500, "Line", RIGEL, CRUISER)
    table.sized(500, "Screen", VEGA, CRUISER)
    table.play(campaign_orders(table.view(), "caretaker"))
    assert table.where("RED-2") != RIGEL
