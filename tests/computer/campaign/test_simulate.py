"""`campaign simulate`, which needs no database."""

import json

import pytest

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
