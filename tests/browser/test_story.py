"""From a piece of press to the review, which is then opened from a file with the server gone."""

import pytest
from playwright.sync_api import expect

from tests.browser.chart_room import follow, open_tab
from tests.browser.test_accessibility import faults
from tests.support.server import wait_until

pytestmark = pytest.mark.lengthy


def test_a_war_is_told_watched_and_kept(serve, new_page, tmp_path):
    demo, phone, friend = serve("--demo"), new_page(width=390, height=700), new_page()
    slug, moderator = demo.demo["campaign"], demo.demo["moderator"]["token"]
    follow(phone, demo.links["Play AUR"])
    story = f"{demo.url}/campaigns/{slug}/"

    open_tab(phone, "Fleets")
    phone.locator("#fleets").get_by_text("First Fleet").first.click()
    phone.get_by_role("link", name="Record of").first.click()
    expect(phone.get_by_text("Built at")).to_be_visible()

    phone.goto(f"{story}gazette/")
    phone.get_by_label("Your piece").fill("<i>Peace</i> in our time")
    phone.get_by_label("Unsigned").check()
    phone.get_by_role("button", name="Send to the gazette").dblclick()
    expect(phone.get_by_role("button", name="Take it back")).to_have_count(1)
    phone.get_by_role("link", name="Spectators").click()
    phone.get_by_role("button", name="I agree").click()
    link = phone.get_by_label("The spectators' link").input_value()

    headers = {"Authorization": f"Token {moderator}"}
    desk = f"{demo.url}/api/v1/campaigns/{slug}/desk/"
    assert friend.request.post(desk, headers=headers, data={"action": "run", "turn": 1}).ok
    wait_until(lambda: friend.goto(link) and friend.get_by_text("<i>Peace</i>").count())
    assert friend.request.post(desk, headers=headers, data={"action": "end"}).ok
    friend.request.post(desk, headers=headers, data={"action": "close"})  # If it is a draw.

    friend.goto(link)
    expect(friend.get_by_role("heading", name="The war, turn by turn")).to_be_visible()
    assert faults(friend) == []
    with friend.expect_download() as download:
        friend.get_by_role("link", name="Download this page").click()
    download.value.save_as(kept := tmp_path / "review.html")

    offline = new_page(width=390, offline=True)
    offline.goto(kept.as_uri())
    captions = offline.locator("#time-lapse .caption:visible")
    expect(captions).to_contain_text("Turn 2.")
    offline.get_by_label("Turn", exact=True).fill("0")
    expect(captions).to_contain_text("Turn 0.")
    expect(offline.locator('#time-lapse g[data-frame="2"]').first).to_be_hidden()
    offline.locator("#time-lapse").get_by_role("button", name="Play").click()
    expect(captions).to_contain_text("Turn 2.")
