"""`campaign simulate`, which needs no database."""

import json

import pytest

from rulebook.ships.writing import navy_as_toml
from tests.support.odd_navies import odd_navy
from tests.support.server import ADMIRALTY, admiralty


def simulate(*args):
    """In a new interpreter, so that each run has its own hash seed."""
    done = admiralty("campaign", "simulate", "--json", *args, command=ADMIRALTY)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.lengthy
def test_six_players_fight_forty_turns_to_a_winner_with_no_refused_order():
    summary = simulate("--players", "6", "--turns", "40", "--seed", "1")
    assert summary["winner"] is not None
    assert summary["battles"] > 0
    assert summary["refused_orders"] == 0
    assert set(summary["seconds"]) == {"rules", "admirals", "battles"}


@pytest.mark.lengthy
def test_the_seed_decides_the_digest():
    digests = [simulate("--players", "2", "--turns", "6", "--seed", s)["digest"] for s in "aab"]
    assert digests[0] == digests[1] != digests[2]


def test_an_unknown_race_is_named():
    done = admiralty("campaign", "simulate", "--players", "2", "--races", "human,elf")
    assert done.returncode == 1
    assert "elf" in done.stderr
    assert "Traceback" not in done.stderr


def test_the_seats_take_stock_navies_and_files_in_turn_and_the_export_verifies(tmp_path):
    file, export = tmp_path / "club.toml", tmp_path / "export.json"
    file.write_text(navy_as_toml(odd_navy("no escorts", 1, "phalon")))
    arguments = ["--players", "3", "--turns", "1", "--seed", "1", "--export", str(export)]
    done = admiralty("campaign", "simulate", "--json", "--navies", f"{file}, Windward", *arguments)
    assert json.loads(done.stdout)["refused_orders"] == 0
    first, second, third = json.loads(export.read_text())["steps"][0]["input"]["founders"]
    assert first["navy"]["name"] == third["navy"]["name"] == "No escorts"
    assert second["navy"] == "windward"
    file.unlink()
    assert admiralty("verify", str(export)).returncode == 0


def test_every_bad_navy_is_named_at_once(tmp_path):
    broken, cloaked = tmp_path / "broken.toml", tmp_path / "cloaked.toml"
    broken.write_text('name = "B"\nships = [{ name = "Tub", mass = 10, hull = 99 }]')
    ship = '{ name = "Ghost", mass = 40, hull = 9, systems = [{ type = "cloak" }] }'
    cloaked.write_text(f'name = "C"\nships = [{ship}]')
    navies = f"{broken},elf,shoal,{cloaked},{tmp_path},"
    done = admiralty("campaign", "simulate", "--players", "2", "--navies", navies)
    assert (done.returncode, done.stdout) == (1, "")
    starts = [
        f"{broken}: Tub: the parts weigh",
        'there is no navy or file "elf"; use a navy file, or one of aldermark, ',
        f"{cloaked}: Ghost: this campaign does not use",
        f"{tmp_path}: Is a directory",
        'there is no navy or file ""',
    ]
    for line, start in zip(done.stderr.splitlines(), starts, strict=True):
        assert line.startswith(start)


def test_races_and_navies_are_not_taken_together():
    done = admiralty("campaign", "simulate", "--players=2", "--races=human", "--navies=shoal")
    assert done.returncode == 2
    assert "--navies: not allowed with argument --races" in done.stderr
