"""A side with no refuge, in a resource-free campaign (C35)."""

import pytest
from msgspec import json
from msgspec.structs import replace

from computer.battle import computer_orders
from rulebook.battle.machine import start
from rulebook.battle.model.engagement import Tactics
from rulebook.battle.orders.check import check
from rulebook.battle.tabletop.results import TableResult, checked, table_outcome
from rulebook.battle.views.view import view
from rulebook.dice import ScriptedDice
from rulebook.errors import BadInput
from rulebook.orders.battle import Flee
from rulebook.orders.tabletop import ShipResult
from tests.rulebook.battle.table import engagement, ship

FLIGHT = TableResult(("BLU",), (ShipResult("RED-1", "fled"),))


def meeting(cornered):
    runner = ship("RED-1", thrust=4, ftl=True, extra={"tactics": Tactics("evade")})
    usual = engagement(runner, ship("BLU-1", at=(0, 40), thrust=4, ftl=True))
    red, blu = usual.forces
    return replace(usual, forces=(replace(red, cornered=cornered), blu))


def seen(tag, cornered):
    return view(start(meeting(cornered), ScriptedDice())[0], tag)


@pytest.mark.parametrize("order", ["FLEE", "JUMP"])
def test_c35_a_side_with_no_refuge_may_not_flee(order):
    [problem] = check(seen("RED", True), f"{order} RED-1").problems
    assert "no uncontested system" in problem.message
    assert not check(seen("RED", False), f"{order} RED-1").problems
    assert not check(seen("BLU", True), f"{order} BLU-1").problems


def test_c35_the_enemy_cannot_tell_that_there_is_no_refuge():
    assert json.encode(seen("BLU", True)) == json.encode(seen("BLU", False))
    assert checked(meeting(True), FLIGHT, "BLU") == checked(meeting(False), FLIGHT, "BLU")


@pytest.mark.parametrize("by", ["RED", ""])
def test_c35_the_side_or_a_referee_may_not_enter_a_flight_with_no_refuge(by):
    with pytest.raises(BadInput, match="RED-1 cannot have fled: its side has no uncontested"):
        checked(meeting(True), FLIGHT, by)


@pytest.mark.parametrize(("cornered", "fate"), [(True, "surrendered"), (False, "retreating")])
def test_c35_a_flight_that_the_enemy_enters_gets_no_ship_away(cornered, fate):
    fought = meeting(cornered)
    assert table_outcome(fought, checked(fought, FLIGHT, "BLU")).ships[0].fate == fate


@pytest.mark.parametrize("cornered", [True, False])
def test_c35_the_computer_flees_only_with_a_refuge(cornered):
    assert (Flee(("RED-1",)) in computer_orders(seen("RED", cornered))) != cornered
