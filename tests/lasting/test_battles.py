"""C42 and C43 on the server: turns go on beside a battle, and players are asked about fewer."""

import pytest

from campaign.archive.exporting import export_campaign
from campaign.moderation import rollback, rulings
from campaign.services import reports
from rulebook.battle.tabletop.results import TableResult
from rulebook.proof.export import read_export
from rulebook.proof.verification import verify
from rulebook.strategy.rulings import Commission
from tactical.services import orders as battle_orders
from tactical.services import results
from tests.campaign.table import fight, fresh, give, headlines, start, url
from tests.mailroom.post import last_to, letters_to, words
from tests.support.snapshots import snapshotted

OPTIONS = {"starting_rp": 300, "systems_per_player": 4, "skip_small_battles": False}


def at_turn_1(moderator, players, **options):
    game = start(moderator, players, **OPTIONS, **options)
    play(game, *players)
    return game


def play(game, *players):
    for player in players:
        give(player, game)
    return fresh(game).turn, game.phase


def say(player, battle, text):
    return battle_orders.submit_orders(player, battle.slug, fresh(battle).step, text)


def verified(game):
    return verify(read_export(export_campaign(game)))


@pytest.fixture
@snapshotted
def game(moderator, alice, bob, stranger):
    """Turn 2 is open, and AUR and BOR have a battle on the tabletop."""
    options = {"battles_hold": "system", "hold_turns": 2, "battles": "tabletop", "max_turns": 6}
    game = at_turn_1(moderator, [alice, bob, stranger], **options)
    battle = fight(game, moderator)
    say(alice, battle, "READY")
    return fresh(game)


@pytest.fixture
def battle(game):
    return game.battles.get().battle


@pytest.fixture
def players(alice, bob, stranger):
    return alice, bob, stranger


def test_turns_are_played_beside_the_battle_and_its_result_comes_in_at_the_next(
    game, battle, players, alice, bob
):
    assert (game.turn, game.phase, battle.phase) == (2, "orders", "tabletop")
    assert play(game, *players) == (3, "orders")
    assert battle.get_absolute_url() in words(last_to(alice, "turn 3 report"))
    assert "when its turn 3 is played" in words(last_to(bob, "Battle of"))
    assert not any("provisional" in letter.subject for letter in letters_to(alice))
    results.enter_result(alice, battle.slug, TableResult(("AUR",), ()))
    results.confirm(bob, battle.slug, 1)
    assert reports.turn_report(alice, game.slug).battles[0].finished
    assert "Won" not in str(reports.turn_report(alice, game.slug).sections)
    assert play(game, *players) == (4, "orders")
    assert "You won 1 battle" in reports.turn_report(alice, game.slug).headline
    assert verified(game).by_hand == 1


def test_an_outsider_is_told_nothing_of_it(game, battle, stranger, client_for):
    report = reports.turn_report(stranger, game.slug)
    assert (report.battles, report.provisional) == ([], False)
    assert battle.slug not in client_for(stranger).get(game.get_absolute_url()).text


def test_after_its_turns_the_computer_finishes_it_and_the_export_replays_it(game, battle, players):
    play(game, *players)
    assert fresh(battle).outcome is None
    assert play(game, *players) == (4, "orders")
    assert fresh(battle).outcome.turns > 0
    assert game.steps.last().state.battles == []
    findings = verified(game)
    assert (findings.battles, findings.by_hand, findings.not_replayed) == (1, 0, [])


def test_a_result_that_is_being_heard_is_not_cut_short_nor_waited_for(game, battle, players, later):
    play(game, *players)
    results.enter_result(players[0], battle.slug, TableResult(("AUR",), ()))
    assert play(game, *players) == (4, "orders")
    later(hours=73)
    assert fresh(battle).settled == "unchallenged"


def test_after_the_last_turn_the_campaign_waits_for_it(game, battle, players, moderator, api_for):
    api_for(moderator).post(url(game, "desk/"), {"action": "length", "last_turn": 2})
    assert play(game, *players) == (3, "battles")
    assert reports.campaign_status(players[2], game.slug).battles_end_by
    results.enter_result(players[0], battle.slug, TableResult(("AUR",), ()))
    results.confirm(players[1], battle.slug, 1)
    assert fresh(game).phase == "ended"


def test_a_rollback_leaves_a_battle_that_was_open_with_its_dice(game, battle, players, moderator):
    play(game, *players)
    rollback.roll_back(moderator, game.slug, 2)
    assert not fresh(battle).called_off
    play(game, *players)
    play(game, *players)
    findings = verified(game)
    assert (findings.battles, findings.rollbacks, findings.not_replayed) == (1, 1, [])


def test_a_rollback_to_before_it_calls_it_off(game, battle, moderator):
    rollback.roll_back(moderator, game.slug, 1)
    assert fresh(battle).called_off


def test_one_that_the_end_called_off_is_opened_again_by_a_rollback(
    game, battle, players, moderator
):
    rulings.end_campaign(moderator, game.slug)
    assert fresh(battle).called_off
    rollback.roll_back(moderator, game.slug, 2)
    again = game.battles.get().battle
    assert (again.pk != battle.pk, again.outcome) == (True, None)
    play(game, *players)
    play(game, *players)
    assert verified(game).battles == 1


def test_it_outlasts_any_number_of_rollbacks(game, players, moderator):
    play(game, *players)
    rulings.end_campaign(moderator, game.slug)
    for turn in (3, 2):
        rollback.roll_back(moderator, game.slug, turn)
    play(game, *players)
    rollback.roll_back(moderator, game.slug, 2)
    play(game, *players)
    play(game, *players)
    assert (verified(game).battles, game.steps.last().state.battles) == (1, [])


def test_what_the_computer_fights_at_once_comes_in_at_once(moderator, alice, bob):
    game = at_turn_1(moderator, [alice, bob], battles_hold="system")
    for player in (alice, bob):
        assert (
            "weaker side has 5000" in give(player, game, "SKIP BATTLES UNDER 5000", False).notes[0]
        )
    assert fight(game, moderator).outcome
    assert fresh(game).steps.last().state.battles == []
    assert not any("Battle of" in letter.subject for letter in letters_to(alice))


@pytest.mark.parametrize("battles", ["choice", "command"])
def test_c43_only_the_player_who_skips_it_is_not_asked(moderator, alice, bob, battles):
    game = at_turn_1(moderator, [alice, bob], battles=battles)
    give(alice, game, "SKIP BATTLES UNDER 5000", False)
    sides = fight(game, moderator).sides.all()
    assert [(side.choice == "auto", side.awaited) for side in sides] == [
        (True, False),
        (False, True),
    ]


def test_c43_under_a_cap_a_battle_that_was_skipped_cannot_be_taken_up(moderator, alice, bob):
    game = at_turn_1(moderator, [alice, bob], battles_by_hand=1)
    give(alice, game, "SKIP BATTLES UNDER 5000", False)
    assert (
        "limits your battles"
        in say(alice, fight(game, moderator), "FIGHT COMMAND").problems[0].message
    )


def test_c43_a_player_cannot_command_more_battles_than_the_cap(moderator, alice, bob, stranger):
    game = at_turn_1(moderator, [alice, bob, stranger], battles_by_hand=1)
    state = game.steps.last().state
    free = [hex for hex, system in state.systems.items() if not system.owner]
    for hex, rival, count in [(free[0], "BOR", 2), (free[1], "CAS", 3)]:
        for tag in ("AUR", rival):
            name = next(n for n, d in state.designs_of(tag).items() if d.ship_class == "DD")
            rulings.adjust(moderator, game.slug, Commission(tag, name, count, hex))
    play(game, alice, bob, stranger)
    small, large = (game.battles.get(key__contains=hex).battle for hex in free[:2])
    assert [side.awaited for side in small.sides.all()] == [False, True]
    assert [side.awaited for side in large.sides.all()] == [True, True]
    assert "limits your battles by hand" in say(alice, small, "FIGHT COMMAND").problems[0].message
    assert f"The computer fights the {small.title} for you." in headlines(alice)
