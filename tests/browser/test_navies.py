"""A Ship Builder fleet, from its upload on a phone to a built ship and printed packs."""

import json

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.chart_room import end_turn, open_tab, wait_for_turn
from tests.browser.test_battle import PLAYERS, press, signed_in
from tests.support.navies import builder_carrier, builder_fleet, builder_ship

PICKET = builder_ship("Picket")
FLEET = builder_fleet(
    *[PICKET] * 3,
    builder_carrier("Flattop", 5, 140, **{"class": "Light Carrier"}),
    builder_ship("Long Lance", weapon="graser"),
    name="Unnamed",
)
LOBBY = """
from campaign.services import lobby
from players.models import User
from rulebook.strategy.options import CampaignOptions
ann, ben = User.objects.order_by("username")
options = CampaignOptions(own_navies="approved", systems_per_player=4)
game = lobby.create_campaign(ann, "The Rim", options, play=False)
lobby.add_seat(ann, game.slug, player=ben)
lobby.add_seat(ann, game.slug, computer="admiral")
print(game.get_absolute_url())
"""


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def printed(page, control):
    with page.expect_download() as download:
        control.click()
    return " ".join(each.extract_text() for each in PdfReader(download.value.path()).pages)


@pytest.mark.lengthy
def test_a_fleet_file_goes_from_upload_to_a_built_ship_and_a_printed_pack(serve, new_page):
    server = serve()
    links = json.loads(server.python(PLAYERS))
    lobby = server.url + server.python(LOBBY).strip()
    moderator, player = signed_in(new_page(), links[0]), signed_in(new_page(width=390), links[1])
    moderator.goto(lobby)
    player.goto(lobby)

    player.get_by_label("Faction name").fill("Typed first")
    press(player, "Bring a navy from a file")
    file = {"name": "fleet.json", "mimeType": "application/json", "buffer": FLEET.encode()}
    player.get_by_label("Navy file").set_input_files(file)
    press(player, "Review it")
    expect(player.locator("section", has_text="cannot be taken")).to_contain_text("Long Lance")
    expect(player.locator("section", has_text="cannot be taken")).to_contain_text("graser")
    picket, carrier = (player.locator(".navy-ships li", has_text=n) for n in ("Picket", "Flattop"))
    expect(picket.get_by_label("Quantity")).to_have_value("3")
    expect(carrier.get_by_label("Class")).to_have_value("CVL")
    picket.get_by_label("Class").select_option("CT")
    player.get_by_label("Name of the navy").fill("Ben's <b>Own</b>")
    press(player, "Save the navy without that ship")
    press(player, "Take this navy")
    expect(player.locator("#navies")).to_contain_text("Awaits approval")

    expect(moderator.locator("#seats")).to_contain_text("Ben's <b>Own</b>")
    expect(moderator.locator("#seats")).to_contain_text("Typed first")
    follow(moderator, "Look it over")
    expect(moderator.get_by_role("row", name="Flattop")).to_contain_text("CVL")
    press(moderator, "Approve it")
    press(moderator, "Start the campaign")

    wait_for_turn(player, 0)
    open_tab(player, "Build")
    expect(player.locator("#designs li", has_text="Picket")).to_contain_text("corvette")
    expect(player.locator("#designs")).not_to_contain_text("Lancer")
    press(player, "Build Picket")
    press(player, "Build Flattop")
    end_turn(player)
    expect(player.locator("#report")).to_contain_text("Flattop")

    player.goto(f"{lobby}designs/")
    pack = printed(player, player.get_by_role("button", name="Make the PDF"))
    assert "Flattop" in pack
    assert "Picket" in pack

    player.goto(f"{server.url}/shipyard/")
    follow(player, "Ben's <b>Own</b>")
    follow(player, "Make a fleet list")
    player.get_by_label("Names of Picket").fill("Ajax\nHector\nParis")
    pack = printed(player, player.get_by_role("button", name="Save and print"))
    assert "Ben's <b>Own</b>" in pack
    # Each is in the list, and has a sheet of its own.
    assert [pack.count(name) for name in ("Ajax", "Hector", "Paris")] == [2, 2, 2]
