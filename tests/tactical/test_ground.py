"""The defender's choice of ground, from the order to the table."""

from django.urls import reverse

from tactical.services import board
from tactical.services.status import battle_status
from tests.tactical.arena import meet, say


def test_p12_the_defender_sets_the_giants_band(alice, bob, client_for):
    slug = meet(alice, bob)
    say(alice, slug, "FIGHT COMMAND")
    form = {"fight": "command", "place": "giant", "band": "5"}
    client_for(bob).post(reverse("tactical:answer", args=[slug]), form)
    (entry,) = board.frames(board.as_reader(alice, slug))[-1].legend
    assert (entry.label, entry.rule) == ("gas giant, pulling 5 MU a turn", "P12")
    picture = client_for(alice).get(f"/battles/{slug}/steps/1/terrain.svg")
    assert b'data-feature="GAS-1"' in picture.content


def test_an_option_for_another_place_is_refused(alice, bob):
    slug = meet(alice, bob)
    answer = say(bob, slug, "DEFEND AT GIANT BAND 7\nDEFEND AT SPACE CLOSE")
    assert [problem.message for problem in answer.problems] == [
        "a BAND is for a battle at a GIANT, and is from 1 to 6",
        "CLOSE is for a battle at a WORLD",
    ]
    assert battle_status(bob, slug).defend_at is None
