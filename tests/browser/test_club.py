"""A three-player campaign through every kind of trouble that a referee has to sort out."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.chart_room import follow, open_tab, shown, wait_for_turn
from tests.browser.moderating import sit_at, use
from tests.browser.test_battle import press

# Turn 0's deadline has just passed.
FOUNDING = """
import json
from django.utils import timezone
from campaign.models import Campaign
from players.accounts import create_player
from players.links import sign_in_link
from tests.campaign.table import start
people = [create_player(name) for name in ("referee", "alice", "bob", "carol", "dave")]
campaign = start(people[0], people[1:4], battles="tabletop", starting_rp=300)
Campaign.objects.update(deadline=timezone.now())
print(json.dumps([sign_in_link(person, campaign.get_absolute_url()) for person in people]))
"""


def visit(page, url):
    """In a new tab, since the old one may be about to reload itself."""
    tab = page.context.new_page()
    page.close()
    tab.on("dialog", lambda question: question.accept())
    tab.goto(url)
    return tab


@pytest.mark.lengthy
def test_a_late_player_a_disputed_result_a_replacement_and_a_rollback(serve, new_page):
    links = json.loads(serve().python(FOUNDING))
    desk, alice, bob = new_page(), new_page(width=390), new_page(width=390)
    sit_at(desk, links[0])
    home = desk.url

    # Carol is late, and the other two vote to press on without her.
    for page, link in ((alice, links[1]), (bob, links[2])):
        follow(page, link)
        press(page, "Ready")
        expect(page.get_by_role("button", name="Press on")).to_be_visible()
    desk.reload()
    expect(desk.locator(".roster li", has_text="Late")).to_contain_text("carol")
    press(alice, "Press on")
    expect(alice.locator("#waiting")).to_contain_text("You voted to press on")
    press(bob, "Press on")
    wait_for_turn(alice, 1)
    wait_for_turn(bob, 1)

    # The referee sets up a fight at Bob's home, and Alice claims to have won it on the table.
    field = shown(bob)["view"]["faction"]["home"]
    desk = visit(desk, home)
    expect(desk.locator(".roster li", has_text="Missed 1")).to_contain_text("carol")
    use(desk, "commission", faction="AUR", design="Lancer", count="3", hex=field)
    use(desk, "orders", faction="BOR")
    desk.get_by_label("Orders").fill("TACTICS ALL BALANCED DEFEND AT SPACE")
    desk.get_by_role("button", name="Save BOR's orders").click()
    desk.wait_for_url("**/desk/")
    use(desk, "run")
    wait_for_turn(alice, 2, "battles")
    alice.get_by_role("link", name="To battle").click()
    alice.get_by_role("link", name="Enter the result").click()
    alice.get_by_label("AUR holds the field").check()
    press(alice, "Send the result")
    expect(alice.get_by_role("link", name="Correct the result")).to_be_visible()
    bob = visit(bob, alice.url)
    bob.get_by_label("Why it is wrong").fill("We stopped for <b>tea</b>")
    press(bob, "Dispute the result")
    expect(bob.locator("main")).to_contain_text("We stopped for <b>tea</b>")

    desk = visit(desk, home)
    desk.locator("#desk-battles").get_by_role("link", name="Rule on it").click()
    expect(desk.locator("main")).to_contain_text("We stopped for <b>tea</b>")
    with desk.expect_navigation():
        press(desk, "Uphold the result")
    alice = visit(alice, home.removesuffix("desk/"))
    wait_for_turn(alice, 2)
    assert {s["hex"]: s["owner"] for s in shown(alice)["view"]["systems"]}[field] == "AUR"
    bob.close()

    # Dave takes Carol's seat, and the referee thinks better of that whole turn.
    desk = visit(desk, home)
    use(desk, "replace", faction="CAS", username="dave")
    use(desk, "rollback", turn="1")
    wait_for_turn(alice, 1)
    assert {s["hex"]: s["owner"] for s in shown(alice)["view"]["systems"]}[field] == "BOR"
    dave = new_page()
    follow(dave, links[4])
    assert (shown(dave)["view"]["faction"]["tag"], shown(dave)["view"]["turn"]) == ("CAS", 1)
    open_tab(dave, "Factions")
    dave.get_by_role("link", name="Log", exact=True).click()
    expect(dave.locator(".deeds")).to_contain_text("referee rolled back from turn 2 to turn 1")
    expect(dave.locator(".deeds")).to_contain_text("adjusted the ships of AUR")
    expect(dave.locator(".deeds")).not_to_contain_text("Lancer")
