"""A deck assault in Chromium, between two players."""

import json

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect

from tests.browser.test_battle import PLAYERS, press, signed_in, tap


def pick(page, square):
    tap(page, f"[data-square={square}]")


def at_stage(page, stage):
    expect(page.locator("#bridge")).to_have_attribute("data-stage", stage)


@pytest.mark.lengthy
def test_two_friends_fight_an_assault_by_clicking_and_watch_it_again(serve, new_page):
    links = json.loads(serve().python(PLAYERS))
    ann, ben = signed_in(new_page(), links[0]), signed_in(new_page(width=390), links[1])
    ann.get_by_role("link", name="Set up a deck assault").click()
    ann.get_by_label("Opponent").select_option("friend")
    press(ann, "Start the assault")
    ben.goto(ann.get_by_label("Invitation for BLU").input_value())
    ben.locator("main form button").click()
    for page in (ann, ben):
        at_stage(page, "turn 1")

    pick(ann, "A14")
    expect(ann.locator(".breach.planned")).to_have_count(1)
    pick(ann, "O12")
    expect(ann.locator(".breach.planned")).to_have_count(2)
    pick(ann, "E7")
    expect(ann.locator("#toast")).to_contain_text("E7 is inside a wall")
    tap(ben, "[data-squad=D1a]")
    pick(ben, "E8")
    expect(ben.locator("[data-key='group 1'] .given")).to_have_text("E8")
    expect(ben.locator("[data-key='group 2'] .given")).to_have_text("HOLD")
    for page in (ann, ben):
        press(page, "Ready")
    for page in (ann, ben):
        at_stage(page, "turn 2")
    expect(ben.locator(".breach")).to_have_count(2)
    expect(ann.locator("[data-squad=D7a]")).to_have_count(0)

    for page in (ann, ben):
        page.get_by_label("Who gives the goals").select_option("COMPUTER")
        expect(page.locator("#order-text")).to_have_value("CONSULT COMPUTER")
        press(page, "Ready")
    for page in (ann, ben):
        page.get_by_role("link", name="Another assault").wait_for()
        press(page, "Skip")
        at_stage(page, "ended")
    verdicts = [page.locator("#verdict").text_content() for page in (ann, ben)]
    assert sorted(verdict[:6] for verdict in verdicts) == ["Defeat", "Victor"]

    press(ann, "Replay")
    at_stage(ann, "playing")
    ann.locator("#scrub").fill("0")
    expect(ann.locator("#turn")).to_have_text("The start")


ALONGSIDE = """
options = { boarding = "deck", striking = false }
[[sides]]
tag = "RED"
ships = [{ design = "Cuirassier", x = 0, y = 0, course = 12, speed = 1 }]
[[sides]]
tag = "BLU"
ships = [{ design = "Barbican", x = 3, y = 1, course = 12, speed = 0 }]
"""


@pytest.mark.lengthy
def test_on_a_phone_the_way_to_the_deck_takes_the_place_of_ready(serve, new_page):
    server = serve()
    phone = new_page(width=390, height=844, reduced_motion="reduce")
    page = signed_in(phone, json.loads(server.python(PLAYERS))[0])
    page.goto(f"{server.url}/skirmish/")
    page.get_by_text("From a scenario file").click()
    page.get_by_label("Or its text").fill(ALONGSIDE)
    press(page, "Start the skirmish")
    at_stage(page, "1 orders")
    page.get_by_role("tab", name="Orders").click()
    page.locator("#order-text").fill("BOARD RED-1 TARGET BLU-1\nCEASE ALL")
    press(page, "Ready")
    link = page.get_by_role("link", name="Go to the deck")
    expect(link).to_be_in_viewport()
    expect(page.locator("#ready")).to_be_hidden()
    link.click()
    expect(page.locator("#hint")).to_contain_text("hull squares")
    page.close()


@pytest.mark.lengthy
def test_one_ready_plays_one_turn_and_playing_on_stops_at_contact(serve, new_page):
    page = signed_in(new_page(reduced_motion="reduce"), json.loads(serve().python(PLAYERS))[0])
    press(page, "Board a ship now")
    at_stage(page, "turn 1")
    consulted = page.get_by_label("Who gives the goals")
    expect(consulted).to_have_value("ME")
    expect(page.locator("#orders")).not_to_contain_text("will fight the rest")
    press(page, "Ready")
    at_stage(page, "turn 2")

    consulted.select_option("CONTACT")
    expect(page.locator("#order-text")).to_have_value("CONSULT CONTACT")
    press(page, "Ready")
    expect(page.locator("#order-text")).to_have_value("")
    page.reload()
    expect(consulted).to_have_value("ME")
    expect(page.locator("#ready")).to_be_enabled()
    page.close()
