"""A battle's letters and receipts say what is true of the reader's side."""

import re

from rulebook.battle.scenario import read_scenario
from rulebook.ships.pricing import npv
from rulebook.ships.stock import stock_design
from tactical.services import skirmishes
from tactical.services.status import battle_status
from tactical.terms import Terms
from tests.mailroom.post import last_to, reply_to, template_in, words
from tests.tactical.arena import meet, say, to_turn_one

SCENARIO = """
{}
[[sides]]
tag = "RED"
ships = [{{ design = "Palatine", x = 0, y = {}, course = 12, speed = {} }}]
[[sides]]
tag = "BLU"
ships = [
  {{ design = "Lancer", x = 3, y = 60, course = 12, speed = 0 }},
  {{ design = "Lancer", x = 60, y = 60, course = 12, speed = 0 }},
]
"""


def opened(player, later, y, speed=0, rules=""):
    engagement = read_scenario(SCENARIO.format(rules, y, speed).encode()).engagement
    slug = skirmishes.gather(player, engagement, {"BLU": "cadet"}, Terms(), "Duel").slug
    later(minutes=6)
    return slug, last_to(player, "turn 1")


def test_c26_the_contact_letter_says_what_silence_will_mean(alice, bob, later):
    meet(alice, bob, Terms(mode="command", choice_minutes=60))
    later(minutes=6)
    assert "If you say nothing, you will be in command." in words(last_to(bob, "contact"))


def test_a_hand_over_asks_for_nothing_more(alice, bob, later):
    to_turn_one(alice, bob)
    later(minutes=6)
    reply_to(last_to(alice, "turn 1"), "FIGHT AUTO")
    assert "Nothing more is needed from you." in words(last_to(alice))
    assert "READY" not in words(last_to(alice))


def test_a_receipt_says_where_gravity_leaves_a_ship(alice, later):
    world = 'terrain = [{ kind = "world", x = 0, y = 0, across = 4 }]'
    _, letter = opened(alice, later, y=8, rules=world)
    reply_to(letter, "PLOT RED-1 +1")
    receipt = words(last_to(alice))
    drawn = re.search(r"ends at 0.0, 9.0, .* Gravity then draws it to 0.0, ([\d.]+)\.", receipt)
    assert float(drawn[1]) < 9


def test_a_letter_warns_of_what_a_ship_would_meet_with_no_orders(alice, later):
    world = 'terrain = [{ kind = "world", x = 0, y = 0, across = 4 }]'
    _, letter = opened(alice, later, y=-8, speed=8, rules=world)
    assert re.search(r"With no orders, RED-1 [^.]*crash", words(letter))


def test_mailed_orders_that_would_crash_a_ship_wait_for_a_second_ready(alice, later):
    world = 'terrain = [{ kind = "world", x = 0, y = 0, across = 4 }]'
    slug, letter = opened(alice, later, y=-8, speed=6, rules=world)
    reply_to(letter, "PLOT RED-1 +2\nREADY")
    assert "READY was not taken, since RED-1 will crash" in words(last_to(alice))
    assert battle_status(alice, slug).your_turn
    reply_to(letter, "READY")
    assert battle_status(alice, slug).holders == ("BLU",)


def test_weapons_are_listed_at_first_sight_and_on_asking(alice, bob, later):
    slug = meet(alice, bob)
    say(alice, slug, "FIGHT COMMAND")
    say(bob, slug, "FIGHT AUTO\nDEFEND AT SPACE")
    later(minutes=6)
    assert "Your zone is within 20 MU of" in words(last_to(alice, "deployment"))
    say(alice, slug, "AUTO ALL UNTIL CONTACT")
    later(minutes=6)
    letter = last_to(alice)
    assert int(re.search(r"turn (\d+)", letter.subject)[1]) > 1
    assert "BLU-1 (DD Lancer): 2× class-2 beam" in words(last_to(alice, "deployment"))
    reply_to(letter, "STATUS")
    assert "BLU-1 (DD Lancer): 2× class-2 beam" in words(last_to(alice))


def test_x16_a_prize_is_marked_and_is_offered_no_target(alice, later):
    slug, _ = opened(alice, later, y=60, rules="options = { striking = false }")
    say(alice, slug, "CEASE ALL\nBOARD RED-1 TARGET BLU-1")
    later(minutes=6)
    letter = last_to(alice)
    assert "Taken: BLU-1 DD (by RED)." in words(letter)
    assert re.search(r"BLU-1: [^*]*is a prize", words(letter))
    assert "FIRE RED-1" in template_in(letter.body)
    assert "FIRE BLU-1" not in template_in(letter.body)


def test_c30_the_letter_and_the_api_say_who_would_hold_the_field(alice, later, client):
    slug, letter = opened(alice, later, y=0)
    ours, theirs = npv(stock_design("Palatine")), 2 * npv(stock_design("Lancer"))
    forecast = f"RED would hold the field now: RED has {ours} points; BLU has {theirs} points."
    assert f"Points left: RED {ours} (1 ship); BLU {theirs} (2 ships)." in words(letter)
    assert "* RED would hold the field now.\n" in letter.body
    assert "# OFFER CEASEFIRE" in template_in(letter.body)
    client.force_login(alice)
    field = client.get(f"/api/v1/battles/{slug}/view/").json()["field"]
    assert (field["holders"], field["words"]) == (["RED"], forecast)
