"""Terrain on the board, in Chromium."""

import json

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect

from tests.browser.test_battle import PLAYERS, press, reach, signed_in, tap

NEAR_A_WORLD = """
phenomena = ["alien-raider"]
terrain = [{ kind = "world", x = 0, y = 0, across = 4, air = "standard" }]
[[sides]]
tag = "RED"
ships = [{ design = "Castellan", x = 0, y = -7, course = 12, speed = 4 }]
[[sides]]
tag = "BLU"
ships = [{ design = "Palatine", x = 0, y = 40, course = 6, speed = 1 }]
"""


@pytest.mark.lengthy
def test_a_player_reads_a_worlds_rule_is_warned_off_it_and_enters_orbit(serve, page):
    server = serve()
    signed_in(page, json.loads(server.python(PLAYERS))[0])
    page.goto(f"{server.url}/skirmish/")
    page.locator("[name=text]").evaluate("(box, text) => box.value = text", NEAR_A_WORLD)
    page.locator("main form [type=submit], main form button").last.click()
    reach(page, "1 orders")

    press(page, "world, 4 MU across, standard air")
    expect(page.locator("#terrain-rule")).to_contain_text("blocks fire")
    expect(page.locator('[data-piece="RAID-0"]')).to_be_attached()

    page.locator('#ships [data-key="RED-1"]').click()
    tap(page, '.end-point.perilous[data-plot="+2"]')
    expect(page.locator("#warnings")).to_contain_text("RED-1 will crash into world WLD-1")
    with page.expect_event("dialog") as asked:
        page.once("dialog", lambda question: question.dismiss())
        press(page, "Ready")
    assert asked.value.message.startswith("RED-1 will crash into world WLD-1.")
    press(page, "‹ Fleets")
    expect(page.locator(".entry .peril")).to_have_text("It will crash into world WLD-1.")
    page.locator('#ships [data-key="RED-1"]').click()
    page.get_by_role("button", name="circle the world").click()
    expect(page.get_by_role("button", name="Cancel ORBIT RED-1 FAST")).to_be_visible()
    expect(page.locator("#warnings")).not_to_contain_text("crash")
    page.close()
