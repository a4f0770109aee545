"""New systems at the edge of the galaxy, for a faction that joins late (C44)."""

from rulebook.dice import Dice
from rulebook.orders.names import Refusal, fold
from rulebook.strategy.chart import HOME_BODIES, Star
from rulebook.strategy.galaxy import MIXES
from rulebook.strategy.hexes import Hex, distance, within
from rulebook.strategy.names import star_names
from rulebook.strategy.state import State


def new_stars(state: State, count: int, dice: Dice) -> list[Star]:
    """A home two jumps out where there is room, and then its neighbours, the nearest first.

    Everyone sees where they are put, so that depends on the chart, and not on who holds what.
    """
    jump = state.options.jump_range
    home = _home(state, dice)
    old = sorted(state.systems, key=lambda hex: distance(hex, home))
    cluster = [home]
    taken = _near(old, 1) | _near(cluster, 1) | _occupied(state)
    # The first joins it to the galaxy, even if it has to stand close to another.
    if distance(home, old[0]) > jump:
        steps = set(within(home, jump)) & set(within(old[0], jump)) - {*old, *_occupied(state)}
        cluster += sorted(steps, key=lambda hex: (hex in taken, hex))[:1]
    while len(cluster) < count and (
        free := sorted(_near(cluster, jump) - taken - _near(cluster, 1))
    ):
        cluster.append(min((dice.choice(free) for _ in range(3)), key=lambda h: distance(h, home)))
    cluster.sort(key=lambda hex: distance(hex, home))
    used = {fold(system.name) for system in state.systems.values()}
    names = (name for name in star_names(len(used) + len(cluster), dice) if fold(name) not in used)
    return [
        Star(hex, name, HOME_BODIES if hex == home else dice.choice(MIXES))
        for hex, name in zip(cluster, names, strict=False)
    ]


def _home(state: State, dice: Dice) -> Hex:
    """It may lie below the chart or to its right, which then grows."""
    stars, occupied = list(state.systems), _occupied(state)
    for gap in range(2 * state.options.jump_range, 1, -1):
        if ring := sorted(_near(stars, gap) - _near(stars, gap - 1) - occupied):
            # Of a few, the one with most systems about it, so that it is not left in a far corner.
            draws = [dice.choice(ring) for _ in range(8)]
            return max(draws, key=lambda hex: len(state.systems.keys() & within(hex, gap + 2)))
    raise Refusal("the chart has no free space left for another faction")


def _near(hexes: list[Hex], reach: int) -> set[Hex]:
    return {near for hex in hexes for near in within(hex, reach)}


def _occupied(state: State) -> set[Hex]:
    """A fleet in deep space must not find itself in the newcomer's system."""
    return {fleet.hex for faction in state.factions.values() for fleet in faction.fleets}
