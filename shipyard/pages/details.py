"""Designs and navies as pages show them: figures, sheets, firepower and bills."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.utils.safestring import SafeString, mark_safe

from rulebook.ships import classes, pricing, summary
from rulebook.ships.construction import empty_bays
from rulebook.ships.design import Design
from rulebook.ships.loans import Loan, loans
from rulebook.ships.navy import Navy
from rulebook.ships.parts import BillLine
from rulebook.ships.races import RACES, thrust_rating
from rulebook.ships.track import hull_grade
from shipyard.navies import Fitness, fitness
from shipyard.sheets import design_sheet
from shipyard.sheets.firepower import firepower_chart

# A draft may be too heavy to build and still be drawn, but not without end.
_HEAVIEST_DRAWN = 2000


@dataclass
class DesignDetails:
    design: Design
    beside: Sequence[Design] = ()  # those that it is compared with

    def __post_init__(self) -> None:
        design = self.design
        self.race = RACES[design.race].name
        self.code, self.class_name = classes.class_of(design), classes.class_name(design)
        self.points = pricing.npv(design)
        self.fighter_points = pricing.points_with_fighters(design) - self.points
        self.empty_bays = empty_bays(design)
        self.used = design.mass - pricing.spare_mass(design)
        self.thrust, self.grade = thrust_rating(design), hull_grade(design)

    def armament(self) -> str:
        return summary.armament(self.design)

    def defences(self) -> str:
        return summary.defences(self.design)

    def bill(self) -> list[BillLine]:
        return pricing.bill(self.design)

    # The pen escapes every word that it writes, so both pictures are safe.
    @cached_property
    def sheet(self) -> SafeString:
        return mark_safe(design_sheet(self.design) if self.used <= _HEAVIEST_DRAWN else "")

    @cached_property
    def chart(self) -> SafeString:
        return mark_safe(firepower_chart(self.design, self.beside))


@dataclass
class NavyDetails:
    navy: Navy
    roll: dict[str, Navy] | None = None  # a campaign's copies of the stock navies, which lend

    def __post_init__(self) -> None:
        navy = self.navy
        self.race = RACES[navy.race].name
        self.ships = sum(map(navy.quantity, navy.designs))
        self.points = sum(navy.quantity(d) * pricing.points_with_fighters(d) for d in navy.designs)

    @cached_property
    def rows(self) -> list[tuple[DesignDetails, int]]:
        """Each design with its quantity, the cheapest first."""
        designs = sorted(self.navy.designs, key=pricing.npv)
        return [(DesignDetails(design), self.navy.quantity(design)) for design in designs]

    @cached_property
    def loans(self) -> list[tuple[DesignDetails, Loan]]:
        return [(DesignDetails(loan.design), loan) for loan in loans(self.navy, self.roll)]

    @cached_property
    def fitness(self) -> Fitness:
        return fitness(self.navy)
