import json

import pytest

from tests.support.server import admiralty

SCENARIO = """
turns = 1
[[sides]]
tag = "RED"
bot = "none"
orders = [["PLOT RED-1 P2+4", "CEASE ALL"]]
ships = [{ id = "RED-1", design = "Lancer", x = 0, y = 0, course = 12, speed = 8 }]
[[sides]]
tag = "BLU"
bot = "none"
ships = [{ design = "Lancer", x = 0, y = 100 }]
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "duel.toml").write_text(SCENARIO)
    return tmp_path / "duel.toml"


def test_battle_run_flies_the_first_example_of_b16(file):
    ship = json.loads(admiralty("battle", "run", str(file), "--json").stdout)["ships"][0]
    assert [ship[key] for key in ("x", "y", "course", "speed")] == [-8.196, 8.196, 10, 12]


def test_battle_odds_finds_no_loss_where_nothing_is_in_range(file):
    odds = json.loads(admiralty("battle", "odds", str(file), "--runs", "1", "--json").stdout)
    assert odds["runs"] == 1
    assert [ship["mean_hull_lost"] for ship in odds["ships"]] == [0, 0]


def test_a_bad_scenario_names_the_file_place_and_cause(file):
    file.write_text(SCENARIO.replace("course = 12", "course = 13"))
    done = admiralty("battle", "run", str(file))
    assert done.returncode == 1
    assert "duel.toml: side RED: ship RED-1: course" in done.stderr


@pytest.mark.lengthy
def test_battle_odds_are_the_same_on_any_number_of_cores(file):
    side = '[[sides]]\ntag = "{}"\nstock = {{ race = "human", points = 300 }}\n'
    file.write_text(side.format("RED") + side.format("BLU"))
    command = "battle", "odds", str(file), "--runs", "12", "--seed", "a", "--json", "--cores"
    alone, shared = (json.loads(admiralty(*command, cores).stdout) for cores in "13")
    assert alone == shared
    assert any(ship["mean_hull_lost"] for ship in alone["ships"])
