"""Setting up a skirmish in the browser."""

from typing import get_args

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from rulebook.ships.races import RACES
from tactical.models import Battle
from tactical.services.skirmishes import RaceId, Skirmish, start_skirmish

pytestmark = pytest.mark.django_db

DUEL = """[[sides]]
tag = "RED"
[[sides.ships]]
design = "Lancer"
name = "<img src=x> Æther"
[[sides]]
tag = "BLU"
[[sides.ships]]
design = "Lancer"
"""


def upload(client, content):
    return client.post("/skirmish/", {"file": SimpleUploadedFile("duel.toml", content)})


def test_one_click_starts_a_battle_with_the_computer(alice, client_for):
    answer = client_for(alice).post("/skirmish/now/")
    battle = Battle.objects.get()
    assert (answer.url, battle.stage) == (battle.get_absolute_url(), "deploy")


def test_a_friend_is_invited_by_link_under_the_rules_chosen(alice, client_for):
    form = {"opponent": "friend", "points": "500", "rules.movement": "vector"}
    page = client_for(alice).post("/skirmish/", form, follow=True).text
    assert "Invitation for BLU" in page
    assert Battle.objects.get().engagement.options.movement == "vector"


@pytest.mark.parametrize(("count", "problem"), [("9", "over the limit"), ("two", "whole number")])
def test_a_bad_fleet_is_explained_and_kept(count, problem, alice, client_for):
    client = client_for(alice)
    address = client.post("/skirmish/", {"pick_fleets": "on", "points": "300"}).url + "fleet/"
    answer = client.post(address, {"navy": "aldermark", "ships.Lancer": count})
    assert answer.status_code == 400
    assert problem in answer.text
    assert f'name="ships.Lancer" value="{count}"' in answer.text
    client.post(address, {"navy": "aldermark", "ships.Lancer": "2", "ships.Vedette": ""})
    assert [s.design.name for s in Battle.objects.get().engagement.forces[0].ships] == [
        "Lancer"
    ] * 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_scenario_loads_however_it_was_saved(encoding, alice, client_for):
    answer = upload(client_for(alice), DUEL.replace("\n", "\r\n").encode(encoding))
    assert Battle.objects.get().engagement.forces[0].ships[0].name == "<img src=x> Æther"
    assert "<img src=x>" not in client_for(alice).get(answer.url).text


def test_a_bad_scenario_comes_back_with_its_text_and_its_problems(alice, client_for):
    answer = upload(client_for(alice), DUEL.replace("Lancer", "Lancr").encode())
    assert answer.status_code == 400
    assert answer.text.count('role="alert"') == 2
    assert "name = &quot;&lt;img src=x&gt; Æther&quot;" in answer.text
    assert not Battle.objects.exists()


@pytest.mark.parametrize(
    ("content", "problem"),
    [(b" ", "is empty"), (b"\x89PNG\0\0\x01", "not text"), (b"#" * 2**20 + b"#", "larger than")],
    ids=["empty", "binary", "large"],
)
def test_a_file_that_is_no_scenario_starts_nothing(content, problem, alice, client_for):
    assert problem in upload(client_for(alice), content).text
    assert not Battle.objects.exists()


def test_each_side_of_a_skirmish_may_be_any_race(alice):
    battle = start_skirmish(alice, Skirmish(race="phalon", rival_race="savasku"))
    races = [{ship.design.race for ship in force.ships} for force in battle.engagement.forces]
    assert races == [{"phalon"}, {"savasku"}]
    assert set(get_args(RaceId)) == set(RACES)


def test_the_form_calls_races_and_places_by_their_names(client_for, alice):
    page = client_for(alice).get("/skirmish/").text
    assert page.count('<option value="kravak">Kra&#x27;Vak<') == 2
    assert '<option value="giant">Gas giant<' in page
