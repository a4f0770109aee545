"""Standing designs that a player knows of in for those that it has not seen."""

from collections.abc import Callable, Sequence

from rulebook.battle.model.pieces import Known, Ship
from rulebook.dice import key_from_seed
from rulebook.ships.classes import WARSHIP_CLASSES, class_of, sensor_class, size_group
from rulebook.ships.design import Design
from rulebook.ships.pricing import npv
from rulebook.ships.selection import with_air_wing
from rulebook.ships.stock import navies


def design_of_class(race: str, code: str, seed: object, known: Sequence[Design] = ()) -> Design:
    """Of that class: one that its side is `known` to have, or else one of its race's stock."""
    own = _stock(race)
    alike = _of_class(known, code) or _of_class(own, code)
    if not alike and (wanted := WARSHIP_CLASSES.get(code)):
        warships = [design for design in own if design.role == "warship"]
        alike = _nearest(warships, lambda d: abs(2 * npv(d) - wanted.least - wanted.most))
    return _one_of(alike or _of_class(_stock(None), code), seed)


def design_behind(
    ship: Ship, usual_race: str, seed: object, known: Sequence[Design] = ()
) -> Design:
    """For a ship on the table, as a view has it (X30, X31)."""
    seen = ship.design
    if ship.known >= Known.SYSTEMS:
        return seen
    race = seen.race if ship.known >= Known.REVEALED else usual_race
    lists = [[design for design in known if design.race == race], _stock(race)]
    sized = [[design for design in each if size_group(design) == ship.size] for each in lists]
    classed = [[d for d in each if class_of(d) == seen.ship_class] for each in sized]
    alike = next(filter(None, (*classed, *sized)), lists[-1])
    if ship.known >= Known.MASS:
        alike = _nearest(alike, lambda design: abs(design.mass - seen.mass))
    return _one_of(alike, seed)


def _of_class(designs: Sequence[Design], code: str) -> list[Design]:
    return [design for design in designs if sensor_class(design) == code]


def _stock(race: str | None) -> list[Design]:
    return [d for navy in navies().values() if race in (None, navy.race) for d in navy.designs]


def _nearest(designs: Sequence[Design], miss: Callable[[Design], int]) -> list[Design]:
    least = min(map(miss, designs))
    return [design for design in designs if miss(design) == least]


def _one_of(designs: Sequence[Design], seed: object) -> Design:
    return with_air_wing(designs[int.from_bytes(key_from_seed(seed)[:4]) % len(designs)])
