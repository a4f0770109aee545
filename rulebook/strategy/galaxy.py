"""Making a fair galaxy (C3): homes first, then their neighbours, then the bodies are evened out."""

from collections.abc import Iterable
from itertools import combinations

from rulebook.dice import Dice
from rulebook.errors import BadInput
from rulebook.strategy.chart import BODY_NAMES, HOME_BODIES, Body, Chart, Star
from rulebook.strategy.hexes import (
    MAX_SIDE,
    Hex,
    column_row,
    distance,
    hex_at,
    offset,
    straightness,
    within,
)
from rulebook.strategy.names import star_names
from rulebook.strategy.options import CampaignOptions

MIN_FACTIONS, MAX_FACTIONS = 2, 32

_CENTRE = hex_at(50, 50)
_HOME_GAP = 8
MIXES = [mix for size in (1, 2, 3) for mix in combinations(BODY_NAMES, size)]
_ATTEMPTS = 30
# While the bodies cannot be evened out, homes under these shares of the mean get more systems.
_SPARSE = (0.7, 0.8, 0.8, 0.9, 0.9, 0.9)


def generate(factions: int, options: CampaignOptions, dice: Dice) -> Chart:
    if not MIN_FACTIONS <= factions <= MAX_FACTIONS:
        raise BadInput(
            [f"a campaign has {MIN_FACTIONS} to {MAX_FACTIONS} factions, not {factions}"]
        )
    # No home lies within two jumps of another, or those in the middle would always be richer.
    gap = max(_HOME_GAP, 2 * options.jump_range + 2)
    for _ in range(_ATTEMPTS):
        homes = dice.shuffled(_place_homes(factions, gap, dice))
        places = _place_systems(homes, options, dice)
        places += _bridges(places, options.jump_range)
        for sparse in _SPARSE:
            places += _top_up(homes, places, options.jump_range, sparse, dice)
            if bodies := _fair_bodies(homes, places, options, dice):
                return _crop(homes, bodies, dice)
    raise BadInput(["no fair galaxy fits these options: try more systems or a shorter jump range"])


def _place_homes(count: int, gap: int, dice: Dice) -> list[Hex]:
    """A ring, so that nobody is in the middle; or a lattice, where a ring would be too hollow."""
    if count > 8:
        steps = range(-3 * gap, 3 * gap + 1, gap)
        lattice = [offset(_CENTRE, q, r) for q in steps for r in steps if abs(q + r) <= steps[-1]]
        return sorted(dice.shuffled(lattice), key=lambda h: straightness(_CENTRE, h))[:count]
    radius = gap // 2
    while True:
        ring = _ring(radius)
        first = dice.roll(len(ring))
        homes = [ring[(first + seat * len(ring) // count) % len(ring)] for seat in range(count)]
        if all(distance(one, other) >= gap for one, other in combinations(homes, 2)):
            return homes
        radius += 1


def _ring(radius: int) -> list[Hex]:
    q, r, ring = 0, -radius, []
    for step_q, step_r in ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)):
        for _ in range(radius):
            ring.append(offset(_CENTRE, q, r))
            q, r = q + step_q, r + step_r
    return ring


def _place_systems(homes: list[Hex], options: CampaignOptions, dice: Dice) -> list[Hex]:
    """Each home's cluster grows by one system in turn: three a jump away, the rest farther."""
    clusters = {home: [home] for home in homes}
    crowded = {hex for home in homes for hex in within(home, 1)}
    for round in range(options.systems_per_player - 1):
        for home, cluster in clusters.items():
            roots = cluster[:1] if round < 3 else cluster
            free = sorted({h for root in roots for h in within(root, options.jump_range)} - crowded)
            if free:
                draws = [dice.choice(free) for _ in range(3)]
                cluster.append(min(draws, key=lambda hex: _remoteness(hex, home, round)))
                crowded.update(within(cluster[-1], 1))
    return [hex for cluster in clusters.values() for hex in cluster]


def _remoteness(hex: Hex, home: Hex, round: int) -> int:
    # Later systems lean toward the middle of the galaxy, to give rivals something to contest.
    return 0 if round < 3 else abs(distance(hex, home) - 5) * 2 + distance(hex, _CENTRE)


def _bridges(places: list[Hex], jump: int) -> list[Hex]:
    """The extra systems that let every system be reached from every other."""
    known = set(places)
    added: list[Hex] = []
    while len(joined := _reachable(places[0], known, jump, len(known))) < len(known):
        pairs = ((near, far) for near in sorted(joined) for far in sorted(known - joined))
        near, far = min(pairs, key=lambda pair: distance(*pair))
        steps = [hex for hex in within(near, jump) if hex not in known]
        added.append(min(steps, key=lambda h: straightness(h, near) + straightness(h, far)))
        known.add(added[-1])
    return added


def _reachable(start: Hex, places: set[Hex], jump: int, jumps: int) -> set[Hex]:
    reached, edge = {start}, {start}
    while edge and jumps:
        edge = {hex for origin in edge for hex in within(origin, jump)} & places - reached
        reached |= edge
        jumps -= 1
    return reached


def _neighbourhoods(homes: list[Hex], known: set[Hex], jump: int) -> list[list[set[Hex]]]:
    """The systems two jumps from each home: by way of systems, and across deep space."""
    return [
        [_reachable(home, known, jump, 2) for home in homes],
        [known.intersection(within(home, 2 * jump)) for home in homes],
    ]


def _top_up(homes: list[Hex], places: list[Hex], jump: int, sparse: float, dice: Dice) -> list[Hex]:
    """One more system for each home that has too few for richer bodies to make up."""
    known = set(places)
    added: list[Hex] = []
    for areas in _neighbourhoods(homes, known, jump):
        mean = sum(map(len, areas)) / len(areas)
        for home, area in zip(homes, areas, strict=True):
            free = [hex for hex in within(home, jump) if known.isdisjoint(within(hex, 1))]
            if free and len(area) < sparse * mean:
                added.append(dice.choice(free))
                known.add(added[-1])
    return added


def _fair_bodies(
    homes: list[Hex], places: list[Hex], options: CampaignOptions, dice: Dice
) -> dict[Hex, tuple[Body, ...]] | None:
    """Even out the RP two jumps from each home, by both measures."""
    measures, worth = _neighbourhoods(homes, set(places), options.jump_range), options.yields.of
    bodies = {hex: HOME_BODIES if hex in homes else dice.choice(MIXES) for hex in places}
    totals = [[sum(worth(bodies[hex]) for hex in area) for area in areas] for areas in measures]
    colonies = [hex for hex in places if hex not in homes]
    for _ in range(40 * len(colonies)):
        if all(_is_fair(measure) for measure in totals):
            return bodies
        hex, mix = dice.choice(colonies), dice.choice(MIXES)
        change = worth(mix) - worth(bodies[hex])
        tried = [
            [total + change * (hex in area) for total, area in zip(measure, areas, strict=True)]
            for measure, areas in zip(totals, measures, strict=True)
        ]
        if _spread(tried) < _spread(totals):
            bodies[hex], totals = mix, tried
    return None


def _is_fair(totals: list[int]) -> bool:
    whole = sum(totals)
    return all(10 * abs(total * len(totals) - whole) <= whole for total in totals)


def _spread(measures: Iterable[list[int]]) -> int:
    return sum(len(totals) * sum(t * t for t in totals) - sum(totals) ** 2 for totals in measures)


def _crop(homes: list[Hex], bodies: dict[Hex, tuple[Body, ...]], dice: Dice) -> Chart:
    columns, rows = zip(*map(column_row, bodies), strict=True)
    # Only an even shift keeps each column's half-hex stagger.
    left, top = max(0, min(columns) - 2) // 2 * 2, max(0, min(rows) - 2)
    width, height = min(max(columns) - left + 1, MAX_SIDE), min(max(rows) - top + 1, MAX_SIDE)

    def shifted(hex: Hex) -> Hex:
        column, row = column_row(hex)
        return hex_at(column - left, row - top)

    names = star_names(len(bodies), dice)
    stars = tuple(Star(shifted(hex), names.pop(), bodies[hex]) for hex in sorted(bodies))
    return Chart(width, height, stars, tuple(map(shifted, homes)))
