"""Choosing among a hundred designs, on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.chart_room import follow, shown

NEW_CAMPAIGN = """
from campaign.services import lobby, lobby_navies
from players.models import User
from rulebook.strategy.options import CampaignOptions
from tests.support.odd_navies import odd_navy

player = User.objects.get(username={username!r})
options = CampaignOptions(mode={mode!r}, own_navies="yes")
slug = lobby.create_campaign(player, "Variants", options).slug
lobby.add_seat(player, slug, computer="cadet")
lobby_navies.bring(player, slug, "AUR", odd_navy("a hundred variants", 1, "human"))
lobby.start_campaign(player, slug)
print(slug)
"""


@pytest.mark.lengthy
def test_a_long_list_is_folded_by_class_and_a_class_names_what_is_on_order(serve, new_page):
    server, page = serve("--demo"), new_page(width=390, height=844, has_touch=True)
    follow(page, server.links["Play AUR"])
    for mode, verb in (("resource", "Build"), ("resource-free", "Pick")):
        code = NEW_CAMPAIGN.format(username=server.demo["players"][0]["username"], mode=mode)
        page.goto(f"{server.url}/campaigns/{server.python(code).strip()}/")
        heading = page.locator('[data-key="class DD"]')
        expect(heading).to_have_attribute("aria-expanded", "false")
        expect(page.locator(".designs .stepper")).to_have_count(0)
        heading.tap()
        destroyers = [each["name"] for each in shown(page)["designs"] if each["code"] == "DD"]
        expect(page.locator(".designs .stepper")).to_have_count(len(destroyers))
        page.get_by_role("button", name=f"{verb} {destroyers[1]}", exact=True).dblclick()
        expect(page.locator("#order-text")).to_have_value(re.compile(f'BUILD 2 "{destroyers[1]}"'))
        heading.tap()
        expect(heading).to_contain_text(f"2× {destroyers[1]}")
        assert page.evaluate("document.documentElement.scrollWidth") == 390
