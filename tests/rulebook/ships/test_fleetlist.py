import pytest
from msgspec.structs import replace

from rulebook.errors import BadInput
from rulebook.ships.fleetlist import Squadron, breaches, checked, list_of, numbered_ships
from rulebook.ships.stock import stock_design
from tests.rulebook.ships.yard import part, ship
from tests.shipyard.lists import DART, MARCHES, PIKE, patrol


def names(fleet):
    return [each.name for each in numbered_ships(fleet)]


def problems_of(fleet):
    with pytest.raises(BadInput) as refusal:
        checked(fleet)
    return refusal.value.problems


def test_a_navys_quantities_and_names_make_its_list():
    fleet = checked(list_of(MARCHES))
    assert names(fleet) == ["Hotspur", "Lively", "Sophie"]
    assert fleet.points == 2 * 117 + 24


def test_the_total_includes_fighters():
    carrier = ship(part("hangar"), fighters=["standard"])
    assert patrol(squadrons=(Squadron(carrier, 2),)).points == 2 * (180 + 27 + 18)


def test_added_ships_take_unused_names_and_then_numbers():
    squadrons = (Squadron(PIKE, 3, ("", "hotspur")), Squadron(DART, 3, ("Dart 2",)))
    fleet = checked(patrol(squadrons=squadrons, ship_names=("Hotspur", "Lively", "Sophie")))
    assert names(fleet) == ["Lively", "hotspur", "Sophie", "Dart 2", "Dart 3", "Dart 4"]


def test_a_lists_designs_may_have_no_more_systems_than_a_navys():
    bristling = ship(*[part("pds")] * 30)
    squadrons = [Squadron(replace(bristling, name=f"Mark {n}"), 1) for n in range(100)]
    checked(patrol(squadrons=tuple(squadrons)))
    squadrons[0] = Squadron(ship(*[part("pds")] * 31), 1)
    [problem] = problems_of(patrol(squadrons=tuple(squadrons)))
    assert problem.endswith("3,000 entries in their systems, and these have 3,001")


def test_a_list_may_reach_its_limit_but_not_pass_it():
    assert breaches(patrol(points_limit=258)) == []
    assert breaches(patrol(points_limit=257)) == ["It has 258 points, 1 over its limit of 257."]


def test_c18_each_breach_says_by_how_much_and_bases_do_not_count():
    squadrons = (
        Squadron(stock_design("Castellan"), 3),
        Squadron(DART, 11),
        Squadron(stock_design("Barbican"), 9),
    )
    assert breaches(checked(patrol(squadrons=squadrons))) == [
        "As a task force it has 1290 points of capital ships, 90 over the limit of 1200 (C18).",
        "As a task force it has 14 ships, 2 over the limit of 12 (C18).",
    ]


def test_every_bad_name_is_told_at_once_by_ship():
    squadrons = (Squadron(PIKE, 2, ("Ajax", "x" * 61)), Squadron(DART, 2, ("a\0", " AJAX ")))
    assert problems_of(patrol(name=" ", squadrons=squadrons)) == [
        "The list's name must be 1 to 60 characters long, not 0",
        "Pike: the name of ship 2 must be 1 to 60 characters long, not 61",
        "Dart: the name of ship 1 must not hold control characters",
        "Pike: 2 ships are called Ajax",
    ]


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"squadrons": (Squadron(PIKE, 10**12),)}, "1 to 200 ships, and this has 1,000,000,000"),
        ({"squadrons": (Squadron(PIKE),)}, "1 to 200 ships, and this has 0"),
        ({"squadrons": (Squadron(PIKE, -1),)}, "Pike: its quantity must be 0 or more"),
        ({"squadrons": (Squadron(PIKE, 1),) * 101}, "100 designs, and this has 101"),
        ({"points_limit": 0}, "from 1 to 100,000"),
    ],
)
def test_a_list_past_its_sizes_is_refused_before_its_ships_are_listed(changes, problem):
    assert problem in problems_of(patrol(**changes))[0]
