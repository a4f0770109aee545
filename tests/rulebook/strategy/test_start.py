import pytest

from rulebook.dice import KeyedDice
from rulebook.errors import BadInput
from rulebook.ships.limits import task_force_breaches
from rulebook.strategy.chart import Chart
from rulebook.strategy.fleets import priced, ships_of
from rulebook.strategy.founding import Founder, found
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.turn import BattlesFought, OrdersClosed
from tests.rulebook.strategy.table import DENEB, DESTROYER, SOL, STARS, Table, cost


def test_c6_turn_0_buys_at_home_with_no_yard_and_the_change_carries_over():
    table = Table(turn=0, starting_yard=False, starting_rp=1000)
    table.play("BUILD 2 Lancer AT Sol")
    assert [ship.design for ship in table.fleet("First Fleet").ships] == [DESTROYER] * 2
    assert (table.state.turn, table.treasury()) == (1, 1000 - 2 * cost(DESTROYER) + 100)
    assert table.problems("BUILD Lancer AT Sol") == [
        "line 1: you have no yard or mothership at Sol. You have none"
    ]


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ('MOVE "First Fleet" TO Vega', "nothing moves until turn 1"),
        ("BUILD YARD AT Sol", "a yard cannot be built until turn 1"),
        ("BUILD Barbican AT Sol", "a base cannot be built until turn 1"),
        ("SCRAP ALL", "nothing can be scrapped until turn 1"),
        ("BUILD Lancer AT Vega", "no yard or mothership at Vega. Yours are at Sol"),
    ],
)
def test_c6_turn_0_is_only_for_buying_ships_at_home(order, reason):
    [problem] = Table(turn=0).problems(f"BUILD Lancer AT Sol\n{order}")
    assert problem.startswith("line 2: ")
    assert problem.endswith(reason)


@pytest.mark.parametrize("rp", [100, 2500, 10_000])
def test_c6_a_seat_that_buys_nothing_gets_a_legal_stock_fleet(rp):
    table = Table(turn=0, starting_rp=rp)
    assert "stock fleet" in table.check("").warnings[0]
    table.play()
    for tag, faction in table.state.factions.items():
        force = priced(ships_of(faction.fleets), table.state.designs)
        spent = sum(points for _, points in force)
        assert task_force_breaches(force) == []
        assert 0.7 * min(rp, 2500) <= spent == rp + 100 - table.treasury(tag)


def test_c6_the_stock_fleet_does_not_undo_other_orders():
    table = Table(turn=0, starting_mothership=True)
    table.play("NAME Mothership Ark")
    assert table.fleet("Ark").hex == table.fleet("First Fleet").hex == SOL


@pytest.mark.parametrize(
    ("second", "reason"),
    [
        (Founder("RED", "Twin", "windward"), "two factions have the tag RED"),
        (Founder("ALL", "Everyone", "windward"), "other than ALL"),
        (Founder("b1", "Odd", "windward"), "2 to 4 letters"),
        (Founder("BLU", "Lost", "leeward"), 'no navy "leeward"'),
    ],
)
def test_founders_need_their_own_tags_and_a_real_navy(second, reason):
    founders = [Founder("RED", "Red", "aldermark"), second]
    with pytest.raises(BadInput, match=reason):
        found(Chart(15, 14, STARS, (SOL, DENEB)), founders, CampaignOptions(), KeyedDice(b"k"))


def test_c5_a_step_takes_only_what_the_campaign_waits_for():
    with pytest.raises(ValueError, match="orders phase cannot take BattlesFought"):
        Table().step(BattlesFought({}))


def test_c5_orders_that_have_gone_bad_are_reported_and_the_rest_run():
    table = Table()
    table.step(OrdersClosed({"RED": 'SCRAP RED-77\nDANCE\nNAME RED-900 "Pip"'}))
    assert table.ship("RED-900").name == "Pip"
    assert table.report()[0] == 'DANCE: "DANCE" is not an order.'
    assert table.report()[1].startswith("SCRAP RED-77: you have no ship RED-77")


def test_c5_orders_run_although_their_canonical_form_is_past_the_size_limit():
    table = Table()
    typed = ("SCRAP " + ",".join(["RED-900"] * 8000)).ljust(64_000)
    table.play(typed)
    assert table.ship("RED-900") is None
