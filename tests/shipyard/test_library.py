import json
import tomllib

import pytest

from rulebook.ships.designfile import read_designs
from shipyard import library
from shipyard.files import File
from tests.shipyard.files import CRUISER, CRUISER_POINTS, send, upload

API = "/api/v1/designs/"


@pytest.fixture
def outrider(alice):
    return library.import_files(alice, [File("", CRUISER.encode())])[0][0].blueprint


def names(user):
    return [each.design.name for each in library.blueprints(user)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_a_windows_editor_is_imported(alice, client_for, encoding):
    file = upload(CRUISER.replace("\n", "\r\n"), encoding=encoding)
    assert client_for(alice).post("/shipyard/", {"files": [file]}).status_code == 302
    assert [each.design for each in library.blueprints(alice)] == read_designs(CRUISER.encode())


def test_d22_one_bad_ship_stops_them_all_and_every_problem_is_shown(alice, client_for):
    bad = CRUISER.replace("Outrider", "Dud").replace("armour", "armor").replace('"pds"', '"pdq"')
    files = [upload(CRUISER), upload(bad, "dud.toml"), upload("{", "cut.json")]
    page = client_for(alice).post("/shipyard/", {"files": files})
    assert [problem[:17] for problem in page.context["problems"]] == [
        "dud.toml: Dud: un",
        "dud.toml: Dud: sy",
        "cut.json: line 1,",
    ]
    assert names(alice) == []


def test_an_import_never_overwrites_or_repeats(alice, api_for, outrider):
    send(api_for(alice), API, CRUISER)
    answer = send(api_for(alice), API, CRUISER.replace("armour = 6", "armour = 5")).json()
    assert "saved as Outrider Mk 2" in answer["notes"][0]
    assert names(alice) == ["Outrider Mk 2", "Outrider"]


def test_the_api_prices_reads_replaces_and_deletes(alice, api_for, outrider):
    api, address = api_for(alice), f"{API}{outrider.pk}/"
    assert send(api, f"{API}price/", CRUISER).json()["sound"][0]["npv"] == CRUISER_POINTS
    table = api.get(address).json()["design"] | {"armour": 5}
    assert send(api, address, json.dumps(table), "put").json()["npv"] == CRUISER_POINTS - 2
    assert send(api, address, json.dumps(table | {"armour": 50}), "put").status_code == 400
    assert api.delete(address).status_code == 204
    assert api.get(API).json() == []


def test_to_anyone_else_a_design_does_not_exist(bob, api_for, client_for, outrider):
    api, client, page = api_for(bob), client_for(bob), outrider.get_absolute_url()
    address = f"{API}{outrider.pk}/"
    answers = [api.get(address), api.delete(address), send(api, address, CRUISER, "put")]
    answers += [
        client.get(page),
        *(client.post(f"{page}{to}/") for to in ("copy", "share", "delete")),
    ]
    assert {answer.status_code for answer in answers} == {404}
    assert client.get(f"/shipyard/selection/?design={outrider.pk}&as=toml").status_code == 302


def test_a_shared_link_can_be_read_and_copied_until_it_is_withdrawn(
    alice, bob, client, client_for, outrider
):
    link = f"/shipyard/shared/{library.share(alice, outrider.pk, True).share_token}/"
    assert "Outrider" in client.get(link).text
    assert read_designs(client.get(f"{link}?as=toml").content) == [outrider.design]
    client_for(bob).post(f"{link}copy/")
    assert names(bob) == ["Outrider"]
    library.share(alice, outrider.pk, False)
    assert client.get(link).status_code == 404


def test_a_copy_is_compared_and_exported_with_its_original(alice, client_for, outrider):
    client = client_for(alice)
    client.post(f"{outrider.get_absolute_url()}copy/")
    ticked = {"design": [each.pk for each in library.blueprints(alice)]}
    assert client.get("/shipyard/selection/", ticked).text.count("Firepower of") == 2
    exported = client.get("/shipyard/selection/", ticked | {"as": "json"}).content
    assert [design.name for design in read_designs(exported)] == ["Outrider", "Outrider Mk 2"]


def test_the_designer_prices_a_draft_that_is_too_heavy_and_keeps_its_name_text(alice, client_for):
    draft = {"name": "<b>x", "mass": 20, "hull": 30, "thrust": 4}
    answer = client_for(alice).post("/shipyard/new/", draft, content_type="application/json").json()
    assert "which is 16 more" in answer["html"]
    assert "<b>x" not in answer["html"]
    assert answer["snug_mass"] == 42


def test_the_api_gives_a_design_as_toml_that_reads_back_the_same(alice, outrider, api_for):
    toml = api_for(alice).get(f"{API}{outrider.pk}/").json()["toml"]
    assert 'name = "Outrider"' in toml
    assert read_designs(toml.encode()) == read_designs(CRUISER.encode())


def test_an_import_of_what_the_library_has_says_so(alice, client_for):
    def imported(text):
        page = client_for(alice).post("/shipyard/", {"files": [upload(text)]}, follow=True)
        return [str(message) for message in page.context["messages"]]

    other = CRUISER.replace("armour = 6", "armour = 5")
    assert imported(CRUISER)[0] == "Imported Outrider."
    assert imported(CRUISER)[:2] == [
        "There was nothing new to import.",
        "Outrider is in your library already.",
    ]
    assert imported(other)[0] == "Imported Outrider Mk 2."
    assert imported(other)[1] == "Outrider is in your library already, as Outrider Mk 2."


def test_the_designer_says_when_it_renames_and_keeps_what_a_stale_tab_never_saw(alice, client_for):
    client, table = client_for(alice), tomllib.loads(CRUISER)
    client.put("/shipyard/new/", json.dumps(table))
    client.put("/shipyard/new/", json.dumps(table | {"armour": 5}))
    assert "so this one is saved as Outrider Mk 2" in client.get("/shipyard/").text
    address = alice.blueprints.earliest("pk").get_absolute_url()
    save = client.get(address).context["data"]["save"]["url"]
    client.put(save, json.dumps(table | {"armour": 4}))
    client.put(save, json.dumps(table | {"armour": 3}))
    assert "That version is kept as Outrider Mk 3" in client.get("/shipyard/").text
    assert sorted(each.design.armour for each in alice.blueprints.all()) == [(3,), (4,), (5,)]


@pytest.mark.parametrize("method", ["post", "put"])
def test_the_designer_names_parts_and_controls_and_no_keys(alice, client_for, method):
    launcher = {"type": "salvo_launcher", "arcs": ["FP", "F", "FS"]}
    table = tomllib.loads(CRUISER) | {"name": "my_ship", "role": "base", "systems": [launcher]}
    empty = table | {"systems": [{"type": "magazine", "er_salvos": -1}]}
    send_draft = getattr(client_for(alice), method)
    said = " ".join(
        send_draft("/shipyard/new/", draft, content_type="application/json").text
        for draft in (table, empty)
    )
    assert "launcher (no. 1): a launcher needs a magazine" in said
    assert "ER salvos must be from 0" in said
    assert "set Thrust to 0" in said
    assert "salvo_launcher" not in said
