"""What a moderator who does not play can read. `tests/access` shuts a blind one out of it all."""

from campaign.moderation import rulings
from campaign.moderation.battles import enter_result
from rulebook.battle.tabletop.results import TableResult
from tests.campaign.table import fight, url
from tests.tactical.arena import say


def test_the_moderator_pages_through_a_faction_s_earlier_turns(
    game, moderator, client_for, api_for
):
    desk, view = client_for(moderator), f"/campaigns/{game.slug}/desk/views/AUR/"
    assert f'href="{view}turns/0/"' in desk.get(view).text
    assert "saw on turn 0" in desk.get(f"{view}turns/0/").text
    assert desk.get(f"{view}turns/9/").status_code == 404
    versions = api_for(moderator).get(url(game, "desk/factions/AUR/turns/0/orders/")).json()
    assert "Lancer" in versions[0]["text"]


def test_the_moderator_reads_a_battle_at_every_stage(game, moderator, alice, bob, client_for):
    battle, desk = fight(game, moderator), client_for(moderator)
    page = battle.get_absolute_url()
    assert "has not started" in desk.get(page).text
    for player in (alice, bob):
        say(player, battle.slug, "FIGHT COMMAND")
    assert "The battle goes on" in desk.get(page).text
    rulings.finish_battle(moderator, game.slug, battle.slug)
    report = desk.get(page).text
    assert f'href="{page}table/"' in report
    assert battle.replay_token not in report + desk.get(f"{page}table/").text


def test_the_moderator_reads_a_result_that_was_entered_by_hand(game, moderator, client_for):
    battle = fight(game, moderator)
    enter_result(moderator, game.slug, battle.slug, TableResult(("AUR",)))
    assert "The moderator ruled" in client_for(moderator).get(battle.get_absolute_url()).text


def test_a_moderator_who_is_a_proxy_sees_only_that_side(game, moderator, alice, client_for):
    battle = fight(game, moderator)
    battle.sides.filter(tag="AUR").update(proxy=moderator)
    assert client_for(moderator).get(battle.get_absolute_url()).context["status"].you == "AUR"
