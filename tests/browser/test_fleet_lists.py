"""A fleet list's totals follow what is typed."""

import json

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect

from tests.browser.test_battle import PLAYERS, press, signed_in


@pytest.mark.lengthy
def test_the_total_and_the_limits_follow_what_is_typed(serve, new_page):
    server = serve()
    page = signed_in(new_page(), json.loads(server.python(PLAYERS))[0])
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(f"{server.url}/shipyard/")
    press(page, "Start a list")
    page.get_by_label("Points limit").fill("1300")
    page.get_by_label("Number of Castellan").fill("3")
    page.get_by_label("Names of Castellan").fill("Ajax\nHector")
    capitals = page.get_by_role("row", name="Points of capital ships 1").get_by_role("cell")
    expect(page.locator("#margin")).to_have_text("10 left")
    expect(capitals).to_have_text(["1290", "1200", "90"])
    page.get_by_label("Number of Vedette").fill("1")
    expect(page.locator("#margin")).to_have_text("14 over")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    press(page, "Save")
    expect(page.get_by_text("It has 1314 points, 14 over its limit of 1300.")).to_be_visible()
