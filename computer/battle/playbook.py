"""What the computer does differently for one race. Each module in races/ registers a playbook."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from computer.battle import engaging, formation
from computer.battle.appraisal import Appraisal
from computer.battle.courses import Score
from rulebook.battle.engine.hooks import Pool
from rulebook.battle.model.pieces import Ship
from rulebook.orders.battle import BattleOrder
from rulebook.terms import Stance

REMEDIES: Pool[Callable[[Appraisal, Ship], Iterable[BattleOrder]]] = Pool()
"""Each gives a ship of any race its answer to an alien weapon, before it is plotted."""


class Playbook:
    """The human way of fighting, until a subclass says more.

    Orders are vetted one by one as they are yielded, and an illegal one is dropped.
    """

    def before_plotting(self, appraisal: Appraisal, ship: Ship) -> Iterable[BattleOrder]:
        return ()

    def at_the_helm(self, appraisal: Appraisal, ship: Ship) -> Ship:
        """The ship whose moves are weighed: a copy with less thrust, if it is to hold some back."""
        return ship

    def fighting(self, appraisal: Appraisal, ship: Ship, stance: Stance) -> Score:
        """How to score the moves of an armed ship that has no helm order."""
        return engaging.fighting(appraisal, ship, stance, formation.pick_quarry(appraisal, ship))

    def after_plotting(self, appraisal: Appraisal, ship: Ship) -> Iterable[BattleOrder]:
        """`appraisal.flights` now holds the move of every ship of the side."""
        return ()


PLAYBOOKS: dict[str, Playbook] = {}
PlaybookT = TypeVar("PlaybookT", bound=type[Playbook])


def playbook(race: str) -> Callable[[PlaybookT], PlaybookT]:
    def register(book: PlaybookT) -> PlaybookT:
        PLAYBOOKS[race] = book()
        return book

    return register


def playbook_of(ship: Ship) -> Playbook:
    return PLAYBOOKS.get(ship.design.race) or Playbook()
