import pytest

from computer.battle.trials import odds, play, run
from rulebook.battle.model.events import TurnBegan
from rulebook.battle.scenario import Scenario, read_scenario
from tests.rulebook.battle.table import FIRECON, beam, engagement, ship
from tests.rulebook.battle.test_scenario import SCENARIO


@pytest.mark.parametrize("pace", ["one-step", "two-step"])
def test_a_run_stops_as_it_stands_at_its_turn_limit(pace):
    text = SCENARIO.replace("[options]", f'[options]\nstriking = false\npace = "{pace}"')
    result, report = run(read_scenario(text.encode()))
    dart = result.ships[0]
    assert (result.turns, result.winner, result.refused_orders) == (1, None, [])
    assert (dart.x, dart.y, dart.course, dart.speed) == (-8.196, 8.196, 10, 12)
    assert "Dart (RED-1) flies P2+4 to (-8.2, 8.2), facing 10, speed 12." in report


def test_an_impossible_order_in_a_scenario_is_reported_and_the_ship_coasts():
    result, _ = run(read_scenario(SCENARIO.replace("P2+4", "P4").encode()))
    assert result.refused_orders == ["turn 1: PLOT RED-1 P4: P4 needs thrust 8; Dart has 6"]
    assert result.ships[0].y == 8


def test_the_same_seed_gives_the_same_digest():
    scenario = read_scenario(SCENARIO.replace("turns = 1", "").encode())
    assert run(scenario, 7) == run(scenario, 7)
    assert run(scenario, 7)[0].digest != run(scenario, 8)[0].digest


def test_odds_match_b76():
    duel = engagement(ship("RED-1", FIRECON, beam(1)), ship("BLU-1", at=(0, 6), hull=1))
    result = odds(Scenario(duel, 1, {"RED": "none", "BLU": "none"}), 600)
    assert result.wins["RED"] == result.ships[1].destroyed == pytest.approx(1 / 2, abs=0.08)
    assert result.wins["BLU"] == result.ships[0].mean_hull_lost == 0


@pytest.mark.parametrize("pace", ["one-step", "two-step"])
def test_the_turn_after_the_last_never_begins(pace):
    played = play(Scenario(engagement(pace=pace), turns=2), 0)
    assert (played.state.turn, played.state.waiting, played.state.result) == (2, None, None)
    assert [event.turn for event in played.events if isinstance(event, TurnBegan)] == [1, 2]


def test_b21_a_run_gives_a_vector_ships_exact_course():
    text = SCENARIO.replace("cinematic", "vector").replace("P2+4", "TP3 MD5").replace("= 8", "= 10")
    dart = run(read_scenario(text.encode()))[0].ships[0]
    assert (dart.x, dart.y, dart.facing, dart.course_degrees, dart.speed) == (
        -5,
        10,
        9,
        333.435,
        11,
    )
