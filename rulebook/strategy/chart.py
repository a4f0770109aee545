"""The star chart: where the systems are and what they are worth (C2)."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from rulebook.strategy.hexes import Hex
from rulebook.terms import Place

Body = Literal["habitable", "world", "giant", "belt"]

BODY_RP: dict[Body, int] = {"habitable": 40, "world": 20, "giant": 30, "belt": 30}
BODY_NAMES: dict[Body, str] = {
    "habitable": "habitable planet",
    "world": "barren world",
    "giant": "gas giant",
    "belt": "asteroid belt",
}
BODY_PLACES: dict[Body, Place] = {
    "habitable": "world",
    "world": "world",
    "giant": "giant",
    "belt": "belt",
}
HOME_BODIES: tuple[Body, ...] = ("habitable", "giant", "belt")


class Star(Struct, frozen=True):
    hex: Hex
    name: str
    bodies: tuple[Body, ...]


class Chart(Struct, frozen=True):
    width: int
    height: int
    stars: tuple[Star, ...]
    homes: tuple[Hex, ...]


def worth(bodies: Iterable[Body]) -> int:
    return sum(map(BODY_RP.__getitem__, bodies))
