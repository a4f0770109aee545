"""Two players in two browsers, from an empty server to turn 1."""

from playwright.sync_api import expect

from tests.browser.chart_room import wait_for_turn
from tests.support.cast import PASSWORD


def sign_up(page, name):
    page.locator("main").get_by_role("link", name="Sign up").or_(
        page.get_by_role("link", name="Take command")
    ).click()
    page.get_by_label("Username").fill(name)
    page.locator("input[type=email]").fill(f"{name}@example.org")
    for field in page.locator("input[type=password]").all():
        field.fill(PASSWORD)
    page.keyboard.press("Enter")


def test_a_friend_is_invited_by_link_and_both_pages_keep_themselves_current(serve, new_page):
    alice, bob = new_page(), new_page(width=390)
    alice.goto(serve().url)
    sign_up(alice, "alice")
    alice.get_by_role("link", name="New campaign").click()
    alice.get_by_label("Name of the campaign").fill("The <b>Rim</b> War")
    alice.get_by_text("Description and house rules").click()
    alice.get_by_label("House rules").fill("No <i>ramming</i>")
    galaxy, jump = alice.get_by_text("Galaxy and economy"), alice.get_by_label("Jump range")
    galaxy.click()
    jump.fill("9")
    galaxy.click()
    alice.get_by_role("button", name="Create the campaign").click()
    expect(jump).to_be_focused()
    jump.fill("3")
    jump.press("Enter")
    alice.get_by_role("button", name="Invite a player").click()
    link = alice.get_by_label("Invitation link").input_value()
    alice.get_by_label("Faction name").fill("Half typed")

    bob.goto(link)
    expect(bob.locator("main")).to_contain_text("No <i>ramming</i>")
    sign_up(bob, "bob")
    bob.get_by_role("button", name="Take this seat").click()
    expect(bob.get_by_role("heading", level=1)).to_have_text("The <b>Rim</b> War")
    expect(alice.locator("#seats")).to_contain_text("bob")
    expect(alice.get_by_label("Faction name")).to_have_value("Half typed")

    alice.get_by_role("button", name="Start the campaign").click()
    wait_for_turn(bob, 0)
    bob.get_by_role("button", name="Buy the stock fleet").click()
    expect(bob.locator("#map .counter.own")).to_have_count(1)
    expect(alice.locator(".banner")).to_contain_text("Half typed")
    expect(alice.locator("#waiting")).to_contain_text("BOR")
    bob.get_by_role("button", name="Ready", exact=True).click()
    expect(bob.get_by_role("button", name="Not ready")).to_be_visible()
    expect(alice.locator("#waiting")).not_to_contain_text("BOR")

    alice.get_by_role("button", name="Ready", exact=True).click()
    wait_for_turn(bob, 1)
    expect(bob.locator("#report")).to_contain_text("Built ")
