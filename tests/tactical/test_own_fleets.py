"""Skirmishes with a player's own designs, navies and fleet lists, for either side."""

import re

import pytest
from msgspec.structs import replace

from rulebook.ships.fleetlist import Squadron
from rulebook.ships.pricing import points_with_fighters
from rulebook.ships.stock import stock_design
from shipyard.fleet_lists import keep_list
from shipyard.library import shelve
from shipyard.navies import keep_navy
from tactical.models import Battle
from tactical.services.rulings import hand_to_computer
from tests.rulebook.ships.yard import part, ship
from tests.shipyard.lists import DART, MARCHES, PIKE, patrol
from tests.support.forms import form_in, forms_in

pytestmark = pytest.mark.django_db

API = "/api/v1/battles/"
GHOST = ship(part("cloak"), name="Ghost")
EMPTY_CARRIER = replace(stock_design("Kittiwake"), fighters=())


def fleets():
    forces = Battle.objects.get().engagement.forces
    return {force.tag: [each.name for each in force.ships] for force in forces}


def listed(player, **changes):
    return f"list:{keep_list(player, patrol(**changes)).pk}"


def test_each_side_may_come_from_a_list_a_navy_or_the_library(alice, client_for):
    shelve(alice, [DART, GHOST])
    navy = f"navy:{keep_navy(alice, MARCHES).pk}"
    chosen = {"fleet-RED": listed(alice), "fleet-BLU": navy, "fleet-GRN": "library"}
    client_for(alice).post("/skirmish/", {"sides": "4", "points": "400", **chosen})
    battle, sailing = Battle.objects.get(), fleets()
    assert sailing["RED"] == ["Ajax", "Hector", "Dart"]
    assert sailing["BLU"][:3] == ["Hotspur", "Lively", "Sophie"]
    assert set(sailing["GRN"]) == {"Dart"}
    blue = battle.engagement.forces[1].ships
    assert 400 - 117 < sum(points_with_fighters(each.design) for each in blue) <= 400
    assert {each.design.notes for each in blue} == {""}
    assert battle.stage == "deploy"


def test_the_computer_fights_a_players_ships_to_the_end(alice, api_for):
    order = {"navy": listed(alice)}
    body = {"fleets": {"RED": order, "BLU": order}, "rules": {"battle_turns": 3}}
    api_for(alice).post(API, body)
    hand_to_computer(Battle.objects.get().pk)
    assert Battle.objects.get().phase == "ended"


def test_the_computers_ships_are_picked_before_ones_own(alice, client_for):
    client, key = client_for(alice), listed(alice)
    address = client.post("/skirmish/", {"pick_fleets": "on"}).url

    def send(page, typed):
        form = next(f for f in forms_in(page.text, address) if f.action.endswith("/fleet/"))
        return client.post(form.action, form.filled(typed), follow=True)

    page = send(client.get(address, {"side": "BLU", "navy": key, "own": key}), {"ships.Pike": "1"})
    assert "BLU will sail with Pike, Dart: 141 points." in page.text
    assert Battle.objects.get().phase == "gathering"
    send(page, {})
    assert fleets() == {"RED": ["Ajax", "Hector", "Dart"], "BLU": ["Ajax", "Dart"]}
    assert Battle.objects.get().stage == "deploy"


def test_a_list_that_is_over_the_points_can_still_be_picked_from(alice, client_for):
    client, key = client_for(alice), listed(alice)
    chosen = {"points": "150", "fleet-RED": key}
    assert "108 over the limit of 150" in client.post("/skirmish/", chosen).text
    page = client.post("/skirmish/", chosen | {"pick_fleets": "on"}, follow=True)
    assert 'name="ships.Pike" value="2"' in page.text
    assert Battle.objects.get().phase == "gathering"


def test_a_list_with_every_count_at_nought_is_made_up_to_the_points(alice, api_for):
    order = {"navy": listed(alice), "ships": {"Pike": 0}}
    api_for(alice).post(API, {"points": 100, "fleets": {"RED": order}})
    assert set(fleets()["RED"]) == {"Dart"}


def test_a_carrier_that_lists_no_fighters_has_them_only_in_a_fleet_that_is_made_up(alice, api_for):
    shelve(alice, [EMPTY_CARRIER])
    sides = {"RED": {"navy": "library", "ships": {"Kittiwake": 1}}, "BLU": {"navy": "library"}}
    api_for(alice).post(API, {"points": 500, "fleets": sides})
    forces = Battle.objects.get().engagement.forces
    assert [[len(s.condition.fighters) for s in force.ships] for force in forces] == [[0], [3]]


def test_empty_bays_are_marked_where_ships_are_listed_and_picked(alice, client_for):
    client = client_for(alice)
    saved = keep_list(alice, patrol(squadrons=(Squadron(EMPTY_CARRIER, 1), Squadron(PIKE, 1))))
    picker = client.post("/skirmish/", {"pick_fleets": "on", "fleet-RED": f"list:{saved.pk}"}).url
    for address in (saved.get_absolute_url(), picker):
        page = client.get(address).text
        assert "(3 empty fighter bays)" in page
        assert page.count("empty fighter bay") == 1


def test_a_friend_picks_from_their_own_and_sees_nothing_beforehand(alice, bob, api_for, client_for):
    hers = listed(alice)
    made = (
        api_for(alice).post(API, {"opponent": "friend", "fleets": {"RED": {"navy": hers}}}).json()
    )
    assert made["waiting_for"] == ["BLU"]
    token, slug = made["sides"][1]["invitation"].rstrip("/").rpartition("/")[2], made["slug"]
    api, route = api_for(bob), f"{API}{slug}/"
    seen = [api.get(f"/api/v1/invitations/{token}/"), api.post(f"/api/v1/invitations/{token}/", {})]
    seen += [api.get(route + each) for each in ("", "view/", "orders/", "tabletop/", "export/")]
    seen += [api.post(f"{route}odds/", {})]
    for page in ("", f"?navy={hers}&side=RED", "pack.pdf", "sheets.pdf", "result/", "odds/"):
        seen.append(client_for(bob).get(f"/battles/{slug}/{page}"))
    for answer in seen:
        assert not any(word in answer.content for word in (b"Pike", b"Ajax", b"Patrol", b"%PDF"))
    assert "Your library has no" in api.put(f"{route}fleet/", {"navy": hers}).text
    assert "only for BLU" in api.put(f"{route}fleet/", {"navy": "windward", "side": "RED"}).text
    shelve(bob, [DART])
    api.put(f"{route}fleet/", {"navy": "library", "ships": {"dart": 2}})
    assert fleets() == {"RED": ["Ajax", "Hector", "Dart"], "BLU": ["Dart", "Dart"]}
    assert Battle.objects.get().stage == "deploy"


def test_nobody_chooses_for_a_friend_or_for_a_side_that_is_not_there(alice, api_for):
    order = {"navy": "windward"}
    answer = api_for(alice).post(
        API, {"opponent": "friend", "fleets": {"BLU": order, "GRN": order}}
    )
    assert "BLU: a friend picks their own fleet." in answer.text
    assert "GRN: this skirmish has only the sides RED, BLU." in answer.text
    slug = api_for(alice).post(API, {"opponent": "friend", "pick_fleets": True}).json()["slug"]
    assert "only for RED" in api_for(alice).put(f"{API}{slug}/fleet/", order | {"side": "BLU"}).text


def test_every_ship_that_cannot_sail_is_named_and_the_choice_is_kept(alice, client_for):
    hive = ship(part("hangar", count=27), name="Hive", mass=400, hull=40)
    key = listed(alice, squadrons=(Squadron(GHOST, 1), Squadron(hive, 1), Squadron(PIKE, 49)))
    page = client_for(alice).post("/skirmish/", {"fleet-BLU": key, "points": "800"}).text
    assert "BLU: Ghost: its cloak needs the rule &quot;cloaks&quot;, which is off" in page
    assert "BLU: Hive: a ship in a battle may have 26 fighter bays, and it has 27" in page
    assert "1 to 50 ships, and this has 51" in page
    assert "over the limit of 800" in page
    assert f'value="{key}" selected' in page
    assert not Battle.objects.exists()


def test_d9_an_optional_system_sails_only_under_its_rule(alice, api_for):
    shelve(alice, [GHOST])
    body = {"fleets": {"RED": {"navy": "library"}}}
    assert "Ghost: its cloak needs" in api_for(alice).post(API, body).text
    api_for(alice).post(API, body | {"rules": {"cloaks": True}})
    assert set(fleets()["RED"]) == {"Ghost"}


def test_a_lists_own_link_sets_the_skirmish_up_for_it(alice, client_for):
    key = listed(alice, points_limit=1000)
    form = form_in(client_for(alice).get("/skirmish/", {"fleet": key}))
    client_for(alice).post(form.action, form.filled())
    assert Battle.objects.get().title == "Skirmish at 1000 points"
    assert fleets()["RED"] == ["Ajax", "Hector", "Dart"]


@pytest.mark.parametrize(("pikes", "points"), [((), 800), ((2,), 234), ((2, 12), 1404)])
def test_points_that_are_left_alone_follow_the_largest_list(alice, client_for, pikes, points):
    keys = [listed(alice, squadrons=(Squadron(PIKE, each),)) for each in pikes]
    page = client_for(alice).get("/skirmish/")
    assert "If blank, the largest fleet list" in page.text
    form = form_in(page)
    chosen = dict(zip(("fleet-RED", "fleet-BLU"), keys, strict=False))
    client_for(alice).post(form.action, form.filled(chosen))
    assert Battle.objects.get().title == f"Skirmish at {points} points"


def test_only_the_section_with_the_error_is_opened(alice, client_for):
    def opened(typed):
        page = client_for(alice).post("/skirmish/", typed).text
        return re.findall(r"<details open>\s*<summary>(\w+)", page)

    assert opened({"points": "150", "fleet-RED": listed(alice)}) == ["Fleets"]
    assert opened({"points": "1"}) == []
    assert opened({"rules.battle_turns": "many"}) == ["Rules"]
