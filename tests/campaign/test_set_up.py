import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from backbone.errors import Forbidden, Refused
from campaign.moderation import map_editor
from campaign.services import lobby, reports
from rulebook.errors import BadInput
from rulebook.strategy.chart import Star
from rulebook.strategy.chartfile import chart_as_csv, chart_of, read_chart
from rulebook.strategy.options import CampaignOptions
from tests.campaign.table import fresh
from tests.support.snapshots import snapshotted

CLEAN = (
    "hex,name,bodies,home\n0203,Sól,habitable giant,yes\n0507,Vega,belt,\n0909,Deneb,world,yes\n"
)
STARS = (
    Star("0203", "Sól", ("habitable", "giant")),
    Star("0507", "Vega", ("belt",)),
    Star("0909", "Deneb", ("world",)),
)
SAVED = (
    "Our club map;;;\r\n;;;\r\nHome;HEX;System;Bodies\r\n"
    'X;203;Sól;"Habitable planet; Gas Giant"\r\n;;;\r\n'
    ";507;Vega;Asteroid belt\r\nTRUE;909,0;Deneb;World\r\n"
)
AS_JSON = {
    "systems": [
        {"hex": 203, "name": "Sól", "bodies": ["habitable", "giant"], "home": True},
        {"hex": "0507", "name": "Vega", "bodies": ["belt"]},
        {"hex": "0909", "name": "Deneb", "bodies": "world", "home": True},
    ]
}


@pytest.mark.parametrize(
    "file",
    [
        CLEAN.encode(),
        CLEAN.replace(",", "\t").encode("utf-16"),
        SAVED.encode("utf-8-sig"),
        SAVED.encode("cp1252"),
        json.dumps(AS_JSON).encode(),
        CLEAN.replace("Vega", "Vega\0").encode(),
    ],
    ids=["clean", "tabs", "spreadsheet", "windows", "json", "padded"],
)
def test_a_map_reads_the_same_however_it_was_saved(file):
    chart = read_chart(file)
    assert (chart.stars, chart.homes) == (STARS, ("0203", "0909"))


def test_every_fault_is_named_by_its_row():
    rows = "0001,A,belt,\n0203,B,belt,\n0304,vega,belt,\n0405,C,gaint,\n0406,D,belt,maybe\n"
    with pytest.raises(BadInput) as refusal:
        read_chart((CLEAN + rows).encode())
    causes = ["not a hex", "Sól is at 0203", "another system", 'Did you mean "giant"', "maybe"]
    for row, (problem, cause) in enumerate(zip(refusal.value.problems, causes, strict=True), 5):
        assert problem.startswith(f"row {row}: ")
        assert cause in problem


@pytest.mark.parametrize("name", ["=1+1", "+SUM(A1)", "-2", "@cmd"])
def test_an_exported_name_is_never_a_formula_and_reads_back(name):
    chart = chart_of([Star("0101", name, ("belt",))], [])
    assert f",'{name}," in chart_as_csv(chart)
    assert read_chart(chart_as_csv(chart).encode()) == chart


@pytest.fixture
@snapshotted
def campaign(moderator, alice, bob):
    campaign = lobby.create_campaign(moderator, "Drawn", CampaignOptions(), play=False)
    for player in (alice, bob):
        lobby.add_seat(moderator, campaign.slug, player=player)
    return campaign


def test_a_campaign_starts_on_the_map_that_was_uploaded_and_edited(
    campaign, moderator, bob, client_for
):
    client, here = client_for(moderator), f"/campaigns/{campaign.slug}/chart/"
    client.post(here + "change/", {"file": SimpleUploadedFile("map.csv", CLEAN.encode())})
    faulty = SimpleUploadedFile("map.csv", b"hex,name,bodies\n0101,A,cheese")
    assert b"row 2" in client.post(here + "change/", {"file": faulty}, follow=True).content
    client.post(here + "change/", {"remove": "507"})
    client.post(here + "?hex=606", {"do": "system", "name": "<i>Mira</i>", "bodies": ["giant"]})
    assert b"&lt;i&gt;Mira" in client.get(here).content
    client.post(here, {"do": "starts", "BOR-home": "0203", "BOR-rp": 900, "BOR-yard": "false"})

    lobby.start_campaign(moderator, campaign.slug)
    view = reports.faction_view(bob, campaign.slug)
    assert [system.name for system in view.systems] == ["Sól", "<i>Mira</i>", "Deneb"]
    assert (view.faction.home, view.faction.treasury) == ("0203", 900)
    assert not view.system_at["0203"].yard


def test_a_reroll_gives_another_map_and_too_few_homes_stop_the_start(campaign, moderator):
    map_editor.reroll(moderator, campaign.slug)
    first = fresh(campaign).chart
    map_editor.reroll(moderator, campaign.slug)
    assert fresh(campaign).chart != first
    lobby.add_seat(moderator, campaign.slug, computer="admiral")
    with pytest.raises(BadInput, match="2 homes, for 3 factions"):
        lobby.start_campaign(moderator, campaign.slug)


def test_a_moderator_cannot_both_see_the_map_and_play_on_it(campaign, moderator):
    map_editor.reroll(moderator, campaign.slug)
    lobby.add_seat(moderator, campaign.slug, player=moderator)
    with pytest.raises(Forbidden):
        map_editor.reroll(moderator, campaign.slug)
    with pytest.raises(Refused, match="seen the map"):
        lobby.start_campaign(moderator, campaign.slug)
