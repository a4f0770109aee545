"""The guided games, suggestions, the odds and the manual, in Chromium."""

import json

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect

from tests.browser.test_battle import PLAYERS, plot, press, reach, signed_in, tap
from tests.browser.test_phone import UNCOVERED
from tests.support.server import wait_until

ON_ORDERS = "async () => (await import('/static/js/desk/orders.js')).orders.%s"


def expect_lesson(page, name):
    expect(page.locator("#coach details")).to_have_attribute("data-lesson", name, timeout=20_000)


@pytest.mark.lengthy
def test_a_newcomer_is_led_through_a_battle_and_advised(serve, new_page):
    server = serve(odds=True)
    page = signed_in(new_page(reduced_motion="reduce"), json.loads(server.python(PLAYERS))[0])
    press(page, "Fight a first battle")
    expect_lesson(page, "plot")
    plot(page, "RED-1")
    expect_lesson(page, "move")
    press(page, "Ready")
    reach(page, "1 fire")
    expect_lesson(page, "aim")
    tap(page, '[data-piece="RED-1"] .halo')
    page.get_by_role("button", name="BLU-1").first.click()
    expect_lesson(page, "fire")
    press(page, "Ready")
    reach(page, "2 orders")
    tap(page, '[data-piece="RED-1"] .halo')
    press(page, "Auto")
    expect(page.locator("#order-text")).to_have_value("AUTO RED-1 ASK ME")
    press(page, "Ready")
    reach(page, "3 orders")
    for place in ("#stand-ins", "#log"):
        expect(page.locator(place)).to_contain_text("The computer moved RED-1 for you on turn 2")
    tap(page, '[data-piece="RED-1"] .halo')

    page.get_by_role("tab", name="Orders").click()
    page.locator("#order-text").fill("# mine")
    expect(page.locator("#save-state")).to_have_text("Saved")
    press(page, "Suggest orders")
    expect(page.locator("#toast")).to_contain_text("not yet saved")
    page.clock.install()
    page.reload()
    wait_until(lambda: "# Suggested" in (page.evaluate(ON_ORDERS % "answered") or ""))
    page.clock.run_for(3500)  # Longer than typed text waits to be saved.
    page.evaluate(ON_ORDERS % "refresh()")  # It takes its turn after any save.
    assert page.locator("#order-text").input_value().startswith("# mine\n# Suggested\n")
    saved = page.request.get(page.url.replace("/battles/", "/api/v1/battles/") + "orders/")
    assert saved.json()["text"] == "# mine"

    page.locator("#order-text").fill("PLOT RED-1 +99")
    with page.context.expect_page() as opened:
        page.locator("#problems .rule-link").click()
    expect(opened.value.locator("li:has(#B9), p:has(> #B9)")).to_be_in_viewport()

    page.get_by_role("link", name="What are my odds?").last.click()
    press(page, "Work out the odds")
    expect(page.locator(".chance")).to_contain_text("%", timeout=110_000)
    page.close()  # It would go on asking a server that has stopped.


@pytest.mark.lengthy
def test_on_a_phone_nothing_new_goes_unseen_under_the_table(serve, new_page):
    server = serve()
    phone = new_page(390, 780, reduced_motion="reduce")
    page = signed_in(phone, json.loads(server.python(PLAYERS))[0])
    press(page, "Fight a first battle")
    reach(page, "1 orders")
    tap(page, '[data-piece="RED-1"] .halo')
    page.get_by_role("button", name="Faster", disabled=False).wait_for()
    page.evaluate("() => scrollTo(0, 2000)")
    page.get_by_role("button", name="Faster").dispatch_event("click")
    expect_lesson(page, "move")
    page.wait_for_function(UNCOVERED, arg="#coach .task")

    page.evaluate("() => scrollTo(0, 2000)")
    page.get_by_role("tab", name="Orders").dispatch_event("click")
    tabs, editor = (page.locator(part).bounding_box() for part in (".tabs", ".editor"))
    assert editor["y"] >= tabs["y"] + tabs["height"]
    page.locator("#order-text").fill("")
    page.evaluate("() => scrollTo(0, 2000)")
    expect(page.locator("#toast .notice")).to_contain_text("Plot a move")
    press(page, "Show")
    page.wait_for_function(UNCOVERED, arg="#coach .task")
    press(page, "Suggest orders")
    expect(page.locator("#toast").get_by_text("not yet saved")).to_be_visible()
    page.close()
