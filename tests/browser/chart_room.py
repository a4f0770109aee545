"""Playing the star map's page as a player would."""

import json


def follow(page, link):
    page.goto(link)
    page.locator("main").get_by_role("button", name="Sign in").click()
    page.wait_for_selector("[data-system]")


def shown(page):
    """What the server sent with the page."""
    return json.loads(page.locator("#chart-data").text_content())


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()


def star(page, hex):
    return page.locator(f'[data-system="{hex}"] .flare')


def neighbours(page):
    """The systems that the map shows to be within reach of the fleet in hand."""
    page.wait_for_selector("[data-reach]")
    reach = page.eval_on_selector_all("[data-reach]", "all => all.map(hex => hex.dataset.reach)")
    return [system for system in shown(page)["view"]["systems"] if system["hex"] in reach]


def wait_for_turn(page, turn, phase="orders"):
    page.wait_for_selector(f'#stage[data-stage="{turn} {phase}"]', state="attached")
    page.wait_for_selector("[data-system]")


def end_turn(page):
    turn = shown(page)["view"]["turn"]
    page.get_by_role("button", name="Ready", exact=True).click()
    wait_for_turn(page, turn + 1)
