"""In a melee every counter can be read and picked."""

import json
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.test_battle import PLAYERS, press, reach, signed_in, tap

MELEE = """
[[sides]]
tag = "RED"
ships = [
  { design = "Castellan", x = 0, y = 0, course = 12, speed = 1 },
  { design = "Cuirassier", x = 0, y = 0, course = 2, speed = 2 },
  { design = "Carabinier", x = -1, y = -1, course = 11, speed = 0 },
]
[[sides]]
tag = "BLU"
ships = [
  { design = "Palatine", x = 1, y = 1, course = 6, speed = 1 },
  { design = "Carabinier", x = -1, y = 1.5, course = 5, speed = 2 },
]
"""
SHIPS = ["RED-1", "RED-2", "RED-3", "BLU-1", "BLU-2"]
SHOWN = """(selector) => [...document.querySelectorAll(selector)]
  .filter((part) => getComputedStyle(part).visibility === "visible")
  .map((part) => part.getBoundingClientRect().toJSON())"""


def meet(one, other):
    across = one["left"] < other["right"] and other["left"] < one["right"]
    return across and one["top"] < other["bottom"] and other["top"] < one["bottom"]


def middle(box):
    return (box["left"] + box["right"]) / 2, (box["top"] + box["bottom"]) / 2


def overlaps(page, selector):
    boxes = page.evaluate(SHOWN, selector)
    assert len(boxes) >= len(SHIPS)
    return [pair for pair in combinations(boxes, 2) if meet(*pair)]


@pytest.mark.lengthy
def test_counters_names_and_dots_keep_off_each_other_at_any_zoom(serve, new_page):
    server = serve()
    page = signed_in(new_page(reduced_motion="reduce"), json.loads(server.python(PLAYERS))[0])
    page.goto(f"{server.url}/skirmish/")
    page.get_by_text("From a scenario file").click()
    page.get_by_label("Or its text").fill(MELEE)
    press(page, "Start the skirmish")
    reach(page, "1 orders")
    for zoom in ["Zoom in"] * 2 + ["Zoom out"] * 6:
        press(page, zoom)
        assert overlaps(page, ".piece .crest, .piece .tag") == []

    for ship in SHIPS:
        page.keyboard.press("Escape")
        press(page, "Show every ship")
        tap(page, f'[data-piece="{ship}"] .halo')
        expect(page.locator(".piece.picked")).to_have_attribute("data-piece", ship)

    page.keyboard.press("Escape")
    page.locator('.entry[data-key="RED-1"]').click()
    page.locator(".end-point").first.wait_for(state="attached")
    (hull,) = page.evaluate(SHOWN, ".picked .plate")
    dots = page.evaluate(SHOWN, ".end-point")
    assert dots
    assert [dot for dot in dots if meet(dot, hull)] == []

    page.keyboard.press("Escape")
    press(page, "All fire at…")
    page.locator(".menu").get_by_role("button", name="BLU-1").click()
    page.locator(".bracket").first.wait_for(state="attached")
    expect(page.locator('[data-piece="BLU-1"]')).to_contain_class("aside")
    bracket, halo = (
        page.evaluate(SHOWN, it)[0] for it in (".bracket", '[data-piece="BLU-1"] .halo')
    )
    assert middle(bracket) == pytest.approx(middle(halo), abs=2)
    page.close()
