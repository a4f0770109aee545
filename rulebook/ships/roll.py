"""The roll of stock navies (C22), whose designs are ordinary design files in navies/."""

from functools import cache
from importlib.resources import files

from msgspec import Struct

from rulebook.ships.design import Design
from rulebook.ships.designfile import read_designs
from rulebook.ships.doctrine import Doctrine
from rulebook.ships.races import RACES


class Navy(Struct, frozen=True):
    id: str
    name: str
    race: str
    motto: str
    description: str
    doctrine: Doctrine | None  # none for a race that is born to its own (A35-A37)
    designs: tuple[Design, ...]


@cache
def navies() -> dict[str, Navy]:
    """By id. A race's first navy is its default."""
    return {
        navy.id: Navy(
            navy.id,
            navy.name,
            race.id,
            navy.motto,
            navy.description,
            navy.doctrine,
            _designs(navy.id),
        )
        for race in RACES.values()
        for navy in race.navies
    }


def usual_navy(seat: int, race: str = "human") -> Navy:
    """For one who has not chosen: the race's navies, in turn."""
    own = [navy for navy in navies().values() if navy.race == race]
    return own[seat % len(own)]


def _designs(navy: str) -> tuple[Design, ...]:
    return tuple(read_designs((files("rulebook.ships") / "navies" / f"{navy}.toml").read_bytes()))
