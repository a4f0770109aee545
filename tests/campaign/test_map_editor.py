"""Changing the map in the lobby: nothing is lost to a slip or to a stale tab."""

import pytest

from backbone.drawn_from import FIELD, written
from campaign.moderation import map_editor, set_up
from campaign.services import lobby
from rulebook.strategy.founding import Endowment
from rulebook.strategy.options import CampaignOptions
from tests.campaign.table import fresh, url
from tests.support.snapshots import snapshotted

MAP = b"hex,name,bodies,home\n0203,Sol,giant giant,yes\n0507,Vega,belt,\n0909,Deneb,world,yes\n"


@pytest.fixture
@snapshotted
def campaign(moderator, alice, bob):
    """AUR starts at Sol."""
    campaign = lobby.create_campaign(moderator, "Drawn", CampaignOptions(), play=False)
    for player in (alice, bob):
        lobby.add_seat(moderator, campaign.slug, player=player)
    map_editor.upload(moderator, campaign.slug, MAP)
    set_up.endow(moderator, campaign.slug, {"AUR": set_up.Start("0203", Endowment())})
    return fresh(campaign)


@pytest.fixture
def here(campaign):
    return f"/campaigns/{campaign.slug}/chart/"


def places(campaign):
    return {star.name: star.hex for star in fresh(campaign).chart.stars}


def homes(campaign):
    return dict(campaign.factions.values_list("tag", "home"))


@pytest.mark.parametrize("slip", [{"reroll": ""}, {"discard": ""}, {"remove": "0203"}])
def test_a_slip_is_undone_with_the_homes_that_it_took(campaign, here, moderator, client_for, slip):
    client, drawn = client_for(moderator), campaign.chart
    client.post(here + "change/", slip)
    assert fresh(campaign).chart != drawn
    assert 'name="undo"' in client.get(here).text
    client.post(here + "change/", {"undo": ""})
    assert fresh(campaign).chart == drawn
    assert homes(campaign)["AUR"] == "0203"


def test_only_so_many_changes_are_kept_and_none_after_the_start(campaign, moderator, monkeypatch):
    monkeypatch.setattr(map_editor, "UNDO_STEPS", 2)
    for hex, to in (("0507", "0508"), ("0508", "0509"), ("0509", "0510")):
        map_editor.move_system(moderator, campaign.slug, hex, to)
    assert campaign.former_charts.count() == 2
    map_editor.undo(moderator, campaign.slug)
    assert places(campaign)["Vega"] == "0509"
    lobby.start_campaign(moderator, campaign.slug)
    assert not campaign.former_charts.exists()


def test_a_typed_hex_opens_its_system_and_a_blank_name_deletes_nothing(
    campaign, here, moderator, client_for
):
    client = client_for(moderator)
    assert client.get(here + "?hex=507").context["form"].initial["name"] == "Vega"
    client.post(here + "?hex=507", {"do": "system", "name": "", "home": "on"})
    assert places(campaign)["Vega"] == "0507"
    assert "is not a hex" in client.get(here + "?hex=Vega").text


def test_a_system_moves_with_its_faction_but_not_on_to_another(campaign, moderator, api_for):
    api, move = api_for(moderator), url(campaign, "chart/systems/0203/move/")
    assert "Vega is at 0507 already" in api.post(move, {"to": "507"}).json()["message"]
    assert "not a hex" in api.post(move, {"to": "0000"}).json()["message"]
    moved = api.post(move, {"to": "1201"}).json()
    assert moved["chart"]["homes"] == ["1201", "0909"]
    assert moved["starts"]["AUR"]["home"] == "1201"
    assert moved["last_change"] == "moving Sol"
    assert api.post(move, {"to": "0101"}).status_code == 409
    assert api.post(url(campaign, "chart/undo/")).json()["starts"]["AUR"]["home"] == "0203"


@pytest.mark.parametrize(
    ("facts", "address", "sent"),
    [
        ("map", "change/", {"reroll": ""}),
        ("map", "change/", {"undo": ""}),
        ("map", "change/", {"remove": "0507"}),
        ("hex", "?hex=0507", {"do": "move", "to": "0101"}),
        ("system", "?hex=0507", {"do": "system", "name": "Vega", "bodies": "giant"}),
    ],
)
def test_a_stale_tab_changes_nothing(campaign, here, moderator, client_for, facts, address, sent):
    client = client_for(moderator)
    drawn_from = written(client.get(here + "?hex=0507").context["facts"][facts])
    map_editor.edit_system(moderator, campaign.slug, map_editor.SystemEdit("0507", "Mira", "belt"))
    newer = fresh(campaign).chart
    page = client.post(here + address, sent | {FIELD: drawn_from}, follow=True)
    assert "this page was out of date" in page.text
    assert fresh(campaign).chart == newer


def test_all_the_starts_are_saved_together_or_none_is(campaign, here, moderator, client_for):
    client = client_for(moderator)
    client.post(here, {"do": "starts", "AUR-home": "0909", "BOR-home": "0203"})
    assert homes(campaign) == {"AUR": "0909", "BOR": "0203"}
    clash = {"do": "starts", "AUR-home": "0203", "BOR-home": "0203", "AUR-rp": 777}
    page = client.post(here, clash).text
    assert "Only one faction can start at 0203" in page
    assert 'value="777"' in page
    assert homes(campaign) == {"AUR": "0909", "BOR": "0203"}


def test_teams_are_saved_with_the_starts(campaign, here, moderator, client_for):
    typed = {"do": "starts", "AUR-team": "North", "BOR-rp": 777}
    client_for(moderator).post(here, typed)
    assert campaign.factions.get(tag="AUR").team == "North"
    assert campaign.factions.get(tag="BOR").endowment.rp == 777
