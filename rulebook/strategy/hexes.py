"""The hex grid (C1): four digits, column then row, with even columns half a hex lower."""

from functools import cache
from typing import NewType, TypeGuard

Hex = NewType("Hex", str)
"""Computed by `hex_at`, or else text that has passed `is_hex`."""

MAX_SIDE = 99


def hex_at(column: int, row: int) -> Hex:
    return Hex(f"{column:02}{row:02}")


def column_row(hex: Hex) -> tuple[int, int]:
    return int(hex[:2]), int(hex[2:])


def is_hex(text: str) -> TypeGuard[Hex]:
    return len(text) == 4 and text.isascii() and text.isdigit()


def on_chart(hex: Hex, width: int, height: int) -> bool:
    column, row = column_row(hex)
    return 1 <= column <= width and 1 <= row <= height


def distance(start: Hex, end: Hex) -> int:
    (q1, r1), (q2, r2) = _axial(start), _axial(end)
    return (abs(q1 - q2) + abs(r1 - r2) + abs(q1 + r1 - q2 - r2)) // 2


def within(centre: Hex, reach: int, width: int = MAX_SIDE, height: int = MAX_SIDE) -> list[Hex]:
    """Every hex of the chart up to `reach` from the centre, the centre included, in order."""
    q0, r0 = _axial(centre)
    hexes: list[Hex] = []
    for column in range(max(1, q0 - reach), min(width, q0 + reach) + 1):
        level = r0 + (column - 1) // 2
        top = max(1, level - reach + max(0, q0 - column))
        bottom = min(height, level + reach + min(0, q0 - column))
        if top <= bottom:
            hexes += _column(column)[top - 1 : bottom]
    return hexes


def offset(centre: Hex, q: int, r: int) -> Hex:
    """The hex `q` steps south-east and `r` steps south of the centre."""
    q0, r0 = _axial(centre)
    return hex_at(q0 + q, r0 + r + (q0 + q - 1) // 2)


def straightness(start: Hex, end: Hex) -> int:
    """The square of the straight-line distance, which parts hexes that are equally many steps."""
    (q1, r1), (q2, r2) = _axial(start), _axial(end)
    q, r = q1 - q2, r1 - r2
    return q * q + q * r + r * r


@cache
def _column(column: int) -> tuple[Hex, ...]:
    return tuple(hex_at(column, row) for row in range(1, MAX_SIDE + 1))


@cache
def _axial(hex: Hex) -> tuple[int, int]:
    column, row = column_row(hex)
    return column, row - (column - 1) // 2
