import pytest
from rest_framework.test import APIClient

from players.seats import claim_seat
from tests.tactical.arena import say, to_turn_one

BATTLES = "/api/v1/battles/"
SCENARIO = """
[[sides]]
tag = "RED"
ships = [{ design = "Lancer", x = 0, y = 0 }]
[[sides]]
tag = "BLU"
ships = [{ design = "Lancer", x = 0, y = 20, course = 6 }]
"""


def skirmish(api, **body):
    created = api.post(BATTLES, body)
    assert created.status_code == 201, created.json()
    return api.get(f"{BATTLES}{created.json()['slug']}/").json()


def accept(invitation, user):
    claim_seat(invitation.rstrip("/").rsplit("/", 1)[1], user)


def test_a_skirmish_against_the_computer_starts_at_once(api_for, alice):
    battle = skirmish(api_for(alice))
    assert (battle["stage"], battle["your_turn"]) == ("deploy", True)
    assert [found["slug"] for found in api_for(alice).get(BATTLES).json()] == [battle["slug"]]


def test_a_friend_joins_by_link_and_each_picks_a_fleet_unseen(api_for, alice, bob):
    battle = skirmish(api_for(alice), opponent="friend", pick_fleets=True, points=300)
    here = f"{BATTLES}{battle['slug']}/"
    accept(battle["sides"][1]["invitation"], bob)
    over = api_for(alice).put(here + "fleet/", {"navy": "aldermark", "ships": {"Lancer": 3}})
    assert "over the limit of 300" in over.json()["message"]
    api_for(alice).put(here + "fleet/", {"navy": "aldermark", "ships": {"lancer": 2}})
    waiting = api_for(bob).get(here).json()
    assert (waiting["waiting_for"], waiting["sides"][0]["classes"]) == (["BLU"], {})
    api_for(bob).put(here + "fleet/", {"navy": "windward"})
    assert api_for(bob).get(here).json()["sides"][0]["classes"] == {"DD": 2}


def test_a_scenario_file_can_be_played(api_for, alice):
    battle = skirmish(api_for(alice), scenario=SCENARIO)
    choices = api_for(alice).post(f"{BATTLES}{battle['slug']}/ships/RED-1/choices/", {}).json()
    assert {"+6", "P3+3"} <= {move["plot"] for move in choices["moves"]}
    assert [target["target"] for target in choices["targets"]] == ["BLU-1"]


def test_a_bad_scenario_names_its_fault_and_starts_nothing(api_for, alice):
    refused = api_for(alice).post(BATTLES, {"scenario": SCENARIO.replace("Lancer", "Lanser")})
    assert refused.status_code == 400
    assert 'Did you mean "Lancer"?' in refused.json()["message"]
    assert api_for(alice).get(BATTLES).json() == []


@pytest.mark.parametrize(
    ("method", "route", "body"),
    [
        *(("get", route, None) for route in ("", "view/", "orders/", "report/")),
        *(("get", route, None) for route in ("steps/", "steps/1/ships/")),
        ("put", "orders/", {"step": 2, "text": ""}),
        ("post", "orders/check/", {"step": 2, "text": ""}),
        ("post", "ships/RED-1/choices/", {}),
        ("put", "fleet/", {"navy": "windward"}),
        ("put", "sharing/", {"agree": True}),
    ],
)
def test_nobody_outside_a_battle_finds_it(api_for, alice, bob, stranger, method, route, body):
    url = f"{BATTLES}{to_turn_one(alice, bob)}/{route}"
    assert getattr(api_for(alice), method)(url, body).status_code in (200, 409)
    assert getattr(api_for(stranger), method)(url, body).status_code == 404
    assert getattr(APIClient(), method)(url, body).status_code == 401


def test_a_replay_is_shared_only_while_every_side_agrees(api_for, alice, bob):
    slug = to_turn_one(alice, bob)
    sharing = f"{BATTLES}{slug}/sharing/"
    assert api_for(alice).put(sharing, {"agree": True}).status_code == 409
    say(alice, slug, "FIGHT AUTO")
    say(bob, slug, "FIGHT AUTO")
    assert api_for(alice).put(sharing, {"agree": True}).json()["replay_url"] is None
    link = api_for(bob).put(sharing, {"agree": True}).json()["replay_url"]
    steps = f"/api/v1/replays/{link.rstrip('/').rsplit('/', 1)[1]}/steps/"
    assert APIClient().get(steps).json()[-1]["view"]["result"]
    api_for(alice).put(sharing, {"agree": False})
    assert APIClient().get(steps).status_code == 404
