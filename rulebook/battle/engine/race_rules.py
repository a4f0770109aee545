"""What a race does otherwise than humans, at each point where the common rules ask."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from rulebook.battle.engine.flight import Flight
from rulebook.battle.engine.step import Step
from rulebook.battle.model.book import OrderBook
from rulebook.battle.model.pieces import Group, Ship
from rulebook.battle.model.state import Scene

if TYPE_CHECKING:
    from rulebook.battle.engine.gunnery import Shot
    from rulebook.battle.engine.order_rules import Draft


class RaceRules:
    """As humans do, until a subclass says more."""

    def outfit(self, ship: Ship, groups: list[Group]) -> None:
        """Finish a ship at muster. It may add to the ship's groups."""

    def allotted(self, scene: Scene, ship: Ship, book: OrderBook) -> dict[str, int]:
        """Effects that start the turn with a counter, such as a pool of power."""
        return {}

    def vet_move(self, draft: "Draft", ship: Ship, flight: Flight) -> None:
        """Raises `Refusal` for a move that the drive could make, but the ship cannot."""

    def has_means_for(self, ship: Ship, book: OrderBook, flight: Flight) -> bool:
        """Whether a ship's other orders leave its helmsman the means for a move."""
        return True

    def rationed(self, scene: Scene, ship: Ship, shots: "list[Shot]") -> "list[Shot]":
        """Those of a ship's shots, most wanted first, that it can pay for."""
        return shots

    def struck(self, step: Step, target: Ship) -> Ship:
        """The ship that an attack falls on, when it is aimed at this one."""
        return target

    def takes_aboard(self, step: Step, group: Group, ship: Ship) -> bool:
        """Whether it has dealt with a group that has landed, which then does not rearm."""
        return False

    def pairs_with(self, ship: Ship, other: Ship) -> bool:
        """Whether the two dock by the race's own rules, in place of X29's."""
        return False


_HUMAN = RaceRules()
_BY_RACE: dict[str, RaceRules] = {}
RulesT = TypeVar("RulesT", bound=type[RaceRules])


def race_rules(race: str) -> Callable[[RulesT], RulesT]:
    def register(rules: RulesT) -> RulesT:
        _BY_RACE[race] = rules()
        return rules

    return register


def rules_of(ship: Ship) -> RaceRules:
    return _BY_RACE.get(ship.design.race, _HUMAN)
