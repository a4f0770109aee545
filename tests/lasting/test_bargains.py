"""C46 through the site, the mail and the API, and conversations of several factions."""

import pytest

from campaign.history.filling import fill_in
from campaign.services import messages, reports
from players.accounts import create_player
from tests.campaign.table import fresh, give, headlines, start, url
from tests.mailroom.post import last_to, press, reply_to, words
from tests.support.snapshots import snapshotted


@pytest.fixture
@snapshotted
def game(moderator, alice, bob, stranger):
    """Turn 1. AUR and BOR are in truce, "stranger" plays CAS, and the computer DRA."""
    options = {"bargains": True, "alliances": True, "systems_per_player": 4, "starting_rp": 600}
    game = start(moderator, [alice, bob, stranger], computers=1, **options)
    home = game.steps.get().state.factions["AUR"].home
    give(alice, game, f"BUILD 3 Lancer AT {home}")
    for player in (bob, stranger):
        give(player, game)
    give(alice, game, "TRUCE WITH BOR", None)
    give(bob, game, "TRUCE WITH AUR", None)
    return fresh(game)


def known(player, game):
    return reports.faction_view(player, game.slug)


def test_an_offer_on_the_site_is_accepted_from_its_letter(game, alice, bob, client_for, api_for):
    ship, before = known(alice, game).fleets[0].ships[0], known(bob, game).faction.treasury
    page = f"{game.get_absolute_url()}diplomacy/offer/BOR/"
    client_for(alice).post(page, {"give_ships": [ship.id], "ask_rp": 60, "ask_maps": "on"})
    letter = last_to(bob, "AUR makes you offer 1")
    assert f"{ship.id} {ship.name} (Lancer, DD," in words(letter)
    press(letter, "Accept AUR's offer 1")
    assert known(bob, game).faction.treasury == before - 60
    assert headlines(alice)[0] == "BOR has accepted your offer 1."
    assert "AUR makes you offer 1." not in headlines(bob)
    press(letter, "Accept AUR's offer 1")
    assert known(bob, game).faction.treasury == before - 60

    def record():
        return [
            each["kind"]
            for each in api_for(alice).get(url(game, f"ships/{ship.id}/")).json()["record"]
        ]

    assert record() == ["built", "given"]
    fill_in(game)
    assert record() == ["built", "given"]


@pytest.mark.parametrize(
    ("reply", "is_taken"),
    [
        ("accept offer 1", True),
        ("Accept AUR's offer 1: ACCEPT OFFER 1 FROM AUR", True),
        ("I accept the offer.", False),
        ("Yes, I accept", False),
    ],
)
def test_a_reply_in_plain_words_accepts_or_else_says_how(game, alice, bob, reply, is_taken):
    give(alice, game, "TRUCE WITH BOR FOR 3 TURNS", None)
    give(bob, game)
    reply_to(last_to(bob, "AUR makes you offer 1"), reply)
    assert bool(known(bob, game).faction.truces_until) is is_taken
    assert is_taken or "ACCEPT OFFER 1 FROM AUR" in words(last_to(bob))
    assert game.factions.get(tag="BOR").ready


def test_a_refused_offer_keeps_what_was_typed_and_saves_nothing(game, alice, client_for):
    page = client_for(alice).post(
        f"{game.get_absolute_url()}diplomacy/offer/BOR/", {"give_rp": 98765, "ask_rp": 5}
    )
    assert "that takes 98765 RP" in page.text
    assert 'value="98765"' in page.text
    assert known(alice, game).faction.offers == ()


def test_the_maker_s_orders_are_checked_again_when_it_is_accepted(game, alice, bob):
    ship = known(alice, game).fleets[0].ships[0]
    assert give(alice, game, f"NAME {ship.id} Keeper\nOFFER {ship.id} TO BOR").ready
    give(bob, game, "ACCEPT OFFER 1 FROM AUR", None)
    assert "you are no longer ready" in words(last_to(alice))


def test_a_stand_in_cannot_give_a_system_away_or_make_an_alliance(game, alice):
    home = known(alice, game).place_name(known(alice, game).faction.home)
    deputy = create_player("deputy")
    give(alice, game, "AWAY FOR 9 DAYS WITH deputy", None)
    for line in (f'OFFER "{home}" TO BOR', "ALLY WITH BOR"):
        assert "a stand-in cannot" in give(deputy, game, line).problems[0].message


def test_a_plus_with_spaces_is_part_of_the_message(game, alice, stranger):
    assert give(alice, game, "TELL BOR + CAS are friends\nTELL BOR +1 to that", None).problems == []
    assert messages.messages_for(stranger, game.slug) == []


def test_the_computer_answers_at_once(game, alice):
    notes = give(alice, game, "OFFER 2 TURNS OF TRUCE TO DRA FOR 50 RP", None).notes
    assert notes[-2:] == ["DRA declined your offer 1.", "It would give more than it gets."]
    assert (
        "DRA has accepted your offer 2."
        in give(alice, game, "OFFER 100 RP, 2 TURNS OF TRUCE TO DRA", None).notes
    )


def test_an_alliance_shows_in_everyone_s_roster(game, alice, bob, stranger):
    give(alice, game, "ally with BOR", None)
    give(bob, game, "ACCEPT OFFER 1 FROM AUR", None)
    seats = reports.campaign_status(stranger, game.slug).seats
    assert [seat.team for seat in seats] == ["AUR and BOR"] * 2 + [""] * 2


def test_several_factions_share_one_conversation(game, alice, bob, stranger, moderator, client_for):
    give(alice, game, "TELL CAS+BOR Shall we?", None)
    reply_to(last_to(bob, "a message from AUR"), "Gladly.")
    for reader, conversation in [(alice, "BOR+CAS"), (stranger, "AUR+BOR")]:
        said = messages.messages_for(reader, game.slug)
        assert [(each.conversation, each.text) for each in said] == [
            (conversation, "Shall we?"),
            (conversation, "Gladly."),
        ]
    assert messages.messages_for(moderator, game.slug) == []
    page = client_for(stranger).get(f"{game.get_absolute_url()}diplomacy/?with=BOR&with=AUR")
    assert "Gladly." in page.text


def test_a_faction_that_is_left_out_reads_none_of_it(game, alice, bob, stranger):
    give(alice, game, "TELL BOR+DRA Not CAS", None)
    assert messages.messages_for(stranger, game.slug) == []
    assert "among factions alone" in give(alice, game, "TELL BOR+ALL Hello").problems[0].message


@pytest.mark.parametrize("chat", ["Accept my apologies", "Share and enjoy", "Offer them tea"])
def test_chat_that_begins_with_a_bargain_s_verb_is_still_chat(game, alice, chat):
    assert give(alice, game, chat).skipped == [chat]
