"""The report's list of what needs the player, on a phone with a slow line."""

import pytest
from playwright.sync_api import expect

from tests.browser.chart_room import follow

pytestmark = pytest.mark.lengthy


def test_a_need_is_shown_on_the_map_and_seen_to_once_however_often_it_is_tapped(serve, new_page):
    server = serve("--demo")
    page = new_page(width=390, height=844, has_touch=True, reduced_motion="reduce")
    follow(page, server.links["Play AUR"])
    idle = page.locator(".need", has_text="First Fleet is idle")
    offered = idle.locator("pre").text_content()
    idle.get_by_role("button", name="on the map").tap()
    expect(page.locator("#inspector")).to_be_in_viewport()

    held = []
    page.route("**/report/", lambda route: held.append(route))
    with page.expect_request("**/report/"):
        idle.get_by_role("button", name="Do it").dblclick()
    expect(page.locator("#order-text")).to_have_value(offered)
    expect(page.get_by_role("button", name="Do all")).to_be_disabled()
    page.unroute("**/report/")
    expect(page.get_by_role("button", name="Do all")).to_be_enabled()

    page.get_by_role("button", name="Do all").tap()
    expect(page.locator(".all-suggested")).to_contain_text("It has no more.")
    expect(page.locator(".need[data-kind=money]")).to_have_count(0)
    expect(page.locator("#problems li")).to_have_count(0)
