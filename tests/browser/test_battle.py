"""Battles fought in Chromium. The tests steer by what the page shows, to suit any dice."""

import json
import re

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect

from tests.support.server import running_server, wait_until

NAME = "<b>Ajax</b>"
# Nose to nose and slow, so that each turn has shots to aim.
DUEL = f"""
turns = 3
options = {{ pace = "two-step" }}
[[sides]]
tag = "RED"
ships = [{{ design = "Castellan", name = "{NAME}", x = 0, y = -9, course = 12, speed = 1 }}]
[[sides]]
tag = "BLU"
ships = [{{ design = "Palatine", x = 0, y = 9, course = 6, speed = 1 }}]
"""
PLAYERS = """
import json
from players.accounts import create_player
from players.links import sign_in_link
users = [create_player(n, f"{n}@example.org", "a long pass phrase") for n in ("ann", "ben")]
print(json.dumps([sign_in_link(user, "/") for user in users]))
"""


@pytest.fixture(scope="module")
def links(tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("server")) as server:
        yield json.loads(server.python(PLAYERS))


def signed_in(page, link):
    page.goto(link)
    page.locator("main").get_by_role("button", name="Sign in").click()
    page.get_by_role("heading", name="Battles").wait_for()
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def tap(page, selector):
    """The table is redrawn as answers come, so its place is read in one go."""
    page.wait_for_selector(selector, state="attached")
    box = page.evaluate(
        "it => document.querySelector(it).getBoundingClientRect().toJSON()", selector
    )
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def reach(page, stage):
    expect(page.locator("#bridge")).to_have_attribute("data-stage", stage)
    return page.locator("#bridge").get_attribute("data-stage")


def expect_orders(page, text):
    expect(page.locator("#order-text")).to_have_value(text)
    expect(page.locator("#save-state")).to_contain_text("Saved")


def plot(page, ship):
    """Any legal move dead ahead, which keeps the two in range."""
    tap(page, f'[data-piece="{ship}"] .halo')
    page.get_by_role("button", name="Faster", disabled=False).wait_for()
    tap(page, '[data-plot="+1"]')
    expect_orders(page, f"PLOT {ship} +1")


class Line:
    """A window's real websocket, passed through a switch."""

    def __init__(self, page):
        self.page, self.up = page, True
        page.route_web_socket("**/ws/**", self.connect)

    def connect(self, socket):
        if self.up:
            self.ends = socket, socket.connect_to_server()
        else:
            socket.close()

    def cut(self):
        self.up = False
        for end in self.ends:
            end.close()
        expect(self.page.locator("#offline")).to_be_visible()


def test_two_windows_fight_to_the_end_and_one_loses_its_connection(links, new_page):
    red, blue = new_page(reduced_motion="reduce"), new_page(390, 844, reduced_motion="reduce")
    line = Line(blue)
    signed_in(red, links[0]).get_by_role("link", name="Set up a skirmish").click()
    red.get_by_label("Opponent").select_option("friend")
    red.get_by_text("From a scenario file").click()
    red.get_by_label("Or its text").fill(DUEL)
    press(red, "Start the skirmish")
    signed_in(blue, links[1]).goto(red.get_by_label("Invitation for BLU").input_value())
    blue.locator("main button.primary").click()

    for page, ship in ((red, "RED-1"), (blue, "BLU-1")):
        reach(page, "1 orders")
        # The Palatine costs more than the Castellan.
        expect(page.locator("#field")).to_contain_text("BLU would hold the field now")
        holder = "you" if page is blue else "BLU"
        page.get_by_role("button", name=f"a ceasefire ({holder} would hold the field)").wait_for()
        plot(page, ship)
    press(blue, "Ready")
    expect(red.locator("#waiting")).to_have_text("Waiting for you")
    expect(blue.locator("#waiting")).to_have_text("Waiting for RED")
    line.cut()
    press(red, "Ready")
    reach(red, "1 fire")
    assert reach(blue, "1 orders")
    line.up = True
    reach(blue, "1 fire")
    expect(blue.locator("#offline")).to_be_hidden()
    expect(blue.locator("#log")).to_contain_text(f"{NAME} (RED-1) flies +1 to (0, -7)")

    tap(red, '[data-piece="RED-1"] .halo')
    expect(red.locator(".ship-sheet svg")).to_contain_text(NAME)
    tap(red, '[data-piece="BLU-1"] .halo')
    expect_orders(red, "FIRE RED-1 AT BLU-1")
    stage = "1 fire"
    while stage != "ended":
        later = re.compile(rf"^(?!{stage})(\d \w+|ended)$")
        for page in [it for it in (red, blue) if "you" in it.locator("#waiting").inner_text()]:
            press(page, "Ready")
        stage = reach(red, later)
        reach(blue, stage)
    assert red.locator("#log").text_content() == blue.locator("#log").text_content()

    for page in (blue, red):
        page.get_by_role("link", name="Battle report").click()
        press(page, "Agree to share")
        page.get_by_role("button", name="Stop sharing").wait_for()
    spectator = new_page()
    spectator.goto(red.get_by_label("Link to the replay").input_value())
    spectator.locator("#pieces .ship").first.wait_for()
    spectator.get_by_label("Step of the battle").press("End")
    expect(spectator.locator("#verdict")).to_contain_text("the field")


def test_one_click_starts_a_skirmish_that_the_keyboard_can_fight(links, page):
    press(signed_in(page, links[0]), "Fight the computer now")
    reach(page, "0 deploy")
    press(page, "Ready")
    reach(page, "1 orders")
    page.keyboard.press("n")
    page.get_by_role("button", name="Port", disabled=False).wait_for()
    page.keyboard.press("a")
    expect_orders(page, "PLOT RED-1 P1")

    page.get_by_role("tab", name="Orders").click()
    page.locator("#order-text").fill("PLOT RED-1 P1\nPLOT RED-2 +30")
    expect(page.locator("#problems")).to_contain_text("Line 2 +30 needs thrust 30")
    page.reload()
    expect(page.locator("#order-text")).to_have_value("PLOT RED-1 P1\nPLOT RED-2 +30")
    saved = page.url.replace("/battles/", "/api/v1/battles/") + "orders/"
    wait_until(lambda: page.request.get(saved).json()["text"] == "PLOT RED-1 P1\nPLOT RED-2 +30")

    page.get_by_role("tab", name="Ships").click()
    press(page, "Hand over…")
    page.once("dialog", lambda question: question.accept())
    press(page, "Let the computer fight the rest")
    reach(page, "playing")
    press(page, "Skip")
    reach(page, "ended")
    expect(page.locator("#log .die").first).to_be_attached()


SAUCERS = """
[[sides]]
tag = "RED"
ships = [
  { design = "Trencher", x = 0, y = -9, speed = 6 },
  { design = "Coaster", x = 0.5, y = -9, speed = 6 },
  { design = "Eggcup", x = -12, y = -9, speed = 8 },
  { design = "Skillet", x = 10, y = -9, speed = 6 },
]
[[sides]]
tag = "BLU"
ships = [{ design = "Castellan", x = 0, y = 18, course = 6, speed = 1 }]
"""


@pytest.mark.lengthy
def test_saucers_loose_leeches_and_drop_a_cloud_from_the_board(serve, new_page):
    server = serve()
    page = signed_in(new_page(reduced_motion="reduce"), json.loads(server.python(PLAYERS))[0])
    page.get_by_role("link", name="Set up a skirmish").click()
    page.get_by_text("From a scenario file").click()
    page.get_by_label("Or its text").fill(SAUCERS)
    press(page, "Start the skirmish")
    reach(page, "1 orders")
    page.locator('.entry[data-key="RED-3"]').click()
    for name in ("Drop an acid cloud…", "0"):
        press(page, name)
    expect_orders(page, "USE RED-3 acid 0")
    press(page, "‹ Fleets")
    page.locator('.entry[data-key="RED-1"]').click()
    for name in ("Loose leeches…", "The nearest enemy", "Its hull"):
        press(page, name)
    expect_orders(page, "USE RED-3 acid 0\nUSE RED-1 leeches HULL")
    press(page, "Ready")
    reach(page, "2 orders")
    expect(page.locator('.area[data-kind="acid cloud"]')).to_be_visible()
    expect(page.locator("#log")).to_contain_text("fastens on Castellan")
    page.close()
