import re

from rest_framework.test import APIClient

from campaign.services import lobby
from players.tokens import make_token
from rulebook.strategy.options import CampaignOptions
from tests.campaign.table import fight, url
from tests.tactical.arena import meet


def holding(token):
    client = APIClient(headers={"Authorization": f"Token {token}"})
    client.default_format = "json"
    return client


def test_a_reading_token_cannot_act_nor_learn_a_way_to(game, alice, api_for):
    api, orders = holding(make_token(alice, "map", read_only=True)), {"turn": 1, "text": ""}
    assert api.put(url(game, "orders/"), orders).status_code == 403
    assert api.post(url(game, "orders/check/"), orders).status_code == 200
    assert api.get(url(game, "view/")).json()["reply_address"] is None

    waiting = lobby.create_campaign(alice, "Soon", CampaignOptions())
    lobby.add_seat(alice, waiting.slug)
    skirmish = api_for(alice).post("/api/v1/battles/", {"opponent": "friend"}).json()["slug"]
    for route in (url(waiting, "set-up/"), f"/api/v1/battles/{skirmish}/", "/api/v1/battles/"):
        assert "/join/" in api_for(alice).get(route).text
        assert "/join/" not in api.get(route).text


def test_a_token_for_one_campaign_reaches_it_and_its_battles(
    game, client_for, alice, bob, moderator
):
    page = client_for(alice).post("/account/tokens/", {"name": "bot", "campaign": game.slug}).text
    api = holding(re.search(r'readonly value="(\w+)"', page)[1])
    own, other = fight(game, moderator).slug, meet(alice, bob)
    elsewhere = lobby.create_campaign(alice, "Other", CampaignOptions())
    assert [each["slug"] for each in api.get("/api/v1/campaigns/").json()] == [game.slug]
    assert [each["slug"] for each in api.get("/api/v1/battles/").json()] == [own]
    for route in (f"campaigns/{game.slug}/view", f"battles/{own}", "me"):
        assert api.get(f"/api/v1/{route}/").status_code == 200
    for route in (f"campaigns/{elsewhere.slug}", f"battles/{other}", "designs", "webhooks"):
        assert api.get(f"/api/v1/{route}/").status_code == 404
    assert api.post("/api/v1/campaigns/", {"name": "New"}).status_code == 404
