import pytest

from campaign.models import OrderSet
from campaign.services import lobby
from rulebook.strategy.options import CampaignOptions
from tests.campaign.table import fresh, give, url

ROUTES = ["view/", "orders/", "turns/1/report/", "turns/0/view/", "turns/1/orders/"]


@pytest.fixture
def api(api_for, alice):
    return api_for(alice)


def put(api, game, text, ready=False, turn=1):
    return api.put(url(game, "orders/"), {"turn": turn, "text": text, "ready": ready})


def test_the_view_has_the_fixed_fields_and_only_my_own_fleets(api, game):
    view = api.get(url(game, "view/")).json()
    assert (view["turn"], view["phase"], view["faction"]["tag"]) == (1, "orders", "AUR")
    assert "reply_address" in view
    assert {system["owner"] for system in view["systems"]} == {"AUR", None}
    [fleet] = view["fleets"]
    assert (fleet["name"], fleet["hex"]) == ("First Fleet", view["faction"]["home"])
    assert [ship["design"] for ship in fleet["ships"]] == ["Lancer"] * 3
    assert all(ship["id"].startswith("AUR-") and ship["name"] for ship in fleet["ships"])


def test_a_bad_line_is_reported_and_kept_and_stops_ready(api, game):
    text = 'HOLD "First Fleet"\n\nHOLD "Frist Fleet"  # oops'
    answer = put(api, game, text, ready=True).json()
    assert answer["problems"] == [
        {
            "line": 3,
            "message": 'no fleet "Frist Fleet". Did you mean "First Fleet"?',
            "code": "refused",
        }
    ]
    assert (answer["turn"], answer["text"], answer["ready"]) == (1, text, False)
    assert api.get(url(game, "orders/")).json() == answer


def test_a_check_answers_as_a_put_does_and_saves_nothing(api, game):
    body = {"turn": 1, "text": "BUILD 99 Lancer AT 0101", "ready": True}
    checked = api.post(url(game, "orders/check/"), body).json()
    assert not OrderSet.objects.filter(turn=1).exists()
    assert checked["problems"]
    assert api.put(url(game, "orders/"), body).json() == checked


@pytest.mark.parametrize("turn", [0, 2])
def test_orders_for_another_turn_are_refused(api, game, turn):
    assert put(api, game, "", turn=turn).status_code == 409
    assert not OrderSet.objects.filter(turn=1).exists()


def test_empty_orders_are_valid_and_the_turn_runs_when_all_are_ready(api, game, bob):
    assert put(api, game, "", ready=True).json()["ready"] is True
    assert api.get(url(game)).json()["waiting_for"] == ["BOR"]
    give(bob, game)
    assert fresh(game).turn == 2
    report = api.get(url(game, "turns/2/report/")).json()
    [line] = next(s["lines"] for s in report["sections"] if s["title"] == "Treasury")
    assert line["text"].startswith("100 RP from 1 system.")


def test_every_version_is_kept(api, game):
    for text in ("HOLD ALL", "HOLD ALL", "", "# second thoughts"):
        put(api, game, text)
    versions = api.get(url(game, "turns/1/orders/")).json()
    assert [version["text"] for version in versions] == ["# second thoughts", "", "HOLD ALL"]


def test_also_adds_and_a_lone_command_leaves_the_set_alone(api, game):
    put(api, game, "ORDERS\nHOLD ALL\nEND")
    assert put(api, game, "ALSO\nTACTICS ALL EVADE").json()["text"] == "HOLD ALL\nTACTICS ALL EVADE"
    answer = put(api, game, "ready").json()
    assert (answer["text"], answer["ready"]) == ("HOLD ALL\nTACTICS ALL EVADE", True)
    assert put(api, game, "CLEAR").json()["text"] == ""


def test_ready_typed_among_the_orders_can_be_taken_back(api, game):
    assert put(api, game, "HOLD ALL\nREADY").json()["ready"] is True
    assert put(api, game, "HOLD ALL\nREADY", ready=False).json()["ready"] is False


@pytest.mark.parametrize(
    ("text", "limit"), [("HOLD ALL\n" * 1001, "1,000 lines"), ("#" * 66_000, "64 KB")]
)
def test_orders_past_a_limit_are_refused_by_name_and_the_saved_ones_stay(api, game, text, limit):
    put(api, game, "HOLD ALL")
    answer = put(api, game, text)
    assert answer.status_code == 400
    assert limit in answer.json()["message"]
    assert api.get(url(game, "orders/")).json()["text"] == "HOLD ALL"


@pytest.mark.parametrize("route", ["", *ROUTES])
def test_a_stranger_finds_nothing(api_for, stranger, game, route):
    assert api_for(stranger).get(url(game, route)).status_code == 404


def test_a_stranger_cannot_give_or_try_orders(api_for, stranger, game):
    api, body = api_for(stranger), {"turn": 1, "text": ""}
    assert api.put(url(game, "orders/"), body).status_code == 404
    assert api.post(url(game, "orders/check/"), body).status_code == 404


@pytest.mark.parametrize("turn", [2, 10**30])
def test_a_report_from_the_future_is_not_found(api, game, turn):
    assert api.get(url(game, f"turns/{turn}/report/")).status_code == 404


@pytest.mark.parametrize("route", ROUTES)
def test_a_campaign_in_its_lobby_says_that_it_has_not_started(api, alice, route):
    campaign = lobby.create_campaign(alice, "Soon", CampaignOptions())
    assert api.get(url(campaign, route)).status_code == 409


def test_the_chat_in_a_pasted_letter_is_listed_as_skipped(api, game):
    answer = put(api, game, "Hello there,\nHOLD ALL\nsee you at the club").json()
    assert answer["problems"] == []
    assert answer["skipped"] == ["Hello there,", "see you at the club"]
