"""The figures that factions are ranked by, exact or as rumour has them (C40)."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from rulebook.strategy.fleets import ship_points, ships_of
from rulebook.strategy.state import State
from rulebook.terms import Tag

# An exact change in income would say which system was taken, and one in strength what was built.
INCOME_STEP, STRENGTH_STEP = 50, 500


class Figures(Struct, frozen=True):
    """Of one faction, as a turn opened."""

    tag: Tag
    systems: int
    income: int  # or system points, in a resource-free campaign
    strength: int  # the points of its ships, fighters and bases
    out: bool

    def rumoured(self) -> "Figures":
        income, strength = _about(self.income, INCOME_STEP), _about(self.strength, STRENGTH_STEP)
        return replace(self, income=income, strength=strength)

    @property
    def merit(self) -> tuple[bool, int, int, int]:
        return not self.out, self.income, self.systems, self.strength


def figures_of(state: State) -> list[Figures]:
    found = []
    for tag, systems in state.holdings().items():
        faction, designs = state.factions[tag], state.designs_of(tag)
        strength = sum(ship_points(ship, designs) for ship in ships_of(faction.fleets))
        found.append(Figures(tag, len(systems), state.income_from(systems), strength, faction.out))
    return found


def figures_by_turn(turns: Iterable[Iterable[Figures]], tag: Tag) -> list[Figures]:
    """A latecomer had nothing in the turns before it joined."""
    nothing = Figures(tag, 0, 0, 0, out=False)
    return [next((each for each in turn if each.tag == tag), nothing) for turn in turns]


def ranked(figures: Iterable[Figures]) -> list[tuple[int, Figures]]:
    """The best first. Equals share a rank, and stay in the order of their seats."""
    table = sorted(figures, key=lambda each: each.merit, reverse=True)
    return [(1 + sum(other.merit > each.merit for other in table), each) for each in table]


def _about(value: int, step: int) -> int:
    """To the nearest step. Something is never rounded to nothing."""
    return max(step, (value + step // 2) // step * step) if value else 0
