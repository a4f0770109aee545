import re

import pytest

from backbone.errors import Forbidden, NotFound
from campaign.models import Campaign
from campaign.moderation import battles, rollback, seats
from campaign.services import disputes, log, reports
from players.deletion import delete_account
from rulebook.battle.tabletop.results import TableResult
from rulebook.orders.tabletop import ShipResult
from tactical.services import results
from tests.campaign.table import fresh, url
from tests.mailroom.post import last_to, reply_to, words
from tests.tactical.arena import say


def aur_wins(game):
    first, second = game.ships["BOR"]
    return TableResult(("AUR",), (ShipResult(first, "destroyed"), ShipResult(second, "struck")))


@pytest.fixture
def disputed(club, alice, bob):
    def quarrel(others=0, blind=False):
        game = club(others)
        Campaign.objects.update(blind=blind)
        results.enter_result(alice, game.battle.slug, aur_wins(game))
        results.dispute(bob, game.battle.slug, 1, "It <b>jumped</b>")
        return game

    return quarrel


def ending(game):
    """How the battle was settled, given that the campaign has gone on."""
    assert fresh(game.campaign).phase != "battles"
    return fresh(game.battle).settled or ("computer" if game.battle.step else None)


def test_c26_small_battles_are_skipped_unless_all_ask_for_the_tabletop(club):
    assert ending(club(count=1, tactics="")) == "computer"


def test_c26_standing_tactics_choose_the_tabletop_even_for_a_small_battle(club):
    game = club(count=1, battles="choice", tactics="FIGHT TABLETOP DEFEND AT SPACE")
    assert game.battle.phase == "tabletop"


def test_c26_the_moderator_upholds_and_the_campaign_goes_on(disputed, moderator, bob, client_for):
    game, desk = disputed(), client_for(moderator)
    page = f"/campaigns/{game.campaign.slug}/desk/battles/{game.battle.slug}/"
    assert page in last_to(moderator, "needs your ruling").body
    assert "It &lt;b&gt;jumped" in desk.get(page).text
    desk.post(f"{page}rule/", {"version": 1, "uphold": ""})
    assert ending(game) == "ruling"
    assert log.log_for(bob, game.campaign.slug)[0].text == "upheld a tabletop result"
    assert reports.faction_view(bob, game.campaign.slug).fleets == []
    report = str(reports.turn_report(bob, game.campaign.slug).sections)
    assert re.search("Lost at \\w+ against AUR [^.]*, by the result that was entered", report)
    assert "surrendered to the enemy" in report


def test_c26_the_moderator_can_throw_a_result_out_by_mail(disputed, moderator):
    game = disputed()
    reply_to(last_to(moderator, "needs your ruling"), "DISPUTE")
    assert ending(game) == "computer"


def test_the_moderator_enters_the_result_of_any_open_battle(club, moderator, alice, client_for):
    game = club(battles="command")
    page = f"/campaigns/{game.campaign.slug}/desk/battles/{game.battle.slug}/"
    client_for(moderator).post(page, {"holder": "BOR", f"{game.ships['AUR'][0]}.fate": "destroyed"})
    assert (ending(game), game.battle.outcome.holders) == ("ruling", ("BOR",))
    assert log.log_for(alice, game.campaign.slug)[0].text == "entered the result of a battle"
    assert "The moderator ruled" in client_for(alice).get(game.battle.get_absolute_url()).text


def test_c26_a_moderator_who_is_a_proxy_does_not_judge(club, moderator, alice, bob):
    game = club()
    say(alice, game.battle.slug, "PROXY moderator")
    with pytest.raises(Forbidden, match="proxy"):
        battles.enter_result(moderator, game.campaign.slug, game.battle.slug, aur_wins(game))
    results.enter_result(moderator, game.battle.slug, aur_wins(game))
    results.dispute(bob, game.battle.slug, 1, "No")
    assert ending(game) == "computer"  # There is nobody to vote.


def test_c26_a_silent_moderator_gives_way_to_a_vote_of_those_who_answer(disputed, later):
    game = disputed(others=2)
    later(hours=72)
    letter = last_to(game.others[0], "needs your vote")
    assert f"{game.ships['BOR'][0]}: destroyed" in words(letter)
    assert not any(s in letter.body for s in (game.battle.title, "Lancer", *game.ships["AUR"]))
    reply_to(letter, "CONFIRM")
    later(hours=71)
    assert fresh(game.battle).stage == "vote"
    later(hours=1)
    assert ending(game) == "vote"


def test_c26_a_tied_vote_means_auto(disputed, alice, client_for, api_for):
    game = disputed(others=2, blind=True)
    (carol, dave), slug = game.others, game.campaign.slug
    with pytest.raises(NotFound):
        disputes.vote(alice, slug, game.battle.slug, 1, upholds=True)
    vote = {"battle": game.battle.slug, "version": 1}
    assert "Your vote is wanted" in client_for(carol).get(f"/campaigns/{slug}/").text
    page = client_for(carol).post(f"/campaigns/{slug}/votes/", vote | {"uphold": ""}, follow=True)
    assert "You voted for the result" in page.text
    api_for(dave).post(url(game.campaign, "votes/"), vote | {"upholds": False})
    assert ending(game) == "computer"


def test_a_rollback_ends_a_dispute(disputed, moderator):
    game = disputed(others=1, blind=True)
    assert len(disputes.ballots_for(game.others[0], game.campaign.slug)) == 1
    Campaign.objects.update(blind=False)
    rollback.roll_back(moderator, game.campaign.slug, 1)
    assert (fresh(game.battle).phase, fresh(game.campaign).turn) == ("ended", 1)
    assert disputes.ballots_for(game.others[0], game.campaign.slug) == []


def test_c26_a_side_s_team_has_no_vote(club):
    game = club(others=2)
    game.campaign.factions.filter(seat__user__username__in=["alice", "carol"]).update(team="Axis")
    assert [f.seat.user for f in disputes.voters(game.campaign, game.battle)] == game.others[1:]


@pytest.fixture
def half_voted(disputed, moderator):
    """The moderator's account is gone, Carol is for the result, and Dave has not voted."""
    game = disputed(others=2)
    delete_account(moderator)
    disputes.vote(game.others[0], game.campaign.slug, game.battle.slug, 1, upholds=True)
    return game


def test_c26_the_vote_is_counted_again_when_the_last_voter_goes(half_voted):
    assert fresh(half_voted.battle).stage == "vote"
    delete_account(half_voted.others[1])
    assert ending(half_voted) == "vote"


def test_c26_the_vote_does_not_wait_for_a_vanished_player(half_voted):
    half_voted.campaign.factions.filter(tag="DRA").update(missed_turns=2)
    carol = half_voted.others[0]
    disputes.vote(carol, half_voted.campaign.slug, half_voted.battle.slug, 1, upholds=True)
    assert ending(half_voted) == "vote"


def test_c26_a_newcomer_is_asked_and_has_their_own_vote(disputed, moderator, stranger, later):
    game = disputed(others=2)
    later(hours=73)
    disputes.vote(game.others[0], game.campaign.slug, game.battle.slug, 1, upholds=True)
    seats.replace_player(moderator, game.campaign.slug, "CAS", "stranger")
    assert disputes.ballots_for(stranger, game.campaign.slug)[0].your_vote is None
    assert stranger.outbox.filter(kind="dispute").count() == 1
