"""C44 and C45: latecomers, handicaps and a new length."""

import pytest

from rulebook.dice import KeyedDice
from rulebook.orders.names import Refusal
from rulebook.strategy.amendments import Arrival, Handicap, NewLength
from rulebook.strategy.founding import Founder, found
from rulebook.strategy.galaxy import generate
from rulebook.strategy.hexes import distance, on_chart
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.routes import route
from rulebook.strategy.turn import step
from rulebook.strategy.victory import table as standings
from rulebook.strategy.view import view
from tests.rulebook.strategy.table import FOUNDERS, Table

NEW = Arrival(Founder("NEW", "Latecomers", "windward"))


@pytest.mark.parametrize("seed", range(12))
def test_a_latecomer_s_systems_are_new_on_the_chart_and_joined_to_the_rest(seed):
    dice, options = (
        KeyedDice.from_seed(seed),
        CampaignOptions(jump_range=2 + seed % 3, deep_space=False),
    )
    before, _ = found(generate(3, options, dice), FOUNDERS, options, dice)
    before.turn = 20
    after, _ = step(before, NEW, dice)
    new, home = after.systems.keys() - before.systems.keys(), after.factions["NEW"].home
    assert len(new) == round(len(before.systems) / 3)
    assert {system.hex for system in after.systems_of("NEW")} == new
    assert all(on_chart(hex, after.width, after.height) for hex in new)
    assert len({system.name for system in after.systems.values()}) == len(after.systems)
    assert min(distance(home, hex) for hex in before.systems) > options.jump_range
    assert all(route(view(after, "NEW"), after.factions["RED"].home, hex) for hex in new)


def test_it_starts_with_the_mean_of_the_others_means_and_the_yards_to_spend_them():
    table = Table(turn=12)
    table.state.factions["RED"].treasury = 1000
    table.step(NEW)
    assert next(row.points for row in standings(table.state) if row.tag == "NEW") == 3000
    assert len(table.view("NEW").workshops) == 2
    held = len(table.state.systems_of("NEW"))
    table.play()
    assert len(table.state.systems_of("NEW")) == held


def test_what_rivals_are_shown_of_it_owes_nothing_to_anyone_s_secrets():
    poor, rich = Table(3, turn=9), Table(3, turn=9)
    rich.state.factions["BLU"].treasury *= 4
    rich.state.factions["GRN"].out = True
    for table in (poor, rich):
        table.step(NEW)
    assert poor.view() == rich.view()
    assert poor.report() == rich.report()


def test_with_no_rp_it_gets_reinforcements():
    table = Table(turn=4, mode="resource-free")
    for faction in table.state.factions.values():
        faction.treasury = 3000
    table.step(NEW)
    assert [due.size for due in table.view("NEW").faction.reinforcements] == [2500, 500]
    table.play()
    assert len(table.view("NEW").fleets) == 2


@pytest.mark.parametrize("mode", ["resource", "resource-free"])
def test_on_turn_0_it_starts_as_the_others_do(mode):
    table = Table(turn=0, mode=mode)
    table.step(NEW)
    table.play()
    assert len(table.state.systems_of("NEW")) == 1
    assert len(table.view("NEW").fleets[0].ships) > 5


def test_only_a_faction_that_is_out_comes_back():
    table, green = Table(3), Arrival(FOUNDERS[2])
    with pytest.raises(Refusal, match="GRN is in the campaign already"):
        table.step(green)
    table.state.factions["GRN"].fleets.clear()
    table.play()
    table.step(green)
    assert "Green Isle (GRN) has come back to the war." in table.report()[0]
    table.play()
    assert not table.view("GRN").faction.out


def test_a_handicap_does_not_tell_whether_its_faction_is_out():
    table = Table(3)
    table.state.factions["GRN"].out = True
    table.step(Handicap("GRN", 400))
    assert table.report() == ["The moderator has given GRN a handicap of 400 RP."]
    table.step(Handicap("BLU", 400))
    assert table.treasury("BLU") == 5400


def test_the_last_turn_can_be_this_one_but_no_earlier():
    table = Table(turn=7)
    with pytest.raises(Refusal, match="from 7 to 500"):
        table.step(NewLength(6))
    table.step(NewLength(7))
    table.play()
    assert table.state.phase == "ended"
