"""An unmoderated resource-free campaign in Chromium, from its preset to turn 2."""

from playwright.sync_api import expect

from tests.browser.chart_room import end_turn, open_tab, shown, wait_for_turn
from tests.browser.test_campaign_lobby import sign_up


def test_a_player_picks_a_start_a_first_fleet_and_a_reinforcement(serve, page):
    page.goto(serve().url)
    sign_up(page, "alice")
    page.get_by_role("link", name="New campaign").click()
    page.get_by_role("link", name="Resource-free").click()
    page.get_by_label("Name of the campaign").fill("The Marches")
    page.get_by_role("button", name="Create the campaign").click()
    page.get_by_role("button", name="Add a computer").click()
    page.get_by_role("button", name="Start the campaign").click()
    wait_for_turn(page, 0)

    game = shown(page)
    start = next(hex for hex in game["starts"] if hex != game["view"]["faction"]["home"])
    page.get_by_label("Start at").select_option(start)
    page.get_by_role("button", name="Pick Castellan").click()
    expect(page.locator("#muster .purse")).to_contain_text("430 of 2500")
    end_turn(page)
    assert shown(page)["view"]["faction"]["home"] == start
    expect(page.locator(".stats")).not_to_contain_text("Treasury")

    open_tab(page, "Reinforce")
    page.get_by_role("button", name="Pick Lancer").click()
    expect(page.locator("#muster .purse")).to_contain_text("117 of")
    page.get_by_label("Request an extra AOE").click()
    expect(page.locator("#muster")).to_contain_text("Lancer, Sutler will join First Fleet")
    end_turn(page)
    open_tab(page, "Fleets")
    expect(page.locator("#fleets")).to_contain_text("size 2500")
    [fleet] = shown(page)["view"]["fleets"]
    designs = sorted(ship["design"] for ship in fleet["ships"])
    assert designs == ["Castellan", "Lancer", "Sutler", "Sutler"]
