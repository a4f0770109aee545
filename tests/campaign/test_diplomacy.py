import pytest

from backbone.errors import Conflict
from campaign.services import orders, reports
from campaign.services.messages import messages_for
from tests.campaign.table import fresh, give, start, url
from tests.notices.reading import flagged


def texts(user, game):
    return [message.text for message in messages_for(user, game.slug)]


def test_a_message_is_read_only_by_those_it_is_for(game, alice, bob, moderator, api_for):
    give(alice, game, 'TELL BOR "psst"\nTELL ALL "hear me"\nTELL moderator "help"', ready=None)
    sent = api_for(moderator).post(url(game, "messages/"), {"to": "bor", "text": "noted"})
    assert (sent.status_code, sent.json()["sender"]) == (201, "MODERATOR")
    assert texts(alice, game) == ["psst", "hear me", "help"]
    assert texts(bob, game) == ["psst", "hear me", "noted"]
    assert texts(moderator, game) == ["hear me", "help", "noted"]


def test_a_message_left_among_the_orders_is_sent_once_and_a_check_sends_nothing(game, alice, bob):
    orders.check_orders(alice, game.slug, 1, 'TELL BOR "draft"')
    give(alice, game, 'TELL BOR "hello"\nHOLD ALL', ready=False)
    give(alice, game, 'TELL BOR "hello"\nHOLD ALL\nTACTICS ALL EVADE', ready=False)
    assert texts(bob, game) == ["hello"]


def test_a_message_alone_changes_neither_orders_nor_readiness(game, alice):
    give(alice, game, "HOLD ALL")
    answer = give(alice, game, 'TELL BOR "hello"', ready=None)
    assert (answer.text, answer.ready) == ("HOLD ALL", True)


def test_a_broken_message_does_not_replace_the_saved_orders(game, alice):
    give(alice, game, "HOLD ALL")
    answer = give(alice, game, 'TELL BOR "never closed', ready=None)
    assert (answer.text, [problem.line for problem in answer.problems]) == ("HOLD ALL", [1])


def test_a_truce_is_logged_and_leaves_readiness_and_outsiders_alone(
    moderator, alice, bob, stranger
):
    campaign = start(moderator, [alice, bob, stranger])
    give(alice, campaign)
    outside = reports.turn_report(stranger, campaign.slug)
    give(alice, campaign, "TRUCE WITH BOR", ready=None)
    assert give(bob, campaign, "TRUCE WITH AUR", ready=None).notes == ["You have a truce with AUR."]
    assert reports.faction_view(alice, campaign.slug).faction.partners == ("BOR",)
    assert reports.campaign_status(bob, campaign.slug).waiting_for == ["BOR", "CAS"]
    assert reports.turn_report(stranger, campaign.slug) == outside
    assert campaign.steps.count() == 3


def test_c39_the_computer_answers_an_offer_at_once_and_says_why_it_declines(moderator, alice):
    campaign = start(moderator, [alice], computers=2)
    assert give(alice, campaign, "TRUCE WITH BOR", ready=None).notes[-1] == (
        "BOR declined a truce with you. It sees nothing to gain from peace with you now."
    )
    assert reports.faction_view(alice, campaign.slug).faction.offers_made == ()


def test_a_truces_flag_gives_way_to_the_news_of_its_end(game, alice, bob):
    give(alice, game, "TRUCE WITH BOR", ready=None)
    give(bob, game, "TRUCE WITH AUR", ready=None)
    give(bob, game, "BREAK TRUCE WITH AUR", ready=None)
    give(alice, game)
    give(bob, game)
    assert flagged(alice) == ["Your truce with BOR is over."]


def test_c39_the_computers_notice_leads_the_report_and_is_flagged(moderator, alice, monkeypatch):
    campaign = start(moderator, [alice], computers=2)
    with monkeypatch.context() as patch:
        patch.setattr("computer.campaign.diplomacy.Counsel.against_making", lambda *_: None)
        give(alice, campaign, "TRUCE WITH BOR", ready=None)
    give(alice, campaign)
    headline = reports.turn_report(alice, campaign.slug).headline
    assert headline.startswith("Your truce with BOR ends after this turn.")
    [flag] = flagged(alice)
    assert flag.startswith("BOR broke the truce with you.")


def test_c11_the_campaign_ends_when_every_player_votes_for_it(game, alice, bob):
    give(alice, game, "VOTE END", ready=None)
    assert fresh(game).phase == "orders"
    give(bob, game, "VOTE END", ready=None)
    assert fresh(game).phase == "ended"


def test_c7_resigning_needs_the_campaign_s_name_and_hands_the_seat_over(game, alice, bob):
    assert "name the campaign" in give(bob, game, 'RESIGN "Tost"').problems[0].message
    give(bob, game, 'RESIGN "test"')
    with pytest.raises(Conflict, match="has ended"):
        give(bob, game)
    assert reports.campaign_status(bob, game.slug).result.winner == "AUR"


def test_help_comes_from_the_grammar(game, alice):
    [line] = give(alice, game, "HELP move", ready=None).notes
    assert line.startswith("MOVE ships TO place [VIA via, …]: Jump")


def test_a_campaign_s_name_of_several_words_is_said_to_need_quotes(game, alice):
    [problem] = give(alice, game, "resign Winter War").problems
    assert "a name of several words must be in quotes" in problem.message
