"""Who is told what while a campaign's battles are fought."""

from datetime import timedelta
from importlib import import_module

from django.apps import apps
from django.core import mail

from campaign.moderation import rollback, rulings
from campaign.services.messages import send_message
from mailroom import preferences
from rulebook.battle.tabletop.results import TableResult
from tactical.services import results
from tests.campaign.table import fight, fresh, give, url
from tests.mailroom.post import last_to, letters_to, words
from tests.notices.reading import flagged
from tests.tactical.arena import say

WAITING = "Turn 2 waits for other factions' battles."


def on_the_tabletop(game, moderator, alice, bob):
    battle = fight(game, moderator)
    for player in (alice, bob):
        say(player, battle.slug, "FIGHT TABLETOP")
    return battle


def test_c26_a_bystander_is_told_why_we_wait_and_until_when(
    game, moderator, alice, bob, carol, later, client_for
):
    battle = on_the_tabletop(game, moderator, alice, bob)
    latest = battle.opened_at + timedelta(days=28 + 7)
    later(minutes=6)
    assert carol.local_time(latest) in words(last_to(carol, "provisional"))
    assert "provisional" in last_to(carol).subject
    assert flagged(carol) == [WAITING]
    assert WAITING not in flagged(alice)
    for path in ("/", game.get_absolute_url()):
        assert f"{latest:%a} {latest.day} {latest:%b}" in client_for(carol).get(path).text

    before = len(letters_to(carol))
    for _ in range(15):
        later(days=1)
    assert len(letters_to(carol)) == before + 2
    assert carol.local_time(latest) in words(last_to(carol))
    rulings.finish_battle(moderator, game.slug, battle.slug)
    assert flagged(carol) == []


def test_one_who_gets_reports_only_is_told_why_none_comes(game, moderator, carol, later):
    preferences.set_level(carol, game, "reports")
    fight(game, moderator)
    later(minutes=6)
    assert "waits for other factions" in last_to(carol).subject


def test_c4_nothing_hidden_changes_what_a_bystander_is_told(
    game, moderator, alice, bob, carol, stranger, later, api_for
):
    """Who fights and how, a proxy, a dispute, a truce, and messages and orders between others."""

    def told():
        later(minutes=6)
        return [api_for(carol).get(route).json() for route in ("/api/v1/notices/", url(game))]

    battle = fight(game, moderator)
    [first], status = before = told()
    assert first["headline"] == WAITING
    give(alice, game, "TRUCE WITH BOR", ready=False)
    send_message(bob, game.slug, "AUR", "Psst")
    say(alice, battle.slug, "PROXY stranger\nFIGHT TABLETOP")
    say(bob, battle.slug, "FIGHT TABLETOP")
    assert told() == before
    later(days=7)
    results.enter_result(alice, battle.slug, TableResult(("AUR",), ()))
    results.dispute(bob, battle.slug, 1, "No")
    [second, _], status_now = told()
    assert second["lines"] == first["lines"]
    assert status_now == status


def test_a_dispute_is_on_the_moderator_s_card_and_desk_until_it_is_settled(
    game, moderator, alice, bob, client_for
):
    battle = on_the_tabletop(game, moderator, alice, bob)
    results.enter_result(alice, battle.slug, TableResult(("AUR",), ()))
    results.dispute(bob, battle.slug, 1, "No")
    assert flagged(moderator) == ["A disputed result needs your ruling."]
    client, desk = client_for(moderator), f"{game.get_absolute_url()}desk/"
    assert "Your ruling" in client.get("/").text
    assert "Your ruling is wanted" in client.get(f"{desk}status/").text

    results.confirm(bob, battle.slug, 1)
    assert flagged(moderator) == []
    assert "Your ruling" not in client.get("/").text


def test_a_battle_that_is_rolled_back_sends_no_result(
    game, moderator, alice, bob, stranger, later, client_for
):
    battle = fight(game, moderator)
    say(alice, battle.slug, "PROXY stranger\nFIGHT COMMAND")
    say(bob, battle.slug, "FIGHT COMMAND")
    mail.outbox.clear()
    rollback.roll_back(moderator, game.slug, 1)
    later(minutes=6)
    assert fresh(battle).outcome
    for player in (alice, bob):
        rolled_back, report = letters_to(player)
        assert "rolled back to turn 1" in rolled_back.subject
        assert "turn 1 report" in report.subject
        assert "counts for nothing" in client_for(player).get(battle.get_absolute_url()).text
    [called_off] = letters_to(stranger)
    assert "is called off" in called_off.subject
    assert game.name not in called_off.body


def test_a_new_proxy_gets_the_letter_that_the_battle_waits_on(
    game, moderator, alice, stranger, later
):
    battle = fight(game, moderator)
    say(alice, battle.slug, "PROXY stranger", ready=False)
    later(minutes=6)
    named, contact = letters_to(stranger)
    assert "alice has made you their proxy" in words(named)
    assert "FIGHT COMMAND" in contact.body
    assert game.name not in named.subject + named.body


def test_a_battle_that_0_1_0_called_off_is_marked_so(game, moderator):
    battle = fight(game, moderator)
    mark = import_module("tactical.migrations.0007_called_off").mark_those_called_off
    mark(apps, None)
    assert not fresh(battle).called_off
    type(battle).objects.update(title=f"{battle.title} (undone)")
    mark(apps, None)
    assert fresh(battle).called_off
