"""What a player meets at the limits on requests and on sockets."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.lengthy

OPEN_SOCKETS = """async (count) => {
  const opened = () => new Promise((resolve) => {
    const socket = new WebSocket(`ws://${location.host}/ws/notices/`);
    socket.onopen = () => resolve(socket);
  });
  window.others = [];
  while (others.length < count) others.push(await opened());
}"""


def sign_in(server, page):
    page.goto(next(iter(server.links.values())))
    page.get_by_role("button", name="Sign in").click()
    expect(page.locator(".account-name")).to_be_visible()


def test_a_form_refused_for_its_rate_is_sent_again_as_it_was_typed(serve, new_page, console_errors):
    server, page = serve("--demo", ADMIRALTY_PAGE_RATE="30"), new_page(390, 844)
    sign_in(server, page)
    page.goto(f"{server.url}/campaigns/new/")
    page.locator("[name=name]").fill("The Long War")
    while page.request.get(f"{server.url}/manual/").ok:
        pass
    page.locator("main form .primary").click()
    expect(page.get_by_role("heading", name="Too many requests")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    server.stop()
    server.environment |= {"ADMIRALTY_PAGE_RATE": "0", "ADMIRALTY_URL": server.url}
    server.start()
    page.get_by_role("button", name="Send it again").click()
    expect(page.get_by_role("heading", name="The Long War")).to_be_visible()
    assert all("429" in error for error in console_errors)
    console_errors.clear()


def test_a_tab_that_is_crowded_out_stays_out_until_it_is_used(serve, page):
    server = serve("--demo")
    sign_in(server, page)
    page.goto(f"{server.url}/static/img/logo.svg")
    page.clock.install()
    page.add_init_script(
        """window.made = [];
        window.WebSocket = class extends WebSocket {
          constructor(url) { super(url); made.push(this); }
        };"""
    )
    page.goto(f"{server.url}/shipyard/")
    page.wait_for_function("() => made[0]?.readyState === WebSocket.OPEN")
    page.evaluate(OPEN_SOCKETS, 100)
    page.wait_for_function("() => made[0].readyState === WebSocket.CLOSED")
    page.clock.run_for(60_000)
    assert page.evaluate("made.length") == 101
    page.keyboard.press("Shift")
    page.wait_for_function("() => made[101]?.readyState === WebSocket.OPEN")
