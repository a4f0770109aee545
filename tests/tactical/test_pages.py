"""A battle's pages, as a side, a proxy, a stranger and a spectator."""

import pytest

from tactical.models import Battle
from tactical.services.orders import saved_orders
from tactical.services.status import battle_status
from tests.tactical.arena import meet, say, to_turn_one

pytestmark = pytest.mark.django_db


def fought(red, blue):
    slug = meet(red, blue)
    say(red, slug, "FIGHT AUTO")
    say(blue, slug, "FIGHT AUTO")
    return slug


def test_the_report_gives_the_result_every_die_and_the_way_back(alice, bob, client_for, api_for):
    slug = fought(alice, bob)
    status, page = battle_status(alice, slug), client_for(alice).get(f"/battles/{slug}/").text
    report = api_for(alice).get(f"/api/v1/battles/{slug}/report/").json()
    dice = [die for turn in report["log"] for line in turn["lines"] for die in line["dice"]]
    assert page.count('class="die ') == len(dice) > 0
    assert f"{status.holders[0]} holds the field" in page
    assert all(part in page for part in (status.commitment, status.key, status.digest))
    assert 'href="/campaigns/war/"' in page


def test_c25_before_a_battle_each_side_sees_classes_and_no_designs(alice, bob, client_for):
    page = client_for(bob).get(f"/battles/{meet(alice, bob)}/").text
    assert "2× DD" in page
    assert "Lancer" not in page


def test_c27_only_the_defender_is_offered_places(alice, bob, client_for):
    slug = meet(alice, bob)
    assert "gas giant" not in client_for(alice).get(f"/battles/{slug}/").text
    assert "1 base of yours" in client_for(bob).get(f"/battles/{slug}/").text
    client_for(alice).post(f"/battles/{slug}/answer/", {"fight": "command"})
    client_for(bob).post(f"/battles/{slug}/answer/", {"fight": "command", "place": "space"})
    status = battle_status(bob, slug)
    assert (status.place, status.stage, status.waiting_for) == ("space", "deploy", ["RED", "BLU"])


def test_c26_a_proxy_sees_the_battle_and_nothing_of_its_campaign(alice, bob, stranger, client_for):
    slug = to_turn_one(alice, bob)
    say(alice, slug, "PLOT RED-1 P1")
    client_for(alice).post(f"/battles/{slug}/answer/", {"proxy": stranger.username})
    assert battle_status(alice, slug).waiting_for == ["BLU"], "naming a proxy keeps READY"
    page = client_for(stranger).get(f"/battles/{slug}/")
    assert page.status_code == 200
    assert "The War" not in page.text
    assert "Battle of Vega" in client_for(stranger).get("/").text


def test_an_unknown_proxy_is_explained_as_text(alice, bob, client_for):
    address = f"/battles/{meet(alice, bob)}/answer/"
    page = client_for(alice).post(address, {"proxy": '<b>"x'}, follow=True).text
    assert "no player called &quot;&lt;b&gt;&quot;x&quot;" in page


@pytest.mark.parametrize("phase", [meet, to_turn_one, fought])
def test_a_stranger_finds_nothing(phase, alice, bob, stranger, client_for):
    slug, client = phase(alice, bob), client_for(stranger)
    for route in ("", "table/", "steps/1/sheets/RED-1.svg"):
        assert client.get(f"/battles/{slug}/{route}").status_code == 404
    for route in ("answer/", "fleet/", "share/"):
        assert client.post(f"/battles/{slug}/{route}").status_code == 404


def test_a_replay_opens_to_anyone_only_while_both_sides_agree(alice, bob, client, client_for):
    slug = fought(alice, bob)
    link = f"/replays/{Battle.objects.get(slug=slug).replay_token}/"
    routes = [link, f"{link}report/"]
    client_for(alice).post(f"/battles/{slug}/share/", {"agree": ""})
    assert {client.get(route).status_code for route in routes} == {404}
    assert link in client_for(bob).post(f"/battles/{slug}/share/", {"agree": ""}, follow=True).text
    for route in routes:
        page = client.get(route)
        assert page.status_code == 200
        assert not any(word in page.text for word in ("Vega", "The War", slug, alice.username))
    client_for(alice).post(f"/battles/{slug}/share/")
    assert {client.get(route).status_code for route in routes} == {404}


def test_the_home_page_says_whose_turn_it_is(alice, bob, client_for):
    say(alice, to_turn_one(alice, bob))
    assert "Your turn" in client_for(bob).get("/").text
    page = client_for(alice).get("/").text
    assert "Your turn" not in page
    assert "Waiting for BLU" in page


def test_the_board_is_told_which_orders_stand_and_which_are_new(alice, bob):
    slug = to_turn_one(alice, bob)
    say(alice, slug, "PLOT RED-1 P1\nCEASE ALL")
    say(bob, slug)
    answer = say(alice, slug, "FIRE RED-2 AT BLU-1", ready=False)
    assert [(each.subject, each.text, each.standing) for each in answer.in_force] == [
        ("RED-1", "CEASE RED-1", True),
        ("RED-2", "FIRE RED-2 AT BLU-1", False),
    ]


def test_c26_handing_over_and_taking_back_leaves_the_orders_alone(alice, bob, client_for):
    slug = to_turn_one(alice, bob)
    say(alice, slug, "PLOT RED-1 P1", ready=False)
    for how, waiting_for in (("auto", ["BLU"]), ("command", ["RED", "BLU"])):
        client_for(alice).post(f"/battles/{slug}/answer/", {"fight": how})
        assert battle_status(alice, slug).waiting_for == waiting_for
    assert saved_orders(alice, slug).text == "PLOT RED-1 P1"
