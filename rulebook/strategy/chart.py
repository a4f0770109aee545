"""The star chart: where the systems are and what they are worth (C2)."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rulebook.strategy.hexes import Hex
from rulebook.terms import Place

Body = Literal["habitable", "world", "giant", "belt"]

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


class Yields(Struct, frozen=True, forbid_unknown_fields=True):
    habitable: Annotated[int, Meta(title="Habitable planet", ge=5, le=200)] = 40
    world: Annotated[int, Meta(title="Barren world", ge=5, le=200)] = 20
    giant: Annotated[int, Meta(title="Gas giant", ge=5, le=200)] = 30
    belt: Annotated[int, Meta(title="Asteroid belt", ge=5, le=200)] = 30

    def of(self, bodies: Iterable[Body]) -> int:
        return sum(getattr(self, body) for body in bodies)
