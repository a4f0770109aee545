"""On a phone, what a player needs stays in sight and nothing lies over it."""

import pytest
from playwright.sync_api import expect

from tests.browser.chart_room import end_turn, open_tab
from tests.browser.test_battle import press, reach, tap
from tests.support.server import running_server

pytestmark = pytest.mark.lengthy

SIZES = [(390, 844), (320, 568), (844, 390)]
TOAST = """async () => (await import("/static/js/desk/writing.js"))
  .toast("warning", "A warning that is long enough to take up the whole width of any phone")"""
UNCOVERED = """(selector) => {
  const element = document.querySelector(selector);
  if (!element) return false;
  const { left, top, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(left + width / 2, top + height / 2));
}"""
CLEAR_OF_THE_TABS = """() => {
  const boxOf = (selector) => document.querySelector(selector).getBoundingClientRect();
  const [toast, tabs] = [boxOf("#toast .notice"), boxOf(".desk .tabs")];
  return toast.bottom <= tabs.top || toast.top >= tabs.bottom || toast.right <= tabs.left;
}"""
SCROLLED = "scrollY + document.querySelector('.sheets').scrollTop"
TO_THE_END = (
    "for (const each of [window, document.querySelector('.sheets')]) each.scrollTo(0, 9999)"
)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("server"), "--demo") as server:
        yield server


@pytest.fixture
def phone(server, new_page):
    page, player = new_page(*SIZES[0], reduced_motion="reduce"), server.demo["players"][0]
    page.goto(f"{server.url}/sign-in/")
    page.locator("[name=username]").fill(player["username"])
    page.locator("[name=password]").fill(player["password"])
    page.keyboard.press("Enter")
    page.get_by_role("heading", name="Battles").wait_for()
    return page


def at_each_size(page):
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("scrollTo(0, 0)")
        yield width


def check_uncovered(page, selector):
    page.wait_for_function(UNCOVERED, arg=selector)


def check_toasts(page):
    for scrolling in ("scrollTo(0, 0)", TO_THE_END):
        page.evaluate(scrolling)
        page.evaluate(TOAST)
        page.wait_for_function(CLEAR_OF_THE_TABS)


def test_the_map_keeps_its_chips_its_rp_and_its_tabs_in_sight(server, phone):
    phone.goto(f"{server.url}/campaigns/{server.demo['campaign']}/")
    for _ in at_each_size(phone):
        phone.locator(".counter").first.click(force=True)
        for end in ("first", "last"):
            check_uncovered(phone, f".chips:not(.others) > :{end}-child")
        phone.keyboard.press("Escape")
        open_tab(phone, "Build")
        phone.locator("#designs li").nth(8).scroll_into_view_if_needed()
        check_uncovered(phone, "#purse")
        check_toasts(phone)

    next(at_each_size(phone))
    phone.evaluate(TO_THE_END)
    phone.on("dialog", lambda dialog: dialog.accept())
    end_turn(phone)
    phone.wait_for_function(f"{SCROLLED} === 0")


def test_the_board_stays_beside_its_ships_and_opens_each_turn_at_the_top(phone):
    phone.get_by_role("link", name="Set up a skirmish").click()
    press(phone, "Start the skirmish")
    for _ in at_each_size(phone):
        phone.locator(".entry").nth(3).click()
        check_uncovered(phone, ".in-hand .button")
        expect(phone.locator("#table")).to_be_in_viewport(ratio=0.95)
        check_toasts(phone)
        press(phone, "‹ Fleets")

    phone.evaluate(TO_THE_END)
    press(phone, "Ready")
    expect(phone.locator("#bridge")).to_have_attribute("data-stage", "1 orders")
    assert phone.evaluate(SCROLLED) == 0


def test_a_picked_ship_shows_its_helm_beside_the_guide_and_an_order_can_be_undone(phone):
    press(phone, "Fight a first battle")
    reach(phone, "1 orders")
    for _ in at_each_size(phone):
        press(phone, "Show every ship")
        tap(phone, '[data-piece="RED-1"] .halo')
        phone.get_by_role("button", name="Faster", disabled=False).wait_for()
        for part in (".in-hand h2", ".wheel > :first-child", "#coach .task", "#ready"):
            check_uncovered(phone, part)
        expect(phone.locator("#table")).to_be_in_viewport(ratio=0.95)

        press(phone, "Faster")
        expect(phone.locator("#toast .good")).to_contain_text("PLOT RED-1 +1")
        for part in ("#toast .button", ".wheel > :first-child", "#ready"):
            check_uncovered(phone, part)
        press(phone, "Undo")
        expect(phone.locator("#order-text")).to_have_value("")
        expect(phone.locator("#coach details")).to_have_attribute("data-lesson", "plot")
        press(phone, "Explain")
        expect(phone.locator("#coach h2")).to_be_visible()
        press(phone, "Less")
        phone.keyboard.press("Escape")

    phone.set_viewport_size({"width": 390, "height": 844})
    phone.emulate_media(reduced_motion="no-preference")
    phone.locator('.entry[data-key="RED-1"]').click()
    press(phone, "Ready")
    reach(phone, "1 fire")
    expect(phone.locator("#coach details")).to_have_attribute("data-lesson", "aim")
    assert phone.evaluate(SCROLLED) == 0
