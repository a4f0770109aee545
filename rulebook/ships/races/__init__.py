"""The races that can build ships: one module each, listed here (D17)."""

from rulebook.ships.design import Design, System
from rulebook.ships.parts import Part, Race
from rulebook.ships.races.human import HUMAN

RACE_NAMES = {
    "human": "Human",
    "kravak": "Kra'Vak",
    "phalon": "Phalon",
    "savasku": "Sa'Vasku",
    "splaarg": "Splaarg",
}
RACES: dict[str, Race] = {race.id: race for race in (HUMAN,)}


def unavailable(race: str) -> str:
    """The refusal for a race that has no module."""
    return f"{RACE_NAMES.get(race, race)} ships are not yet available; use {', '.join(RACES)}"


def fitted_parts(design: Design) -> list[tuple[System, Part]]:
    """Each of a design's entries, with the part that its race knows by that type."""
    parts = RACES[design.race].parts
    return [(system, parts[system.type]) for system in design.systems]


def optional_systems(design: Design) -> list[str]:
    """The names of the optional systems (D9) aboard, which a campaign may refuse."""
    return list(dict.fromkeys(part.name for _, part in fitted_parts(design) if part.optional))
