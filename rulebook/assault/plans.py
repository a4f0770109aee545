"""Drawing a deck: the bridge, a lobby behind it, and then sections of rooms on a corridor (K1)."""

from functools import lru_cache
from itertools import pairwise, product

from msgspec import Struct

from rulebook.assault.deck import BRIDGE, DOOR, FLOOR, HULL, RAMP, SPACE, WALL, Deck, Square
from rulebook.dice import Dice, KeyedDice, key_from_seed
from rulebook.ships.design import Design

SHORTEST, LONGEST = 12, 50
_LARGE = 30

Grid = list[list[str]]


class Layout(Struct, frozen=True):
    """All that is needed to draw a deck again. By default, the stock ship's."""

    length: int = LONGEST
    plan: str = "stock"


def layout_of(design: Design) -> Layout:
    """The name plays no part, so a prize keeps its deck."""
    build = (design.race, design.mass, design.hull, design.thrust, len(design.systems))
    return Layout(min(max(design.mass // 4, SHORTEST), LONGEST), key_from_seed(build).hex()[:8])


@lru_cache(maxsize=16)
def deck_of(layout: Layout) -> Deck:
    dice, length = KeyedDice.from_seed(("deck", layout.plan.casefold())), layout.length
    beam, bridge = (15, 6) if length >= _LARGE else (13, 4)
    grid = _shell(length, beam, bridge)
    bulkheads = [bridge + 1, bridge + 4]
    while length - bulkheads[-1] > 10:
        bulkheads.append(bulkheads[-1] + 4 + dice.roll(3))
    sections = list(pairwise([*bulkheads[1:], length]))
    for fore, aft in sections:
        _divide(grid, fore, aft, dice)
    port = dice.choice((True, False))
    catwalk_row, ramp_row = (2, 3) if port else (beam - 3, beam - 4)
    _bulkhead(grid, bulkheads[0], [2, beam // 2, beam - 3])
    for x in bulkheads[1:]:
        rows = [y for y in range(1, beam - 1) if grid[y][x - 1] == grid[y][x + 1] == FLOOR]
        rows = [y for y in rows if y != catwalk_row]
        _bulkhead(grid, x, [dice.choice(half) for half in _halves(rows)])
    ramps = sorted([bridge + 3, *((fore + aft) // 2 for fore, aft in sections[::-2])])
    for x in ramps:
        grid[ramp_row][x] = RAMP
    catwalk = [Square(x, catwalk_row, True) for x in range(ramps[0], ramps[-1] + 1)]
    return Deck(["".join(row) for row in grid], catwalk)


def _shell(length: int, beam: int, bridge: int) -> Grid:
    """An empty hull, tapered at the bow."""
    grid = [[SPACE] * (length + 1) for _ in range(beam)]
    inside = [(x, y) for x in range(1, length) for y in range(max(1, 5 - x), beam - max(1, 5 - x))]
    for (x, y), across, down in product(inside, (-1, 0, 1), (-1, 0, 1)):
        grid[y + down][x + across] = HULL
    for x, y in inside:
        grid[y][x] = BRIDGE if x <= bridge else FLOOR
    return grid


def _divide(grid: Grid, fore: int, aft: int, dice: Dice) -> None:
    """A corridor two squares wide, with a room on each side and a door to each."""
    corridor = dice.choice(range(5, len(grid) - 6))
    for y in (corridor - 1, corridor + 2):
        grid[y][fore + 1 : aft] = [WALL] * (aft - fore - 1)
        grid[y][dice.choice(range(fore + 1, aft))] = DOOR


def _bulkhead(grid: Grid, x: int, doors: list[int]) -> None:
    for y in range(1, len(grid) - 1):
        grid[y][x] = DOOR if y in doors else WALL


def _halves(rows: list[int]) -> tuple[list[int], list[int]]:
    return rows[: len(rows) // 2], rows[len(rows) // 2 :]
