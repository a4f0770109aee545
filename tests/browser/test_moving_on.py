"""A page that follows the game by itself cancels nothing, repeats nothing and drops no text."""

import json
import uuid
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.chart_room import follow
from tests.browser.moderating import fill_in, sit_at, use
from tests.browser.test_battle import press
from tests.support.server import running_server, wait_until

pytestmark = pytest.mark.lengthy

# Turn 1, with a ship of each faction in one system.
FOUNDING = """
import json
from campaign.moderation import rulings, timekeeping
from campaign.services import turns
from players.accounts import create_player
from players.links import sign_in_link
from rulebook.strategy.rulings import Commission
from tests.campaign.table import start
people = [create_player(name + "{suffix}") for name in ("referee", "alice", "bob")]
campaign = start(people[0], people[1:], battles="{battles}", skip_small_battles=False)
timekeeping.run_now(people[0], campaign.slug, 0)
turns.advance(campaign.pk)
state = campaign.steps.last().state
hex = next(hex for hex, system in state.systems.items() if not system.owner)
for tag in ("AUR", "BOR"):
    design = next(name for name, d in state.designs_of(tag).items() if d.ship_class == "DD")
    rulings.adjust(people[0], campaign.slug, Commission(tag, design, 1, hex))
print(json.dumps([sign_in_link(person, campaign.get_absolute_url()) for person in people]))
"""
# Playwright cannot ask a page anything while it is leaving, so the page reports by itself.
TELL_OF_TRIES = """() => {
  const set = setTimeout;
  window.setTimeout = (action, ...rest) => {
    const leaving = new Error().stack.includes("/moving-on.js");
    return set(leaving ? () => (action(), console.debug("wanted to leave")) : action, ...rest);
  };
}"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("server")) as server:
        yield server


def found(server, battles="choice"):
    """Sign-in links for the referee, Alice and Bob."""
    return json.loads(server.python(FOUNDING.format(suffix=uuid.uuid4().hex[:6], battles=battles)))


def open_desk(new_page, link):
    desk = new_page()
    desk.on("dialog", lambda question: question.accept())
    sit_at(desk, link)
    return desk


@contextmanager
def slow_to_answer(page, control):
    """Click, and keep the answer back until the page has twice wanted to follow the game."""
    held, cancelled, tries = [], [], []
    page.evaluate(TELL_OF_TRIES)
    page.on("console", lambda it: it.text == "wanted to leave" and tries.append(it))
    page.on("requestfailed", lambda it: it.is_navigation_request() and cancelled.append(it.url))

    def hold_the_first(route):
        if route.request.is_navigation_request() and not held:
            held.append(route)
        else:
            route.fallback()

    page.route("**/*", hold_the_first)
    control.click(no_wait_after=True)
    wait_until(lambda: page.wait_for_timeout(1) or held)  # Playwright hears only while it waits.
    with page.expect_response(lambda it: it.request.resource_type == "fetch"):
        held[0].fetch(max_redirects=0)
        yield
    wait_until(lambda: page.wait_for_timeout(1) or cancelled or len(tries) > 1)
    assert cancelled == []
    held[0].continue_()  # A form acts once, so this only fetches its answer.


def test_a_rollback_is_not_cancelled_by_its_own_news(server, new_page):
    desk = open_desk(new_page, found(server)[0])
    with slow_to_answer(desk, fill_in(desk, "rollback", turn="0")):
        pass
    expect(desk.locator(".messages")).to_contain_text("done")
    expect(desk.get_by_role("heading", name="Turn 0 of")).to_be_visible()


@pytest.mark.parametrize("battles", ["choice", "tabletop"])
def test_a_link_is_followed_though_the_game_moves_on_meanwhile(server, new_page, battles):
    links = found(server, battles)
    desk, alice = open_desk(new_page, links[0]), new_page()
    follow(alice, links[1])
    campaign = alice.url
    manual = alice.get_by_label("Site").get_by_role("link", name="Manual")
    with slow_to_answer(alice, manual):
        use(desk, "run")
    alice.wait_for_url("**/manual/")

    finish = desk.get_by_role("button", name="Let the computer finish it")
    finish.wait_for()
    alice.goto(campaign)
    alice.get_by_role("link", name="To battle").click()
    alice.wait_for_url("**/battles/*/")
    with slow_to_answer(alice, manual):
        finish.click()
    alice.wait_for_url("**/manual/")


def test_the_desk_keeps_what_is_typed_and_sends_no_refused_form_again(server, new_page):
    links = found(server)
    typing = open_desk(new_page, links[0])
    refused, idle = (typing.context.new_page() for _ in range(2))
    for page in (refused, idle):
        page.goto(typing.url)
    fill_in(typing, "announce", text="Half typed")
    refused.on("dialog", lambda question: question.accept())
    use(refused, "remove", faction="AUR", ships="No such ship")
    sent = []
    refused.on("request", lambda it: it.method == "POST" and sent.append(it.url))

    for link in links[1:]:
        player = new_page()
        follow(player, link)
        press(player, "Ready")
    expect(idle.get_by_role("heading", name="Open battles")).to_be_visible()
    for page, field, text in ((typing, "text", "Half typed"), (refused, "ships", "No such ship")):
        expect(page.get_by_text("The game has moved on")).to_be_in_viewport()
        expect(page.locator(f"details[open] [name={field}]")).to_have_value(text)
        page.get_by_role("button", name="Show it now").click()
        expect(page.get_by_role("heading", name="Open battles")).to_be_visible()
    assert sent == []
