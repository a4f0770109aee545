"""The computer plays for the field (C30), and those who run from it lose."""

from pathlib import Path

import pytest

from computer.advice.matchups import Position
from computer.battle import computer_orders, trials
from rulebook.battle.model.field import Conduct
from rulebook.battle.scenario import read_scenario
from rulebook.dice import ScriptedDice
from tests.rulebook.battle.table import FIRECON, Table, beam, fit, ship

RUNNERS = sorted(Path(__file__).with_name("runners").glob("*.toml"))
CAUTIOUS_TO_THE_END = b"""
options = { battle_turns = 7 }
[[sides]]
tag = "RED"
stock = { navy = "aldermark", points = 700 }
[[sides]]
tag = "BLU"
stance = "cautious"
stock = { navy = "windward", points = 800 }
"""


@pytest.mark.parametrize("path", RUNNERS, ids=lambda path: path.stem)
def test_c30_a_side_that_runs_or_hides_loses(path):
    assert trials.trial(read_scenario(path.read_bytes()), 1).holders == ("BLU",)


@pytest.mark.parametrize("seed", [0, 6, 12])
def test_c30_a_cautious_fleet_is_not_caught_running_by_the_turn_limit(seed):
    state = trials.play(read_scenario(CAUTIOUS_TO_THE_END), seed).state
    heaviest = [ship for ship in state.ships_of("BLU") if ship.id in ("BLU-1", "BLU-2")]
    assert not any(ship.conduct.running for ship in heaviest)


@pytest.mark.parametrize(
    ("beams", "ftl", "enemy_runs", "accepts"),
    [
        (11, True, False, True),  # It would hold the field.
        (99, True, False, False),  # It would, but expects to take the enemy's ship as well.
        (9, True, False, False),  # It would not, and has a fair chance in a fight.
        (9, True, True, True),  # It is the weaker, but the enemy is running.
        (2, True, False, True),  # It is beaten, and can get away.
        (2, False, False, False),  # It is beaten, and would lose its ship by agreeing.
    ],
)
def test_c30_a_ceasefire_is_answered_by_who_would_hold_the_field(beams, ftl, enemy_runs, accepts):
    enemy = ship("BLU-1", FIRECON, beam(2, 10), at=(0, 99), ftl=True)
    table = Table(ship("RED-1", FIRECON, beam(2, beams), ftl=ftl), enemy)
    table.turn(BLU="OFFER CEASEFIRE")
    table["BLU-1"].conduct = Conduct(withdrawals=(enemy_runs,) * 3)
    assert ("OFFER CEASEFIRE" in map(str, computer_orders(table.view()))) == accepts


def test_c30_it_does_not_cloak_on_the_last_turn():
    def cloaks(turns):
        own = ship("RED-1", FIRECON, beam(1), fit("cloak"), speed=4, thrust=4)
        table = Table(own, ship("BLU-1", at=(0, 40)), cloaks=True, battle_turns=turns)
        return "USE RED-1 CLOAK 2" in map(str, computer_orders(table.view()))

    assert cloaks(2)
    assert not cloaks(1)


def test_c30_the_odds_are_fought_on_the_same_field_and_remember_who_has_run():
    runner = ship("BLU-1", at=(200, 80), speed=5)
    table = Table(ship("RED-1", at=(200, 0)), runner, sensors=True).turn().turn().turn()
    imagined = Position(table.view(), {}).imagine(ScriptedDice(), 0)
    assert imagined.arena.centre == (200, 40)
    assert imagined.ship_by_id["BLU-1"].conduct.running
