"""Standing stock designs in for those that a player has not seen."""

from collections.abc import Callable, Sequence

from rulebook.battle.model.pieces import Known, Ship
from rulebook.dice import key_from_seed
from rulebook.ships.classes import WARSHIP_CLASSES, sensor_class, size_group
from rulebook.ships.design import Design
from rulebook.ships.pricing import npv
from rulebook.ships.stock import navies


def design_of_class(race: str, code: str, seed: object) -> Design:
    """One of the race's stock designs of that class, or else its nearest in points."""
    own = _stock(race)
    alike = [design for design in own if sensor_class(design) == code]
    if not alike and (wanted := WARSHIP_CLASSES.get(code)):
        warships = [design for design in own if design.role == "warship"]
        alike = _nearest(warships, lambda d: abs(2 * npv(d) - wanted.least - wanted.most))
    return _one_of(alike or [d for d in _stock(None) if sensor_class(d) == code], seed)


def design_behind(ship: Ship, usual_race: str, seed: object) -> Design:
    """For a ship on the table, as a view has it (X30, X31)."""
    seen = ship.design
    if ship.known >= Known.SYSTEMS:
        return seen
    race = seen.race if ship.known >= Known.REVEALED else usual_race
    alike = [d for d in _stock(race) if size_group(d) == ship.size] or _stock(race)
    alike = [d for d in alike if d.ship_class == seen.ship_class] or alike
    if ship.known >= Known.MASS:
        alike = _nearest(alike, lambda design: abs(design.mass - seen.mass))
    return _one_of(alike, seed)


def _stock(race: str | None) -> list[Design]:
    return [d for navy in navies().values() if race in (None, navy.race) for d in navy.designs]


def _nearest(designs: Sequence[Design], miss: Callable[[Design], int]) -> list[Design]:
    least = min(map(miss, designs))
    return [design for design in designs if miss(design) == least]


def _one_of(designs: Sequence[Design], seed: object) -> Design:
    return designs[int.from_bytes(key_from_seed(seed)[:4]) % len(designs)]
