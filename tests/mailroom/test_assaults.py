from rulebook.assault.state import Setup
from tactical.services import assaults, status
from tactical.services.assaults import NewAssault
from tests.mailroom.post import last_to, reply_to, template_in, words
from tests.tactical.arena import say


def test_k10_an_assault_is_fought_by_mail_from_a_text_plan(alice, later):
    setup = Setup(length=16, attackers=3, defenders=2)
    slug = assaults.start_assault(alice, NewAssault(setup=setup)).slug
    later(minutes=6)
    first = last_to(alice, "Deck assault: turn 1")
    assert "\nG @::::+" in first.body

    reply_to(first, "breach 1 at a7 explosives 99\ngoal 2 f5\nready")
    receipt = words(last_to(alice))
    assert "party 1 has 60 explosive points left, not 99" in receipt
    assert "F5 is inside a wall" in receipt

    reply_to(first, template_in(first.body).replace("# CONSULT ME", "CONSULT ME"))
    assert "Party 2 at" in words(last_to(alice, "Re: "))
    second = last_to(alice, "Deck assault: turn 2")
    assert "Turn 1: Party 1 cuts at" in words(second)

    reply_to(second, "Consult nobody\nReady")
    won = status.battle_status(alice, slug).holders == ("RED",)
    assert ("You won" if won else "You lost") in last_to(alice, "the end").body


def test_the_letter_after_a_missed_deadline_says_that_the_computer_moved(alice, later):
    slug = assaults.start_assault(alice, NewAssault(setup=Setup(length=16, attackers=3))).slug
    say(alice, slug, "CONSULT ME")
    later(hours=25)
    later(minutes=6)
    letter = words(last_to(alice, "Deck assault: turn 3"))
    assert "so the computer moved for you on turn 2 of the assault." in letter
