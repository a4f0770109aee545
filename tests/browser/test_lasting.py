"""A club whose organiser plays: a turn beside a tabletop battle, a latecomer and an exchange."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.chart_room import follow, open_tab, shown, wait_for_turn
from tests.browser.moderating import use
from tests.browser.test_battle import press
from tests.browser.test_club import visit

# Turn 1, in which ships of Alice's and Bob's are about to meet. Alice organises.
FOUNDING = """
import json
from campaign.models import Campaign
from campaign.moderation.rulings import adjust
from campaign.services.turns import advance
from players.accounts import create_player
from players.links import sign_in_link
from rulebook.strategy.rulings import Commission
from tests.campaign.table import fresh, give, start
referee, *people = [create_player(name) for name in ("referee", "alice", "bob", "carol")]
options = dict(battles="tabletop", battles_hold="system", bargains=True, starting_rp=600)
game = start(referee, people[:2], computers=1, **options)
for player in people[:2]:
    give(player, game)
while fresh(game).turn == 0:
    advance(game.pk)
state = game.steps.last().state
hex = next(hex for hex, system in state.systems.items() if not system.owner)
for tag in ("AUR", "BOR"):
    name = next(name for name, d in state.designs_of(tag).items() if d.ship_class == "DD")
    adjust(referee, game.slug, Commission(tag, name, 3, hex))
Campaign.objects.update(moderator=people[0], blind=True)
print(json.dumps([sign_in_link(person, game.get_absolute_url()) for person in people]))
"""


def play_turn(pages, turn):
    for page in pages:
        press(page, "Ready")
    for page in pages:
        wait_for_turn(page, turn + 1)


@pytest.mark.lengthy
def test_a_turn_beside_a_battle_a_latecomer_by_vote_and_an_exchange(serve, new_page):
    links = json.loads(serve().python(FOUNDING))
    alice, bob = new_page(), new_page(width=390)
    follow(alice, links[0])
    follow(bob, links[1])
    home = alice.url

    # The battle goes to the table, and two turns open while it is there.
    play_turn([alice, bob], 1)
    play_turn([alice, bob], 2)
    open_tab(bob, "Report")
    expect(bob.locator("#report")).to_contain_text("by the close of turn 4, the computer finishes")
    [battle] = shown(bob)["battles"]
    alice = visit(alice, battle["url"])
    expect(alice.get_by_role("link", name="Enter the result")).to_be_visible()

    # Alice proposes Carol, and Bob agrees from his phone.
    alice = visit(alice, f"{home}proposals/")
    use(alice, "latecomer", who="carol", name="Late Comers", new_tag="LC")
    bob.get_by_role("link", name="alice proposes to seat carol").click()
    press(bob, "I agree")
    expect(alice.locator("#past")).to_contain_text("Carried")
    carol = new_page(width=390)
    follow(carol, links[2])
    assert (shown(carol)["view"]["faction"]["tag"], shown(carol)["view"]["turn"]) == ("LC", 3)

    # Bob sells Carol his maps and a truce.
    purse = shown(carol)["view"]["faction"]["treasury"]
    carol = visit(carol, f"{home}diplomacy/")
    bob = visit(bob, f"{home}diplomacy/")
    bob.locator("#truce-LC").get_by_role("link", name="Bargain").click()
    bob.get_by_role("group", name="You give").get_by_label("Maps").check()
    bob.get_by_role("group", name="LC gives").get_by_label("RP").fill("150")
    bob.get_by_label("Turns of truce").fill("4")
    press(bob, "Make the offer")
    expect(carol.locator("#bargains")).to_contain_text("BOR gives its maps")
    carol.get_by_role("button", name="Accept").dblclick()
    expect(carol.locator("#truce-BOR")).to_contain_text("You see its maps.")
    expect(bob.locator("#truce-LC")).to_contain_text("until turn 6 is over")
    carol = visit(carol, home)
    known = shown(carol)["view"]
    assert known["faction"]["treasury"] == purse - 150
    assert "BOR" in {system["owner"] for system in known["systems"]}
