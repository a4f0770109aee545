from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from backbone.errors import Conflict
from players.accounts import create_player
from players.seats import claim_seat, invitation_link, make_seat, seat_claimed


def new_seat(group="game:1", **holder):
    return make_seat(group=group, title="Lead <the> Reds", url="/game/1/", **holder)


def test_an_invitation_asks_a_visitor_to_sign_in_and_come_back(client, db):
    seat = new_seat()
    page = client.get(invitation_link(seat)).text
    assert "Lead &lt;the&gt; Reds" in page
    assert f"/sign-up/?next=/join/{seat.token}/" in page
    assert client.post(invitation_link(seat)).url.startswith("/sign-in/")


def test_a_seat_is_claimed_by_post_and_only_once(client_for, alice, bob):
    seat = new_seat()
    link = invitation_link(seat)
    assert "Take this seat" in client_for(bob).get(link).text
    assert client_for(alice).post(link).url == "/game/1/"
    assert client_for(bob).post(link).status_code == 409
    assert client_for(alice).post(link).url == "/game/1/"
    assert list(alice.seats.all()) == [seat]


def test_an_unknown_invitation_is_not_found(client_for, alice):
    assert client_for(alice).post("/join/unknown/").status_code == 404


def test_a_player_holds_one_seat_in_each_game(alice):
    new_seat(user=alice)
    with pytest.raises(Conflict, match="already have a seat"):
        claim_seat(new_seat().token, alice)
    assert claim_seat(new_seat("game:2").token, alice).user == alice


def test_neither_the_computers_seat_nor_a_deleted_players_can_be_claimed(alice, bob):
    seats = [new_seat(computer="cadet"), claim_seat(new_seat().token, bob)]
    bob.delete()
    for seat in seats:
        with pytest.raises(Conflict, match="taken"):
            claim_seat(seat.token, alice)


def test_the_game_can_refuse_a_claim(alice):
    def refuse(seat, **_):
        raise Conflict("The game has begun.")

    seat = new_seat()
    seat_claimed.connect(refuse)
    try:
        with pytest.raises(Conflict, match="begun"):
            claim_seat(seat.token, alice)
    finally:
        seat_claimed.disconnect(refuse)
    seat.refresh_from_db()
    assert seat.is_open


@pytest.mark.django_db(transaction=True)
def test_of_simultaneous_claims_exactly_one_succeeds():
    seat = new_seat()

    def wins(player):
        try:
            return claim_seat(seat.token, player).user == player
        except Conflict:
            return False
        finally:
            connection.close()

    players = [create_player(f"player{number}") for number in range(6)]
    with ThreadPoolExecutor(6) as pool:
        assert sum(pool.map(wins, players)) == 1
