import json

import pytest

from campaign.services import lobby
from players.tokens import make_token
from rulebook.ships.navyfile import read_navy
from rulebook.strategy.options import CampaignOptions
from tests.api.test_token_limits import holding
from tests.shipyard.files import ARK, CRUISER, MODERN, PICKET, PICKET_POINTS, send
from tests.support.navies import builder_fleet, builder_ship

API = "/api/v1/library/navies/"
FLEET = builder_fleet(PICKET, PICKET, ARK, MODERN, builder_ship("Sloop: B", thrust=4, points=1))
CORRECTED = "?name=Rim&class=Sloop: B:FF&without=Ark&without_faulty=true"


@pytest.fixture
def api(alice, api_for):
    return api_for(alice)


def test_a_review_gives_each_ship_and_what_stops_the_import_and_saves_nothing(alice, api):
    review = send(api, f"{API}review/", FLEET).json()
    picket, ark, modern, sloop = review["ships"]
    assert (picket["npv"], picket["quantity"]) == (PICKET_POINTS, 2)
    assert ark["class"] == "CVL"
    assert "graser" in modern["problems"][0]
    assert "says 1 points" in sloop["warnings"][0]
    assert review["problems"] == modern["problems"]

    review = send(api, f"{API}review/{CORRECTED}", FLEET).json()
    assert review["problems"] == []
    assert review["ships"][3]["class"] == "FF"
    assert {"lack": "an auxiliary", "design": "Sutler"} in review["loans"]
    assert not alice.navies.exists()


def test_an_import_is_whole_or_refused_with_every_problem(alice, api):
    answer = send(api, f"{API}?class=Ark:MER&class=Nobody:FF&class=Picket:XX", FLEET)
    assert answer.status_code == 400
    said = answer.json()["message"]
    assert [ship for ship in ("Ark", "Nobody", "Picket", "Modern") if ship not in said] == []
    assert not alice.navies.exists()

    made = send(api, API + CORRECTED, FLEET).json()
    navy = alice.navies.get().navy
    assert (navy.name, [each.name for each in navy.designs]) == ("Rim", ["Picket", "Sloop: B"])
    assert read_navy(made["toml"].encode()) == read_navy(json.dumps(made["navy"]).encode()) == navy
    assert any("C23" in limit for limit in made["limits"])


@pytest.mark.parametrize("query", ["name=", "class=FF", "without_faulty=perhaps", "race=elf"])
def test_a_bad_correction_is_named(api, query):
    answer = send(api, f"{API}?{query}", builder_fleet(PICKET))
    assert answer.status_code == 400
    assert answer.json()["message"].startswith(query.partition("=")[0])


def test_a_navy_is_shared_replaced_and_deleted(api, bob, api_for):
    address = f"{API}{send(api, API, builder_fleet(PICKET, name='Rim')).json()['id']}/"
    link = api.put(f"{address}sharing/", {"shared": True}).json()["share_link"]
    shared = f"{API}shared/{link.split('/')[-2]}/"
    assert send(api, address, FLEET, "put").status_code == 400
    nameless = builder_fleet(ARK, name="Unnamed")
    assert send(api, address, nameless, "put").json()["navy"]["name"] == "Rim"
    assert send(api, address, CRUISER, "put").json() == api.get(address).json()
    table = api_for(bob).get(shared).json()
    assert (table["name"], table["ships"][0]["name"]) == ("Rim", "Outrider")
    assert [each["navy"] for each in api.get(API).json()] == [table]
    assert api_for(bob).get(API).json() == []
    api.put(f"{address}sharing/", {"shared": False})
    assert api_for(bob).get(shared).status_code == 404
    assert api.delete(address).status_code == 204
    assert api.get(API).json() == []


def test_the_route_for_designs_still_takes_a_navy_file_as_designs(alice, api):
    assert send(api, "/api/v1/designs/", builder_fleet(PICKET, ARK)).json()["added"] == 2
    assert not alice.navies.exists()


def test_a_limited_token_may_review_but_not_import(alice):
    game = lobby.create_campaign(alice, "Soon", CampaignOptions())
    reader = holding(make_token(alice, "reader", read_only=True))
    narrow = holding(make_token(alice, "narrow", campaign=game.slug))
    for api, listing, importing in ((reader, 200, 403), (narrow, 404, 404)):
        assert send(api, f"{API}review/", CRUISER).status_code == 200
        assert api.get(API).status_code == listing
        assert send(api, API, CRUISER).status_code == importing


def test_d27_a_navy_s_systems_are_bounded_by_design_and_in_all(api):
    def forts(*entries):
        hull = {"role": "base", "mass": 400, "hull": 40}
        ships = [
            {"name": f"Fort {n}", **hull, "systems": [{"type": "pds"}] * count}
            for n, count in enumerate(entries)
        ]
        return send(api, API, builder_fleet(*ships))

    assert "Fort 0: systems may have 200 entries, and it has 201" in forts(201).text
    assert "3,000 entries, and have 3,001" in forts(*[200] * 15, 1).text
    assert forts(*[200] * 15).status_code == 201
