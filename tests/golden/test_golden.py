"""The same orders and dice come to the same states, for as long as RULES_VERSION stays."""

import pytest

from rulebook.versions import RULES_VERSION
from tests.golden.games import games
from tests.golden.logs import digest_of, kept_digests, kept_logs

RECORD = "run `python -m tests.golden.record`"
KEPT = kept_digests()


def test_the_digests_are_of_these_rules():
    assert KEPT["rules"] == RULES_VERSION, RECORD


def test_every_race_place_phenomenon_and_mode_has_its_game():
    assert {name for name, _ in games()} <= set(KEPT["games"]), RECORD


@pytest.mark.parametrize("name", KEPT["games"])
def test_logged_orders_come_to_the_same_digest(name):
    advice = f"If a rule or a state's shape was meant to change, add a Version and {RECORD}."
    assert digest_of(name, kept_logs()[name]) == KEPT["games"][name], advice
