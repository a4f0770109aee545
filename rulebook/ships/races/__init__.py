"""The races that can build ships: one module each, listed here (D17)."""

from rulebook.ships.design import Design, System
from rulebook.ships.parts import Part, Race
from rulebook.ships.races.human import HUMAN
from rulebook.ships.races.kravak import KRAVAK
from rulebook.ships.races.phalon import PHALON
from rulebook.ships.races.savasku import SAVASKU
from rulebook.ships.races.splaarg import SPLAARG

RACES: dict[str, Race] = {race.id: race for race in (HUMAN, KRAVAK, PHALON, SAVASKU, SPLAARG)}


def race_of(design: Design) -> Race:
    race = RACES[design.race]
    return race.editions.get(design.edition, race)


def no_such_race(race: str) -> str:
    return f'there is no race "{race}"; use {", ".join(RACES)}'


def fitted_parts(design: Design) -> list[tuple[System, Part]]:
    """Each of a design's entries, with the part that its race knows by that type."""
    parts = race_of(design).parts
    return [(system, parts[system.type]) for system in design.systems]


def thrust_rating(design: Design) -> int:
    return RACES[design.race].thrust_rating(design)
