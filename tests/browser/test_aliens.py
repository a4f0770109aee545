"""The aliens' own controls on the board, in Chromium."""

import json
import re

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect

from rulebook.ships.races.kravak import KRAVAK
from tests.browser.test_battle import PLAYERS, expect_orders, press, reach, signed_in, tap

MIXED = """
options = { pace = "two-step" }
[[sides]]
tag = "RED"
ships = [
  { design = "Old Leviathan", x = -8, y = -9, course = 12, speed = 1 },
  { design = "Triton", x = 8, y = -9, course = 12, speed = 1 },
]
[[sides]]
tag = "BLU"
ships = [{ design = "Maul", x = 0, y = 12, course = 6, speed = 1 }]
"""
SHOT = """async (weapon) => {
  const { shot } = await import("/static/js/battle/effects.js");
  shot([0, 0], [0, 9], { weapon, colour: "", hit: true });
  return [...document.querySelector(`#effects .${weapon}`).classList];
}"""


@pytest.mark.lengthy
def test_power_is_split_and_a_bolt_is_placed_from_the_board(serve, new_page):
    server = serve()
    page = signed_in(new_page(reduced_motion="reduce"), json.loads(server.python(PLAYERS))[0])
    page.get_by_role("link", name="Set up a skirmish").click()
    page.get_by_text("From a scenario file").click()
    page.get_by_label("Or its text").fill(MIXED)
    press(page, "Start the skirmish")
    reach(page, "1 orders")
    maul = page.locator('[data-piece="BLU-1"] .plate')
    expect(maul).to_have_attribute("d", KRAVAK.look.counter)
    assert page.evaluate(SHOT, "stinger") == ["ray", "stinger"]
    assert page.evaluate(SHOT, "salvo") == ["projectile", "salvo", "tint-amber"]

    tap(page, '[data-piece="RED-1"] .halo')
    page.get_by_role("button", name="Faster", disabled=False).wait_for()
    expect(page.locator('[data-piece="BLU-1"] .halo')).to_be_in_viewport(ratio=1)
    attack = page.locator('.pools [name="attack"]')
    expect(attack).to_have_attribute("placeholder", "9")  # 27, less two screen nodes of 9
    page.locator('.pools [name="defence"]').fill("9")
    page.keyboard.press("Tab")
    expect_orders(page, "POWER RED-1 D9")
    press(page, "Grow 1 drone group")
    expect(attack).to_have_attribute("placeholder", "12")
    stinger = page.locator("form.aimed").first
    stinger.get_by_label("target").select_option(label="BLU-1 Maul")
    stinger.get_by_placeholder("power").fill("4")
    page.keyboard.press("Enter")
    expect(page.locator("#order-text")).to_have_value(re.compile(r"stinger-a AT BLU-1 4"))
    expect(page.locator("#save-state")).to_contain_text("Saved")

    # The close-up of a ship comes with its moves, which here are too late to be wanted.
    held = []
    page.route("**/RED-2/choices/", lambda route: held.append(route), times=1)
    with page.expect_request("**/RED-2/choices/"):
        tap(page, '[data-piece="RED-2"] .halo')
    press(page, "Place bolt3")
    aiming = page.locator("#table").get_attribute("viewBox")
    held[0].continue_()
    page.get_by_role("button", name="Faster", disabled=False).wait_for()
    assert page.locator("#table").get_attribute("viewBox") == aiming
    tap(page, '[data-piece="BLU-1"] .halo')
    expect(page.locator("#order-text")).to_have_value(re.compile("USE RED-2 bolt3 AT"))
    expect(page.locator("#save-state")).to_contain_text("Saved")
    press(page, "Ready")
    reach(page, "1 fire")
    expect(page.locator('.area[data-kind="plasma bolt"]')).to_have_count(1)
    page.close()  # before the server goes, or its socket complains
