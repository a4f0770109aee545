"""Task forces from navies that are not stock ones (C18, C38)."""

import pytest
from msgspec.structs import replace

from rulebook.ships import stock
from rulebook.ships.classes import class_of
from rulebook.ships.limits import task_force_breaches
from rulebook.ships.pricing import npv, points_with_fighters
from rulebook.ships.selection import fits, serviceable, with_air_wing
from rulebook.ships.stock import stock_design, task_force_from
from tests.rulebook.ships.yard import published_ships
from tests.support.luck import SEED
from tests.support.odd_navies import GAPS, blind, immobile, odd_navy, unarmed, without_ftl

SCOUT, DESTROYER, CRUISER = map(stock_design, ("Vedette", "Lancer", "Cuirassier"))
BATTLESHIP, DREADNOUGHT, CARRIER = map(stock_design, ("Castellan", "Palatine", "Kittiwake"))


def spent(force):
    return sum(map(points_with_fighters, force))


def breaches(force):
    return task_force_breaches((ship, points_with_fighters(ship)) for ship in force)


@pytest.mark.parametrize("gap", GAPS)
def test_c18_a_force_from_any_navy_is_legal_and_has_no_room_for_much_more(gap):
    designs = odd_navy(gap, SEED).designs
    for points in (300, 1000, 2500):
        force = task_force_from(designs, points)
        assert spent(force) <= points
        assert breaches(force) == []
        for design in serviceable(designs):
            is_worth_adding = points / 10 < points_with_fighters(design) <= points - spent(force)
            assert not is_worth_adding or breaches([*force, design])


def test_a_hundred_designs_make_a_varied_force_with_a_bounded_search(monkeypatch):
    trials = []
    monkeypatch.setattr(stock, "fits", lambda *given: trials.append(1) or fits(*given))
    designs = odd_navy("a hundred variants", SEED).designs
    force = task_force_from(designs, 2499)
    assert len(designs) == 100
    assert 0 < len(trials) < 50_000
    assert spent(force) >= 2375
    assert len(set(map(class_of, force))) >= 5


@pytest.mark.parametrize("race", ["human", "kravak", "phalon", "savasku"])
def test_a_published_navy_spends_nearly_everything(race):
    designs = [design for design, _ in published_ships() if design.race == race]
    for points in (500, 1000, 1500, 2500):
        force = task_force_from(designs, points)
        assert 0.92 * points <= spent(force) <= points
        assert breaches(force) == []


def test_a_navy_with_no_escorts_spends_their_share_on_larger_ships():
    assert task_force_from([BATTLESHIP], 500) == (BATTLESHIP,)
    assert task_force_from([BATTLESHIP, SCOUT], 500) == (BATTLESHIP, SCOUT, SCOUT)
    assert task_force_from([CRUISER], 2500) == (CRUISER,) * 6  # 289 each, of 2000
    assert task_force_from([DREADNOUGHT, SCOUT], 1100) == (DREADNOUGHT, *[SCOUT] * 11)


def test_a_carrier_that_lists_no_fighters_gets_standard_ones_and_pays_for_them():
    empty = replace(CARRIER, fighters=())
    [carrier] = task_force_from([empty], npv(empty) + 3 * 18)
    assert carrier.fighters == ("standard",) * 3
    assert task_force_from([empty], npv(empty) + 3 * 18 - 1) == ()
    assert with_air_wing(replace(CARRIER, fighters=("heavy",))).fighters == ("heavy",)


@pytest.mark.parametrize("spoil", [unarmed, blind, immobile, without_ftl])
def test_a_flawed_design_is_taken_only_for_want_of_better(spoil):
    junk = spoil(CRUISER)
    assert junk not in task_force_from([junk, DESTROYER, BATTLESHIP], 2500)
    assert junk in task_force_from([junk], 2500)


def test_an_immobile_battleship_is_better_than_a_scout_and_an_unarmed_one_is_not():
    monitor, hulk = immobile(BATTLESHIP), unarmed(BATTLESHIP)
    assert serviceable([SCOUT, monitor, hulk]) == [SCOUT, monitor]
