"""Telling skirmishes apart, and discarding them."""

import pytest

from backbone.errors import Conflict, Forbidden
from players.seats import claim_seat
from tactical.services import status
from tactical.services.discarding import discard
from tactical.services.skirmishes import Skirmish, start_skirmish
from tests.notices.reading import flagged
from tests.tactical.arena import meet, say


def among_friends(host, *friends):
    battle = start_skirmish(host, Skirmish(opponent="friend", points=100, sides=1 + len(friends)))
    for side, friend in zip(battle.sides.all()[1:], friends, strict=True):
        claim_seat(side.seat.token, friend)
    return battle.slug


def listed(client, player):
    client.force_login(player)
    return [each["slug"] for each in client.get("/api/v1/battles/").json()]


def test_the_home_page_tells_two_skirmishes_apart(client, alice):
    start_skirmish(alice, Skirmish(points=100))
    start_skirmish(alice, Skirmish(points=100, opponent="cadet", rival_race="kravak"))
    client.force_login(alice)
    page = client.get("/").text
    assert "<bdi>Skirmish at 100 points</bdi>" in page
    assert "<bdi>Skirmish at 100 points, no. 2</bdi>" in page
    assert "the computer (admiral) · Human" in page
    assert "the computer (cadet) · Kra" in page


def test_a_discarded_skirmish_is_called_off_and_the_other_player_is_told_once(client, alice, bob):
    slug = among_friends(alice, bob)
    client.force_login(alice)
    for _ in range(2):
        assert client.post(f"/api/v1/battles/{slug}/discard/").status_code == 204
    assert slug not in client.get("/").text
    assert listed(client, alice) == []
    assert listed(client, bob) == [slug]
    theirs = status.battle_status(bob, slug)
    assert (theirs.called_off, theirs.phase, theirs.computer_moves) == (True, "ended", [])
    assert flagged(bob) == ["alice has discarded Skirmish at 100 points, so it is called off."]
    discard(bob, slug)
    assert listed(client, bob) == []
    assert flagged(alice) == []


def test_two_players_who_are_left_fight_on(alice, bob, stranger):
    slug = among_friends(alice, bob, stranger)
    discard(alice, slug)
    theirs = status.battle_status(bob, slug)
    assert (theirs.called_off, theirs.waiting_for) == (False, ["BLU", "GRN"])
    assert "the computer now commands RED" in flagged(stranger)[0]


def test_discarding_closes_the_invitation(alice, bob):
    battle = start_skirmish(alice, Skirmish(opponent="friend", points=100))
    discard(alice, battle.slug)
    with pytest.raises(Conflict):
        claim_seat(battle.sides.get(tag="BLU").seat.token, bob)


def test_neither_a_proxy_nor_a_campaigns_player_can_discard(alice, bob):
    slug = start_skirmish(alice, Skirmish(points=100)).slug
    say(alice, slug, "PROXY bob", ready=False)
    with pytest.raises(Forbidden):
        discard(bob, slug)
    with pytest.raises(Conflict, match="campaign's battle"):
        discard(alice, meet(alice, bob))
