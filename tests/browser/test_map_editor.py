"""Drawing a map with a thumb."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_battle import press, tap

LOBBY = """
from campaign.moderation import map_editor
from campaign.services import lobby
from players.accounts import create_player
from players.links import sign_in_link
from rulebook.strategy.options import CampaignOptions
mona = create_player("mona", "mona@example.org", "a long pass phrase", verified=True)
campaign = lobby.create_campaign(mona, "Rim", CampaignOptions(), play=False)
rows = b"hex,name,bodies\\n0101,Sol,giant\\n1010,Vega,belt\\n1919,Deneb,world"
map_editor.upload(mona, campaign.slug, rows)
print(sign_in_link(mona, campaign.get_absolute_url() + "chart/"))
"""
ZOOM = "document.querySelector('#map > svg').style.getPropertyValue('--scale')"


@pytest.mark.lengthy
def test_a_system_is_opened_made_a_home_moved_and_brought_back(serve, new_page):
    page = new_page(390, 844)
    page.goto(serve().python(LOBBY))
    page.locator("main").get_by_role("button", name="Sign in").click()
    press(page, "Zoom in")
    assert page.locator(".name", has_text="Vega").bounding_box()["height"] >= 12
    zoom = page.evaluate(ZOOM)

    page.get_by_label("Pick a hex on the map, or type it").fill("1010")
    press(page, "Open")
    page.get_by_label("A home system").check()
    press(page, "Save the system")
    expect(page.locator("main")).to_contain_text("3 systems, and 1 home")

    press(page, "Move Vega")
    assert page.evaluate(ZOOM) == zoom
    tap(page, '[data-hex="1110"]')
    expect(page.get_by_role("heading", name="Vega, at 1110")).to_be_visible()
    press(page, "Discard")
    press(page, "Undo discarding the map")
    page.get_by_role("button", name="Undo moving Vega").wait_for()
    tap(page, '[data-hex="1110"]')
    expect(page.get_by_role("heading", name="Vega, at 1110")).to_be_visible()
