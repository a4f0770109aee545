"""One notice reaches the page, the home card, the inbox, the letter and the API."""

import json
import re

import pytest

from campaign.moderation import rulings, timekeeping
from campaign.services import turns
from mailroom import addresses, preferences
from players import notices
from players.accounts import create_player
from players.notices import Notice
from players.tokens import make_token
from rulebook.strategy.rulings import Grant
from tests.api.test_sockets import bearing, listen
from tests.campaign.table import give, start
from tests.mailroom.post import last_to, letters_to, reply_to
from tests.notices.reading import flagged

PAUSED = "The campaign is paused."


def counted(page):
    return re.search(r'id="notice-count"[^>]*>(\d*)', page.text)[1]


def test_a_pause_is_at_every_door(game, moderator, alice, client_for, api_for):
    timekeeping.pause(moderator, game.slug)
    client = client_for(alice)
    for path in ("/", game.get_absolute_url(), f"{game.get_absolute_url()}diplomacy/"):
        page = client.get(path)
        assert PAUSED in page.text
        assert counted(page) == "1"
    assert last_to(alice).subject.startswith("Test: The campaign is paused")
    [given] = api_for(alice).get("/api/v1/notices/unseen/").json()
    assert given["topic"] == "paused"
    assert given["campaign"] == game.slug

    assert "the clock" in client.get("/mail/").text
    assert counted(client.get("/")) == ""
    assert api_for(alice).get("/api/v1/notices/").json()[0]["seen"]


def test_a_notice_s_letter_takes_orders(game, moderator, alice):
    timekeeping.extend(moderator, game.slug, 24)
    reply_to(last_to(alice), "READY")
    assert game.factions.get(tag="AUR").ready


@pytest.mark.parametrize(
    ("level", "subjects"),
    [("everything", ["paused", "treasury"]), ("reports", ["paused"]), ("none", [])],
)
def test_the_letter_follows_the_settings_and_the_flag_does_not(
    game, moderator, alice, level, subjects
):
    preferences.set_level(alice, game, level)
    before = len(letters_to(alice))
    timekeeping.pause(moderator, game.slug)
    rulings.adjust(moderator, game.slug, Grant("AUR", 5))
    sent = letters_to(alice)[before:]
    assert len(sent) == len(subjects)
    assert all(word in letter.subject for word, letter in zip(subjects, sent, strict=True))
    assert len(flagged(alice)) == 2


def test_the_latest_word_on_the_clock_replaces_the_rest_and_lapses_with_the_turn(
    game, moderator, alice
):
    timekeeping.pause(moderator, game.slug)
    turns.resume(moderator, game.slug)
    assert flagged(alice) == ["The campaign is running again."]
    timekeeping.run_now(moderator, game.slug, 1)
    assert flagged(alice) == []


def test_only_the_notices_that_were_shown_are_marked_seen(game, moderator, alice, bob, api_for):
    timekeeping.pause(moderator, game.slug)
    shown = [each["id"] for each in api_for(alice).get("/api/v1/notices/").json()]
    rulings.adjust(moderator, game.slug, Grant("AUR", 5))
    for caller in (bob, alice):
        assert api_for(caller).post("/api/v1/notices/seen/", {"ids": shown}).status_code == 204
    assert flagged(alice) == ["The moderator changed AUR's treasury by +5 RP."]
    assert flagged(bob) == [PAUSED]


def test_a_token_for_one_campaign_reaches_no_other_notice(game, moderator, alice, client):
    notices.tell(alice, Notice(topic="address", headline="Elsewhere."))
    timekeeping.pause(moderator, game.slug)
    ids = [notices.told(each).id for each in notices.notices_of(alice)]
    headers = {"Authorization": f"Token {make_token(alice, 'one', campaign=game.slug)}"}
    given = client.get("/api/v1/notices/", headers=headers).json()
    assert [each["headline"] for each in given] == [PAUSED]
    client.post("/api/v1/notices/seen/", {"ids": ids}, "application/json", headers=headers)
    assert flagged(alice) == ["Elsewhere."]


def test_a_name_stays_text_in_a_flag(alice, client_for):
    notices.tell(alice, Notice(topic="lobby", headline="<b>Gone</b>.", game_name="<i>War"))
    page = client_for(alice).get("/").text
    assert "&lt;b&gt;Gone" in page
    assert "<i>War" not in page


@pytest.mark.django_db(transaction=True)
def test_an_open_page_hears_of_a_notice(moderator, alice, bob):
    game = start(moderator, [alice, bob])
    heard = listen("/ws/notices/", bearing(alice), lambda: timekeeping.pause(moderator, game.slug))
    assert json.loads(heard["text"]) == {"changed": "notices"}


def test_an_unconfirmed_address_is_flagged_and_its_report_follows_once_confirmed(
    moderator, alice, client_for
):
    dave = create_player("dave", "dave@example.org", "a long password")
    warning = "Confirm dave@example.org, or you will get no reports by mail."
    assert warning in client_for(dave).get("/").text
    client_for(dave).get("/mail/")

    game = start(moderator, [alice, dave], starting_rp=300)
    assert flagged(dave) == [warning]
    desk = client_for(moderator).get(f"{game.get_absolute_url()}desk/")
    assert desk.text.count("Address unconfirmed") == 1
    for player in (alice, dave):
        give(player, game)
    assert [letter.subject[:12] for letter in letters_to(dave)] == ["Confirm your"] * 2

    addresses.verify(dave.addresses.get())
    assert flagged(dave) == []
    assert "turn 1 report" in last_to(dave).subject


def test_a_server_that_sends_no_mail_asks_for_no_address(settings, moderator, alice):
    settings.MAIL_IS_SET_UP = False
    dave = create_player("dave", "dave@example.org", "a long password")
    start(moderator, [alice, dave], starting_rp=300)
    assert flagged(dave) == []


def test_a_truce_has_one_flag_which_follows_it(game, alice, bob):
    give(alice, game, "TRUCE WITH BOR", ready=False)
    assert len(flagged(bob)) == 1
    give(bob, game, "TRUCE WITH AUR", ready=False)
    assert flagged(bob) == []
    give(bob, game, "BREAK TRUCE WITH AUR", ready=False)
    [headline] = flagged(alice)
    assert "broke" in headline
