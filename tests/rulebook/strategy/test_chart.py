from itertools import combinations

import pytest

from rulebook.dice import KeyedDice
from rulebook.errors import BadInput
from rulebook.strategy.chart import Yields
from rulebook.strategy.galaxy import generate
from rulebook.strategy.hexes import distance, hex_at, on_chart, within
from rulebook.strategy.options import CampaignOptions


@pytest.mark.parametrize(
    ("start", "end", "hexes"),
    [
        ("0101", "0102", 1),
        ("0101", "0201", 1),
        ("0101", "0202", 2),
        ("0101", "0404", 5),
        ("0407", "0708", 3),
    ],
)
def test_c1_distances(start, end, hexes):
    assert distance(start, end) == distance(end, start) == hexes


def test_c1_even_columns_sit_half_a_hex_lower():
    assert within("0101", 1) == ["0101", "0102", "0201"]
    assert within("0202", 1) == ["0102", "0103", "0201", "0202", "0203", "0302", "0303"]


@pytest.mark.parametrize("centre", ["0101", "0405", "0505", "0908"])
def test_c1_hexes_within_reach_stop_at_the_edge_of_the_chart(centre):
    chart = [hex_at(column, row) for column in range(1, 10) for row in range(1, 9)]
    assert within(centre, 3, 9, 8) == [hex for hex in chart if distance(centre, hex) <= 3]


def test_c2_each_body_has_its_income():
    assert [Yields().of([body]) for body in ("belt", "world", "giant", "habitable")] == [
        30,
        20,
        30,
        40,
    ]


def jumps_from(start, hexes, reach):
    found, edge = {start: 0}, [start]
    for here in edge:
        for there in within(here, reach):
            if there in hexes and there not in found:
                found[there] = found[here] + 1
                edge.append(there)
    return found


GALAXIES = (
    [(players, 8, 3) for players in (*range(2, 13), 19, 25, 32)]
    + [
        (players, systems, reach)
        for players in (2, 7, 10)
        for systems in (4, 16)
        for reach in (2, 6)
    ]
    + [(32, 4, 2), (32, 16, 3)]
)


@pytest.mark.parametrize(("players", "systems", "reach"), GALAXIES)
def test_c3_a_galaxy_is_joined_up_spread_out_and_fair(players, systems, reach):
    options = CampaignOptions(systems_per_player=systems, jump_range=reach)
    chart = generate(players, options, KeyedDice.from_seed(players))
    stars = {star.hex: star for star in chart.stars}

    assert len(chart.homes) == players
    assert 0.85 * systems <= len(stars) / players <= systems + 2.5
    assert max(chart.width, chart.height) <= 99
    assert all(on_chart(hex, chart.width, chart.height) for hex in stars)
    assert len({star.name for star in chart.stars}) == len(chart.stars)
    assert all(1 <= len(set(star.bodies)) == len(star.bodies) <= 3 for star in chart.stars)
    assert all(set(stars[home].bodies) == {"habitable", "belt", "giant"} for home in chart.homes)

    assert set(jumps_from(chart.homes[0], stars, reach)) == set(stars)
    assert all(distance(one, other) >= 7 for one, other in combinations(chart.homes, 2))

    def near(home):
        return [hex for hex in stars if distance(home, hex) <= 2 * reach]

    def by_systems(home):
        return [hex for hex, jumps in jumps_from(home, near(home), reach).items() if jumps <= 2]

    for area in (near, by_systems):
        riches = [sum(Yields().of(stars[hex].bodies) for hex in area(home)) for home in chart.homes]
        assert all(10 * abs(rp * players - sum(riches)) <= sum(riches) for rp in riches)


def test_c3_the_seed_decides_the_galaxy():
    first, again, other = (generate(4, CampaignOptions(), KeyedDice.from_seed(s)) for s in "aab")
    assert first == again != other


@pytest.mark.parametrize("players", [1, 33])
def test_c3_a_campaign_has_2_to_32_factions(players):
    with pytest.raises(BadInput, match=f"2 to 32 factions, not {players}"):
        generate(players, CampaignOptions(), KeyedDice.from_seed(1))
