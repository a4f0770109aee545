import pytest

from rulebook.errors import BadInput
from rulebook.ships.condition import Condition, Damage
from rulebook.ships.doctrine import Doctrine
from rulebook.strategy.drawing_office import DoctrineChoice
from tests.rulebook.strategy.table import VEGA, Table


@pytest.mark.parametrize(("company", "left"), [((), {"mkp-a": 1}), (("Whetstone",), {})])
def test_a9_one_shot_weapons_are_refilled_only_by_a_depot(company, left):
    table = Table(red_navy="redhost")
    table.place("RED", "Raid", VEGA, "Gutting Knife", *company)
    table.ship("RED-1").condition = Condition(spent={"mkp-a": 1})
    table.play()
    assert table.ship("RED-1").condition.spent == left


def test_a34_consumed_biomass_grows_back_where_damage_does_not():
    table = Table(red_navy="shoal", lasting_damage=True)
    table.place("RED", "Shoal", VEGA, "Kraken")
    table.ship("RED-1").condition = Condition(Damage(hull=4, consumed=6))
    table.play()
    assert table.ship("RED-1").condition.damage == Damage(hull=4)


def test_c18_a38_a_task_force_may_have_four_wombs():
    table = Table(red_navy="shoal")
    assert table.problems('BUILD 2 "Spawning Reef" AT Sol') == []
    assert "6 drone wombs, 2 over" in table.problems('BUILD 3 "Spawning Reef" AT Sol')[0]


def test_c32_the_savasku_start_with_no_auxiliary_and_the_others_with_one():
    for navy, auxiliaries in (("shoal", []), ("concord", ["Oyster"])):
        table = Table(red_navy=navy, turn=0, mode="resource-free")
        table.play()
        designs = [ship.design for fleet in table.view().fleets for ship in fleet.ships]
        assert designs
        assert [
            name for name in designs if table.view().designs[name].role != "warship"
        ] == auxiliaries


def test_a36_an_alien_faction_cannot_declare_a_doctrine():
    table = Table(red_navy="concord", designs="player")
    with pytest.raises(BadInput, match=r"Phalon ships keep the doctrine of their race \(A36\)"):
        table.step(DoctrineChoice("RED", Doctrine("weak", True, False, ("beams",))))
