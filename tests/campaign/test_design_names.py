"""A design's name in a campaign: reusing it, changing it, and copies in the library."""

import json
import tomllib

import pytest

from campaign.services import designs
from shipyard import library
from shipyard.files import File
from tests.campaign.table import give, start, url
from tests.shipyard.files import CRUISER, send
from tests.support.snapshots import snapshotted

ALTERED = CRUISER.replace("armour = 6", "armour = 5")
TENDER = 'name = "outrider"\nrole = "merchant"\nmass = 20\nhull = 4\nthrust = 2'


@pytest.fixture
@snapshotted
def game(moderator, alice, bob):
    game = start(moderator, [alice, bob], designs="player", starting_rp=400)
    designs.submit_files(alice, game.slug, [File("", CRUISER.encode())])
    return game


def own(player, game):
    entries = designs.dossier(player, game.slug).entries
    return {entry.design.name: entry.design.armour for entry in entries if entry.source == "own"}


def shelf(player):
    return {each.design.name: each.design.armour for each in library.blueprints(player)}


def designer(client, game, query=""):
    """Open the designer, and give the function by which it saves."""
    save = client.get(f"{game.get_absolute_url()}designs/new/{query}").context["data"]["save"]
    return lambda text: client.put(save["url"], json.dumps(tomllib.loads(text)))


def test_a_file_replaces_its_namesake_only_in_the_same_class_and_keeps_it(game, alice, api_for):
    refused = send(api_for(alice), url(game, "designs/"), TENDER)
    assert "you have a light cruiser of that name" in refused.json()["message"]
    notes = send(api_for(alice), url(game, "designs/"), ALTERED).json()["notes"]
    assert "takes the place of your earlier Outrider" in notes[1]
    assert own(alice, game) == {"Outrider": (5,)}
    assert shelf(alice) == {"Outrider": (6,)}


def test_a_new_design_in_the_designer_cannot_take_a_name_in_use(game, alice, client_for):
    answer = designer(client_for(alice), game)(ALTERED)
    assert "another design of that name" in answer.json()["message"]
    assert own(alice, game) == {"Outrider": (6,)}


def test_the_designer_changes_and_renames_the_design_that_it_opened(game, alice, client_for):
    save = designer(client_for(alice), game, "?faction=AUR&name=Outrider")
    assert save(ALTERED.replace("Outrider", "Ranger")).status_code == 200
    assert own(alice, game) == {"Ranger": (5,)}
    assert shelf(alice) == {}


def test_a_stale_designer_keeps_the_version_that_it_never_showed(game, alice, client_for):
    first, second = (designer(client_for(alice), game, "?faction=AUR&name=Outrider") for _ in "12")
    first(ALTERED)
    second(CRUISER.replace("armour = 6", "armour = 4"))
    assert own(alice, game) == {"Outrider": (4,)}
    assert shelf(alice) == {"Outrider": (5,)}


@pytest.mark.parametrize("door", ["page", "api", "order"])
def test_a_design_is_renamed_and_saved_to_the_library(game, alice, api_for, client_for, door):
    renaming = {"name": "Outrider", "new_name": "Ranger"}
    chosen = {"faction": "AUR", "name": "Ranger"}
    if door == "page":
        page = f"{game.get_absolute_url()}designs/"
        client_for(alice).post(page, renaming | {"action": "rename"})
        client_for(alice).post(page, chosen | {"action": "save"})
    elif door == "api":
        api_for(alice).post(url(game, "designs/names/"), renaming)
        api_for(alice).post(url(game, "designs/copies/"), chosen)
    else:
        text = "design rename Outrider to Ranger\nDESIGN SAVE Ranger"
        assert give(alice, game, text, ready=False).problems == []
    assert own(alice, game) == shelf(alice) == {"Ranger": (6,)}


@pytest.mark.parametrize(
    ("name", "why"), [("lancer", "another design called"), (" ", "1 to 60"), ("x" * 61, "1 to 60")]
)
def test_a_design_cannot_take_a_bad_name(game, alice, api_for, name, why):
    answer = api_for(alice).post(
        url(game, "designs/names/"), {"name": "Outrider", "new_name": name}
    )
    assert why in answer.json()["message"]


def test_c22_a_built_design_keeps_its_name(game, alice, bob):
    give(alice, game, "build an Outrider")
    give(bob, game)
    [problem] = give(alice, game, "DESIGN RENAME Outrider TO Ranger").problems
    assert "frozen" in problem.message


def test_a_design_that_an_order_withdraws_is_kept_in_the_library(game, alice):
    give(alice, game, "DESIGN WITHDRAW Outrider", ready=False)
    assert own(alice, game) == {}
    assert shelf(alice) == {"Outrider": (6,)}


def test_the_moderators_list_keeps_what_it_replaces_and_its_names(game, moderator, bob, api_for):
    send(api_for(moderator), url(game, "designs/list/"), CRUISER)
    send(api_for(moderator), url(game, "designs/list/"), ALTERED)
    assert shelf(moderator) == {"Outrider": (6,)}
    refused = send(api_for(bob), url(game, "designs/"), CRUISER)
    assert "one of the moderator's designs has that name" in refused.json()["message"]
