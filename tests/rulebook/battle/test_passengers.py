"""Ships that start a battle in a tender's bay (C27, X6)."""

import pytest

from computer.battle import computer_orders
from rulebook.battle.aftermath import outcome
from rulebook.battle.orders.prompts import prompts
from tests.rulebook.battle.table import FIRECON, Table, beam, fit, ship

DOCK = "DOCK RED-2 WITH RED-1"


def deploying(passenger=None, **options):
    """The tender has room for one of the two ships of mass 20. The sides start 50 MU apart."""
    return Table(
        ship("RED-1", fit("tender_bay", capacity=30), at=None, thrust=2, mass=90, ftl=True),
        ship("RED-2", at=None, **passenger or {}),
        ship("RED-3", fit("tender_bay", capacity=20), at=None),
        ship("BLU-1", FIRECON, beam(1), at=None),
        setup_dice=[1],
        **options,
    )


def test_c27_a_passenger_starts_launched_unless_it_is_ordered_to_dock():
    assert deploying().step()["RED-2"].status == "active"
    assert deploying().step(RED=DOCK)["RED-2"].status == "stowed"


def test_x6_it_goes_where_its_tender_deploys_and_is_launched_from_there():
    table, text = deploying(), f"DEPLOY RED-1 AT 5, -30 SPEED 2; {DOCK}"
    forecast = {each.ship: (each.end, each.speed) for each in table.check(text).forecast}
    assert forecast["RED-2"] == ((5, -30), 2)
    launched = table.step(RED=text).turn(RED="UNDOCK RED-2")["RED-2"]
    assert (launched.status, launched.at, launched.speed) == ("active", (5, -28), 2)


def test_c30_a_passenger_with_no_ftl_drive_retreats_with_its_tender():
    table = deploying(battle_turns=1).step(RED=DOCK).turn()
    fates = [each.fate for each in outcome(table.state).ships]
    assert fates == ["retreating", "retreating", "stranded", "holding"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (f"{DOCK}; DOCK RED-3 WITH RED-1", "RED-3 has mass 20, and RED-1 has room for 10"),
        ("DOCK RED-3 WITH RED-2", "only in the bay of one of your tenders"),
        ("DOCK RED-1 WITH RED-1", "only in the bay of one of your tenders"),
        ("DOCK RED-2 WITH BLU-1", "BLU-1 is an enemy"),
        ("DOCK RED-2 WITH RED-3; DOCK RED-3 WITH RED-1", "a ship in a bay cannot carry another"),
        ("DOCK RED-3 WITH RED-1; DOCK RED-2 WITH RED-3", "a ship in a bay cannot carry another"),
    ],
)
def test_x6_a_berth_that_is_not_there_is_refused(text, reason):
    assert reason in deploying().refusal(text)


def test_c27_a_passenger_neither_deploys_nor_launches_fighters_and_its_player_is_warned():
    table = deploying({"fighters": ["standard"]})
    text = f"DEPLOY RED-2 AT 5, -30; LAUNCH RED-2A; {DOCK}"
    assert table.check(text).warnings == [
        "RED-2 starts in a bay, so its DEPLOY will not be used",
        "RED-2 starts in a bay, so its fighters will not launch",
    ]
    assert table.step(RED=text)["RED-2A"].status == "aboard"


def test_x30_under_sensors_the_enemy_is_not_told_where_a_passenger_is():
    table = deploying(sensors=True).step(RED=DOCK)
    assert "RED-2" not in table.view("BLU").ship_by_id
    assert not [
        event for event in table.events if "BLU" in event.audience and "RED-2" in str(event)
    ]


def test_the_board_and_the_letter_are_offered_the_berth_and_then_the_launch():
    table = deploying()
    assert DOCK in [each.order for each in prompts(table.view(), table["RED-2"])]
    table.step(RED=DOCK)
    assert [each.order for each in prompts(table.view(), table["RED-1"])] == ["UNDOCK RED-2"]


@pytest.mark.parametrize(
    ("passenger", "docks"),
    [({"role": "merchant"}, True), ({"role": "merchant", "ftl": True}, False), ({}, False)],
)
def test_the_computer_docks_a_civilian_that_cannot_jump(passenger, docks):
    assert (DOCK in map(str, computer_orders(deploying(passenger).view()))) == docks
