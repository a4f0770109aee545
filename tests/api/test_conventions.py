"""Paging, ETags, orders as JSON, rate limits, CORS and the size of bodies."""

import json

import pytest
from asgiref.sync import async_to_sync

from admiralty.asgi import application
from backbone import rates
from campaign.services.messages import send_message
from tests.campaign.table import give, url
from tests.tactical.arena import to_turn_one


def test_following_the_links_gives_a_whole_list_once(game, api_for, alice, bob):
    for number in range(5):
        send_message(bob, game.slug, "AUR", str(number))
    api, link, pages = api_for(alice), url(game, "messages/?limit=2"), []
    while link:
        page = api.get(link)
        assert page["X-Total-Count"] == "5"
        pages.append([message["text"] for message in page.json()])
        link = page.get("Link", "").partition(">")[0][1:]
    assert pages == [["0", "1"], ["2", "3"], ["4"]]
    for query in ("limit=0", "limit=501", "offset=-1", "offset=²"):
        [problem] = api.get(url(game, f"messages/?{query}")).json()["problems"]
        assert problem["field"] == query.partition("=")[0]


def test_an_etag_changes_with_what_its_reader_sees_and_with_nothing_else(game, api_for, alice, bob):
    api = api_for(alice)
    tags = {r: api.get(url(game, r))["ETag"] for r in ("", "view/", "orders/", "messages/")}

    def changed():
        answers = {r: api.get(url(game, r), headers={"If-None-Match": t}) for r, t in tags.items()}
        return {route for route, answer in answers.items() if answer.status_code != 304}

    give(bob, game, "HOLD ALL\nTELL MODERATOR hush", ready=False)
    assert changed() == set()
    give(bob, game, "HOLD ALL")
    assert changed() == {""}
    give(alice, game, "HOLD ALL")
    assert changed() == {"", "view/", "orders/"}


def test_a_misspelt_ready_is_refused_rather_than_costing_the_turn(game, api_for, alice, bob):
    battle = f"/api/v1/battles/{to_turn_one(alice, bob)}/orders/"
    for route, moment in ((url(game, "orders/"), {"turn": 1}), (battle, {"step": 2})):
        answer = api_for(alice).put(route, moment | {"text": "", "redy": True})
        assert answer.status_code == 400
        assert "redy" in answer.json()["message"]


@pytest.mark.parametrize("kind", ["campaign", "battle"])
def test_if_match_keeps_one_client_from_overwriting_another(kind, request, api_for, alice, bob):
    if kind == "campaign":
        route, moment = url(request.getfixturevalue("game"), "orders/"), {"turn": 1}
    else:
        route, moment = f"/api/v1/battles/{to_turn_one(alice, bob)}/orders/", {"step": 2}
    api = api_for(alice)

    def put(text, tag):
        return api.put(route, moment | {"text": text}, headers={"If-Match": tag})

    read_by_both = api.get(route)["ETag"]
    first, second = put("# first", read_by_both), put("# second", read_by_both)
    assert (first.status_code, second.status_code) == (200, 412)
    assert second.json()["code"] == "precondition_failed"
    assert put("# second", "nonsense").status_code == 412
    assert api.get(route).json()["text"] == "# first"
    assert put("# third", first["ETag"]).status_code == 200


def test_orders_as_json_are_saved_as_canonical_text_and_read_back(game, api_for, alice):
    api = api_for(alice)
    orders = [{"order": "hold", "fleet": "First Fleet"}, {"order": "hold", "fleet": "Nobody"}]
    answer = api.put(url(game, "orders/"), {"turn": 1, "orders": orders}).json()
    assert answer["text"] == 'HOLD "First Fleet"\nHOLD "Nobody"'
    assert [problem["line"] for problem in answer["problems"]] == [2]
    assert api.get(url(game, "orders/")).json()["orders"] == orders
    for body, field in [
        ({}, "text"),
        ({"text": "", "orders": []}, "text"),
        ({"orders": [{"order": "dance"}]}, "orders[0].order"),
        ({"orders": [{"order": "move", "ships": "A", "place": "B", "vai": []}]}, "orders[0].vai"),
        ({"orders": [{"order": "hold", "fleet": ["AUR-1\nVOTE END"]}]}, "orders[0]"),
    ]:
        [problem] = api.put(url(game, "orders/"), {"turn": 1} | body).json()["problems"]
        assert problem["field"] == field


def test_a_program_past_the_rate_limit_waits_alone(settings, api_for, client_for, alice, bob):
    settings.API_RATE, api = 2, api_for(alice)
    rates.counts.cache_clear()
    answers = [api.get("/api/v1/me/") for _ in range(3)]
    assert [answer.status_code for answer in answers] == [200, 200, 429]
    assert 1 <= int(answers[2]["Retry-After"]) <= 60
    assert answers[2].json()["code"] == "too_many_requests"
    assert client_for(alice).get("/api/v1/me/").status_code == 200
    assert api_for(bob).get("/api/v1/me/").status_code == 200


def test_cors_opens_only_the_api_to_only_the_listed_sites_without_cookies(settings, client, db):
    def asked(path, origin):
        headers = {"Origin": origin, "Access-Control-Request-Method": "PUT"}
        return client.options(path, headers=headers).headers

    allow, site = "Access-Control-Allow-Origin", "https://maps.example.org"
    assert allow not in asked("/api/v1/me/", site)
    settings.CORS_ALLOWED_ORIGINS = [site]
    granted = asked("/api/v1/me/", site)
    assert granted[allow] == site
    assert "if-match" in granted["Access-Control-Allow-Headers"]
    assert "Access-Control-Allow-Credentials" not in granted
    assert allow not in asked("/api/v1/me/", "https://other.example.org")
    assert allow not in asked("/account/", site)


@pytest.mark.parametrize(("headers", "read"), [([(b"content-length", b"2621441")], 0), ([], 3)])
def test_a_body_past_2_5_mb_is_refused_without_reading_the_rest(headers, read):
    scope = {"type": "http", "method": "PUT", "path": "/api/v1/me/", "headers": headers}
    asked, sent = [], []

    async def receive():
        asked.append(1)
        return {"type": "http.request", "body": bytes(1024 * 1024), "more_body": len(asked) < 9}

    async def send(message):
        sent.append(message)

    async_to_sync(application)(scope, receive, send)
    assert (sent[0]["status"], len(asked)) == (413, read)
    assert json.loads(sent[1]["body"])["message"] == "The request is over the limit of 2.5 MB."
