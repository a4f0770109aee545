"""Fleet caps (C31): what a fleet of each size may hold."""

from collections.abc import Iterable, Sequence
from operator import sub
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import astuple

from rulebook.dice import Dice, KeyedDice
from rulebook.ships.design import Design
from rulebook.ships.limits import Limits, in_task_force, task_force_breaches
from rulebook.ships.pricing import points_with_fighters
from rulebook.ships.selection import fits, room_taken, serviceable
from rulebook.ships.stock import task_force_from

Load = list[tuple[Design, int]]  # ships, each with its points

SIZES = (500, 1000, 1500, 2000, 2500)
_USUAL_DRAWS = 4


class Caps(Struct, frozen=True, forbid_unknown_fields=True):
    capital_points: Annotated[int, Meta(title="Points of capital ships", ge=0, le=2500)]
    heavy_points: Annotated[int, Meta(title="Points of capitals and cruisers", ge=0, le=2500)]
    ships: Annotated[int, Meta(title="Ships", ge=1, le=24)]
    fighter_groups: Annotated[int, Meta(title="Fighter groups", ge=0, le=24)]
    wombs: Annotated[int, Meta(title="Drone wombs", ge=0, le=24)]


class CapTable(Struct, frozen=True, forbid_unknown_fields=True):
    size_500: Annotated[Caps, Meta(title="Caps of a 500 fleet")] = Caps(0, 400, 5, 1, 0)
    size_1000: Annotated[Caps, Meta(title="Caps of a 1000 fleet")] = Caps(480, 800, 7, 3, 1)
    size_1500: Annotated[Caps, Meta(title="Caps of a 1500 fleet")] = Caps(720, 1200, 9, 5, 2)
    size_2000: Annotated[Caps, Meta(title="Caps of a 2000 fleet")] = Caps(960, 1600, 11, 6, 3)
    size_2500: Annotated[Caps, Meta(title="Caps of a 2500 fleet")] = Caps(1200, 2000, 12, 8, 4)

    def limits(self, size: int) -> Limits:
        return Limits(size, *astuple(astuple(self)[SIZES.index(size)]))

    def breaches(self, load: Load, size: int) -> list[str]:
        found = task_force_breaches(load, self.limits(size))
        return [f"{breach} for a {size} fleet" for breach in found]

    def least_size(self, load: Load) -> int:
        """The smallest size in which these ships are legal, or else the largest."""
        return next((size for size in SIZES if not self.breaches(load, size)), SIZES[-1])


def warship_points(load: Load) -> int:
    return sum(points for design, points in load if in_task_force(design))


def size_by_points(points: int) -> int:
    return next((size for size in SIZES if points <= size), SIZES[-1])


def as_new(designs: Iterable[Design]) -> Load:
    return [(design, points_with_fighters(design)) for design in designs]


def draw_mix(designs: Iterable[Design], limits: Limits, dice: Dice) -> list[Design]:
    """A legal fleet at random, largest ship first, that comes close to the points allowed."""
    choices = serviceable((design for design in designs if design.ftl), limits)
    mix: list[Design] = []
    room = limits
    while choices := [design for design in choices if fits(room_taken(design), astuple(room))]:
        # Too many small ships would fill the berths and leave the points unspent.
        least = min(room.points / room.ships, max(map(points_with_fighters, choices)))
        mix.append(dice.choice([d for d in choices if points_with_fighters(d) >= least]))
        room = Limits(*map(sub, astuple(room), room_taken(mix[-1])))
    return sorted(mix, key=points_with_fighters, reverse=True)


def usual_mix(designs: Sequence[Design], limits: Limits) -> list[Design]:
    """For a player who picks none: the fullest of a few draws, and always the same."""
    dice = KeyedDice.from_seed("usual mix")
    mixes = [draw_mix(designs, limits, dice) for _ in range(_USUAL_DRAWS)]
    return max(mixes, key=lambda mix: warship_points(as_new(mix)))


def stock_force(designs: Sequence[Design], limits: Limits) -> Sequence[Design]:
    """The stock task force for those points, unless it would break tighter limits than C18's."""
    force = task_force_from(designs, limits.points)
    return usual_mix(designs, limits) if task_force_breaches(as_new(force), limits) else force
