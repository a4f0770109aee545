import json
import tomllib

import pytest

from rulebook.battle.model.engagement import Placement
from rulebook.battle.scenario import read_scenario
from rulebook.errors import BadInput

SCENARIO = """
turns = 1
place = "space"
phenomena = []
[options]
movement = "cinematic"

[[sides]]
tag = "RED"
bot = "none"
orders = [["PLOT RED-1 P2+4", "CEASE ALL"]]
[[sides.ships]]
id = "RED-1"
design = { name = "Dart", mass = 30, hull = 9, thrust = 6 }
x = 0
y = 0
course = 12
speed = 8

[[sides]]
tag = "BLU"
stock = { race = "human", points = 300 }
"""
DESIGN = 'design = { name = "Dart", mass = 30, hull = 9, thrust = 6 }'


def test_a_scenario_reads_alike_from_toml_and_json_however_saved():
    scenario = read_scenario(SCENARIO.encode())
    assert scenario.engagement.forces[0].ships[0].placement == Placement(0, 0, 12, 8)
    assert scenario.bots == {"RED": "none", "BLU": "admiral"}
    untidy = (
        SCENARIO.replace("RED", "red").replace("cinematic", "Cinematic").replace("= 8", "= 8.0")
    )
    assert read_scenario(untidy.replace("\n", "\r\n").encode("utf-16")) == scenario
    assert read_scenario(json.dumps(tomllib.loads(SCENARIO)).encode()) == scenario


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("turns = 1", "turns = 0", "turns must be from 1 to 200, not 0"),
        ("turns = 1", "turn = 1", 'unknown key "turn"; did you mean "turns"?'),
        ('"space"', '"moon"', "place must be one of belt, giant, space, world"),
        ("[]", '["black-hol"]', 'no phenomenon called "black-hol". Did you mean "black-hole"?'),
        ('"cinematic"', '"warp"', "options: movement must be one of cinematic, vector"),
        ("turns = 1", "zzz = 1", 'unknown key "zzz"; the keys here are band, close, defender'),
        (
            "phenomena = []",
            'phenomena = ["comet", 7]',
            "phenomena item 2 must be text in quotes, not 7",
        ),
        ("turns = 1", "terrain = [3]", "terrain 1: must be a table, not 3"),
        (DESIGN, "design = 7", "design must be text in quotes or a table, not 7"),
        ('"none"', '"hal"', "side RED: bot must be one of"),
        (
            "course = 12",
            "course = 13",
            "side RED: ship RED-1: course must be from 1",
        ),
        ("speed = 8", "speed = true", "speed must be a whole number, not true"),
        ("y = 0\n", "", "ship RED-1: a position needs both x and y"),
        (DESIGN, 'design = "Lancr"', 'no stock design "Lancr". Did you mean "Lancer"?'),
        (DESIGN, "", "ship RED-1: design is missing"),
        ("hull = 9", "hull = 90", "side RED: ship RED-1: "),
        ('id = "RED-1"', 'id = "BLU-1"', "ship BLU-1 appears 2 times"),
        ('id = "RED-1"', 'id = "one"', "an id is a tag and a number"),
        ('"BLU"', '"RED"', "side RED appears 2 times"),
        ("P2+4", "sideways", "side RED: orders for turn 1: line 1: expected a move"),
        ("CEASE ALL", "SCRAP ALL", "line 2: SCRAP is not a battle order"),
        ('bot = "none"', 'allies = ["BLU"]', "two sides that are not allies"),
        ('bot = "none"', 'allies = ["GRN"]', "there is no side GRN"),
        ("points = 300", "points = 1", "1 points buys no ship"),
        ('race = "human"', 'race = "martian"', "side BLU: stock: "),
        ('stock = { race = "human", points = 300 }', "", "side BLU: it has no ships"),
        ("x = 0", 'x = 0\naboard = "RED-1"', "has tender bays for 0"),
        ("x = 0", "x = 0\ndummy = true", "dummies need the sensors option"),
    ],
)
def test_a_bad_scenario_is_refused_with_the_place_and_the_cause(old, new, problem):
    with pytest.raises(BadInput) as refusal:
        read_scenario(SCENARIO.replace(old, new).encode())
    assert problem in str(refusal.value)


def test_a_battle_is_limited_to_200_ships():
    sides = [{"tag": tag, "ships": [{"design": "Lancer"}] * 101} for tag in ("RED", "BLU")]
    with pytest.raises(BadInput, match="at most 200 ships, and this has 202"):
        read_scenario(json.dumps({"sides": sides}).encode())


def test_a_navy_may_be_named_in_any_case():
    written = [SCENARIO.replace("300", f'300, navy = "{n}"') for n in ("Windward", "windward")]
    assert read_scenario(written[0].encode()) == read_scenario(written[1].encode())
