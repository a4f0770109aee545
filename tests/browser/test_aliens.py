"""How aliens look on the board, in Chromium."""

import json

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect

from rulebook.ships.races.kravak import KRAVAK
from tests.browser.test_battle import PLAYERS, press, reach, signed_in, tap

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
def test_aliens_have_their_own_look_and_a_late_answer_leaves_the_view_alone(serve, new_page):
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

    # The close-up of a ship comes with its moves, which here are too late to be wanted.
    held = []
    page.route("**/RED-2/choices/", lambda route: held.append(route), times=1)
    with page.expect_request("**/RED-2/choices/"):
        tap(page, '[data-piece="RED-2"] .halo')
    press(page, "Zoom out")
    looking = page.locator("#table").get_attribute("viewBox")
    held[0].continue_()
    page.get_by_role("button", name="Faster", disabled=False).wait_for()
    assert page.locator("#table").get_attribute("viewBox") == looking
    page.close()  # before the server goes, or its socket complains
