"""Finding room on a plot for each symbol and its name, so that none lies on another."""

import math
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from backbone.plots import Point

_STEP = 8  # pixels between the places that are tried
_FURTHEST = 30  # steps


class Room(NamedTuple):
    symbol: Point
    words: float  # how far across the middle of its name is


class Sheet:
    """Each row of pixels is an integer, with a bit set for each pixel that is taken."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._taken, self._dotted = [0] * height, [0] * height

    def take(self, left: float, top: float, width: float, height: float) -> None:
        self._fill(self._taken, left, top, width, height)

    def keep_clear(self, spots: Iterable[Point]) -> None:
        """Of names, and of symbols that belong elsewhere."""
        for x, y in spots:
            self._fill(self._dotted, x - 3, y - 3, 6, 6)

    def place(self, spot: Point, symbol: int, words: float, height: int) -> Room | None:
        """The nearest room for a symbol with its name beside it, on the outer side if it can be."""
        for east, south in _offsets():
            x, y = spot[0] + east, spot[1] + south
            left, top = x - symbol / 2, y - height / 2
            # On its own spot a symbol may cover that dot, but not the dots of its neighbours.
            is_home = not (east or south)
            if not self.is_free(left, top, symbol, height, dots=6 if is_home else 0):
                continue
            sides = (left + symbol, left - words)
            for start in sides if x >= self.width / 2 else sides[::-1]:
                if self.is_free(start, top, words, height):
                    self.take(min(left, start), top, symbol + words, height)
                    return Room(spot if is_home else (x, y), start + words / 2)
        return None

    def is_free(self, left: float, top: float, width: float, height: int, dots: int = 0) -> bool:
        """`dots` is how many dotted pixels a row may have."""
        if left < 0 or top < 0 or left + width > self.width or top + height >= self.height:
            return False
        bits = _bits(left, width)
        return not any(
            self._taken[row] & bits or (self._dotted[row] & bits).bit_count() > dots
            for row in range(int(top), int(top) + height)
        )

    def _fill(self, rows: list[int], left: float, top: float, width: float, height: float) -> None:
        bits = _bits(max(0, left), max(0, width + min(0, left)))
        for row in range(max(0, int(top)), min(self.height, int(top) + int(height))):
            rows[row] |= bits


def _bits(left: float, width: float) -> int:
    return ((1 << int(width)) - 1) << int(left)


@cache
def _offsets() -> list[tuple[int, int]]:
    """The nearest first."""
    steps = range(-_FURTHEST * _STEP, _FURTHEST * _STEP + 1, _STEP)
    return sorted(((x, y) for x in steps for y in steps), key=lambda each: math.hypot(*each))
