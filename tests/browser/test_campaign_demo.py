"""The demo, played in Chromium. The test steers by what the page shows, to suit any galaxy."""

import re

from playwright.sync_api import expect

from tests.browser.chart_room import end_turn, follow, neighbours, open_tab, shown, star


def test_the_demo_is_played_from_its_link_to_a_battle_report(serve, new_page):
    page = new_page(height=960)
    follow(page, serve("--demo").links["Play AUR"])
    home = shown(page)["view"]["faction"]["home"]

    open_tab(page, "Build")
    page.get_by_role("button", name="Build Vedette").click()
    expect(page.locator("#order-text")).to_have_value(re.compile('^BUILD 1 "Vedette" AT '))

    star(page, home).click(force=True)
    prize = neighbours(page)[0]
    star(page, prize["hex"]).click(force=True)
    expect(page.locator("#toast")).to_contain_text(f'MOVE "First Fleet" TO "{prize["name"]}"')
    expect(page.locator("#map .course")).to_have_count(1)
    end_turn(page)
    expect(page.locator("#report")).to_contain_text("Built 1× Vedette")
    expect(page.locator("#report")).to_contain_text(f"You took {prize['name']}")
    expect(page.locator("#map .territory")).to_have_count(2)

    # The fleet may be full, and then could not pass through home while the scout is there (C18).
    [guard] = [fleet for fleet in shown(page)["view"]["fleets"] if fleet["hex"] == home]
    open_tab(page, "Orders")
    page.locator("#order-text").fill(f"SCRAP {guard['ships'][0]['id']}")
    expect(page.locator("#save-state")).to_contain_text("Saved")
    while not shown(page)["battles"]:
        march_on_a_rival(page)
        end_turn(page)
    entry = re.compile(r"(Won|Lost) at .+ against [A-Z]{3} \(")
    expect(page.locator("#report .dispatch-battles")).to_contain_text(entry)
    expect(page.locator("#map .battle").first).to_be_attached()
    page.locator("#report").get_by_role("link", name="Battle report").first.click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("the field")
    expect(page.locator("main")).to_contain_text("AUR-")


def march_on_a_rival(page):
    """No system is richer than a home, so the richest unvisited ones include the rivals'."""
    view = shown(page)["view"]
    assert view["turn"] < 25, "no enemy was met"
    if next(fleet for fleet in view["fleets"] if fleet["name"] == "First Fleet")["route"]:
        return
    goal = max(view["systems"], key=lambda system: (system["seen"] is None, system["rp"]))
    open_tab(page, "Fleets")
    page.locator("#fleets").get_by_role("button", name=re.compile("^First Fleet")).click()
    page.get_by_label("Move the fleet to").fill(goal["name"])
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_contain_text(goal["name"])
