"""The spectators' link is off until every player agrees, and any of them can close it."""

from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.utils import timezone

from backbone.errors import NotFound
from campaign.moderation.seats import replace_player, seat_computer
from campaign.services import spectators
from campaign.services.readers import spectator
from campaign.services.seats import take_leave
from tests.campaign.table import headlines, url
from tests.mailroom.post import last_to, reply_to, words


@pytest.fixture
def say(game, api_for):
    return lambda person, agree: (
        api_for(person).put(url(game, "spectators/"), {"agree": agree}).json()
    )


def status_at(link, page="standings/"):
    return Client().get(urlsplit(link["url"]).path + page).status_code


def test_it_opens_when_every_player_has_agreed(say, alice, bob, moderator):
    assert say(moderator, True)["awaited"] == ["AUR", "BOR"]
    assert headlines(bob) == ["The moderator would let spectators in."]
    assert say(alice, True)["url"] is None
    assert headlines(alice) == []
    link = say(bob, True)
    assert headlines(alice) == ["Every player agrees, so the spectators' link is open."]
    assert [status_at(link, page) for page in ("gazette/", "standings/", "review/", "ships/")] == [
        200,
        200,
        409,
        404,
    ]
    page = Client().get(urlsplit(link["url"]).path + "standings/")
    assert "Auric League" in page.text
    assert "alice" in page.text
    assert page["X-Robots-Tag"] == "noindex"


@pytest.mark.parametrize("closer", ["alice", "moderator"])
def test_once_it_is_closed_the_old_link_never_works_again(say, alice, bob, closer, request):
    say(alice, True)
    old = say(bob, True)
    assert say(request.getfixturevalue(closer), False)["agreed"] == []
    assert status_at(old) == 404
    assert "has closed the spectators' link" in headlines(bob)[0]
    assert say(bob, True)["url"] is None
    new = say(alice, True)
    assert (status_at(old), status_at(new)) == (404, 200)


def test_no_link_is_guessed_while_some_have_yet_to_agree(game, say, alice):
    say(alice, True)
    assert Client().get("/watch//standings/").status_code == 404
    with pytest.raises(NotFound):
        spectator("")


def test_it_is_counted_again_when_a_seat_changes(game, say, alice, moderator):
    say(alice, True)
    seat_computer(moderator, game.slug, "BOR")
    assert spectators.link_of(game, alice).url


def test_a_newcomer_must_agree_for_themselves_or_is_told_that_it_is_open(
    game, say, alice, bob, moderator, stranger
):
    say(bob, True)
    replace_player(moderator, game.slug, "BOR", "stranger")
    assert say(alice, True)["awaited"] == ["BOR"]
    say(stranger, True)
    replace_player(moderator, game.slug, "BOR", "bob")
    assert "open to spectators" in words(last_to(bob, "Welcome"))


def test_by_mail(game, alice, bob):
    reply_to(last_to(alice), "SPECTATORS YES")
    assert "Yet to agree: BOR." in words(last_to(alice))
    reply_to(last_to(bob, "would let spectators in"), "SPECTATORS YES")
    assert spectators.link_of(game, bob).url in last_to(bob).body


def test_a_stand_in_cannot_agree_for_a_player_who_is_away(game, say, alice, bob, stranger):
    take_leave(bob, game.slug, timezone.now() + timedelta(days=9), "stranger")
    say(alice, True)
    assert say(stranger, True)["awaited"] == ["BOR"]
    assert say(bob, True)["url"]
    assert say(bob, False)["url"] is None
