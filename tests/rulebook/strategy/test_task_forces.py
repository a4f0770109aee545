import pytest
from msgspec.structs import replace

from rulebook.ships.design import System
from rulebook.ships.limits import task_force_breaches
from rulebook.ships.stock import stock_design
from tests.rulebook.strategy.table import (
    BASE,
    BATTLESHIP,
    CRUISER,
    DESTROYER,
    MERCHANT,
    MOTHERSHIP,
    RIGEL,
    SCOUT,
    SOL,
    VEGA,
    Table,
    cost,
)


def ships(design, *points):
    return [(stock_design(design), each) for each in points]


@pytest.mark.parametrize(
    ("legal", "extra", "breach"),
    [
        (ships(DESTROYER, 2500), DESTROYER, "2501 points, 1 over the limit of 2500"),
        (
            ships(BATTLESHIP, 600, 600),
            BATTLESHIP,
            "1201 points of capital ships, 1 over the limit of 1200",
        ),
        (
            ships(BATTLESHIP, 1200) + ships(CRUISER, 800),
            CRUISER,
            "2001 points of capital ships and cruisers, 1 over the limit of 2000",
        ),
        (ships(SCOUT, *[20] * 12), SCOUT, "13 ships, 1 over the limit of 12"),
        (
            ships("Albatross", 1) + ships("Palatine", 1),
            "Seneschal",
            "9 fighter groups, 1 over the limit of 8",
        ),
    ],
)
def test_c18_each_limit_may_be_met_but_not_passed(legal, extra, breach):
    outside = ships(MERCHANT, 900) + ships(MOTHERSHIP, 900) + ships(BASE, 900)
    assert task_force_breaches(legal + outside) == []
    assert task_force_breaches(legal + ships(extra, 1)) == [breach]


def test_c18_four_drone_wombs():
    brood = replace(stock_design(BATTLESHIP), systems=(System("drone_womb", count=5),))
    assert task_force_breaches([(brood, 1)]) == ["5 drone wombs, 1 over the limit of 4"]


def two_full_forces():
    table = Table()
    table.place("RED", "North", VEGA, *[SCOUT] * 12)
    table.place("RED", "South", RIGEL, *[SCOUT] * 12)
    return table


def test_c18_two_full_task_forces_may_swap_places():
    assert two_full_forces().problems("MOVE North TO Rigel\nMOVE South TO Vega") == []


def test_c18_the_last_written_order_is_refused_with_the_limit_and_the_excess():
    table = Table()
    table.place("RED", "North", VEGA, *[SCOUT] * 7)
    refusal = "line 2: Sol would hold 14 ships, 2 over the limit of 12. To mend it, "
    assert table.problems("MOVE North TO Sol\nBUILD 6 Vedette AT Sol") == [
        refusal + "build 4, and not 6"
    ]
    assert table.problems("BUILD 6 Vedette AT Sol\nMOVE North TO Sol") == [
        refusal + "leave RED-1 (Vedette) and RED-2 (Vedette) behind"
    ]


def test_c18_an_escort_is_not_refused_for_too_many_capital_ships():
    count = 1200 // cost(BATTLESHIP) + 1
    [problem] = Table().problems(f"BUILD {count} Castellan AT Sol\nBUILD Vedette AT Sol")
    assert problem.startswith(
        f"line 1: Sol would hold {count * cost(BATTLESHIP)} points of capital"
    )


def test_c18_a_refused_move_blocks_the_fleet_that_was_to_take_its_place():
    table = two_full_forces()
    answer = table.check('MOVE "Home Guard" TO Vega\nMOVE North TO Rigel')
    assert answer.accepted == []
    assert list(map(str, answer.problems)) == [
        "line 2: Rigel would hold 24 ships, 12 over the limit of 12"
    ]
    assert answer.warnings[0] == "Until line 2 is mended, line 1 cannot run."


def test_c18_an_old_route_waits_outside_a_full_hex():
    table = two_full_forces()
    table.fleet("Home Guard").route = (VEGA,)
    table.play()
    assert (table.fleet("Home Guard").hex, table.fleet("Home Guard").route) == (SOL, (VEGA,))
    assert (
        "Home Guard stays at Sol: Vega would hold 13 ships, 1 over the limit of 12."
        in table.report()
    )


def test_c18_an_overfull_hex_takes_no_more_warships_and_its_newest_sit_out_and_retreat():
    table = two_full_forces()
    table.place("RED", "Late", VEGA, DESTROYER, first=50).ships[0].arrived = 1
    table.place("BLU", "Raid", "0305", BATTLESHIP)
    assert "Vega would hold 14 ships" in table.problems("MOVE RED-900 TO Vega")[0]
    table.play(blu="MOVE Raid TO Vega")
    assert table.fighting() == {"BLU-1", *(f"RED-{number}" for number in range(1, 13))}
    table.fight("BLU")
    assert table.where("RED-50") == SOL


def test_a_thousand_orders_that_each_overfill_a_hex_are_not_run_a_thousand_times():
    problems = two_full_forces().check("MOVE North TO Rigel\n" * 1000).problems
    assert len(problems) == 1000
    assert problems[-1].message == "Rigel would hold 24 ships, 12 over the limit of 12"
    assert sum("was not judged" in problem.message for problem in problems) > 950


def test_one_set_of_orders_plots_at_most_2000_jumps():
    problems = Table().problems("MOVE RED-900 TO Deneb\n" * 700)
    assert (
        problems[0]
        == "line 667: one turn's orders may plot 2,000 jumps in all, and these plot more"
    )


def test_c18_of_many_small_orders_the_first_fill_the_hex():
    checked = Table().check("BUILD Vedette AT Sol\n" * 30)
    assert [line.number for line in checked.accepted] == list(range(1, 12))
