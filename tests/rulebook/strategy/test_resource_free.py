"""C31 to C36, on the little chart of table.py."""

from collections import Counter

import pytest
from msgspec.structs import astuple, replace

from rulebook.battle.engine.fittings import fittings
from rulebook.battle.model.options import BattleOptions
from rulebook.dice import KeyedDice
from rulebook.orders.names import Refusal
from rulebook.ships.condition import FighterGroup
from rulebook.ships.stock import navies, stock_design
from rulebook.strategy.caps import SIZES, Caps, CapTable, as_new, draw_mix
from rulebook.strategy.fleets import Reinforcement
from rulebook.strategy.resource_free.upkeep import summon
from rulebook.strategy.rulings import Grant
from rulebook.strategy.turn import Resignation
from tests.rulebook.strategy.table import (
    ALTAIR,
    AUXILIARY,
    BATTLESHIP,
    CARRIER,
    CRUISER,
    DENEB,
    DESTROYER,
    RIGEL,
    SCOUT,
    SOL,
    VEGA,
    Table,
)


class Free(Table):
    """RED holds Sol and BLU Deneb, with no ships."""

    def __init__(self, turn=1, **options):
        super().__init__(turn=0, mode="resource-free", **options)
        self.state.turn = turn

    def sized(self, size, name, hex, *designs, tag="RED"):
        self.place(tag, name, hex, *designs).size = size

    def due(self, size, *ships, tag="RED"):
        self.state.factions[tag].reinforcements.append(Reinforcement(size, ships or None))

    def at(self, hex, tag="RED"):
        fleets = [fleet for fleet in self.state.factions[tag].fleets if fleet.hex == hex]
        return [(fleet.size, Counter(ship.design for ship in fleet.ships)) for fleet in fleets]

    def refusal(self, text):
        [problem] = self.problems(text)
        return problem


def test_c9_only_a_moderated_game_has_deep_space_and_one_fleet_in_six_is_lost_there():
    assert Free().state.options.lost_chance == 1 / 6
    assert Free(lost_chance=0.0).state.options.lost_chance == 0
    assert Table().state.options.lost_chance == 0
    assert [Free(moderated=m).state.options.deep_space for m in (True, False)] == [True, False]


def test_c31_the_table():
    assert [astuple(CapTable().limits(size)) for size in SIZES] == [
        (500, 0, 400, 5, 1, 0),
        (1000, 480, 800, 7, 3, 1),
        (1500, 720, 1200, 9, 5, 2),
        (2000, 960, 1600, 11, 6, 3),
        (2500, 1200, 2000, 12, 8, 4),
    ]


def test_c31_in_a_resource_campaign_a_task_force_keeps_to_the_size_of_its_points():
    lone = f"BUILD {BATTLESHIP} AT Sol"
    assert Table().problems(lone) == []
    [problem] = Table(fleet_caps=True).problems(lone)
    assert "430 points of capital ships, 430 over the limit of 0 for a 500 fleet" in problem
    assert Table(fleet_caps=True).problems(f"{lone}\nBUILD {DESTROYER} AT Sol") == []
    edited = CapTable(size_500=Caps(430, 500, 5, 1, 0))
    assert Table(fleet_caps=True, caps=edited).problems(lone) == []


def test_c32_nobody_starts_in_a_rivals_area_where_homes_are_close():
    table = Free(turn=0, factions=3)  # GRN's home is 3 hexes from Deneb, which is BLU's
    [problem] = table.problems("START AT Deneb", "GRN")
    assert "outside your area" in problem
    assert table.problems("START AT Rigel", "BLU") == []


def test_c32_one_2500_fleet_with_a_free_aoe_starts_at_the_chosen_system():
    table = Free(turn=0)
    table.play(f"BUILD 2 {BATTLESHIP} AT Sol\nSTART AT Vega")
    assert table.at(VEGA) == [(2500, {BATTLESHIP: 2, AUXILIARY: 1})]
    assert (table.owner(SOL), table.owner(VEGA), table.view().faction.home) == (None, "RED", VEGA)
    assert not table.view().holds(SOL)
    assert [size for size, _ in table.at(DENEB, "BLU")] == [2500]
    assert table.treasury() == 0
    assert not any(system.yard for system in table.state.systems.values())


@pytest.mark.parametrize(
    ("turn", "order", "words"),
    [
        (0, "START AT Rigel", "6 hexes from your home, 3 over the limit of 3"),
        (0, f"BUILD 3 {BATTLESHIP} AT Sol", "90 over the limit of 1200"),
        (0, f"BUILD 13 {SCOUT} AT Sol", "1 over the limit of 12"),
        (0, f"BUILD {SCOUT} AT Sol\nBUILD {SCOUT} AT Sol INTO Other", "one fleet"),
        (1, f"BUILD {SCOUT} AT Sol", "no yards"),
        (1, "BUILD YARD AT Sol", "no yards"),
        (1, "START AT Vega", "turn 0"),
    ],
)
def test_c32_refusals(turn, order, words):
    assert words in Free(turn).refusal(order)


def test_c32_the_modes_do_not_mix():
    assert "resource-free" in Table().problems("REQUEST AOE")[0]
    with pytest.raises(Refusal, match="no RP"):
        Free().step(Grant("RED", 100))


def test_c33_one_even_roll_sizes_every_factions_fleet():
    state, sizes = Free(moderated=False).state, Counter()
    for seed in range(1000):
        red, blue = summon(state, KeyedDice.from_seed(seed))
        assert (red.size, red.ships) == (blue.size, None)
        sizes[red.size] += 1
    assert all(160 < sizes[size] < 240 for size in SIZES)


@pytest.mark.parametrize("size", SIZES)
def test_c33_a_drawn_mix_is_legal_and_spends_most_of_its_points(size):
    for navy in navies().values():
        for seed in range(8):
            load = as_new(
                draw_mix(navy.designs, CapTable().limits(size), KeyedDice.from_seed(seed))
            )
            assert CapTable().breaches(load, size) == []
            assert sum(points for _, points in load) > 0.8 * size


def test_c33_the_player_picks_only_when_the_ships_are_not_drawn():
    table = Free(moderated=False)
    table.due(500)
    table.due(1000, tag="BLU")
    assert "85 over the limit of 500" in table.refusal(f"REINFORCE AT Sol WITH 5 {DESTROYER}")
    assert "do not hold Vega" in table.refusal("REINFORCE AT Vega")
    table.play(
        f"REINFORCE AT Sol WITH 2x {DESTROYER}, {SCOUT}", blu=f"REINFORCE AT Deneb WITH {CARRIER}"
    )
    assert table.at(SOL) == [(500, {DESTROYER: 2, SCOUT: 1})]
    assert table.at(DENEB, "BLU") == [(1000, {CARRIER: 1, "Pelican": 1})]
    table = Free()
    table.due(500, SCOUT)
    assert "leave out WITH" in table.refusal(f"REINFORCE AT Sol WITH {DESTROYER}")


def test_c33_a_requested_aoe_is_free_from_a_moderator_and_otherwise_costs_points():
    table = Free(moderated=False)
    table.due(500)
    three = f"REINFORCE AT Sol WITH 3 {DESTROYER}\nREQUEST AOE"
    assert "351 points, 8 over the limit of 343" in table.refusal(three)
    table = Free()
    table.due(500, *[DESTROYER] * 4, SCOUT)
    table.play("REQUEST AOE")
    assert table.at(SOL) == [(500, {DESTROYER: 4, SCOUT: 1, AUXILIARY: 1})]


def test_c33_ships_with_no_room_wait_and_land_later():
    table = Free()
    table.sized(500, "Guard", SOL, *[SCOUT] * 4)
    table.due(500, CRUISER, DESTROYER)
    table.play("REINFORCE AT Sol")
    assert table.at(SOL) == [(500, {SCOUT: 4, CRUISER: 1})]
    assert table.view().faction.reinforcements[1:] == (Reinforcement(500, (DESTROYER,)),)
    del table.state.factions["RED"].reinforcements[0]
    table.play("MOVE Guard TO Vega")
    assert table.at(SOL) == [(500, {DESTROYER: 1})]


def test_c33_with_no_order_and_no_free_system_it_joins_the_fleet_with_most_room():
    table = Free()
    table.state.systems[VEGA].owner = "RED"
    table.sized(500, "Full", SOL, CRUISER, DESTROYER)
    table.sized(500, "Thin", VEGA, SCOUT)
    table.due(1000, BATTLESHIP)
    table.play()
    assert table.at(VEGA) == [(1000, {BATTLESHIP: 1, SCOUT: 1})]


def test_c34_fleets_that_meet_merge_within_the_caps_and_may_change_places():
    table = Free()
    table.sized(1000, "Line", SOL, BATTLESHIP, CRUISER)
    table.sized(500, "Screen", VEGA, CRUISER, SCOUT)
    assert table.problems("MOVE Line TO Vega\nMOVE Screen TO Sol") == []
    refusal = table.refusal("MOVE Screen TO Sol")
    assert "2 fleets" in refusal
    assert "208 over the limit of 800" in refusal
    assert "MOVE those ships there" in table.refusal("TRANSFER RED-4 TO Line")
    table.play("MOVE RED-4 TO Sol\nTRANSFER RED-4 TO Line")
    assert table.at(SOL) == [(1000, {BATTLESHIP: 1, CRUISER: 1, SCOUT: 1})]


def test_c34_only_escorts_and_cruisers_split_off_and_as_a_500_fleet():
    table = Free()
    table.sized(2500, "Line", SOL, BATTLESHIP, CRUISER, CRUISER)
    assert "only escorts and cruisers" in table.refusal("MOVE RED-1 TO Vega")
    assert "178 over the limit of 400" in table.refusal("MOVE RED-2, RED-3 TO Vega")
    table.play("MOVE RED-2 TO Vega")
    assert (table.at(VEGA), table.fleet("Line").size) == ([(500, {CRUISER: 1})], 2500)


def test_c34_a_capital_ship_may_pass_to_another_fleet_and_an_empty_fleet_ends():
    table = Free()
    table.sized(1000, "Old", SOL, BATTLESHIP)
    table.sized(1500, "New", VEGA, SCOUT)
    table.play("MOVE Old TO Vega")
    assert (table.at(VEGA), table.fleet("Old")) == ([(1500, {BATTLESHIP: 1, SCOUT: 1})], None)
    assert "Old became part of New at Vega." in table.report()


def test_c34_of_fleets_that_retreats_crowd_together_the_newest_stays_out():
    table = Free()
    table.sized(500, "Late", RIGEL, CRUISER)
    table.sized(500, "Early", RIGEL, CRUISER)
    table.ship("RED-1").arrived = 2
    table.sized(500, "Raider", DENEB, "Gannet", tag="BLU")
    table.play(blu="MOVE Raider TO Rigel")
    assert table.fighting() == {"RED-2", "BLU-1"}


@pytest.mark.parametrize(("field", "ends"), [(VEGA, SOL), (RIGEL, None)])
def test_c35_a_beaten_ship_goes_to_a_system_of_its_own_or_surrenders(field, ends):
    table = Free()
    table.sized(500, "Picket", field, DESTROYER)
    table.sized(500, "Raider", field, "Gannet", tag="BLU")
    table.play("TACTICS Picket EVADE RETREAT TO 0306")
    assert any("no refuge" in line for line in table.report()) == (ends is None)
    [battle] = table.state.battles
    cornered = {force.tag: force.cornered for force in battle.engagement.forces}
    assert cornered["RED"] == (ends is None)
    table.fight("BLU", {"RED-1": "retreating"})
    assert table.where("RED-1") == ends
    assert any("surrendered" in line for line in table.report()) == (ends is None)
    assert table.owner(SOL) == "RED"


@pytest.mark.parametrize(("company", "strength"), [([], 2), (["Pelican"], 6)])
def test_c35_fighters_need_an_aoe_and_salvo_missiles_do_not(company, strength):
    table = Free()
    table.sized(1000, "Wing", ALTAIR, CARRIER, "Sea Eagle", *company)
    carrier, battleship = table.ship("RED-1"), table.ship("RED-2")
    carrier.condition = replace(carrier.condition, fighters=(FighterGroup("standard", 2),))
    fitted = fittings(stock_design("Sea Eagle"), BattleOptions())
    magazine = next(fitting.name for fitting in fitted if fitting.type == "magazine")
    battleship.condition = replace(battleship.condition, spent={magazine: 2, "submunition": 1})
    table.play()
    assert table.ship("RED-1").condition.fighters == (FighterGroup("standard", strength),)
    assert table.ship("RED-2").condition.spent == ({} if company else {"submunition": 1})


def test_c36_the_most_system_points_win_or_the_last_player_in():
    table = Free(max_turns=1)
    table.sized(500, "Scout", SOL, SCOUT)
    table.play("MOVE Scout TO Altair")
    assert "RED wins with the most system points." in table.report()
    table = Free()
    table.step(Resignation("RED"))
    assert table.state.result.winner == "BLU"
