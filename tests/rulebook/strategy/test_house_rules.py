"""C47 and C48, and the figures of C2, C14 and C18 as options."""

import pytest
from msgspec.structs import replace

from rulebook.battle.model.engagement import Outcome, ShipOutcome
from rulebook.strategy.chart import Yields
from rulebook.strategy.fleets import ship_points, ships_of
from rulebook.strategy.options import TaskForceLimits
from rulebook.strategy.turn import BattlesFought
from tests.rulebook.strategy.table import ALTAIR, DESTROYER, INDI, RIGEL, SOL, VEGA, Table, cost

# The chart is worth 370 RP: two homes of 100, and 50, 30, 30, 40 and 20.


def test_c2_each_body_yields_what_the_options_say():
    table = Table(yields=Yields(habitable=100, giant=5, belt=7))
    table.play()
    assert table.treasury() == 5000 + 112
    assert table.view().system_at[VEGA].rp == 27


def test_c18_the_limits_of_a_task_force_are_options():
    table = Table(task_force=TaskForceLimits(ships=3))
    assert table.problems("BUILD 2 Lancer AT Sol") == []
    assert "4 ships, 1 over the limit of 3" in table.problems("BUILD 3 Lancer AT Sol")[0]
    assert Table(task_force=TaskForceLimits(ships=20)).problems("BUILD 19 Lancer AT Sol") == []


def test_c6_the_stock_fleet_keeps_to_tighter_limits():
    table = Table(turn=0, task_force=TaskForceLimits(points=1000, capital_points=0, ships=5))
    table.play()
    ships = list(ships_of(table.view().fleets))
    assert 800 < sum(ship_points(ship, table.view().designs) for ship in ships) <= 1000
    assert len(ships) <= 5


@pytest.mark.parametrize(("is_prize", "share"), [(False, 60), (True, 10)])
def test_c14_scrap_and_prizes_pay_their_shares(is_prize, share):
    table = Table(scrap_pays=60, prizes_pay=10)
    table.place("RED", "Old", SOL, DESTROYER).ships[0].prize = is_prize
    assert table.check("SCRAP Old").forecast.salvage == cost(DESTROYER) * share // 100


def test_c47_wrecks_pay_their_share_and_a_prize_is_known_for_one():
    table = Table(wrecks_pay=25)
    table.place("BLU", "Raiders", VEGA, DESTROYER)
    table.play(blu="MOVE Raiders TO Sol")
    condition = table.ship("BLU-1").condition
    fates = (
        ShipOutcome("RED-900", "holding", condition),
        replace(ShipOutcome("BLU-1", "surrendered", condition), captor="RED"),
    )
    table.step(
        BattlesFought({table.state.battles[0].key: Outcome(("RED",), 3, fates, salvage=400)})
    )
    assert table.treasury() == 5000 + 100 + 100
    assert table.fleet("Prizes").ships[0].prize


def relief_of(table, tag="RED"):
    force = table.fleet("Relief Force", tag)
    return sum(ship_points(s, table.view(tag).designs) for s in force.ships) if force else 0


@pytest.mark.parametrize(
    ("first", "options", "most"),
    [
        (6, {"relief": 1000, "relief_below": 60}, 3 * (185 - 100)),
        (8, {"relief": 1000, "relief_below": 60}, 185 - 100),
        (6, {"relief": 100, "relief_below": 60}, 100),
        (6, {"relief": 1000, "relief_below": 50}, 0),
        (6, {}, 0),
    ],
)
def test_c47_relief_makes_up_no_more_than_the_income_gone_without(first, options, most):
    table = Table(turn=first - 1, **options)
    table.hold("BLU", RIGEL)
    while table.state.turn < 8:
        assert relief_of(table) == 0
        table.play()
    assert 0.7 * most <= relief_of(table) <= most
    assert relief_of(table, "BLU") == 0


def test_c47_lending_systems_to_a_partner_brings_no_relief():
    table = Table(3, turn=5, bargains=True, relief=1000, relief_below=100)
    table.hold("RED", VEGA)
    table.make_peace("RED", "BLU")
    table.say("RED", "OFFER Vega TO BLU")
    table.say("BLU", "ACCEPT OFFER 1 FROM RED")
    for _ in range(3):
        table.play()
    assert relief_of(table) == 0
    assert relief_of(table, "GRN") > 0


def test_c47_with_no_rp_relief_comes_once_it_adds_up_to_a_fleet():
    table = Table(turn=7, mode="resource-free", relief=500, relief_below=100)
    table.state.factions["RED"].arrears = 450
    table.play()
    assert [len(table.view(tag).faction.reinforcements) for tag in ("RED", "BLU")] == [2, 1]
    assert table.view().faction.reinforcements[-1].size == 500


def ahead(**options):
    """RED holds 210 of the 370 RP as turn 2 opens."""
    table = Table(victory_share=55, victory_turns=2, **options)
    for hex in (VEGA, ALTAIR, RIGEL):
        table.hold("RED", hex)
    table.play()
    return table


def test_c48_everyone_is_warned_each_turn_and_then_the_share_wins():
    table = ahead()
    warning = (
        "RED holds 55% of the galaxy or more, and will win if that is still so when turn 4 opens."
    )
    assert warning in table.report("BLU")
    table.play()
    assert warning in table.report("BLU")
    table.play()
    assert (table.state.result.winner, table.state.result.reason) == ("RED", "share")


def test_c48_the_count_starts_again_once_the_share_is_lost():
    table = ahead()
    table.play('MOVE "Guard 0208" TO Vega')
    assert "RED no longer leads with the winning share of the galaxy." in table.report("BLU")
    table.hold("RED", INDI)
    table.play()
    assert table.state.dominion.wins_on == 6


def test_c48_a_system_that_is_being_fought_for_puts_the_victory_off():
    table = ahead(battles_hold="system")
    table.play()
    table.place("BLU", "Spoilers", RIGEL, DESTROYER)
    table.play()
    table.step(BattlesFought({}))
    assert table.state.result is None
    table.play()
    table.fight("RED")
    assert table.state.result.reason == "share"
