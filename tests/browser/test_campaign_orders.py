"""Giving orders in Chromium: by touch and keyboard, with odd names, and over a bad connection."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.bridge import CAUGHT_UP
from tests.browser.chart_room import follow, neighbours, open_tab, shown, star, wait_for_turn
from tests.support.server import running_server, wait_until

HOSTILE = '<img src=x> "Ünï" 艦隊 \\'
ORDERS_API = "**/api/v1/**/orders/**"


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("server"), "--demo") as server:
        yield server


def call(page, demo, method, **body):
    """The player's orders, through the API, as from another device."""
    headers = {"Authorization": f"Token {demo.demo['players'][0]['token']}"}
    address = f"{demo.url}/api/v1/campaigns/{demo.demo['campaign']}/orders/"
    answer = page.request.fetch(address, method=method, headers=headers, data=body or None)
    assert answer.ok, answer.text()
    return answer.json()


def begin(page, demo):
    turn = call(page, demo, "GET")["turn"]
    call(page, demo, "PUT", turn=turn, text="")
    follow(page, demo.links["Play AUR"])
    return turn


def test_on_a_phone_a_picket_is_sent_undone_and_a_fleet_renamed(demo, new_page):
    page = new_page(width=390, height=844, has_touch=True)
    begin(page, demo)
    text = page.locator("#order-text")
    star(page, shown(page)["view"]["faction"]["home"]).tap(force=True)
    goal = neighbours(page)[0]
    page.get_by_role("button", name="One picket").tap()
    picket = page.locator('#inspector [aria-pressed="true"]').get_attribute("data-key")
    star(page, goal["hex"]).tap(force=True)
    expect(text).to_have_value(f'MOVE {picket} TO "{goal["name"]}"')
    page.get_by_role("button", name="Undo").tap()
    expect(page.locator("#map .course")).to_have_count(0)
    expect(text).to_have_value("")

    page.get_by_text("Rename, transfer, tactics").tap()
    page.get_by_label("New name for the fleet").fill(HOSTILE)
    page.keyboard.press("Enter")
    expect(text).to_have_value('NAME "First Fleet" "<img src=x> ""Ünï"" 艦隊 \\\\"')
    expect(page.locator(".fleet.open b")).to_have_text(HOSTILE)
    assert page.locator("main img").count() == 0
    page.get_by_label("Stance").select_option(label="Cautious: shuns even odds")
    page.get_by_role("button", name="Set tactics").tap()
    expect(text).to_have_value(re.compile("TACTICS .* CAUTIOUS$", re.MULTILINE))
    assert page.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.lengthy
def test_on_a_phone_leaving_home_unheld_is_warned_of_and_a_tab_opens_in_sight(demo, new_page):
    page = new_page(width=390, height=844, has_touch=True)
    begin(page, demo)
    star(page, shown(page)["view"]["faction"]["home"]).tap(force=True)
    star(page, neighbours(page)[0]["hex"]).tap(force=True)
    expect(page.locator("#toast .warning")).to_contain_text("will be left unheld")
    page.get_by_role("tab", name="Orders").tap()
    expect(page.locator("#order-text")).to_be_in_viewport(ratio=1)


@pytest.mark.lengthy
def test_on_a_phone_standing_orders_are_given_and_cancelled_and_a_new_ship_is_sent(demo, new_page):
    page = new_page(width=390, height=844, has_touch=True)
    begin(page, demo)
    open_tab(page, "Build")
    page.get_by_text("Standing orders for").tap()
    page.get_by_label("Build every turn").select_option(index=1)
    page.get_by_label("Number").fill("2")
    page.get_by_role("button", name="Repeat").dblclick()
    page.get_by_label("Send new ships to").select_option(index=2)
    page.get_by_role("button", name="Rally", exact=True).tap()
    expect(page.locator("#yard-standing li")).to_have_count(2)

    open_tab(page, "Fleets")
    page.locator(".fleet-title", has_text="Draft").tap()
    page.locator(".fleet.open .ships input").first.tap()
    star(page, neighbours(page)[0]["hex"]).tap(force=True)
    expect(page.locator(".fleet-title", has_text="Vedette Group")).to_contain_text("→")
    page.get_by_text("Standing orders: join").tap()
    page.get_by_label("Leaves pickets", exact=True).tap()
    open_tab(page, "Orders")
    expect(page.locator("#standing li")).to_have_count(3)
    page.get_by_role("button", name="Cancel ALWAYS PICKET").dblclick()
    expect(page.locator("#standing li")).to_have_count(2)
    saved = call(page, demo, "GET")
    assert [line.split()[0] for line in saved["text"].splitlines()] == ["ALWAYS", "RALLY", "MOVE"]
    assert saved["problems"] == []
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    # Cancelling an order does not bring back the one that it replaced.
    build = saved["text"].splitlines()[0]
    page.locator("#order-text").fill(f"{build}\n{build.replace('BUILD 2', 'BUILD 3')}")
    page.get_by_role("button", name="Cancel ALWAYS BUILD 3").tap()
    expect(page.locator("#standing li")).to_have_count(0)


def held_saves(page):
    """Each save waits in this list until the test lets it go on."""
    held = []
    page.route(
        ORDERS_API,
        lambda route: held.append(route) if route.request.method == "PUT" else route.fallback(),
    )
    return held


def let_through(page, held, *numbers):
    for number in numbers:
        wait_until(lambda number=number: page.evaluate("0") or len(held) > number)
        held[number].fallback()


@pytest.mark.lengthy
def test_quick_taps_on_build_are_counted_at_once_and_sent_together(demo, page):
    begin(page, demo)
    open_tab(page, "Build")
    held, purse = held_saves(page), page.locator("#purse")
    row = page.locator("#designs li", has=page.get_by_label("Build Vedette", exact=True))
    rp, price = (int(each.text_content().split()[0]) for each in (purse, row.locator(".price")))
    for count, sign in zip((1, 2, 3, 2, 1), "+++−−", strict=True):
        row.get_by_text(sign, exact=True).click()
        expect(row.locator("output")).to_have_text(str(count))
        expect(purse).to_have_text(f"{rp - count * price} RP")
    let_through(page, held, 0, 1)
    page.evaluate(CAUGHT_UP)
    assert len(held) == 2
    assert call(page, demo, "GET")["text"].startswith('BUILD 1 "Vedette"')
    # The first fleet fills the home hex, so the server refuses the ship and its RP come back.
    expect(page.locator("#toast")).to_contain_text("13 ships")
    expect(purse).to_have_text(f"{rp} RP")


@pytest.mark.lengthy
def test_the_news_that_a_click_was_not_saved_goes_once_it_is(demo, page, console_errors):
    begin(page, demo)
    open_tab(page, "Orders")
    page.route(ORDERS_API, lambda route: route.abort())
    page.get_by_label("Every fleet leaves pickets").click()
    expect(page.locator("#toast")).to_contain_text("Not saved yet")
    page.unroute(ORDERS_API)
    page.get_by_role("button", name="Save now").click()
    expect(page.locator("#save-state")).to_contain_text("Saved")
    assert page.locator("#toast").text_content() == ""
    assert all("ERR_FAILED" in error for error in console_errors)
    console_errors.clear()


@pytest.mark.lengthy
def test_standing_orders_are_ticked_and_unticked_before_the_server_answers(demo, page):
    begin(page, demo)
    open_tab(page, "Orders")
    held = held_saves(page)
    pickets, rearms = (page.get_by_label(f"Every fleet {verb}") for verb in ("leaves", "rearms"))
    for box in (pickets, rearms, pickets):
        box.click()
    let_through(page, held, 0)
    expect(page.locator("#standing li")).to_have_count(1)
    assert (pickets.is_checked(), rearms.is_checked()) == (False, True)
    let_through(page, held, 1, 2)
    page.evaluate(CAUGHT_UP)
    assert call(page, demo, "GET")["text"].strip() == "ALWAYS REARM ALL"


def test_the_map_is_played_from_the_keyboard(demo, page):
    begin(page, demo)
    home = shown(page)["view"]["faction"]["home"]
    page.get_by_role("button", name="Go to your home system").press("Enter")
    page.locator("#map").press("Enter")
    goal = neighbours(page)[0]
    page.get_by_text("Legend").press("Enter")
    page.locator("#map").focus()
    towards_the_middle = "ArrowDown" if int(home[2:]) < 5 else "ArrowUp"
    for key in (towards_the_middle, towards_the_middle, "Enter"):
        page.keyboard.press(key)
    row = int(home[2:]) + (1 if towards_the_middle == "ArrowDown" else -1)
    expect(page.locator("#map .course")).to_have_count(1)
    assert call(page, demo, "GET")["forecast"]["fleets"][0]["ends"] == f"{home[:2]}{row:02}"

    page.get_by_label("Find a system").fill(goal["name"])
    page.keyboard.press("Enter")
    expect(page.locator("#inspector")).to_contain_text(goal["hex"])


def test_typed_orders_save_themselves_but_a_resignation_does_not(demo, page):
    page.clock.install()
    begin(page, demo)
    text, state = page.locator("#order-text"), page.locator("#save-state")
    open_tab(page, "Orders")
    text.fill('HOLD ALL\nresign "The Demo Reach"')
    expect(page.locator("#warnings")).to_contain_text("out of this campaign for good")
    page.clock.fast_forward(5000)
    text.fill('HOLD "Nobody"')
    expect(state).to_have_text("1 problem")
    with page.expect_response(lambda response: response.request.method == "PUT") as saving:
        page.clock.fast_forward(5000)
    assert saving.value.json()["text"] == 'HOLD "Nobody"'


def test_nothing_typed_is_lost(demo, page, console_errors):
    turn = begin(page, demo)
    text, state = page.locator("#order-text"), page.locator("#save-state")
    open_tab(page, "Orders")

    page.route(ORDERS_API, lambda route: route.abort())
    text.fill('HOLD ALL\nHOLD "Frist Fleet"')
    expect(state).to_have_text("Not saved")
    page.reload()
    expect(text).to_have_value('HOLD ALL\nHOLD "Frist Fleet"')
    page.unroute(ORDERS_API)
    page.get_by_role("button", name="Ready", exact=True).click()
    expect(page.locator("#toast")).to_contain_text("you are not ready")
    expect(page.locator("#problems")).to_contain_text('Line 2 no fleet "Frist Fleet". Did you mean')
    assert call(page, demo, "GET")["text"] == 'HOLD ALL\nHOLD "Frist Fleet"'

    page.route(ORDERS_API, lambda route: route.abort())
    text.fill("TACTICS ALL EVADE")
    call(page, demo, "PUT", turn=turn, text="", ready=True)
    wait_for_turn(page, turn + 1)
    page.unroute(ORDERS_API)
    expect(page.locator("#rescued")).to_contain_text("TACTICS ALL EVADE")
    page.get_by_role("button", name="Add to my orders").click()
    expect(page.locator("#rescued")).to_be_empty()
    assert call(page, demo, "GET")["text"] == "TACTICS ALL EVADE"

    assert all("ERR_FAILED" in error for error in console_errors), console_errors
    console_errors.clear()


def test_the_autosave_does_not_take_back_a_ready_that_is_on_its_way(demo, page):
    page.clock.install()
    turn = begin(page, demo)
    open_tab(page, "Orders")
    with page.expect_response("**/orders/check/"):
        page.locator("#order-text").fill("HOLD ALL")
    held, readiness = [], []
    page.route(ORDERS_API, lambda route: held.append(route), times=1)
    page.on("request", lambda it: it.method == "PUT" and readiness.append(it.post_data_json))
    with page.expect_request(ORDERS_API):
        page.get_by_role("button", name="Ready", exact=True).click()
    page.clock.fast_forward(3000)
    held[0].continue_()
    page.wait_for_function("() => !localStorage.length")  # the draft is dropped once it is saved
    assert [body["ready"] for body in readiness] == [True]
    wait_for_turn(page, turn + 1)  # Or it would run in the middle of the next test.


@pytest.mark.lengthy
def test_orders_given_elsewhere_are_not_overwritten_unawares(demo, page, console_errors):
    turn = begin(page, demo)
    text, rival = page.locator("#order-text"), page.locator("#rival")
    open_tab(page, "Orders")

    def clash(theirs, mine, choice):
        text.fill(mine)
        call(page, demo, "PUT", turn=turn, text=theirs)
        page.get_by_role("button", name="Save now").click()
        expect(rival).to_contain_text(theirs)
        expect(text).to_have_value(mine)
        assert call(page, demo, "GET")["text"] == theirs
        rival.get_by_role("button", name=choice).click()
        expect(page.locator("#save-state")).to_contain_text("Saved")
        expect(rival).to_be_empty()
        return call(page, demo, "GET")["text"]

    assert clash("HOLD ALL", "TACTICS ALL EVADE", "Keep both") == "HOLD ALL\nTACTICS ALL EVADE"
    assert clash("# by mail", "# typed", "Keep mine") == "# typed"
    assert clash("# by mail again", "# typed again", "Take these") == "# by mail again"
    assert all("412" in error for error in console_errors), console_errors
    console_errors.clear()


def test_plain_words_are_shown_back_and_a_question_is_answered_with_a_tap(demo, new_page):
    page = new_page(width=390, height=844, has_touch=True)
    begin(page, demo)
    open_tab(page, "Orders")
    text, typed = (
        page.locator("#order-text"),
        "keep first fleet at home\nset frist fleet to cautious",
    )
    text.fill(typed)
    expect(page.locator("#account")).to_contain_text('HOLD "First Fleet"')
    page.wait_for_event("requestfinished", lambda request: request.method == "PUT")
    expect(text).to_have_value(typed)  # Saving does not take the words from under the cursor.
    page.locator(".readings button").tap()
    expect(text).to_have_value('HOLD "First Fleet"\nTACTICS "First Fleet" CAUTIOUS')
    expect(page.locator("#problems li")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_typed_command_acts_once_and_a_click_never_sends_it(demo, new_page):
    page = new_page()
    begin(page, demo)
    open_tab(page, "Orders")
    text = page.locator("#order-text")
    text.fill("first fleet stays\ntell all Good luck")
    page.get_by_role("button", name="Save now").click()
    expect(text).to_have_value('HOLD "First Fleet"')
    text.fill("first fleet stays\ntell all Second thoughts")
    open_tab(page, "Fleets")
    page.get_by_role("button", name="Cancel the order for First Fleet").click()
    expect(text).to_have_value('TELL ALL "Second thoughts"')
    assert call(page, demo, "GET")["text"] == ""
    messages = page.request.get(f"{demo.url}/api/v1/campaigns/{demo.demo['campaign']}/messages/")
    assert messages.text().count("Good luck") == 1
    assert "Second thoughts" not in messages.text()


@pytest.mark.lengthy
def test_a_turn_that_closes_in_mid_typing_leaves_one_message_and_a_way_on(
    demo, new_page, console_errors
):
    page = new_page(width=390, height=844, reduced_motion="reduce")
    page.route_web_socket("**/ws/campaigns/**", lambda _: None)  # so that it hears no news
    page.clock.install()
    turn = begin(page, demo)
    fleet = shown(page)["view"]["fleets"][0]
    goal = page.request.get(
        f"{demo.url}/api/v1/campaigns/{demo.demo['campaign']}/reach/{fleet['hex']}/"
    ).json()["reach"][0]
    open_tab(page, "Orders")
    call(page, demo, "PUT", turn=turn, text=f"MOVE ALL TO {goal}", ready=True)
    wait_until(lambda: call(page, demo, "GET")["turn"] > turn)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    page.locator("#order-text").press_sequentially("HOLD ALL")
    page.get_by_role("button", name="Save now").click()
    helm = page.locator(".helm")
    told = "The game has moved on. What you typed is kept. Show it now"
    expect(helm).to_have_text(told, use_inner_text=True)
    helm.get_by_role("link", name="Show it now").click()
    wait_for_turn(page, turn + 1)
    expect(page.locator("#rescued")).to_contain_text("HOLD ALL")
    assert all("409" in error for error in console_errors), console_errors
    console_errors.clear()

    expect(page.locator("#map .flight")).to_have_count(0)  # With reduced motion, nothing plays.
    page.get_by_role("button", name="Last turn").click()
    expect(page.locator("#map .flight")).to_have_count(1)
    assert page.evaluate("document.getAnimations().length") == 0
