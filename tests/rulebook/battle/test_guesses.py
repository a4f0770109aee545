"""What is offered for a line that was not understood could be sent in its place."""

import pytest

from tests.rulebook.battle.table import FIRECON, RACK, Table, ship

LINE = "LAUNCH RED-1 AT BLU-1"


@pytest.mark.parametrize(
    ("own", "meant"),
    [
        (ship("RED-1", FIRECON, RACK), "SALVO RED-1 AT BLU-1"),
        (ship("RED-1", fighters=["standard"]), "LAUNCH RED-1; ATTACK RED-1 TARGET BLU-1"),
    ],
)
def test_a_launch_at_a_ship_is_taken_for_what_the_ship_carries(own, meant):
    table = Table(own, ship("BLU-1", at=(0, 20)))
    [problem] = table.check(LINE).problems
    assert problem.readings == (meant,)
    assert problem.message.endswith(f"Did you mean {meant}?")
    assert table.check(meant).problems == []


def test_a_guess_that_would_be_refused_is_explained_and_not_offered():
    table = Table(ship("RED-1", FIRECON, RACK), ship("BLU-1", at=(0, 30)))
    [problem] = table.check(LINE).problems
    assert problem.readings == ()
    assert "SALVO RED-1 AT BLU-1 would be refused" in problem.message
    assert "reach 24" in problem.message
