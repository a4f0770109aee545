"""A player is told whenever the computer has moved for them, and nobody else is."""

from rulebook.assault.state import Setup
from tactical.services import assaults, board, skirmishes, status
from tactical.services.assaults import NewAssault
from tactical.services.skirmishes import Skirmish
from tests.tactical.arena import meet, say, to_turn_one

FAR_APART = b"""
turns = 3
[[sides]]
tag = "RED"
ships = [{ design = "Lancer", x = 0, y = -90 }, { design = "Lancer", x = 3, y = -90 }]
[[sides]]
tag = "BLU"
ships = [{ design = "Lancer", x = 0, y = 90, course = 6 }]
"""


def told(player, slug):
    return [moves.text for moves in status.battle_status(player, slug).computer_moves]


def logged(player, slug):
    frames = board.frames(board.as_reader(player, slug))
    return [frame.computer_move for frame in frames if frame.computer_move]


def test_missed_deadlines_are_told_until_the_player_gives_orders_again(alice, bob, later, client):
    slug = to_turn_one(alice, bob)
    for _ in range(2):
        say(bob, slug)
        later(hours=25)
    client.force_login(alice)
    (moves,) = client.get(f"/api/v1/battles/{slug}/").json()["computer_moves"]
    assert (moves["reason"], moves["first_turn"], moves["last_turn"]) == ("deadline", 1, 2)
    assert moves["text"].endswith("by the deadline, so the computer moved for you on turns 1 to 2.")
    assert told(bob, slug) == []
    assert logged(bob, slug) == []
    say(alice, slug)
    say(bob, slug)
    assert told(alice, slug) == []
    assert len(logged(alice, slug)) == 2


def test_saved_orders_that_are_played_at_the_deadline_are_the_players_own(alice, later):
    slug = skirmishes.start_scenario(alice, FAR_APART, Skirmish()).slug
    say(alice, slug, "PLOT RED-1 +1", ready=False)
    later(hours=25)
    assert status.battle_status(alice, slug).turn == 2
    assert told(alice, slug) == []


def test_auto_names_its_ships_and_handing_over_shows_in_the_report(alice, client):
    slug = skirmishes.start_scenario(alice, FAR_APART, Skirmish()).slug
    say(alice, slug, "AUTO RED-2")
    assert told(alice, slug) == [
        "The computer moved RED-2 for you on turn 1, under your AUTO order."
    ]
    say(alice, slug, "FIGHT AUTO")
    client.force_login(alice)
    report = client.get(f"/battles/{slug}/").text
    assert "had command of your side, and moved for you on turns 2 to 3." in report


def test_c26_the_time_limit_is_given_as_the_reason(alice, bob, later):
    slug = meet(alice, bob)
    say(bob, slug, "FIGHT COMMAND")
    later(hours=49)
    say(bob, slug)
    later(days=28)
    reasons = [
        [m.reason for m in status.battle_status(p, slug).computer_moves] for p in (alice, bob)
    ]
    assert reasons == [["handed_over"], ["time_limit"]]


def test_c26_silence_at_contact_is_given_as_the_reason(alice, later):
    unanswered = meet(alice, None)
    later(hours=49)
    (text,) = told(alice, unanswered)
    assert text.startswith("You had not taken command in time")


def test_k10_an_assault_counts_its_own_turns(alice):
    setup = {"length": 12, "attackers": 2, "defenders": 1}
    slug = assaults.start_assault(alice, NewAssault(setup=Setup(**setup))).slug
    say(alice, slug, "CONSULT ME")
    assert told(alice, slug) == []
    say(alice, slug, "CONSULT COMPUTER")
    (moves,) = status.battle_status(alice, slug).computer_moves
    assert (moves.reason, moves.first_turn, moves.aboard) == ("consulted", 2, True)
