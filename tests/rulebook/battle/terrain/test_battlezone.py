from collections import Counter
from itertools import combinations

import pytest

from rulebook.battle.aftermath import outcome
from rulebook.battle.engine.terrain import TERRAIN
from rulebook.battle.machine import start, step
from rulebook.battle.model.features import Ground
from rulebook.battle.terrain.battlezone import PHENOMENA, SPECIALS, generate, roll_zone
from rulebook.dice import KeyedDice, ScriptedDice
from tests.rulebook.battle.table import engagement, ship
from tests.rulebook.battle.terrain.ground import Field, near

RUNS = 3000


def test_h3_the_zone_depends_on_the_place():
    assert [roll_zone(ScriptedDice(6), place) for place in ("space", "world")] == [6, 4]
    assert [roll_zone(ScriptedDice(), place) for place in ("giant", "belt")] == [5, 5]


def test_h3_a_square_is_filled_on_4_and_repeats_and_second_stars_are_rolled_again():
    squares = (3,), (4, 1, 3), (6, 6, 1, 4), (4, 5, *(2, 4), *(4, 6), *(5, 6)), (1,), (1,)
    found = generate(ScriptedDice(*(face for each in squares for face in each)), 5)
    assert found == [(1, "asteroid-field")] * 4 + [(2, "binary-star"), (3, "supernova")]


@pytest.mark.parametrize(
    ("zone", "any_special", "means"),
    [
        # Three squares are filled on average, each result is one in six, and d3 averages 2.
        (
            1,
            0.41,
            {"solar-flare": 1, "radiation-burst": 0.5, "asteroid-field": 0.5, "dust-cloud": 1},
        ),
        (
            2,
            0.41,
            {"solar-flare": 0.5, "radiation-burst": 0.5, "asteroid-field": 0.5, "dust-cloud": 2},
        ),
        (
            3,
            0.41,
            {"solar-flare": 0.25, "radiation-burst": 0.25, "asteroid-field": 1.5, "dust-cloud": 2},
        ),
        (4, 0.67, {"asteroid-field": 1.5, "dust-cloud": 1.5}),
        (5, 0.67, {"asteroid-field": 2.5, "dust-cloud": 1.5}),
        (6, 0.41, {"asteroid-field": 1.5, "dust-cloud": 1.5, "warp-rift": 0.5}),
    ],
)
def test_h3_the_generators_frequencies(zone, any_special, means):
    dice = KeyedDice.from_seed(zone)
    battles = [[name for _, name in generate(dice, zone)] for _ in range(RUNS)]
    found = Counter(name for names in battles for name in names)
    specials = [found.pop(name) for name in SPECIALS]
    assert {name: count / RUNS for name, count in found.items()} == pytest.approx(means, rel=0.1)
    assert sum(bool({*names} & {*SPECIALS}) for names in battles) / RUNS == pytest.approx(
        any_special, abs=0.03
    )
    assert specials == pytest.approx([sum(specials) / 18] * 18, rel=0.35)


@pytest.mark.parametrize("seed", range(25))
def test_h4_features_do_not_overlap_and_no_ship_deploys_in_one(seed):
    fleets = [ship(f"{tag}-{n}", at=None) for tag in ("RED", "BLU") for n in range(1, 8)]
    ground = Ground(phenomena=("asteroid-field", "dust-cloud", "warp-rift") * 6)
    dice = KeyedDice.from_seed(seed)
    state, _ = start(engagement(*fleets, place="world", ground=ground), dice)
    shapes = [f.shape for f in state.terrain if TERRAIN[f.kind].tangible]
    assert not any(a.overlaps(b) for a, b in combinations(shapes, 2))
    state, _ = step(state, {}, dice)
    assert not any(shape.holds(each.at) for shape in shapes for each in state.ships)
    assert state.table


def laid(name, *dice, zone=4, start_dice=()):
    """In the square whose middle is (0, 12), with the sun at the top."""
    ground = Ground(phenomena=(name,), zone=zone)
    return Field(ground=ground, setup_dice=(4, 5, *dice, *start_dice))


MIDDLE = (25, 25)


def extent(feature):
    xs, ys = zip(*feature.shape.corners, strict=True)
    return max(xs) - min(xs), max(ys) - min(ys)


@pytest.mark.parametrize(
    ("name", "dice", "size"),
    [
        ("asteroid-field", (3, 1), (6, 2)),
        ("dust-cloud", (5, 6), (12, 4)),
        ("warp-rift", (2, 3), (12, 4)),
        ("plasma-cloud", (1, 2), (4, 0.8)),
        ("meteor-shower", (1, 2), (2, 4)),
        ("debris-field", (3, 12), (4, 12)),
        ("asteroid-belt", (3,), (1040, 6)),
        ("gas-and-dust-belt", (5,), (1040, 4)),
    ],
)
def test_h5_to_h26_sizes_with_the_length_along_the_sunward_edge(name, dice, size):
    table = laid(name, *dice, *MIDDLE, start_dice=(1, 1, 12) * (name == "meteor-shower"))
    assert extent(table.one(name)) == pytest.approx(size)


def test_h11_a_table_with_no_world_gets_two_and_a_large_one_may_have_rings():
    large = (4, 1, 1, *MIDDLE, 1, 5, 1, 5, 2, 6)  # 10 across, no moon, one ring of rocks
    small = (1, 3, 1, 1, 1)
    table = laid("double-planet", *large, *small, zone=5)
    assert [2 * world.shape.radius for world in table.all("world")] == [10, 3]
    ring = table.one("asteroid-field").shape
    assert (ring.centre, ring.hollow, ring.radius) == (near(0, 12), 9, 11)


def test_h13_wreckage_is_worth_d6_times_20_to_the_holder():
    table = laid("valuables", 3, 2, 12, 5, *MIDDLE)
    assert extent(table.one("wreckage")) == pytest.approx((2, 4))
    assert outcome(table.won_by_red().state).salvage == 100


def test_h14_half_the_hulks_are_escorts_and_the_rest_capital_ships_on_4():
    table = laid("hulks", 3, *MIDDLE, *(1, 1) * 3, *(1, 1, 4), *(1, 1, 3))
    assert [hulk.worth for hulk in table.all("hulk")] == [25, 25, 25, 75, 25]


def test_h29_the_minefields_edge_is_d6_from_another_feature():
    dice = (4, 5, 5, *(1, 1, *MIDDLE), *(1, 1, 4, 3))
    ground = Ground(phenomena=("derelict-minefield", "asteroid-field"), zone=4)
    table = Field(ground=ground, setup_dice=dice)
    assert table.one("derelict-minefield").shape.centre == near(6, 12)


def test_every_phenomenon_is_counted_under_its_scenario_name():
    for name in PHENOMENA:
        state, _ = start(engagement(ground=Ground(phenomena=(name,))), KeyedDice.from_seed(name))
        assert name in state.terrain_effects
