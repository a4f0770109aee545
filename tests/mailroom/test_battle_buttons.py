"""A battle is fought by its letters' buttons, and its dice are sent on asking."""

import re

import pytest

from mailroom import preferences
from mailroom.letters import battle_orders
from mailroom.models import Letter
from rulebook.assault.state import Setup
from rulebook.battle.tabletop.results import TableResult
from rulebook.orders.parser import parse_canonical
from tactical.models import Battle
from tactical.services import assaults, board, orders, results, skirmishes
from tactical.services.status import battle_status
from tests.mailroom.post import buttons_in, last_to, press, reply_to, words
from tests.rulebook.battle.table import FIRECON, RACK, Table, beam, ship
from tests.support.snapshots import snapshotted
from tests.tactical.arena import meet, say

DUEL = b"""
turns = 3
[[sides]]
tag = "RED"
ships = [{ design = "Palatine", x = 0, y = 0, course = 12, speed = 0 }]
[[sides]]
tag = "BLU"
ships = [
  { design = "Palatine", x = 0, y = 30, course = 6, speed = 0 },
  { design = "Vedette", x = 1, y = 3, course = 6, speed = 0 },
]
"""


@pytest.fixture
@snapshotted
def duel(alice):
    """The first turn has been fought."""
    slug = skirmishes.start_scenario(alice, DUEL, skirmishes.Skirmish(opponent="cadet")).slug
    say(alice, slug, "FIRE RED-1 AT BLU-2")
    return slug


@pytest.fixture
def second(alice, duel, later):
    later(minutes=6)
    return last_to(alice, "turn 2")


def dice_of(player, slug, turn):
    events = board.events_since(board.as_reader(player, slug))
    return [die for event in events if event.turn == turn for die in event.dice]


def dice_in(text):
    rolls = re.findall(r"Dice: (.*?)\.", text)
    return [int(die) for roll in rolls for die in re.findall(r"\d+", roll)]


def test_each_choice_before_a_battle_has_its_button(alice, bob, later):
    slug = meet(alice, bob)
    later(minutes=6)
    contact = last_to(bob, "contact")
    assert {label: body.strip() for label, (_, _, body) in buttons_in(contact).items()} == {
        "In open space": "DEFEND AT SPACE",
        "At the gas giant, with 1 base": "DEFEND AT GIANT",
        "Take command": "FIGHT COMMAND",
        "Leave it to the computer": "FIGHT AUTO",
        "Tabletop, if all agree": "FIGHT TABLETOP",
        "My odds": "ODDS",
    }
    press(last_to(alice, "contact"), "Take command")
    press(contact, "At the gas giant, with 1 base")
    press(contact, "Take command")
    assert battle_status(bob, slug).place == "giant"
    press(last_to(alice, "deployment"), "Ready")
    assert battle_status(alice, slug).waiting_for == ["BLU"]


def test_a_letter_opens_with_five_lines_and_has_no_dice(second):
    opening = re.findall(r"^\* (\w+)", second.body.split("You command")[0], re.MULTILINE)
    assert opening[:4] == ["Lost", "Taken", "Crippled", "Points"]
    assert len(opening) == 5
    assert "Lost: BLU-2 SC." in second.body
    assert re.search(r"RED-1 BLU-2 \d+, destroyed", words(second))
    assert not dice_in(words(second))


def test_the_suggested_orders_are_those_of_suggest_and_a_second_press_is_harmless(
    alice, duel, second
):
    suggested = orders.suggest_orders(alice, duel).added
    assert buttons_in(second)["Review suggested orders"][2].splitlines() == [*suggested, "READY"]
    assert "SUGGEST" in second.body
    press(second, "Review suggested orders")
    press(second, "Review suggested orders")
    assert "came too late" in words(last_to(alice))
    assert battle_status(alice, duel).turn == 3


@pytest.mark.parametrize("label", ["Review suggested orders", "Fly the approach"])
def test_a_button_does_not_replace_orders_saved_since_its_letter(alice, bob, later, label):
    slug = meet(alice, bob)
    for step in ("FIGHT COMMAND", ""):
        say(alice, slug, step)
        say(bob, slug, step)
    later(minutes=6)
    letter = last_to(alice, "turn 1")
    later(minutes=1)
    say(alice, slug, "PLOT ALL +1", ready=False)
    press(letter, label)
    kept = orders.saved_orders(alice, slug)
    assert (kept.ready, kept.text) == (False, "PLOT ALL +1")


def test_a_reminder_suggests_orders_around_those_that_are_saved(alice, duel, second, later):
    reply_to(second, "PLOT RED-1 P1")
    later(hours=20)
    lines = buttons_in(last_to(alice, "is waiting for you"))["Review suggested orders"][
        2
    ].splitlines()
    assert [line for line in lines if line.startswith("PLOT")] == ["PLOT RED-1 P1"]


def test_a_suggestion_too_long_for_a_link_is_asked_for(alice, duel, later, monkeypatch):
    monkeypatch.setattr("mailroom.letters.layout._LONGEST_BODY", 20)
    later(minutes=6)
    assert buttons_in(last_to(alice, "turn 2"))["Review suggested orders"][2].strip() == "SUGGEST"


def closing_blocks(*ships, told=False):
    view = Table(*ships).view()
    blocks = battle_orders.in_battle(view, view if told else None, "", has_dice=False)
    return [line for block in blocks for line in block.lines]


@pytest.mark.parametrize(
    ("gap", "speed", "beam_class", "offered"),
    [(40, 0, 3, True), (40, 6, 3, False), (40, 0, 4, False), (30, 0, 1, False)],
)
def test_the_approach_is_offered_only_until_ships_can_fire(gap, speed, beam_class, offered):
    own = ship("RED-1", FIRECON, beam(beam_class), speed=speed)
    assert ("Fly the approach" in closing_blocks(own, ship("BLU-1", at=(0, gap)))) == offered


def test_a_player_with_salvos_is_shown_their_order_whether_or_not_one_can_reach():
    own, astern = ship("RED-1", FIRECON, RACK), ship("BLU-1", at=(0, -5))
    [example] = (
        line for line in closing_blocks(own, astern, ship("BLU-2", at=(0, 20))) if "SALVO" in line
    )
    assert example.startswith("# SALVO RED-1 AT BLU-2")
    assert any("SALVO ship AT target" in line for line in closing_blocks(own, astern))
    assert not any("SALVO" in line for line in closing_blocks(own, astern, told=True))


def test_orders_are_merged_unless_the_narrower_would_then_win():
    text = "PLOT RED-1 +1\nPLOT RED-2 +1\nFIRE RED-1 AT BLU-1\nFIRE RED-2 AT BLU-1"
    given = [line.order for line in parse_canonical(f"{text}\nFIRE RED-2 AT BLU-2").lines]
    assert battle_orders.merged(given) == [
        "PLOT RED-1, RED-2 +1",
        "FIRE RED-1 AT BLU-1",
        "FIRE RED-2 AT BLU-1",
        "FIRE RED-2 AT BLU-2",
    ]


def test_the_dice_come_on_asking_even_in_a_reply_to_an_older_letter(alice, duel, second):
    press(second, "The dice")
    assert dice_in(words(last_to(alice))) == dice_of(alice, duel, 1) != []
    press(second, "Ready")
    reply_to(second, "Show me the dice for turn 2")
    assert dice_in(words(last_to(alice))) == dice_of(alice, duel, 2) != []
    reply_to(second, "DICE TURN 9")
    assert "there are no dice for turn 9" in words(last_to(alice))


def test_asking_for_dice_leaves_the_orders_and_has_a_limit(alice, duel):
    say(alice, duel, "PLOT RED-1 +1", ready=False)
    answer = say(alice, duel, "DICE\n" * 6, ready=None)
    assert answer.text == "PLOT RED-1 +1"
    assert answer.notes.count("The dice of turn 1:") == 5
    assert [p.message for p in answer.problems] == ["the dice of 5 turns may be asked for at once"]


def test_every_ship_is_listed_once_however_often_status_is_asked(alice, duel):
    notes = say(alice, duel, "STATUS\n" * 40, ready=None).notes
    assert sum(note.startswith("Points left") for note in notes) == 1


def test_no_letter_repeats_the_one_before_though_the_player_gave_no_orders(alice, second, later):
    assert "Fire in turn 1\n" in second.body
    later(hours=25)
    later(minutes=6)
    third = last_to(alice, "turn 3")
    assert "Fire in turn 2\n" in third.body
    assert "BLU-2" not in third.body
    press(third, "Hand over")
    last = last_to(alice, "the end")
    assert "Fire in turn 3\n" in last.body
    assert "Lost: BLU-2 SC." in last.body


def test_after_the_end_only_dice_can_be_asked_for_and_by_mail_only_for_a_week(
    alice, duel, second, later, api_for
):
    press(second, "Hand over")
    last = last_to(alice, "the end")
    press(last, "The dice")
    assert dice_in(words(last_to(alice))) == dice_of(alice, duel, 3) != []
    assert "READY" not in last_to(alice).body
    reply_to(last, "PLOT RED-1 +1")
    assert "The battle is over." in words(last_to(alice))
    later(days=8)
    press(last, "The dice")
    assert "too old" in words(last_to(alice))

    api, route = api_for(alice), f"/api/v1/battles/{duel}/"
    asked = api.put(f"{route}orders/", {"step": 1, "text": "DICE TURN 1"}, format="json")
    assert dice_in(" ".join(asked.json()["notes"])) == dice_of(alice, duel, 1)
    assert api.get(f"{route}report/").json()["summary"]["lost"] == ["BLU-2"]


def test_the_last_letter_still_waits_for_a_digest(alice, duel, second):
    preferences.set_level(alice, None, "digest")
    say(alice, duel, "FIGHT AUTO")
    assert Letter.objects.get(subject__endswith="the end").state == Letter.State.HELD


def test_a_tabletop_result_is_confirmed_by_a_button(alice, bob):
    slug = meet(alice, bob)
    say(alice, slug, "FIGHT TABLETOP")
    say(bob, slug, "FIGHT TABLETOP")
    results.enter_result(alice, slug, TableResult(("RED",), ()))
    assert not buttons_in(last_to(alice))
    letter = last_to(bob, "a result to confirm")
    press(letter, "Dispute it, saying why")
    assert Battle.objects.get(slug=slug).stage == "confirm"
    assert "between the quotes" in words(last_to(bob))
    press(letter, "Confirm the result")
    assert battle_status(bob, slug).holders == ("RED",)


@pytest.mark.parametrize("label", ["Use this plan", "Leave it to the computer"])
def test_a_deck_assault_is_fought_by_a_button(alice, later, label):
    setup = Setup(length=16, attackers=3, defenders=2)
    assaults.start_assault(alice, assaults.NewAssault(setup=setup))
    later(minutes=6)
    press(last_to(alice, "turn 1"), label)
    reply_to(last_to(alice, "the end"), "DICE TURN 1")
    assert "Party 1 cuts at" in words(last_to(alice))
