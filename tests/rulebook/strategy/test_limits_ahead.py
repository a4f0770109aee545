"""The room left, and what would break it, is told before the order that would be refused."""

import pytest

from computer.campaign import standing
from rulebook.orders.names import Refusal
from rulebook.orders.parser import parse
from rulebook.strategy.planning.limits_ahead import overfills
from tests.rulebook.strategy.table import (
    ALTAIR,
    BASE,
    BATTLESHIP,
    CRUISER,
    DESTROYER,
    SCOUT,
    SOL,
    VEGA,
    Table,
    cost,
)
from tests.rulebook.strategy.test_resource_free import Free


def barred(table, ships, start, text=""):
    return overfills(table.view(), parse(text).lines, ships, start)


def misfits(table, text=""):
    [usual] = (each for each in table.check(text).forecast.slipways if each.usual)
    return {(misfit.design, misfit.fighters): misfit.breach for misfit in usual.misfits}


def test_c18_the_room_in_a_hex_is_counted_where_the_orders_end():
    table = Table()
    table.place("RED", "Line", VEGA, BATTLESHIP, CRUISER)
    room = table.check(f'MOVE Line TO Sol\nBUILD 1 "{DESTROYER}" AT Sol').forecast.room
    assert set(room) == {SOL}
    assert room[SOL].points == 2500 - sum(map(cost, (SCOUT, BATTLESHIP, CRUISER, DESTROYER)))
    assert room[SOL].capital_points == 1200 - cost(BATTLESHIP)
    assert room[SOL].ships == 12 - 4


def test_c18_a_fleet_overfills_a_hex_until_others_are_sent_away_or_it_sends_fewer():
    table = Table()
    table.place("RED", "Pair", SOL, SCOUT, SCOUT)
    table.place("RED", "Swarm", VEGA, *[SCOUT] * 11)
    table.hold("RED", ALTAIR)
    assert barred(table, "Pair", SOL) == {VEGA: "Vega would hold 13 ships, 1 over the limit of 12"}
    assert barred(table, ("RED-1",), SOL) == {}
    assert barred(table, "Pair", SOL, "MOVE RED-3 TO Rigel") == {}


def test_ships_that_are_somewhere_else_cannot_be_tried():
    with pytest.raises(Refusal, match="those ships are at Sol, not Vega"):
        barred(Table(), "Home Guard", VEGA)


@pytest.mark.parametrize("fleet_caps", [False, True])
@pytest.mark.parametrize(
    "given",
    [
        "",
        f'BUILD 2 "{BATTLESHIP}" AT Sol\nBUILD 3 "{CRUISER}" AT Sol\nBUILD 4 "{DESTROYER}" AT Sol',
        f'BUILD 6 "{CRUISER}" AT Sol\nBUILD 5 "{DESTROYER}" AT Sol',
        f'BUILD 1 "{BASE}" AT Sol',
        f'BUILD 1 "{SCOUT}" AT Sol\nMOVE "Sol Squadron" TO Vega',
    ],
)
def test_c17_a_design_is_a_misfit_just_if_building_it_would_be_refused(given, fleet_caps):
    table = Table(fleet_caps=fleet_caps, base_cap=cost(BASE))
    table.state.factions["RED"].treasury = 50_000
    table.place("RED", "Line", VEGA, BATTLESHIP, BATTLESHIP, *[DESTROYER] * 8)
    assert table.problems(given) == []
    warned = {design for design, fighters in misfits(table, given) if not fighters}
    refused = {
        design
        for design in table.view().faction.catalogue
        if table.problems(f'{given}\nBUILD 1 "{design}" AT Sol')
    }
    assert warned == refused


def test_c31_with_fleet_caps_a_lone_battleship_is_a_misfit_for_the_size_that_it_would_make():
    assert (BATTLESHIP, "") not in misfits(Table())
    assert "points of capital ships" in misfits(Table(fleet_caps=True))[BATTLESHIP, ""]


def test_c34_the_room_is_that_of_the_fleet_that_the_others_join():
    table = Free()
    table.sized(500, "Small", SOL, SCOUT, SCOUT)
    table.sized(1000, "Large", VEGA, *[SCOUT] * 6)
    assert table.check("").forecast.room[SOL].ships == 5 - 2
    assert table.check("MOVE RED-1 TO Vega").forecast.room[VEGA].ships == 0
    assert "8 ships, 1 over the limit of 7" in barred(table, "Small", SOL)[VEGA]


def test_c33_a_pick_that_would_break_the_caps_of_its_reinforcement_is_marked():
    table = Free(moderated=False)
    table.due(500)
    [at_first] = table.check("").forecast.unpickable
    assert BATTLESHIP in {misfit.design for misfit in at_first}
    assert SCOUT not in {misfit.design for misfit in at_first}
    [when_full] = table.check(f'REINFORCE AT Sol WITH 5 "{SCOUT}"').forecast.unpickable
    assert SCOUT in {misfit.design for misfit in when_full}


def test_c32_so_is_one_that_would_break_the_caps_of_the_first_fleet():
    [found] = Free(turn=0).check(f'BUILD 12 "{SCOUT}" AT Sol').forecast.unpickable
    breaches = {misfit.design: misfit.breach for misfit in found}
    assert breaches[SCOUT] == "13 ships, 1 over the limit of 12 for a 2500 fleet"


def test_c37_standing_builds_take_no_rp_or_room_from_a_written_one():
    table = Table()
    table.place("RED", "Swarm", SOL, *[SCOUT] * 9)
    text = f'BUILD 1 "{SCOUT}" AT Sol\nALWAYS BUILD 1 "{SCOUT}" AT Sol'
    forecast = standing.checked(table.view(), parse(text)).forecast
    assert forecast.room[SOL].ships == 0
    assert forecast.spendable == table.view().faction.treasury - cost(SCOUT)
    [slipway] = forecast.slipways
    assert slipway.room.ships == 1
    assert SCOUT not in [misfit.design for misfit in slipway.misfits]

    [full] = standing.checked(table.view(), parse(text.replace("1", "2"))).forecast.slipways
    assert SCOUT in [misfit.design for misfit in full.misfits]
