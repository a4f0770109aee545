"""Two players talk, one of them on a phone, and a moderator sets a lobby's teams."""

import pytest
from playwright.sync_api import expect

from tests.browser.chart_room import follow
from tests.browser.moderating import sit_at
from tests.support.server import running_server

pytestmark = pytest.mark.lengthy


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    with running_server(folder, "--demo", "--demo-players", "2") as server:
        yield server


def post(page, demo, token, route, **body):
    headers = {"Authorization": f"Token {token}"}
    answer = page.request.post(f"{demo.url}/api/v1/campaigns/{route}", headers=headers, data=body)
    assert answer.ok, answer.text()
    return answer.json()


def test_a_conversation_keeps_its_addressee_its_newest_message_and_a_draft(demo, new_page):
    slug, bor_token = demo.demo["campaign"], demo.demo["players"][1]["token"]
    aur, bor = new_page(width=390, height=700), new_page()
    follow(aur, demo.links["Play AUR"])
    follow(bor, demo.links["Play BOR"])
    for number in range(12):
        post(bor, demo, bor_token, f"{slug}/messages/", to="AUR", text=f"Plea {number}")
    aur.get_by_role("link", name="12 new messages").click()
    box = aur.get_by_label("Message", exact=True)
    expect(aur.get_by_text("Plea 11")).to_be_in_viewport()
    box.fill("Never")
    aur.get_by_role("button", name="Reply").click()
    expect(aur.locator("article.yours")).to_be_in_viewport()
    expect(aur.locator("#addressee")).to_contain_text("BOR")
    expect(box).to_have_value("")

    box.fill("On second thoughts")
    post(bor, demo, bor_token, f"{slug}/messages/", to="AUR", text="Last chance")
    post(bor, demo, bor_token, f"{slug}/messages/", to="ALL", text="AUR is stubborn")
    expect(aur.get_by_text("Last chance")).to_be_in_viewport()
    expect(aur.locator("#with-ALL")).to_contain_text("1 unread")
    expect(box).to_be_focused()
    aur.locator("#truce-BOR").get_by_role("button", name="Offer a truce").click()
    expect(aur.get_by_text("You offered BOR a truce.")).to_be_visible()
    expect(box).to_have_value("On second thoughts")
    aur.locator("#with-ALL").click()
    expect(aur.get_by_text("AUR is stubborn")).to_be_visible()
    expect(box).to_have_value("")
    aur.get_by_role("link", name="Reply in private").click()
    expect(box).to_have_value("On second thoughts")

    bor.get_by_role("link", name="Diplomacy").click()
    bor.get_by_role("button", name="Accept").click()
    asked = []
    aur.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    aur.get_by_role("button", name="Break it").click()
    assert "Break your truce with BOR?" in asked[0]
    expect(aur.locator("#truce-BOR")).to_contain_text("In truce")


def test_teams_typed_in_the_lobby_outlast_a_new_seat_and_are_saved_by_the_start(demo, page):
    token = demo.demo["moderator"]["token"]
    slug = post(page, demo, token, "", name="Teams")["slug"]
    for _ in range(2):
        post(page, demo, token, f"{slug}/seats/", holder="computer")
    sit_at(page, demo.links["Moderate"])
    page.goto(f"{demo.url}/campaigns/{slug}/")
    page.get_by_text("Teams", exact=True).last.click()
    page.get_by_label("Team of AUR").fill("North")
    post(page, demo, token, f"{slug}/seats/", holder="computer")
    page.get_by_label("Team of DRA").fill("north")
    page.get_by_role("button", name="Start the campaign").click()
    page.get_by_role("link", name="Diplomacy").click()
    expect(page.locator("#truce-DRA")).to_contain_text("Ally")
