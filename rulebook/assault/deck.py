"""A deck plan: its squares, the ways between them, and what can be seen from each (K1, K4, K8)."""

from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from string import ascii_uppercase
from typing import NamedTuple

SPACE, HULL, WALL, DOOR, FLOOR, BRIDGE, RAMP = " @#+.:^"
_OPEN = (FLOOR, BRIDGE, RAMP)
_SIDES = ((-1, 0), (0, -1), (0, 1), (1, 0))


class Square(NamedTuple):
    x: int  # its distance from the bow
    y: int
    aloft: bool = False  # on the catwalk

    def __str__(self) -> str:
        return f"{ascii_uppercase[self.y]}{self.x}" + (" on the catwalk" if self.aloft else "")

    @classmethod
    def named(cls, name: str) -> "Square":
        """From a row's letter and a column's number, such as C12."""
        return cls(int(name[1:]), ascii_uppercase.index(name[0]))

    def steps_to(self, other: "Square") -> int:
        return abs(self.x - other.x) + abs(self.y - other.y)


def armour_at(square: Square) -> int:
    """K4."""
    return 3 * (100 - square.x)


class Deck:
    """Never changed once drawn, so that what it works out can be kept."""

    def __init__(self, rows: list[str], catwalk: list[Square]) -> None:
        self.rows = rows
        self.catwalk = catwalk
        self.sees = lru_cache(maxsize=50_000)(self._sees)
        self.cost = cache(self._cost)
        self.seen_from = cache(self._seen_from)

    def at(self, square: Square) -> str:
        """What is there on the main level."""
        inside = 0 <= square.y < len(self.rows) and 0 <= square.x < len(self.rows[0])
        return self.rows[square.y][square.x] if inside else SPACE

    def squares(self, *kinds: str) -> list[Square]:
        return [
            Square(x, y)
            for y, row in enumerate(self.rows)
            for x, kind in enumerate(row)
            if kind in kinds
        ]

    def on_bridge(self, square: Square) -> bool:
        return not square.aloft and self.at(square) == BRIDGE

    def _cost(self, square: Square) -> int:
        """Action points to step onto it (K3)."""
        return 2 if not square.aloft and self.at(square) in (DOOR, RAMP) else 1

    @cached_property
    def ways(self) -> dict[Square, list[Square]]:
        """Each square that a squad can stand on, with those that it can step to."""
        ground, aloft = self.squares(DOOR, *_OPEN), set(self.catwalk)
        ways = {each: [s for s in _beside(each) if self.at(s) in (DOOR, *_OPEN)] for each in ground}
        ways |= {each: [s for s in _beside(each) if s in aloft] for each in self.catwalk}
        for ramp in self.squares(RAMP):
            for top in (s for s in _beside(ramp._replace(aloft=True)) if s in aloft):
                ways[ramp].append(top)
                ways[top].append(ramp)
        return ways

    @cached_property
    def landings(self) -> dict[Square, Square]:
        """Each hull square that can be breached, with the square that it opens onto."""
        inward = {
            hull: [s for s in _beside(hull) if self.at(s) in _OPEN] for hull in self.squares(HULL)
        }
        return {hull: squares[0] for hull, squares in inward.items() if squares}

    def _sees(self, one: Square, other: Square) -> bool:
        """Walls and doors block a line, and squads do not. It is the same both ways."""
        if one.aloft or other.aloft:
            return all(each.aloft or self.at(each) == RAMP for each in (one, other))
        return all(self.rows[y][x] in _OPEN for x, y, _ in between(*sorted((one, other))))

    def _seen_from(self, eye: Square) -> list[Square]:
        return [square for square in self.ways if self._sees(eye, square)]


def between(one: Square, other: Square) -> Iterator[Square]:
    """The squares that a line from centre to centre passes, without its ends."""
    across, down = other.x - one.x, other.y - one.y
    length = max(abs(across), abs(down))
    for step in range(1, length):
        yield Square(
            one.x + (2 * across * step + length) // (2 * length),
            one.y + (2 * down * step + length) // (2 * length),
        )


def _beside(square: Square) -> list[Square]:
    return [Square(square.x + across, square.y + down, square.aloft) for across, down in _SIDES]
