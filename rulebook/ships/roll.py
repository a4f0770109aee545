"""The roll of stock navies (C22). Each is a navy file in navies/, whose name is its id."""

from functools import cache
from importlib.resources import files

from msgspec.structs import replace

from rulebook.ships.navy import Navy
from rulebook.ships.navyfile import read_navy
from rulebook.ships.races import RACES


@cache
def navies() -> dict[str, Navy]:
    """By id, race by race. A race's usual navy comes before its others."""
    found = [
        replace(read_navy(file.read_bytes()), id=file.name.removesuffix(".toml"))
        for file in (files("rulebook.ships") / "navies").iterdir()
        if file.name.endswith(".toml")
    ]
    found.sort(key=lambda n: (list(RACES).index(n.race), n.id != RACES[n.race].navy, n.id))
    return {navy.id: navy for navy in found}


def usual_navy(seat: int, race: str = "human") -> Navy:
    """For one who has not chosen: the race's navies, in turn."""
    own = [navy for navy in navies().values() if navy.race == race]
    return own[seat % len(own)]
