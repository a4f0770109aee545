import json
import random

import pytest

from rulebook.errors import BadInput
from rulebook.ships.design import ARCS
from rulebook.ships.designfile import read_designs
from rulebook.ships.pricing import npv
from rulebook.ships.shiptable import design_from_table
from tests.rulebook.ships.yard import FORWARD, beam, part, problems_of, ship

LAUNCHER = part("salvo_launcher", arcs=FORWARD)
MAGAZINE = part("magazine", salvos=1)


@pytest.mark.parametrize(
    ("written", "read"),
    [(["FS", "FP", "F"], ("FP", "F", "FS")), (["ap", "A"], ("A", "AP")), ("all", ARCS)],
)
def test_d10_arcs_come_out_clockwise(written, read):
    assert ship(beam(3, written)).systems[0].arcs == read


def test_d21_a_whole_number_may_be_written_with_a_point():
    assert repr(ship(beam(3.0), thrust=4.0)) == repr(ship(beam(3), thrust=4))


def test_d21_defaults_are_filled_in():
    design = ship({"type": "beam", "class": 1}, part("screen", level=1), part("hold", mass=2))
    assert design.systems[0].arcs == ARCS
    assert design.systems[1].fields == {"level": 1, "backups": 0}
    assert design.systems[2].fields == {"mass": 2, "kind": "cargo"}


@pytest.mark.parametrize(
    ("launcher", "magazine", "shared"),
    [({}, {}, "main"), ({}, {"id": "fore"}, "fore"), ({"magazine": 1}, {}, "1")],
)
def test_d11_a_lone_magazine_and_its_launchers_share_an_id(launcher, magazine, shared):
    first, second = ship(LAUNCHER | launcher, MAGAZINE | magazine).systems
    assert first.fields == {"magazine": shared}
    assert second.fields == {"id": shared, "salvos": 1, "er_salvos": 0}


def test_d16_a_base_has_no_ftl_unless_told_otherwise():
    assert (ship(role="base").ftl, ship().ftl) == (False, True)


@pytest.mark.parametrize(
    ("systems", "keys", "cause"),
    [
        ([part("hold", mass=61)], {}, "weigh 101, which is 1 more than the ship's mass of 100"),
        ([], {"mass": 3}, "mass must be from 4 to 1000, not 3"),
        ([], {"hull": 9}, "mass 100 needs 10 (D5)"),
        ([beam(2, ["F", "FS"])], {}, "a class-2 beam covers 3 or 6 arcs, not 2 (D8)"),
        ([beam(1, FORWARD)], {}, "covers 6 arcs, not 3"),
        ([beam(10)], {}, "class must be from 1 to 9"),
        ([beam(3, ["F", "A"])], {}, "not one unbroken run"),
        ([beam(3, ["F", "F"])], {}, "listed twice"),
        ([beam(3, ["bow"])], {}, 'not "bow" (D10)'),
        ([beam(3, [])], {}, "arcs is empty"),
        ([LAUNCHER], {}, "a launcher needs a magazine"),
        ([part("magazine")], {}, "at least one salvo"),
        ([MAGAZINE | {"count": 2}], {}, "id of its own"),
        ([MAGAZINE | {"id": "a"}, MAGAZINE], {}, "system 2 (magazine): each of several"),
        ([MAGAZINE | {"id": "a"}, MAGAZINE | {"id": "b"}, LAUNCHER], {}, "so name one"),
        ([MAGAZINE | {"id": "a"}, LAUNCHER | {"magazine": "b"}], {}, 'has the id "b"'),
        ([part("screen", level=1, count=2)], {}, "one screen entry"),
        ([part("screen", level=1, backups=1)], {}, "backups need level = 2"),
        ([], {"fighters": ["heavy"]}, "needs a hangar"),
        ([part("hangar")], {"fighters": ["bomber"]}, "fighter group 1 must be one of"),
        ([part("tug", tow=10)], {"ftl": False}, "needs ftl = true"),
        ([], {"role": "base", "thrust": 1}, "no main drive"),
        ([], {"role": "base", "ftl": True}, "no FTL drive"),
        ([part("kgun")], {}, '"kgun" is not a type of Human system'),
        ([], {"race": "savasku"}, "power is missing"),
        ([], {"race": "martian"}, "race must be one of"),
        ([], {"armour": [2, 1]}, "armour must be a whole number, not a list"),
        ([], {"power": 4}, "Human ships have no power"),
        ([], {"armor": 4}, 'did you mean "armour"?'),
        ([], {"class": "XX"}, "class must be one of"),
        ([], {"thrust": True}, "whole number, not true"),
        ([], {"thrust": 2.5}, "whole number, not 2.5"),
        ([], {"ftl": "yes"}, "true or false"),
        ([part("pds", count=0)], {}, "count must be from 1"),
        ([part("pds", arcs="all")], {}, 'unknown key "arcs"'),
        ([part("needle_beam")], {}, "arcs is missing"),
        ([part("screen")], {}, "level is missing"),
        (["pds"], {}, "system 1: must be a table"),
    ],
)
def test_d22_each_fault_is_one_problem_that_names_the_ship_and_cause(systems, keys, cause):
    [problem] = problems_of(*systems, **keys)
    assert problem.startswith("Trial: ")
    assert cause in problem


@pytest.mark.parametrize("name", ["", "x" * 61, "bell\a", 7])
def test_d20_a_name_is_1_to_60_characters_of_text(name):
    [problem] = problems_of(name=name)
    assert problem.startswith("the design: name must")


def test_d20_a_name_may_hold_markup_and_any_script():
    assert ship(name='<b>"Δ" 大和</b>').name == '<b>"Δ" 大和</b>'


def test_d22_every_problem_of_every_ship_is_reported_at_once():
    ships = [
        {"name": "One", "mass": 10, "hull": 12, "colour": 1, "systems": [beam(2, ["F"]), {}]},
        {"mass": 10},
        {"name": "ONE", "mass": 10, "hull": 2},
    ]
    with pytest.raises(BadInput) as refusal:
        read_designs(json.dumps({"ships": ships, "navy": "x"}).encode())
    assert str(refusal.value).splitlines() == [
        'a file with a list of ships holds nothing else: remove "navy" (D20)',
        'One: unknown key "colour"; the keys here are armour, class, fighters, ftl, hull, mass,'
        " name, notes, race, role, streamlining, systems, thrust (D20)",
        "One: system 1 (beam): a class-2 beam covers 3 or 6 arcs, not 1 (D8)",
        "One: system 2: type is missing (D21)",
        "One: the parts weigh at least 13, which is 3 more than the ship's mass of 10 (D3)",
        "ship 2: name is missing (D20)",
        "ship 2: hull is missing (D20)",
        "ONE: ships 1 and 3 have the same name (D20)",
    ]


def test_d20_toml_and_json_give_the_same_design():
    toml = b'[[ships]]\nname = "Trial"\nmass = 100\nhull = 30\n[[ships.systems]]\ntype = "pds"'
    text = b'{"name": "Trial", "mass": 100, "hull": 30, "systems": [{"type": "pds"}]}'
    assert read_designs(toml) == read_designs(text) == [ship(part("pds"))]


def test_d22_any_value_in_any_place_gives_a_design_or_bad_input():
    rng = random.Random(22)
    junk = [None, True, -1, 0, 3, 10**18, 1.5, "", "all", "F", [], [[]], ["F"], {}, {"a": 1}]
    outcomes = set()
    for _ in range(1500):
        systems = [beam(3), dict(LAUNCHER), dict(MAGAZINE), part("screen", level=2)]
        table = {"name": "A", "mass": 100, "hull": 30, "systems": systems}
        target = rng.choice([table, table, *systems])
        others = ["count", "id", "magazine", "race", "role", "fighters", "notes", "armour", "ftl"]
        target[rng.choice([*target, *others])] = rng.choice(junk)
        try:
            outcomes.add("priced" if npv(design_from_table(table)) > 100 else "too cheap")
        except BadInput:
            outcomes.add("refused")
    assert outcomes == {"priced", "refused"}
