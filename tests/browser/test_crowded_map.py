"""The star map of a faction with 50 fleets, wide and on a phone."""

import json
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.chart_room import follow, open_tab, shown, star
from tests.support.server import running_server

pytestmark = pytest.mark.lengthy

# Beside its first fleet, AUR gets a full squadron a jump from home, and a fleet in each of the 48
# hexes nearest to home, every other one a picket. BOR has been seen on its border.
CROWD = """
import json
from campaign.models import Campaign
from campaign.moderation import rulings
from rulebook.strategy.hexes import distance, within
from rulebook.strategy.rulings import Commission
from rulebook.strategy.view import view

campaign = Campaign.objects.get(slug={slug!r})
state = campaign.steps.last().state
seen = view(state, "AUR")
home = seen.faction.home
full, border, *_ = seen.neighbours[home]

def commission(tag, code, count, hex):
    name = next(n for n, d in state.designs_of(tag).items() if d.ship_class == code)
    rulings.adjust(campaign.moderator, campaign.slug, Commission(tag, name, count, hex))

hexes = sorted(within(home, 9, seen.width, seen.height), key=lambda hex: distance(hex, home))
for number, hex in enumerate([hex for hex in hexes if hex not in (home, full)][:48]):
    commission("AUR", "SC", 1 + number % 2, hex)
commission("AUR", "SC", 12, full)
commission("BOR", "CL", 3, border)
print(json.dumps({{"home": home, "full": full, "border": border}}))
"""
BOXES = """() => [...document.querySelectorAll("#map .label, #map .hex-numbers text")]
  .filter((label) => getComputedStyle(label).visibility === "visible")
  .map((label) => ({ ...label.getBoundingClientRect().toJSON(), text: label.textContent,
    isName: label.matches(".system-name") }))"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("server"), "--demo") as server:
        server.places = json.loads(server.python(CROWD.format(slug=server.demo["campaign"])))
        yield server


def overlap(one, other):
    across = min(one["right"], other["right"]) > max(one["left"], other["left"])
    return across and min(one["bottom"], other["bottom"]) > max(one["top"], other["top"])


def check_labels(page):
    boxes = page.evaluate(BOXES)
    assert [(a["text"], b["text"]) for a, b in combinations(boxes, 2) if overlap(a, b)] == []
    assert min(box["height"] for box in boxes if box["isName"]) >= 11


def test_no_labels_overlap_at_any_zoom_and_a_close_look_shows_every_fleet(server, page):
    follow(page, server.links["Play AUR"])
    assert len(shown(page)["view"]["fleets"]) == 50
    expect(page.locator("#map .counter.own.quiet")).to_have_count(24)
    page.get_by_role("button", name="Threats").click()
    expect(page.locator(f'[data-threat="{server.places["border"]}"]')).to_be_attached()
    for width, height in [(390, 844), (1280, 800)]:
        page.set_viewport_size({"width": width, "height": height})
        page.get_by_role("button", name="Show the whole galaxy").click()
        for _ in range(8):
            check_labels(page)
            page.locator("#map").press("+")
    expect(page.locator("#map :is(.counter, .system-name).left-out")).to_have_count(0)


def test_on_a_phone_each_idle_fleet_is_taken_up_and_a_limit_shows_before_it_refuses(
    server, new_page
):
    page = new_page(390, 844, has_touch=True, reduced_motion="reduce")
    follow(page, server.links["Play AUR"])
    home, full = server.places["home"], server.places["full"]
    expect(star(page, home)).to_be_in_viewport()
    upcoming, card = page.locator("#next-fleet"), page.locator("#inspector")
    expect(upcoming).to_have_text("Next fleet · 26")
    upcoming.tap()
    expect(card.get_by_role("heading")).to_contain_text("First Fleet")
    expect(page.locator(f'.overfull[data-reach="{full}"]')).to_be_attached()
    expect(card).to_contain_text("No room at")
    check_labels(page)
    card.get_by_role("button", name="Hold").tap()
    expect(upcoming).to_have_text("Next fleet · 25")
    page.get_by_role("button", name="Undo").tap()
    expect(upcoming).to_have_text("Next fleet · 26")

    open_tab(page, "Build")
    expect(page.locator("#build-room")).to_contain_text("no room for another warship")
    expect(page.locator("#designs .misfit").first).to_contain_text("13 ships, 1 over the limit")
