"""How a faction is drawn: a colour, and an emblem that no other faction has."""

from collections.abc import Iterable

from msgspec import Struct

_COLOURS = _SHAPES = 8


class Livery(Struct, frozen=True):
    colour: str  # a CSS class
    emblem: str  # the id of a symbol in emblems.html


def liveries(tags: Iterable[str]) -> dict[str, Livery]:
    """By tag, for factions in their seats' order."""
    return {tag: _livery(index) for index, tag in enumerate(tags)}


def _livery(index: int) -> Livery:
    cut, place = divmod(index, _SHAPES)
    return Livery(f"faction-{index % _COLOURS + 1}", f"emblem-{cut}{(place + 3 * cut) % _SHAPES}")
