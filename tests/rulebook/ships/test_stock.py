from pathlib import Path

import pytest

from rulebook.errors import BadInput
from rulebook.ships.classes import class_of, is_auxiliary, size_group
from rulebook.ships.construction import design_warnings
from rulebook.ships.doctrine_check import doctrine_breaches, racial_breaches
from rulebook.ships.limits import in_task_force, task_force_breaches
from rulebook.ships.pricing import npv, points_with_fighters
from rulebook.ships.races import fitted_parts, thrust_rating
from rulebook.ships.regulations import navy_breaches
from rulebook.ships.selection import air_group
from rulebook.ships.stock import navies, stock_design, stock_task_force
from rulebook.ships.summary import armament
from tests.rulebook.ships.yard import published_human_ships

ALL_DESIGNS = [design for navy in navies().values() for design in navy.designs]
each_navy = pytest.mark.parametrize("navy", navies().values(), ids=navies())


@each_navy
def test_c22_a_navy_has_twelve_warships_and_its_other_roles(navy):
    others = [class_of(design) for design in navy.designs if not in_task_force(design)]
    supplied = navy.race != "savasku"  # C32
    assert sorted(others) == ["AOE"] * supplied + ["BASE", "MER", "MS"]
    assert len(navy.designs) - len(others) == 12
    assert any(map(is_auxiliary, navy.designs)) == supplied
    # Under A36 a hull with thrust 4 costs 36 at the least, which is a point too dear for an SC.
    scout = "CT" if navy.race == "phalon" else "SC"
    assert any(class_of(design) == scout and design.ftl for design in navy.designs)
    carriers = any(air_group(design) for design in navy.designs if in_task_force(design))
    assert carriers == (navy.race != "splaarg")


@each_navy
def test_c23_c24_stock_designs_keep_the_rules_for_players(navy):
    assert navy_breaches(navy.designs) == []
    for design in navy.designs:
        assert not navy.doctrine or doctrine_breaches(design, navy.doctrine) == []
        assert racial_breaches(design) == []
        assert design_warnings(design) == []
        assert not any(part.optional for _, part in fitted_parts(design))
        assert design.notes


def test_every_stock_design_is_found_by_its_own_name_in_any_case():
    assert [stock_design(design.name.upper()) for design in ALL_DESIGNS] == ALL_DESIGNS
    assert stock_design("no such ship") is None


def test_the_lancer_of_the_documents_can_plot_p2_plus_4():
    assert stock_design("Lancer").thrust == 6


def test_no_stock_design_is_a_published_ship():
    def figures(design):
        return design.mass, design.hull, design.armour, design.thrust, npv(design)

    published = [design for design, _ in published_human_ships()]
    assert not {d.name for d in published} & {d.name for d in ALL_DESIGNS}
    assert not set(map(figures, published)) & set(map(figures, ALL_DESIGNS))


@each_navy
def test_c18_a_stock_task_force_is_legal_and_spends_nearly_everything(navy):
    for points in [*range(100, 2500, 37), 2500]:
        force = stock_task_force(navy.race, points, navy.id)
        spent = sum(map(points_with_fighters, force))
        assert points - max(35, points // 20) <= spent <= points
        assert task_force_breaches((ship, points_with_fighters(ship)) for ship in force) == []
        assert all(ship in navy.designs for ship in force)


@each_navy
def test_a_full_task_force_has_ships_of_every_size(navy):
    force = stock_task_force(navy.race, 2500, navy.id)
    assert set(map(size_group, force)) == {"capital", "cruiser", "escort"}


@pytest.mark.parametrize("navy", [navies()["aldermark"], navies()["windward"]], ids=lambda n: n.id)
@pytest.mark.parametrize("points", [1500, 2000, 2500])
def test_a_large_task_force_carries_fighters_and_the_windward_one_missiles(navy, points):
    force = stock_task_force("human", points, navy.id)
    assert any(ship.fighters for ship in force)
    assert any("salvo" in armament(ship) for ship in force) == (navy.id == "windward")


def test_c18_points_past_the_limit_or_short_of_a_scout_buy_nothing():
    assert stock_task_force("human", 9000) == stock_task_force("human", 2500, "aldermark")
    assert stock_task_force("human", 10) == stock_task_force("human", -5) == []


def test_an_unknown_race_or_navy_is_refused_by_name():
    with pytest.raises(BadInput, match='there is no race "martian"; use human, kravak, phalon'):
        stock_task_force("martian", 500)
    with pytest.raises(BadInput, match='no human navy "red"; use aldermark or windward'):
        stock_task_force("human", 500, "red")


def test_the_manual_lists_each_stock_design_as_it_is():
    page = (Path(__file__).parents[3] / "docs" / "design-files.md").read_text(encoding="utf-8")
    for design in ALL_DESIGNS:
        cells = (
            design.name,
            class_of(design),
            npv(design),
            thrust_rating(design),
            armament(design),
        )
        assert f"| {' | '.join(map(str, cells))} |" in page
