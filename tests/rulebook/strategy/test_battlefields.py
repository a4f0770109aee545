import pytest
from msgspec.structs import replace

from rulebook.battle.model.engagement import Outcome
from rulebook.battle.tabletop.set_up import set_up
from rulebook.dice import KeyedDice
from rulebook.strategy.aftermath import apply_outcome
from rulebook.strategy.contact import next_battles
from rulebook.strategy.navies import Navies
from tests.rulebook.strategy.table import DESTROYER, SOL, VEGA, Table


def attack_on(hex, **options):
    table = Table(**options)
    table.hold("RED", VEGA)
    table.place("BLU", "Raiders", hex, DESTROYER)
    (battle,) = next_battles(table.state, [])
    return table, battle


def test_c27_each_of_the_systems_bodies_is_offered_as_its_own_ground():
    offered = attack_on(VEGA)[1].engagements()
    assert {place: each.place for place, each in offered.items()} == {
        place: place for place in ("space", "world", "belt")
    }
    assert not offered["world"].ground.habitable
    assert attack_on(SOL)[1].engagements()["world"].ground.habitable


def test_p3_a_world_is_laid_out_alike_in_every_battle():
    worlds = [attack_on(SOL, turn=turn)[1].engagements()["world"] for turn in (1, 9)]
    first, second = (set_up(each, KeyedDice.from_seed(n)).terrain for n, each in enumerate(worlds))
    assert first == second != []


@pytest.mark.parametrize(("mode", "paid"), [("resource", 75), ("resource-free", 0)])
def test_h1_salvage_goes_to_the_holder_of_the_field(mode, paid):
    table, battle = attack_on(VEGA)
    table.state.options = replace(table.state.options, mode=mode)
    apply_outcome(Navies(table.state), battle, Outcome(("BLU",), 3, (), salvage=75), table.dice)
    assert [f.treasury - 5000 for f in table.state.factions.values()] == [0, paid]
