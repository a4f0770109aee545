"""Choosing and bringing a navy by mail."""

import re

import pytest
from django.core import mail

from campaign.services import lobby, lobby_navies
from campaign.services.orders import saved_orders
from mailroom import addresses, preferences
from mailroom.inbound.receiving import receive
from mailroom.invitations import invite
from rulebook.strategy.options import CampaignOptions
from shipyard import library
from shipyard.navies import saved_navies
from tests.mailroom.post import compose, last_to, reply_to, words
from tests.support.navies import MARCHES, builder_fleet, builder_ship, marches

MIXED = builder_fleet(builder_ship("Picket"), builder_ship("Long Lance", weapon="graser"))


@pytest.fixture
def invited(moderator, alice):
    def inviting(offered=(), **options):
        game = lobby.create_campaign(moderator, "Test", CampaignOptions(**options), play=False)
        for navy in offered:
            lobby_navies.offer(moderator, game.slug, navy)
        invite(moderator, game.slug, alice.email)
        return game

    return inviting


def attach(player, body, text, name="fleet.json"):
    letter = last_to(player)
    reply = compose(letter.to[0], letter.reply_to[0], letter.subject, body, letter.body)
    reply.add_attachment(text.encode(), "application", "octet-stream", filename=name)
    receive(reply.as_bytes())
    return words(last_to(player))


def seat(game):
    faction = game.factions.get()
    return faction.seat.user and faction.seat.user.username, faction.navy_title


@pytest.mark.parametrize("typed", ["outer-marches", '"Outer Marches"'])
def test_an_invitation_lists_the_offered_navies_and_join_takes_one(typed, invited, alice):
    game = invited([marches()])
    assert "outer-marches: Fast frigates" in words(last_to(alice))
    assert "attach" not in words(last_to(alice))
    reply_to(last_to(alice), f"JOIN NAVY {typed}")
    assert seat(game) == ("alice", "Outer Marches")


def test_one_who_joined_on_the_site_takes_a_navy_by_replying_to_its_offer(moderator, alice):
    game = lobby.create_campaign(moderator, "Test", CampaignOptions(), play=False)
    lobby.add_seat(moderator, game.slug, player=alice)
    lobby_navies.offer(moderator, game.slug, marches())
    assert "JOIN NAVY outer-marches" in words(last_to(alice))
    reply_to(last_to(alice), "JOIN NAVY outer-marches")
    assert seat(game) == ("alice", "Outer Marches")


def test_an_attached_navy_is_brought_and_kept_in_the_library(invited, alice):
    game = invited(own_navies="approved")
    assert "To bring your own navy, attach its file" in words(last_to(alice))
    receipt = attach(alice, 'JOIN AS "Ours" TAG OUR NAVY aldermark', MARCHES, "ours.toml")
    assert "as Ours (OUR). Your navy is Outer Marches. It awaits the moderator's" in receipt
    assert "so it is lent the Vedette" in receipt
    assert seat(game) == ("alice", "Outer Marches")
    assert [each.navy for each in saved_navies(alice)] == [marches()]


def test_a_faulty_ship_is_named_and_the_receipt_has_the_line_that_goes_on_without_it(
    invited, alice
):
    game = invited(own_navies="yes")
    receipt = attach(alice, "JOIN", MIXED)
    assert "Long Lance: weapons 1 (graser)" in receipt
    assert seat(game) == ("alice", "Aldermark Navy")
    assert saved_navies(alice) == library.blueprints(alice) == []
    assert 'JOIN WITHOUT "Long Lance"' in receipt
    attach(alice, 'JOIN WITHOUT "Long Lance"', MIXED)
    assert seat(game) == ("alice", "Home Fleet")
    assert [design.name for design in game.navies.get().navy.designs] == ["Picket"]


def test_a_file_alone_takes_no_seat_but_is_enough_from_one_who_has_it(invited, alice):
    game = invited(own_navies="yes")
    assert 'reply with JOIN NAVY "Outer Marches"' in attach(
        alice, "Here is mine", MARCHES, "a.toml"
    )
    assert seat(game) == (None, "Aldermark Navy")
    reply_to(last_to(alice), 'JOIN NAVY "Outer Marches"')
    assert seat(game) == ("alice", "Outer Marches")
    attach(alice, "This one instead", builder_fleet(builder_ship("Picket")))
    assert seat(game) == ("alice", "Home Fleet")


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({}, "Players do not bring their own navies"),
        ({"own_navies": "yes", "navy_limits": True}, "class FF may have one design"),
    ],
)
def test_a_navy_that_cannot_be_brought_loses_neither_the_seat_nor_the_file(
    options, why, invited, alice
):
    game = invited(**options)
    assert why in attach(alice, "JOIN", MARCHES, "ours.toml")
    assert seat(game) == ("alice", "Aldermark Navy")
    assert len(saved_navies(alice)) == 1


def test_a_navy_attached_to_a_report_goes_to_the_library_as_a_navy(game, alice):
    assert "Outer Marches is saved in your library" in attach(alice, "", MARCHES, "ours.toml")
    assert len(saved_navies(alice)) == 1


def test_a_list_of_designs_goes_to_the_library_as_designs_where_no_navy_may_be_brought(
    invited, alice
):
    game = invited()
    receipt = attach(alice, "JOIN", MARCHES[MARCHES.rindex("[[ships]]") :], "mine.toml")
    assert "cannot be your navy" not in receipt
    assert seat(game) == ("alice", "Aldermark Navy")
    assert [each.design.name for each in library.blueprints(alice)] == ["Warden"]


def test_a_list_of_designs_is_a_navy_where_one_may_be_brought(invited, alice):
    game = invited(own_navies="yes")
    attach(alice, "JOIN", MARCHES[MARCHES.rindex("[[ships]]") :], "Ours.toml")
    assert seat(game) == ("alice", "Ours")


def test_without_does_not_hide_why_the_file_cannot_be_read(invited, alice):
    game = invited(own_navies="yes")
    receipt = attach(alice, 'JOIN WITHOUT "Long Lance"', MIXED[:-5])
    assert "None was taken" in receipt
    assert "attach the file as well" not in receipt
    assert seat(game) == ("alice", "Aldermark Navy")


def test_news_of_a_lobby_comes_in_a_digest_that_can_be_answered(moderator, alice, later):
    game = lobby.create_campaign(moderator, "Test", CampaignOptions(), play=False)
    lobby.add_seat(moderator, game.slug, player=alice)
    preferences.set_level(alice, game, "digest")
    lobby_navies.offer(moderator, game.slug, marches())
    later(hours=25)
    later(hours=1)
    reply_to(last_to(alice, "digest"), "JOIN NAVY outer-marches")
    assert seat(game) == ("alice", "Outer Marches")


def test_an_address_that_was_removed_cannot_come_back_by_old_news_of_a_lobby(moderator, alice):
    game = lobby.create_campaign(moderator, "Test", CampaignOptions(), play=False)
    lobby.add_seat(moderator, game.slug, player=alice)
    lobby_navies.offer(moderator, game.slug, marches())
    news, former = last_to(alice), alice.addresses.get()
    alice.email = alice.addresses.create(address="alice@new.example.org", verified=True).address
    alice.save()
    addresses.remove_address(alice, former.pk)
    mail.outbox.clear()
    reply_to(news, "JOIN NAVY outer-marches")
    assert [letter.to for letter in mail.outbox] == [[alice.email]]


def test_the_first_reports_example_is_an_order_that_the_navy_can_carry_out(moderator, alice):
    game = lobby.create_campaign(moderator, "Test", CampaignOptions(own_navies="yes"), play=False)
    lobby.add_seat(moderator, game.slug, player=alice)
    lobby.add_seat(moderator, game.slug, computer="admiral")
    lobby_navies.bring(alice, game.slug, "AUR", marches())
    lobby.start_campaign(moderator, game.slug)
    report = last_to(alice)
    reply_to(report, re.search("as in “(.*?)”", words(report))[1])
    assert saved_orders(alice, game.slug).text.startswith('BUILD 2 "Outrider"')


def test_one_who_has_a_seat_and_asks_for_help_is_told_the_choices(invited, alice):
    invited([marches()], own_navies="yes")
    reply_to(last_to(alice), "JOIN")
    reply_to(last_to(alice), "HELP")
    assert "outer-marches: Fast frigates" in words(last_to(alice))
    assert "attach its file" in words(last_to(alice))
