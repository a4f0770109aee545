"""axe-core finds no serious fault on a main page, on a desk or a phone, and none is too wide."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT

from tests.browser.chart_room import follow, open_tab
from tests.browser.test_battle import press, reach
from tests.support.server import running_server

pytestmark = pytest.mark.lengthy

SIGNED_OUT = ["/", "/sign-in/", "/sign-up/", "/manual/?q=beam", "/manual/orders/"]
SIGNED_IN = ["/", "/account/", "/mail/", "/shipyard/", "/shipyard/new/?from=Lancer", "/skirmish/"]
SIGNED_IN += ["/shipyard/lists/new/?stock=aldermark"]
OF_A_CAMPAIGN = ["diplomacy/", "odds/", "gazette/", "standings/", "ships/", "notes/"]
OF_A_CAMPAIGN += ["proposals/", "battles/", "diplomacy/offer/BOR/"]
OF_ITS_MODERATOR = ["desk/", "desk/map/", "rules/"]
FAULTS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter(({ impact }) => impact === "serious" || impact === "critical")
  .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`))"""


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("server"), "--demo") as server:
        yield server


def faults(page):
    """Of the page as it stands, at both widths."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    found = []
    for width in (390, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        too_wide = ["too wide"] * page.evaluate("document.documentElement.scrollWidth > innerWidth")
        found += [f"{page.url} at {width}: {each}" for each in page.evaluate(FAULTS) + too_wide]
    return found


def faults_at(page, base, paths):
    found = []
    for path in paths:
        assert page.goto(base + path, wait_until="networkidle").ok
        found += faults(page)
    return found


def test_a_visitors_pages_have_no_fault_and_a_planted_one_is_found(demo, page):
    assert faults_at(page, demo.url, SIGNED_OUT) == []
    page.goto(f"{demo.url}/sign-in/")
    page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    assert ["button-name" in fault for fault in faults(page)] == [True, True]


def test_a_players_pages_map_and_board_have_no_fault(demo, page):
    follow(page, demo.links["Play AUR"])
    campaign, found = page.url, []
    for tab in ("Report", "Fleets", "Build", "Orders", "Factions"):
        open_tab(page, tab)
        found += faults(page)
    found += faults_at(page, campaign, OF_A_CAMPAIGN) + faults_at(page, demo.url, SIGNED_IN)

    page.goto(demo.url)
    press(page, "Fight a first battle")
    reach(page, "1 orders")
    page.locator('#ships [data-key="RED-1"]').click()
    page.wait_for_selector(".ship-sheet svg")
    found += faults(page)
    page.request.post(
        f"{page.url}answer/",
        form={"fight": "auto"},
        headers={"X-CSRFToken": page.locator("[name=csrfmiddlewaretoken]").first.input_value()},
    )
    page.locator("#to-report").click()
    page.get_by_role("link", name="Watch the replay").wait_for()
    assert found + faults(page) == []


def test_a_moderators_pages_have_no_fault(demo, page):
    page.goto(demo.links["Moderate"])
    press(page, "Sign in")
    found = faults_at(page, f"{demo.url}/campaigns/{demo.demo['campaign']}/", OF_ITS_MODERATOR)
    page.goto(f"{demo.url}/campaigns/new/")
    page.locator("summary", has_text="Galaxy and economy").click()
    found += faults(page)
    page.get_by_label("Name of the campaign").fill("Tuesday & Co")
    page.get_by_label("I will play too").uncheck()
    page.get_by_role("group", name="Presets").get_by_role("button", name="Resource-free").click()
    page.get_by_role("button", name="Resource-free", pressed=True).wait_for()
    assert page.get_by_label("Name of the campaign").input_value() == "Tuesday & Co"
    assert not page.get_by_label("I will play too").is_checked()
    press(page, "Create the campaign")
    press(page, "Invite a player")
    page.get_by_role("button", name="Copy").wait_for()
    assert found + faults(page) == []
