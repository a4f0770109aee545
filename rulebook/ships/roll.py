"""The roll of stock navies (C22), whose designs are ordinary design files in navies/."""

from functools import cache
from importlib.resources import files

from msgspec import Struct

from rulebook.ships.design import Design
from rulebook.ships.designfile import read_designs
from rulebook.ships.doctrine import Doctrine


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
    aldermark = Navy(
        "aldermark",
        "Aldermark Navy",
        "human",
        "Close, and hold.",
        "Armoured line ships that bear down on the enemy behind beams and pulse torpedoes. "
        "They turn slowly, but hardly ever run out of anything.",
        Doctrine("average", screens=False, armour=True, primary=("beams", "torpedoes")),
        _designs("aldermark"),
    )
    windward = Navy(
        "windward",
        "Windward Compact",
        "human",
        "First to the weather.",
        "Fast, screened and lightly built. It picks the range, strikes with salvo missiles and "
        "fighters, and needs an auxiliary close behind.",
        Doctrine("weak", screens=True, armour=False, primary=("missiles", "beams")),
        _designs("windward"),
    )
    redhost = Navy(
        "redhost",
        "Red Host",
        "kravak",
        "Bows to the enemy.",
        "Kra'Vak. Bare, deep hulls that turn with all their thrust, behind guns that ignore "
        "screens and punch through armour. Scatterguns fire once, and then need an auxiliary.",
        None,
        _designs("redhost"),
    )
    concord = Navy(
        "concord",
        "Pearl Concord",
        "phalon",
        "What is ours, we keep.",
        "Phalons. Light hulls in layered shells, which close behind vapour shrouds, break "
        "formations with plasma bolts and finish them with pulsers.",
        None,
        _designs("concord"),
    )
    shoal = Navy(
        "shoal",
        "Elder Shoal",
        "savasku",
        "We were here first.",
        "Sa'Vasku. Living ships that share their power each turn between speed, stingers, screens "
        "and healing, and grow drones from their own flesh. They need no supplies.",
        None,
        _designs("shoal"),
    )
    splaarg = Navy(
        "splaarg",
        "Splaarg Clans",
        "splaarg",
        "Round, and round, and round.",
        "Spinning saucers that turn on the spot and fire all round. Their leeches, mines and "
        "infraballs work once, so an auxiliary must follow them.",
        None,
        _designs("splaarg"),
    )
    return {navy.id: navy for navy in (aldermark, windward, redhost, concord, shoal, splaarg)}


def usual_navy(seat: int, race: str = "human") -> Navy:
    """For one who has not chosen: the race's navies, in turn."""
    own = [navy for navy in navies().values() if navy.race == race]
    return own[seat % len(own)]


def _designs(navy: str) -> tuple[Design, ...]:
    return tuple(read_designs((files("rulebook.ships") / "navies" / f"{navy}.toml").read_bytes()))
