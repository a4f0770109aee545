"""With 400 ms of latency, players type through live updates and lose nothing."""

import json
import uuid
from itertools import cycle

import pytest
import requests
from playwright.sync_api import expect

from tests.browser.bridge import CAUGHT_UP
from tests.browser.chart_room import open_tab, shown, wait_for_turn
from tests.browser.moderating import fill_in
from tests.support.cast import PASSWORD
from tests.support.server import running_server, wait_until

pytestmark = pytest.mark.lengthy

LATENCY_MS, KEY_MS = 400, 40
CAST = """
import json
from campaign.moderation import rulings, timekeeping
from campaign.services import lobby, turns
from django.test import Client
from players.accounts import create_player
from players.tokens import make_token
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.rulings import Commission
from tests.campaign.table import start
roles = ("referee", "alice", "bob")
people = [create_player(role + {suffix!r}, "", {password!r}) for role in roles]
referee, alice, bob = people
def run(turn):
    timekeeping.run_now(referee, campaign.slug, turn)
    turns.advance(campaign.pk)
    return campaign.steps.last().state
def session(person):
    client = Client()
    client.force_login(person, "django.contrib.auth.backends.ModelBackend")
    return client.cookies["sessionid"].value
{scene}
cast = [(person.username, session(person), make_token(person, "tests")) for person in people]
print(json.dumps([campaign.slug, dict(zip(roles, cast))]))
"""
LOBBY = """
campaign = lobby.create_campaign(referee, "Rim", CampaignOptions(), play=False)
for person in (alice, bob):
    lobby.add_seat(referee, campaign.slug, player=person)
"""
TURN_1 = """
campaign = start(referee, [alice, bob])
run(0)
"""
# Players pick their own reinforcements only where no moderator draws them.
TWO_LANDING_PLACES = """
from campaign.services.reports import faction_view
from tests.campaign.table import give, play_as_the_computer_would
campaign = lobby.create_campaign(alice, "Rim", CampaignOptions(mode="resource-free"))
lobby.add_seat(alice, campaign.slug, player=bob)
lobby.start_campaign(alice, campaign.slug)
while sum(system.owner == "AUR" for system in faction_view(alice, campaign.slug).systems) < 2:
    play_as_the_computer_would(alice, campaign)
    give(bob, campaign)
    turns.advance(campaign.pk)
"""
TABLETOP = """
campaign = start(referee, [alice, bob], battles="tabletop", skip_small_battles=False)
state = run(0)
hex = next(hex for hex, system in state.systems.items() if not system.owner)
for tag in ("AUR", "BOR"):
    design = next(name for name, d in state.designs_of(tag).items() if d.ship_class == "DD")
    rulings.adjust(referee, campaign.slug, Commission(tag, design, 1, hex))
run(1)
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("server")) as server:
        yield server


class Club:
    def __init__(self, server, new_page, scene):
        code = CAST.format(suffix=uuid.uuid4().hex[:6], password=PASSWORD, scene=scene)
        slug, self.cast = json.loads(server.python(code))
        self.site, self.new_page, self.campaign = server.url, new_page, f"campaigns/{slug}/"

    def open(self, role, route, **window):
        """Only once it has loaded is the page's line made slow, which spares the test a wait."""
        page = self.new_page(**window)
        cookie = {"name": "sessionid", "value": self.cast[role][1], "url": self.site}
        page.context.add_cookies([cookie])
        page.goto(f"{self.site}/{route}")
        line = page.context.new_cdp_session(page)
        line.send("Network.enable")
        slow = {"latency": LATENCY_MS, "downloadThroughput": -1, "uploadThroughput": -1}
        line.send("Network.emulateNetworkConditions", {"offline": False, **slow})
        return page

    def call(self, role, method, route, **body):
        headers = {"Authorization": f"Token {self.cast[role][2]}"}
        url = f"{self.site}/api/v1/{route}"
        answer = requests.request(method, url, json=body or None, headers=headers)
        assert answer.ok, answer.text
        return answer.json() if answer.content else None

    def rule(self, action, **fields):
        self.call("referee", "POST", f"{self.campaign}desk/", action=action, **fields)

    def sign_in(self, page, role):
        page.get_by_label("Username").fill(self.cast[role][0])
        page.get_by_label("Password").fill(PASSWORD)
        page.locator("main").get_by_role("button", name="Sign in", exact=True).click()


@pytest.fixture
def club(server, new_page):
    return lambda scene: Club(server, new_page, scene)


def type_until(page, sign):
    """Press keys, wherever the focus is, until `sign` shows and a little longer. Gives the text."""
    keys, typed = cycle("abcdefghij"), []

    def press():
        typed.append(next(keys))
        page.keyboard.type(typed[-1], delay=KEY_MS)

    wait_until(lambda: press() or sign.count())
    for _ in range(3):
        press()
    return "".join(typed)


def unlimited(field):
    """How much is typed depends on how long the news takes."""
    field.evaluate("field => field.removeAttribute('maxlength')")
    return field


def scroll_of(page):
    return page.evaluate("scrollY")


def test_the_lobby(club):
    club = club(LOBBY)
    guest = club.open("alice", club.campaign, width=390, height=500)
    name = unlimited(guest.get_by_label("Faction name"))
    name.fill("<>")
    guest.keyboard.press("ArrowLeft")
    place = name.bounding_box()["y"]
    club.call("referee", "POST", f"{club.campaign}seats/", holder="computer")
    typed = type_until(guest, guest.locator("#seats").get_by_text("CAS"))
    assert name.bounding_box()["y"] == pytest.approx(place, abs=2)

    club.call("referee", "POST", f"{club.campaign}start/")
    typed += type_until(guest, guest.get_by_text("what you have typed here was not saved"))
    expect(name).to_have_value(f"<{typed}>")
    guest.get_by_role("button", name="Show it now").click()
    wait_for_turn(guest, 0)


def test_the_map_through_an_adjustment_and_into_a_new_turn(club):
    club = club(TURN_1)
    page = club.open("alice", club.campaign, width=390, height=600)
    treasury = int(page.locator("#treasury").text_content())
    open_tab(page, "Orders")
    editor = page.locator("#order-text")
    editor.fill("HOLD ALL # ")
    club.rule("grant", faction="AUR", rp=7)
    club.call("bob", "PUT", f"{club.campaign}orders/", turn=1, text="", ready=True)
    typed = type_until(page, page.locator("#waiting:not(:has-text('BOR'))"))
    place = editor.bounding_box()["y"]
    assert scroll_of(page) > 0

    expect(page.locator("#treasury")).to_have_text(str(treasury + 7))
    expect(editor).to_be_focused()
    assert editor.bounding_box()["y"] == pytest.approx(place, abs=2)
    page.keyboard.type("z")
    expect(editor).to_have_value(f"HOLD ALL # {typed}z")

    expect(page.locator("#save-state")).to_contain_text("Saved")
    club.rule("run", turn=1)
    wait_for_turn(page, 2)
    assert scroll_of(page) == 0
    versions = club.call("alice", "GET", f"{club.campaign}turns/1/orders/")
    assert any(f"{typed}z" in version["text"] for version in versions)


def test_the_desk_and_a_double_click(club):
    club = club(TURN_1)
    desk = club.open("referee", f"{club.campaign}desk/")
    treasury = club.call("alice", "GET", f"{club.campaign}view/")["faction"]["treasury"]
    fill_in(desk, "announce", text="")
    club.call("bob", "PUT", f"{club.campaign}orders/", turn=1, text="", ready=True)
    typed = type_until(desk, desk.locator("#waiting:not(:has-text('BOR'))"))

    fill_in(desk, "grant", faction="AUR", rp="7").dblclick(delay=100)
    expect(desk.locator(".messages")).to_have_text("Adjust RP: done.")
    expect(desk.locator("#announce [name=text]")).to_have_value(typed)
    assert club.call("alice", "GET", f"{club.campaign}view/")["faction"]["treasury"] == treasury + 7


def test_a_dispute_and_the_ruling_on_it(club):
    club = club(TABLETOP)
    slug = club.call("alice", "GET", "battles/")[0]["slug"]
    battle = f"battles/{slug}/"
    for role in ("alice", "bob"):
        club.call(role, "PUT", f"{battle}orders/", step=0, text="FIGHT TABLETOP")
    wait_until(lambda: club.call("alice", "GET", battle)["phase"] == "tabletop")
    club.call("alice", "PUT", f"{battle}tabletop/result/", holders=["AUR"])
    page = club.open("bob", battle)
    reason = page.get_by_label("Why it is wrong")
    reason.focus()
    page.keyboard.type("No")
    club.call("alice", "PUT", f"{battle}tabletop/result/", holders=["BOR"])
    typed = type_until(page, page.get_by_text("The game has moved on"))
    with page.expect_navigation():
        page.get_by_role("button", name="Show it now").click()
    expect(page.locator("#tabletop")).to_contain_text("BOR holds the field")
    expect(reason).to_have_value(f"No{typed}")

    bench, asked = club.open("referee", f"{club.campaign}desk/{battle}"), []
    bench.on("dialog", lambda question: asked.append(question.message) or question.dismiss())
    bench.get_by_label("hull left").first.press("Enter")
    assert asked == []
    for button in ("Let the computer fight it", "Send the result"):
        bench.get_by_role("button", name=button).click()
    assert len(asked) == 2
    assert club.call("alice", "GET", f"{battle}tabletop/")["stage"] == "confirm"


def test_picked_reinforcements_outlast_quick_clicks_and_a_new_landing_place(club):
    club = club(TWO_LANDING_PLACES)
    page = club.open("alice", club.campaign)
    open_tab(page, "Reinforce")
    landing = page.get_by_label("Land at")
    first_place = shown(page)["orders"]["forecast"]["landings"][0]["hex"]
    others = landing.locator(f"option:not([value=''], [value='{first_place}'])")
    new_place = others.first.get_attribute("value")
    for _ in range(2):
        page.get_by_role("button", name="Pick").first.click()
    landing.select_option(new_place)

    def placing():
        forecast = club.call("alice", "GET", f"{club.campaign}orders/")["forecast"]
        return next(
            (each for each in forecast.get("placings", ()) if each["hex"] == new_place), None
        )

    assert list(wait_until(placing)["picked"].values()) == [2]
    expect(landing).not_to_contain_text("most room")


def test_a_message_whose_answer_was_lost_is_sent_once(club, console_errors):
    club = club(TURN_1)
    page = club.open("alice", club.campaign)
    lost = []

    def lose_the_first_answer(route):
        if route.request.method == "PUT" and not lost:
            lost.append(route.fetch())
            route.abort()
        else:
            route.fallback()

    page.route("**/orders/", lose_the_first_answer)
    open_tab(page, "Orders")
    # The clock is stopped so that the save always comes before the check of what was typed.
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.locator("#order-text").fill("TELL BOR Hello")
    page.get_by_role("button", name="Save now").click()
    page.clock.run_for(300)
    page.evaluate(CAUGHT_UP)
    expect(page.locator("#problems")).to_contain_text("cannot be reached")
    page.get_by_role("button", name="Save now").click()
    expect(page.locator("#order-text")).to_have_value("")
    assert len(club.call("bob", "GET", f"{club.campaign}messages/")) == 1
    assert ["ERR_FAILED" in error for error in console_errors] == [True]
    console_errors.clear()


def test_orders_and_a_design_outlast_signing_in_again(club, console_errors):
    club = club(TURN_1)
    page = club.open("alice", club.campaign)
    open_tab(page, "Orders")
    page.context.clear_cookies(name="sessionid")
    page.locator("#order-text").fill("HOLD ALL")
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Sign in again").click()
    club.sign_in(opened.value, "alice")
    expect(opened.value.get_by_role("heading", name="You are signed in")).to_be_visible()
    opened.value.close()
    page.evaluate("dispatchEvent(new Event('focus'))")  # A window with no screen never loses it.
    expect(page.locator("#signed-out")).to_have_count(0)
    expect(page.locator("#save-state")).to_contain_text("Saved")
    assert club.call("alice", "GET", f"{club.campaign}orders/")["text"].strip() == "HOLD ALL"

    designer = club.open("bob", "shipyard/new/")
    designer.on("dialog", lambda question: question.accept())
    designer.context.clear_cookies()
    designer.get_by_label("Name").fill("Outrider")
    expect(designer.get_by_role("link", name="Sign in again")).to_be_visible()
    designer.reload()
    club.sign_in(designer, "bob")
    expect(designer.get_by_label("Name", exact=True)).to_have_value("Outrider")
    designer.get_by_role("button", name="Save").click()
    expect(designer.locator(".messages")).to_contain_text("Outrider is saved")
    assert all("401" in error or "403" in error for error in console_errors), console_errors
    console_errors.clear()
