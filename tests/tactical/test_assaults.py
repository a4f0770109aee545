"""Deck assaults through the API, the pages and the clock."""

import json
from io import StringIO

from django.core.management import call_command

from tactical.models import Battle
from tactical.services import assaults, skirmishes, status
from tactical.services.assaults import NewAssault
from tactical.services.skirmishes import Skirmish
from tests.tactical.arena import say

SMALL = {"length": 12, "attackers": 2, "defenders": 1}
ALONGSIDE = b"""
options = { boarding = "deck", striking = false }
[[sides]]
tag = "RED"
ships = [{ design = "Castellan", x = 0, y = 0 }]
[[sides]]
tag = "BLU"
ships = [{ design = "Barbican", x = 3, y = 0 }, { design = "Palatine", x = 0, y = 70 }]
"""


def call(client, method, route, **body):
    return client.generic(method, f"/api/v1/assaults/{route}", json.dumps(body), "application/json")


def test_k10_one_message_of_goals_fights_the_whole_action(client, alice):
    client.force_login(alice)
    slug = call(client, "POST", "", setup=SMALL).json()["slug"]
    assert client.get(f"/battles/{slug}/").url == f"/assaults/{slug}/"
    bad = call(client, "PUT", f"{slug}/orders/", step=1, text="GOAL 1 Z9", ready=True).json()
    assert ("off the deck" in bad["problems"][0]["message"], bad["ready"]) == (True, False)
    assert call(client, "PUT", f"{slug}/orders/", step=7, text="").status_code == 409
    text = "BREACH 1 AT A10 EXPLOSIVES 60\nGOAL ALL BRIDGE WALLS"
    good = call(client, "PUT", f"{slug}/orders/", step=1, text=text, ready=True).json()
    assert good["deck"]["parties"][0]["charge"] == 60
    (report,) = call(client, "GET", f"{slug}/report/").json()
    (ended,) = call(client, "GET", "").json()
    assert ended["holders"] == [assaults.TAGS[report["winner"]]]
    assert "Party 1 cuts at A10 with 60 explosive points" in report["log"][0][0]
    frames = call(client, "GET", f"{slug}/steps/").json()
    assert [frame["view"]["turn"] for frame in frames] == list(range(report["turns"] + 1))
    assert call(client, "GET", f"{slug}/view/").json() == frames[-1]
    assert Battle.objects.get().steps.get(number=2).orders["RED"] == text


def test_k10_a_side_may_be_consulted_every_turn_and_the_computer_covers_at_the_deadline(
    alice, later
):
    slug = assaults.start_assault(alice, NewAssault(role="defender")).slug
    say(alice, slug, "CONSULT ME")
    now = status.battle_status(alice, slug)
    assert (now.you, now.turn, now.your_turn) == ("BLU", 2, True)
    later(hours=25)
    now = status.battle_status(alice, slug)
    assert (now.turn, now.your_turn) == (3, True)


def test_k1_a_battle_waits_for_its_assault_and_the_report_links_to_it(client, alice):
    slug = skirmishes.start_scenario(alice, ALONGSIDE, Skirmish()).slug
    assert assaults.assaults_of(alice) == []
    say(alice, slug, "CEASE ALL\nBOARD RED-1 TARGET BLU-1")
    (waiting,) = assaults.assaults_of(alice)
    assert (waiting.slug, waiting.stage, waiting.turn) == (slug, "assault", 1)
    say(alice, slug, "CONSULT COMPUTER")
    now = status.battle_status(alice, slug)
    assert (now.stage, now.turn, now.deck_url) == ("orders", 2, None)
    assert assaults.reports(alice, slug)[0].ship == "BLU-1"
    say(alice, slug, "FIGHT AUTO")
    client.force_login(alice)
    assert f"/assaults/{slug}/" in client.get(f"/battles/{slug}/").text
    assert client.get(f"/assaults/{slug}/").status_code == 200


def test_assault_run_prints_the_same_document_for_the_same_seed(tmp_path):
    def run(*arguments):
        call_command(
            "assault", "run", *arguments, "--seed", "4", "--json", stdout=(out := StringIO())
        )
        return json.loads(out.getvalue())

    assert run() == run()
    file = tmp_path / "retreat.toml"
    file.write_text('[attacker]\nbot = "none"\norders = ["GOAL ALL WITHDRAW"]')
    assert (run(str(file))["turns"], run(str(file))["winner"]) == (1, "defender")
