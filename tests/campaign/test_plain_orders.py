"""Plain words by the API: what is shown back and saved, and commands that act once."""

import pytest

from campaign.models import OrderSet
from campaign.moderation import rulings
from campaign.services.messages import messages_for
from campaign.services.orders import saved_orders
from campaign.services.outbox_records import News
from campaign.services.reports import faction_view
from players import outbox
from rulebook.strategy.rulings import Grant
from tests.campaign.table import fresh, give, url

HOLD, EVADE, TELL = 'HOLD "First Fleet"', "TACTICS ALL EVADE", 'TELL BOR "Peace?"'


def last_news(player):
    return outbox.read(player.outbox.filter(kind="news").latest("pk"), News).news


@pytest.fixture
def put(game, alice, api_for):
    api = api_for(alice)
    return lambda text, **body: api.put(
        url(game, "orders/"), {"turn": 1, "text": text, **body}
    ).json()


def test_each_line_is_understood_in_question_or_skipped(put):
    answer = put("What a turn that was!\nkeep first fleet at home; ready\nhlod First Fleet")
    assert answer["understood"] == [HOLD, "READY"]
    assert answer["skipped"] == ["What a turn that was!"]
    [problem] = answer["problems"]
    assert problem["code"] == "misspelt"
    assert problem["readings"] == [HOLD]
    assert answer["text"].split("\n")[problem["line"] - 1] == "hlod First Fleet"
    assert not answer["ready"]


def test_plain_words_are_saved_and_logged_in_canonical_form(put, game, bob):
    answer = put("first fleet stays put # for now\n\nhold all\nI'm ready")
    assert answer["text"] == f"{HOLD}  # for now\n\nhold all"
    give(bob, game)
    assert fresh(game).steps.last().input.orders["AUR"] == f"{HOLD}\nHOLD ALL"


def test_a_players_own_dated_heading_loses_no_orders(put):
    answer = put(f"Turn 1, due 12 March 2027 18:00:\n{HOLD}", ready=True)
    assert answer["understood"] == [HOLD]
    assert answer["ready"]


def test_an_order_under_what_may_be_history_stops_ready(put, game, alice):
    answer = put(f"{EVADE}\n2027-03-08 09:12 Ensign Wick\n{HOLD}", ready=True)
    assert answer["understood"] == [EVADE]
    assert [problem["code"] for problem in answer["problems"]] == ["unread"]
    assert not saved_orders(alice, game.slug).ready


@pytest.mark.parametrize("kept", ["", "\nREADY"], ids=["the answer's text", "the client's own"])
def test_ready_in_the_text_does_not_come_back_with_a_later_edit(put, kept):
    assert put(f"{HOLD}\nREADY")["text"] == HOLD
    assert not put(HOLD + kept, ready=False)["ready"]
    assert not put(f"{EVADE}\n{HOLD}{kept}", ready=False)["ready"]


def test_a_message_is_sent_once_however_the_orders_are_edited(put, game, bob):
    assert put(f"{HOLD}\n{TELL}")["text"] == HOLD
    assert "not repeated" in put(f"{EVADE}\n{TELL}")["notes"][0]
    assert put("")["text"] == ""
    assert len(messages_for(bob, game.slug)) == 1


def test_a_message_sent_on_its_own_is_sent_each_time(put, game, bob):
    put(f"{HOLD}\n{TELL}")
    assert put(TELL)["text"] == HOLD
    assert len(messages_for(bob, game.slug)) == 2


def test_commands_in_a_set_that_0_1_0_saved_do_not_act_again(put, game, alice, bob):
    faction = game.factions.get(tag="AUR")
    OrderSet.objects.create(faction=faction, turn=1, text=f"{HOLD}\n{TELL}\nREADY")
    assert saved_orders(alice, game.slug).text == HOLD
    assert not put(f"{EVADE}\n{TELL}\nREADY", ready=False)["ready"]
    assert messages_for(bob, game.slug) == []


def test_a_version_that_0_1_0_saved_is_restored_without_its_commands(put, game, alice, api_for):
    put(HOLD)
    OrderSet.objects.filter(text=HOLD).update(text=f'{HOLD}\nTELL BOR "Hello"\nREADY')
    assert api_for(alice).get(url(game, "turns/1/orders/")).json()[0]["text"] == HOLD


def test_chat_that_0_1_0_saved_does_not_become_an_order(put, game, alice):
    put(HOLD)
    OrderSet.objects.filter(text=HOLD).update(text=f"Hi all,\nLet's scrap First Fleet\n{HOLD}")
    assert saved_orders(alice, game.slug).understood == [HOLD]


def test_a_message_that_came_with_also_is_not_sent_again_with_the_whole_set(put, game, bob):
    put(f'ALSO\n{HOLD}\nTELL BOR "Hello"')
    put(f'{HOLD}\nHOLD ALL\nTELL BOR "Hello"')
    assert len(messages_for(bob, game.slug)) == 1


def test_an_offer_that_was_taken_back_may_be_made_again(put, game, bob):
    put(f"{HOLD}\nTRUCE WITH BOR")
    put("BREAK TRUCE WITH BOR")
    put("HOLD ALL\nTRUCE WITH BOR")
    assert faction_view(bob, game.slug).faction.offers_received == ("AUR",)


def test_also_drops_the_bad_lines_and_keeps_the_good(put):
    put(f'{EVADE}\nhlod First Fleet\nHOLD "Frist Fleet"')
    answer = put("ALSO\nhold first fleet\nready")
    assert answer["text"] == f"{EVADE}\n{HOLD}"
    assert answer["dropped"] == ["hlod First Fleet", 'HOLD "Frist Fleet"']
    assert answer["ready"]


def test_also_drops_a_bad_line_even_if_it_would_now_stand(put):
    put('HOLD "Rear Guard"')
    answer = put("also rename first fleet to Rear Guard")
    assert answer["understood"] == ['NAME "First Fleet" "Rear Guard"']
    assert answer["dropped"] == ['HOLD "Rear Guard"']


def test_a_ruling_takes_ready_back_only_if_it_breaks_the_orders(put, game, moderator, alice):
    assert put("build a destroyer", ready=True)["ready"]
    rulings.adjust(moderator, game.slug, Grant("AUR", 1))
    assert saved_orders(alice, game.slug).ready
    treasury = faction_view(alice, game.slug).faction.treasury
    rulings.adjust(moderator, game.slug, Grant("AUR", -treasury))
    assert not saved_orders(alice, game.slug).ready
    assert "no longer stand, so you are no longer ready" in last_news(alice)[1]


def test_a_moderator_cannot_send_a_players_message_in_plain_words(game, moderator, api_for):
    body = {"turn": 1, "text": "hold all; tell BOR I give up"}
    assert api_for(moderator).put(url(game, "desk/factions/AUR/orders/"), body).status_code == 400
