"""One mistake gives one problem, with the smallest change that mends it."""

import pytest

from rulebook.orders.parser import parse
from rulebook.orders.submission import SavedOrders, submit
from rulebook.strategy.lexicon import lexicon_of
from rulebook.strategy.planning.forecast import check, problems_in
from tests.rulebook.strategy.table import (
    BASE,
    BATTLESHIP,
    CRUISER,
    DESTROYER,
    SCOUT,
    SOL,
    VEGA,
    Table,
    cost,
)


@pytest.fixture
def table():
    return Table()


def only_problem(table, text):
    """Its remedy, put in the place of its line, must leave no problem."""
    known = table.view()
    lexicon = lexicon_of(known)
    [problem] = check(known, parse(text, lexicon)).problems
    if problem.readings:
        lines = dict(enumerate(text.split("\n"), 1)) | {problem.line: problem.readings[0]}
        mended = "\n".join(line for number, line in lines.items() if number not in problem.others)
        assert check(known, submit(SavedOrders(), mended, lexicon, list).parsed).problems == []
    return problem


def test_a_build_that_costs_too_much_is_one_problem_though_other_lines_need_its_fleet(table):
    table.state.factions["RED"].treasury = 3 * cost(DESTROYER) - 14
    text = "BUILD 3 Lancer AT Sol INTO Raiders\nTACTICS Raiders EVADE\nMOVE Raiders TO Vega"
    assert only_problem(table, text).message.endswith("To mend it, build 2, and not 3")
    assert table.check(text).warnings[0] == "Until line 1 is mended, lines 2 and 3 cannot run."


def test_the_remedy_leaves_later_lines_their_rp(table):
    table.state.factions["RED"].treasury = 2 * cost(DESTROYER)
    problem = only_problem(table, "BUILD 3 Lancer AT Sol\nBUILD Vedette AT Sol")
    assert problem.readings == ('BUILD 1 "Lancer" AT "Sol"',)


@pytest.mark.parametrize(
    "text",
    [
        "Build 2 Lancrs into Raiders\nSend Raiders to Vega",
        "BUILD 2 Lancer AT Vega\nMOVE NEW Lancer TO Altair",
        'TRANSFER RED-55 TO Raiders\nNAME Raiders Hounds\nMOVE "Hounds" TO Vega',
    ],
)
def test_lines_that_need_what_a_bad_line_would_make_are_not_blamed(table, text):
    assert only_problem(table, text).line == 1


def test_two_mistakes_are_two_problems(table):
    assert len(table.problems("BUILD 2 Lancer AT Vega INTO Raiders\nMOVE Hounds TO Vega")) == 2


def test_the_cheapest_ship_that_is_enough_is_left_behind(table):
    table.place("RED", "There", VEGA, BATTLESHIP, BATTLESHIP)
    table.place("RED", "Main", SOL, SCOUT, BATTLESHIP, CRUISER)
    problem = only_problem(table, "MOVE Main TO Vega")
    assert problem.message.endswith("To mend it, leave RED-4 (Castellan) behind")


def test_a_new_ship_may_be_the_one_to_leave_behind(table):
    table.place("RED", "There", VEGA, SCOUT, SCOUT)
    problem = only_problem(table, "BUILD 11 Vedette AT Sol INTO Swarm\nMOVE Swarm TO Vega")
    assert problem.message.endswith("leave 1 new Vedette behind")


def test_a_fleet_that_is_built_too_large_for_any_hex_is_one_problem(table):
    problem = only_problem(table, "BUILD 13 Vedette AT Sol INTO Swarm\nMOVE Swarm TO Vega")
    assert problem.message.endswith("build 12, and not 13")


def test_a_ship_that_cannot_jump_is_left_behind(table):
    table.place("RED", "Main", SOL, SCOUT, BASE)
    assert only_problem(table, "MOVE Main TO Vega").message.endswith("RED-2 (Barbican) behind")


def test_a_refused_move_is_blamed_and_not_the_build_that_needed_its_room(table):
    table.place("RED", "There", VEGA, *[SCOUT] * 2)
    table.place("RED", "Main", SOL, *[DESTROYER] * 10, SCOUT)
    problem = only_problem(table, "BUILD 5 Lancer AT Sol\nMOVE Main TO Vega")
    assert problem.line == 2
    assert problem.message.endswith("leave RED-13 (Vedette) behind")


def test_one_overfull_hex_is_one_problem_and_also_drops_all_of_its_lines(table):
    table.place("RED", "There", VEGA, *[SCOUT] * 9)
    for name in "ABC":
        table.place("RED", name, SOL, SCOUT, DESTROYER)
    text = "MOVE A TO Vega\nMOVE B TO Vega\nMOVE C TO Vega"
    problem = only_problem(table, text)
    assert (problem.line, problem.others) == (2, (3,))
    assert problem.message.endswith("leave RED-12 (Vedette) behind, and drop line 3")
    known = table.view()
    mended = submit(SavedOrders(text), "ALSO", lexicon_of(known), lambda p: problems_in(known, p))
    assert mended.text == "MOVE A TO Vega"


def test_new_ships_are_split_and_sent_like_any_others(table):
    table.play(
        "BUILD 4 Lancer AT Sol\nMOVE RED-900, NEW Lancer TO Vega\nmove 2 new lancer to Altair\n"
        "TRANSFER NEW Lancer TO Guard"
    )
    fleets = {(f.name, f.hex, len(f.ships)) for f in table.view().fleets}
    assert fleets == {("Nameless Group", VEGA, 2), ("Sol Squadron", "0502", 2), ("Guard", SOL, 1)}


def test_new_ships_that_are_not_there_are_refused(table):
    table.hold("RED", VEGA, yard=True)
    builds = "BUILD Lancer AT Sol\nBUILD Lancer AT Vega\n"
    assert table.problems("HOLD NEW Lancer") == ["line 1: you are building no Lancer"]
    assert (
        'Write 1 NEW "Lancer" FROM "Sol Squadron" or'
        in table.problems(builds + "HOLD NEW Lancer")[0]
    )
    assert table.problems(builds + 'HOLD NEW Lancer FROM "Vega Squadron"') == []


@pytest.mark.parametrize(
    ("text", "end"),
    [('HOLD "Home Guard"\nMOVE RED-900 TO Vega', VEGA), ("MOVE ALL TO Vega\nHOLD RED-900", SOL)],
)
def test_c8_the_order_written_last_stands_though_it_is_by_id(table, text, end):
    table.play(text)
    assert table.where("RED-900") == end
