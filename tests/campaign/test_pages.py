"""The campaign's pages, as its players, its moderator and a stranger get them."""

import json
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.models import Campaign
from campaign.moderation import rulings
from campaign.services import reports, turns
from players.liveries import liveries
from rulebook.ships.pricing import npv
from rulebook.strategy.rulings import Commission
from tests.campaign.table import fresh, give, start, url


def text_of(client, address):
    response = client.get(address, follow=True)
    assert response.status_code == 200
    return response.text


def chart_data(page):
    return json.loads(re.search(r'<script id="chart-data"[^>]*>(.*?)</script>', page)[1])


def test_a_visitor_gets_the_landing_page_and_must_sign_in_for_a_campaign(client, game):
    assert "Take command" in text_of(client, "/")
    assert client.get(game.get_absolute_url()).url.startswith("/sign-in/")


def test_home_says_where_it_is_my_turn(client_for, game, alice, bob, stranger):
    give(alice, game)
    assert "Your turn" in text_of(client_for(bob), "/")
    hers = text_of(client_for(alice), "/")
    assert "Your turn" not in hers
    assert "Waiting for BOR" in hers
    assert game.slug not in text_of(client_for(stranger), "/")


def test_c4_the_map_holds_my_ships_and_orders_and_no_rivals(client_for, game, alice, bob):
    give(alice, game, "HOLD ALL # the secret plan", ready=False)
    ship = reports.faction_view(alice, game.slug).fleets[0].ships[0].id
    hers = text_of(client_for(alice), game.get_absolute_url())
    assert ship in hers
    assert "the secret plan" in hers
    for route in ("", "status/", "turns/0/"):
        his = text_of(client_for(bob), game.get_absolute_url() + route)
        assert ship not in his
        assert "the secret plan" not in his


def test_a_moderator_with_no_seat_gets_the_desk_and_no_faction_s_own_pages(
    client_for, game, moderator
):
    page = text_of(client_for(moderator), game.get_absolute_url())
    assert "Auric League" in page
    assert "chart-data" not in page
    assert client_for(moderator).get(game.get_absolute_url() + "turns/0/").status_code == 404


def test_to_a_stranger_the_campaign_does_not_exist(client_for, game, stranger):
    client, page = client_for(stranger), game.get_absolute_url()
    for route in ("", "status/", "turns/0/", "turns/1/", "options/", "seats/AUR/"):
        assert client.get(page + route).status_code == 404, route
    for route in ("start/", "resume/", "press-on/", "seats/", "seats/AUR/remove/"):
        assert client.post(page + route, {"turn": 1}).status_code == 404, route
    assert client.get(url(game, "reach/0101/")).status_code == 404


def test_an_earlier_turn_shows_its_own_map_and_orders(client_for, game, alice):
    client = client_for(alice)
    data = chart_data(text_of(client, game.get_absolute_url() + "turns/0/"))
    assert (data["view"]["turn"], data["view"]["fleets"], data["editable"]) == (0, [], False)
    assert data["orders"]["text"].startswith("BUILD 3 Lancer")
    assert client.get(game.get_absolute_url() + "turns/2/").status_code == 404


def test_c6_the_stock_fleet_on_offer_is_legal(client_for, moderator, alice, bob):
    campaign = start(moderator, [alice, bob])
    offer = chart_data(text_of(client_for(alice), campaign.get_absolute_url()))["stockOrders"]
    answer = give(alice, campaign, offer)
    assert answer.problems == []
    assert 2000 < answer.forecast.spent <= 2500


def test_c8_reach_is_every_hex_within_three(client_for, game, alice):
    reach = client_for(alice).get(url(game, "reach/0505/")).json()["reach"]
    assert len(reach) == 6 + 12 + 18
    assert "0502" in reach
    assert "0501" not in reach


def test_c18_reach_tells_which_hexes_a_fleet_would_overfill(client_for, game, moderator, alice):
    view = reports.faction_view(alice, game.slug)
    home, [fleet] = view.faction.home, view.fleets
    near, client = view.neighbours[home][0], client_for(alice)
    onward = next(hex for hex in view.neighbours[near] if hex != home)
    scout = min((s.design for s in fleet.ships), key=lambda name: npv(view.designs[name]))
    rulings.adjust(moderator, game.slug, Commission("AUR", scout, 12, near))
    route = url(game, f"reach/{home}/")
    assert list(client.get(route, {"fleet": fleet.name}).json()["overfills"]) == [near]
    give(alice, game, f"MOVE Reinforcements TO {home}\nMOVE '{fleet.name}' TO {near}", ready=False)
    assert client.get(route, {"fleet": fleet.name}).json()["overfills"] == {}
    give(alice, game, f"UNITE Reinforcements AT {onward}", ready=False)
    assert client.get(route, {"fleet": fleet.name}).json()["overfills"].keys() <= {onward}
    unknown = client.get(route, {"ships": "BOR-1"})
    assert unknown.status_code == 400
    assert "you have no ship BOR-1" in unknown.json()["message"]


@pytest.mark.parametrize("hex", ["0000", "9999", "Sol", "٠١٠١"])
def test_there_is_no_reach_from_off_the_chart(client_for, game, alice, hex):
    assert client_for(alice).get(url(game, f"reach/{hex}/")).status_code == 404


def test_c7_pressing_on_is_offered_to_the_ready_once_overdue(client_for, game, alice, bob):
    client, page = client_for(alice), game.get_absolute_url()
    give(alice, game)
    assert "press-on/" not in text_of(client, page)
    Campaign.objects.update(deadline=timezone.now() - timedelta(minutes=1))
    assert "press-on/" in text_of(client, page)
    assert "press-on/" not in text_of(client_for(bob), page)
    client.post(page + "press-on/", {"turn": 1})
    assert fresh(game).turn == 2
    assert "it is now turn 2" in client.post(page + "press-on/", {"turn": 1}, follow=True).text


def test_only_the_moderator_resumes_a_paused_campaign(client_for, game, alice, moderator):
    Campaign.objects.update(paused=Campaign.Pause.FAULT)
    page = game.get_absolute_url()
    assert "The server could not run the turn" in text_of(client_for(alice), page)
    assert client_for(alice).post(page + "resume/").status_code == 403
    assert "resume/" in text_of(client_for(moderator), page)
    client_for(moderator).post(page + "resume/")
    assert not fresh(game).paused


def test_c11_an_ended_campaign_shows_its_standings(client_for, moderator, alice, bob):
    campaign = start(moderator, [alice, bob], max_turns=1)
    for player in (alice, bob, alice, bob):
        give(player, campaign)
    for user in (alice, moderator):
        page = text_of(client_for(user), campaign.get_absolute_url())
        assert "Final standings" in page
        assert 'id="ready"' not in page
    assert "Ended" in text_of(client_for(bob), "/")


def test_32_factions_each_have_an_emblem_of_their_own():
    assert len({livery.emblem for livery in liveries(map(str, range(32))).values()}) == 32


def test_c11_a_faction_that_is_out_can_read_but_not_order(client_for, moderator, alice, bob):
    campaign = start(moderator, [alice, bob], computers=1)
    for player, text in ((alice, ""), (bob, ""), (alice, "SCRAP ALL"), (bob, "")):
        give(player, campaign, text)
    page = text_of(client_for(alice), campaign.get_absolute_url())
    assert "Your faction is out of the campaign" in page
    assert not chart_data(page)["editable"]


def test_c5_orders_can_be_drafted_during_battles(client_for, game, alice, bob, monkeypatch):
    monkeypatch.setattr("backbone.jobs.transaction.on_commit", lambda *_, **__: None)
    give(alice, game, f"MOVE ALL TO {reports.faction_view(bob, game.slug).faction.home}")
    for _ in range(20):
        give(bob, game)
        assert turns.advance(game.pk)
        if fresh(game).phase == "battles":
            break
        give(alice, game)
    page = text_of(client_for(alice), game.get_absolute_url())
    assert "Provisional report" in page
    assert "To the battle" in page
    assert chart_data(page)["editable"]
    assert 'id="ready"' not in page
