"""Open pages learn of what concerns their reader, with no reload by hand."""

import json

import pytest
from playwright.sync_api import expect

from tests.access.test_routes import DART
from tests.browser.chart_room import follow
from tests.browser.moderating import sit_at, use
from tests.browser.test_moving_on import FOUNDING

pytestmark = pytest.mark.lengthy


def test_the_map_the_home_page_the_desk_and_the_designs_follow_the_game(serve, new_page):
    server = serve()
    links = json.loads(server.python(FOUNDING.format(suffix="", battles="command")))
    desk, alice, bob = new_page(), new_page(390, 844), new_page()
    sit_at(desk, links[0])
    follow(alice, links[1])
    follow(bob, links[2])
    for page in (alice, bob):
        page.get_by_role("button", name="Got it").click()
        expect(page.locator("#notice-flags")).to_be_empty()

    alice.get_by_role("button", name="Ready", exact=True).click()
    expect(desk.locator("#desk-seats li").first).to_contain_text("Ready")

    treasury = int(alice.locator("#treasury").text_content())
    use(desk, "grant", faction="AUR", rp="50")
    expect(alice.locator("#treasury")).to_have_text(str(treasury + 50))
    expect(alice.locator("#notice-flags")).to_contain_text("+50 RP")
    expect(bob.locator("#notice-flags")).to_be_empty()

    bob.get_by_role("link", name="Campaigns").click()
    use(desk, "extend", hours="24")
    expect(bob.locator(".campaign-card")).to_contain_text("Turn 1 is now due by")
    expect(bob.locator("#notice-count")).to_have_text("1 new")
    expect(alice.locator("#notice-flags li")).to_have_count(2)

    alice.goto(f"{alice.url}designs/")
    desk.get_by_role("link", name="Designs").click()
    dart = {"name": "dart.toml", "mimeType": "text/plain", "buffer": DART}
    desk.locator("[type=file]").set_input_files(dart)
    desk.get_by_role("button", name="Add them").click()
    expect(alice.locator("#added-by-the-moderator")).to_contain_text("Dart")
