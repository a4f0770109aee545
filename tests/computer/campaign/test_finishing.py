"""How the admiral keeps a war moving and its money spent, and what a caretaker takes."""

import pytest

from rulebook.strategy.control import sight
from rulebook.strategy.events import Built, YardBuilt
from rulebook.strategy.fleets import ships_of
from tests.computer.campaign.test_admiral import frontier, play
from tests.rulebook.strategy.table import (
    ALTAIR,
    BASE,
    BATTLESHIP,
    CRUISER,
    DENEB,
    DESTROYER,
    INDI,
    MIRA,
    RIGEL,
    SCOUT,
    SOL,
    VEGA,
    Table,
    cost,
)

_HEAVY = (BATTLESHIP, BATTLESHIP, CRUISER, CRUISER, CRUISER)
FULL = (*_HEAVY, *[DESTROYER] * ((2450 - sum(map(cost, _HEAVY))) // cost(DESTROYER)))[:11]


def look_at(table, hex):
    system = table.state.systems[hex]
    sight(table.state, "RED", system, system.owner, table.state.presence().get(hex, {}))


def built(table):
    return [e for e in table.events if isinstance(e, Built) and e.audience == "RED"]


def test_c18_a_full_task_force_does_not_shrink_from_another_that_it_overrates():
    table = frontier(*[BATTLESHIP] * 3, *[CRUISER] * 5, deep_space=False)
    table.place("RED", "Force", VEGA, *FULL)
    play(table)
    assert "RED-1" in table.fighting()


@pytest.mark.parametrize(("reserves", "attacks"), [((), False), ((SOL, ALTAIR), True)])
def test_c16_it_assaults_a_fortress_only_with_a_far_larger_navy(reserves, attacks):
    table = frontier(*FULL, BASE, BASE, BASE, deep_space=False)
    for hex in (VEGA, *reserves):
        table.place("RED", f"Force {hex}", hex, *FULL)
    play(table)
    assert bool(table.state.battles) == attacks


@pytest.mark.parametrize(
    ("options", "goes_round"),
    [({}, True), ({"lost_chance": 0.1}, False), ({"comms_blackout": True}, False)],
)
def test_c9_it_goes_round_a_fortress_through_empty_hexes_if_that_risks_nothing(options, goes_round):
    table = frontier(*FULL, BASE, BASE, BASE, **options)
    table.place("RED", "Force", VEGA, *FULL)
    play(table)
    assert (table.where("RED-1") not in table.state.systems) == goes_round
    play(table)
    play(table)
    assert (table.where("RED-1") == DENEB) == goes_round


def test_forces_that_no_target_needs_guard_its_systems():
    table = Table(turn=10)
    table.state.factions["BLU"].fleets, table.state.factions["RED"].treasury = [], 0
    table.place("BLU", "Remnant", "1010", DESTROYER)
    for hex in (VEGA, RIGEL, DENEB, ALTAIR, INDI):
        table.hold("RED", hex)
    table.place("RED", "Far", "1412", *FULL)  # which is enough for Mira, the last system
    table.place("RED", "Spare", SOL, *[BATTLESHIP] * 2, *[CRUISER] * 3, *[DESTROYER] * 2)
    play(table)
    assert table.owner(MIRA) == "RED"
    spare = [ship for ship in ships_of(table.state.factions["RED"].fleets) if ship.design != SCOUT]
    assert {SOL, VEGA} <= {table.where(ship.id) for ship in spare}


def test_c18_it_spends_more_than_one_task_force_can_hold_at_its_only_yard():
    table = frontier()
    table.state.factions["RED"].treasury = 7800
    play(table)
    assert table.treasury() - table.view().faction.income < 300


def test_a_threatened_yard_builds_warships_before_anything_else():
    table = Table(turn=3)  # when Altair would otherwise get a picket
    table.state.factions["RED"].treasury = cost(CRUISER) + 20
    table.hold("BLU", VEGA)
    table.place("BLU", "Raid", VEGA, CRUISER)
    look_at(table, VEGA)
    play(table)
    assert built(table)[0].design != SCOUT


@pytest.mark.parametrize(("enemy", "builds"), [((), True), (FULL, False)])
def test_c15_it_builds_no_yard_where_an_enemy_in_reach_would_take_it(enemy, builds, monkeypatch):
    monkeypatch.setattr("computer.campaign.purchases._SYSTEMS_A_YARD", 2)
    table = frontier(*enemy)
    table.state.systems[ALTAIR].yard, table.state.factions["RED"].treasury = True, 1000
    look_at(table, ALTAIR)
    play(table)
    assert any(isinstance(event, YardBuilt) for event in table.events) == builds


def test_c7_the_caretaker_takes_empty_systems_and_stops_short_of_a_rivals():
    table = Table(turn=10)
    table.hold("BLU", RIGEL)
    look_at(table, VEGA)
    look_at(table, RIGEL)
    for _ in range(3):
        play(table, "caretaker")
        assert table.state.battles == []
    assert [table.owner(hex) for hex in (ALTAIR, VEGA, RIGEL)] == ["RED", "RED", "BLU"]


def test_c7_the_caretaker_tries_no_unseen_system_beside_a_rivals():
    table = Table(turn=10)
    table.hold("BLU", RIGEL)
    look_at(table, RIGEL)
    play(table, "caretaker")
    assert (table.owner(ALTAIR), table.owner(VEGA)) == ("RED", None)
