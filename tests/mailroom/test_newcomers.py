"""Inviting a replacement by mail, in a campaign under way."""

from campaign.models import Campaign
from campaign.moderation import seats
from campaign.services import orders
from mailroom.revoking import revoke_and_replace
from players.models import User
from tests.campaign.table import give, url
from tests.mailroom.post import last_to, letters_to, reply_to, words

ADDRESS = "zoe@example.org"


def test_a_newcomer_invited_from_the_desk_joins_and_plays_by_mail(game, moderator, bob, client_for):
    give(bob, game, "SCRAP ALL", ready=False)
    form = {"do": "replace", "faction": "BOR", "address": ADDRESS}
    client_for(moderator).post(f"/campaigns/{game.slug}/desk/", form)
    zoe = User.objects.get(email=ADDRESS)
    assert "you would take over Boreal Union (BOR)" in words(last_to(zoe))
    reply_to(last_to(zoe), "JOIN")
    reply_to(last_to(zoe, "turn 1 report for BOR"), "HOLD ALL")
    assert orders.saved_orders(zoe, game.slug).text == "HOLD ALL"
    assert last_to(moderator, "zoe now plays BOR")


def test_the_api_invites_to_a_named_seat_and_gives_a_blind_moderator_no_link(
    game, moderator, api_for
):
    api, route = api_for(moderator), url(game, "invitations/")
    assert api.post(route, {"address": ADDRESS}).status_code == 409
    assert api.post(route, {"address": ADDRESS, "faction": "BOR"}).json()["invitation"]
    Campaign.objects.update(blind=True)
    assert api.post(route, {"address": ADDRESS}).json() == {"tag": "BOR", "invitation": None}


def test_a_bad_address_unseats_nobody(game, moderator, bob, api_for):
    action = {"action": "replace", "faction": "BOR", "address": "zoe at home"}
    answer = api_for(moderator).post(url(game, "desk/"), action)
    assert "is not an e-mail address" in answer.text
    assert game.factions.get(tag="BOR").seat.user == bob


def test_a_withdrawn_invitation_is_never_sent_afresh(game, moderator, stranger):
    seats.replace_player(moderator, game.slug, "BOR", address=stranger.email)
    seats.replace_player(moderator, game.slug, "BOR", address=ADDRESS)
    stranger.reply_tokens.create(kind="address", number=1)
    revoke_and_replace(stranger)
    assert len(letters_to(stranger)) == 1
