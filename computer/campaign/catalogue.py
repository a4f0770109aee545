"""What the computer makes of the designs that its faction may build, whatever they are."""

from collections.abc import Iterable
from functools import cached_property

from rulebook.dice import Dice
from rulebook.ships.classes import class_of, is_fleet_auxiliary, size_group
from rulebook.ships.design import Design
from rulebook.ships.limits import in_task_force
from rulebook.ships.pricing import npv, points_with_fighters
from rulebook.ships.selection import arms, is_sound, serviceable, with_air_wing
from rulebook.strategy.caps import as_new, stock_force
from rulebook.strategy.planning.crowding import force_breaches
from rulebook.strategy.view import View

_PICKET_RANGE = 1.5  # Ships of up to this many times the picket's points are pickets too.
_DEAR_PICKET = 100  # Any hull holds a system, so a flawed one does if sound ones cost more.
_FULL_FORCE = 2300  # the points that a navy with no gaps can put in one task force, at the least


class Catalogue:
    def __init__(self, view: View) -> None:
        self._options, self._limits = view.options, view.options.task_force
        designs = (with_air_wing(view.designs[name]) for name in view.faction.catalogue)
        self._designs = sorted(designs, key=points_with_fighters)

    @cached_property
    def warships(self) -> list[Design]:
        """Those that can jump and are worth building, cheapest first."""
        return serviceable((design for design in self._designs if design.ftl), self._limits)

    @cached_property
    def guards(self) -> list[Design]:
        """Warships that cannot jump, if they are so much stronger as to be worth a yard's room."""
        return [design for design in serviceable(self._designs, self._limits) if not design.ftl]

    @cached_property
    def picket(self) -> Design:
        hulls = [design for design in self._designs if in_task_force(design) and design.ftl]
        cheap = (design for design in hulls if points_with_fighters(design) <= _DEAR_PICKET)
        return next(filter(is_sound, cheap), hulls[0])

    def is_picket(self, design: Design) -> bool:
        return points_with_fighters(design) <= self._picket_points and in_task_force(design)

    @cached_property
    def _picket_points(self) -> float:
        return _PICKET_RANGE * points_with_fighters(self.picket)

    @cached_property
    def escorts(self) -> list[Design]:
        """Those that are built to fight."""
        escorts = (design for design in self.warships if size_group(design) == "escort")
        return [design for design in escorts if self.pickets_fight or not self.is_picket(design)]

    @cached_property
    def pickets_fight(self) -> bool:
        """They must, if it has nothing larger that may sail by itself (C31)."""
        larger = (design for design in self.warships if not self.is_picket(design))
        return all(force_breaches(as_new([design]), self._options) for design in larger)

    @cached_property
    def fullness(self) -> float:
        """Its largest task force, as a share of a full one. Gaps in a navy keep that below 1."""
        force = stock_force(self.warships, self._limits)
        return min(1, sum(map(points_with_fighters, force)) / _FULL_FORCE)

    @cached_property
    def base(self) -> Design | None:
        """The best armed for its points, of those that a system may have (C16)."""
        bases = (design for design in self._designs if design.role == "base" and arms(design))
        allowed = (base for base in bases if points_with_fighters(base) <= self._options.base_cap)
        return max(allowed, key=lambda base: arms(base) / npv(base), default=None)

    @cached_property
    def auxiliary(self) -> Design | None:
        return next(filter(is_fleet_auxiliary, self._designs), None)


def one_of_the_largest(designs: Iterable[Design], classes: int, dice: Dice) -> Design:
    """Of that many classes, each as likely as another, however many variants it has."""
    variants: dict[str, list[Design]] = {}
    for design in designs:
        variants.setdefault(class_of(design), []).append(design)
    by_size = sorted(variants.values(), key=lambda each: max(map(points_with_fighters, each)))
    alike = dice.choice(by_size[-classes:])
    return alike[0] if len(alike) == 1 else dice.choice(alike)
