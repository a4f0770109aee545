"""A turn's written orders, and the lines that standing orders add after them."""

from collections.abc import Collection
from typing import TypeVar

from rulebook.dice import KeyedDice
from rulebook.orders.campaign import Hold, Move
from rulebook.orders.names import fold_known
from rulebook.orders.parser import Line, Parsed
from rulebook.orders.standing import AlwaysPicket, AlwaysRearm, Delegate
from rulebook.orders.syntax import Order
from rulebook.orders.terms import ALL
from rulebook.strategy.fleets import Fleet, Ship, holds_systems
from rulebook.strategy.hexes import Hex
from rulebook.strategy.planning.draft import Draft
from rulebook.strategy.planning.plan import plan
from rulebook.strategy.routes import route
from rulebook.strategy.standing import by_name
from rulebook.strategy.view import View

OrderT = TypeVar("OrderT", bound=Order)

# Lines, fleets and jumps, added up over all trials, so that any set is checked quickly.
_PATIENCE = 40_000
_WRITTEN = "it has a written order"
_TOO_MUCH = "there are too many orders this turn to work it out"


class Chores:
    """A line is added only if the rules take it, and it undoes nothing that was settled before."""

    def __init__(self, view: View, parsed: Parsed) -> None:
        self.view = view
        self.written = [line.order for line in parsed.lines]
        self.lines = list(parsed.lines)
        numbers = [line.number for line in parsed.lines] + [bad.line for bad in parsed.problems]
        self.last_written = max(numbers, default=0)
        self.added: list[Order] = []
        self.notes: list[str] = []  # why a standing order does less than it says
        self.obstacle = ""  # what the last trial failed on
        self._work = 0
        self.draft = self._plan(self.lines)
        # Even a refused order keeps its ships, or the standing order would hide the refusal.
        courses = [o.ships for o in self.written if isinstance(o, Move)]
        courses += [o.fleet for o in self.written if isinstance(o, Hold)]
        self.named_ships = {id for ships in courses if isinstance(ships, tuple) for id in ships}
        self._named_fleets = {fold_known(name) for name in courses if isinstance(name, str)}

    def attempt(self, *orders: Order, holding: Collection[Hex] = ()) -> bool:
        """Add all of these orders, or none. They must leave a garrison in each hex of `holding`."""
        if self._work > _PATIENCE:
            self.obstacle = _TOO_MUCH
            return False
        if any(isinstance(o, Move) and self._is_named(str(o.ships)) for o in orders):
            self.obstacle = _WRITTEN
            return False
        named = [by_name(self.view, order) for order in orders]
        first = self.last_written + len(self.added) + 1
        lines = self.lines + [Line(number, order) for number, order in enumerate(named, first)]
        draft = self._plan(lines)
        if obstacle := self._upset(draft) or self._deserted(draft, holding):
            self.obstacle = obstacle
            return False
        self.lines, self.draft = lines, draft
        self.added += named
        return True

    def route(self, start: Hex, goal: Hex) -> tuple[Hex, ...]:
        """Empty if there is none, and then `obstacle` says why."""
        if self._work > _PATIENCE:
            self.obstacle = _TOO_MUCH
            return ()
        way = route(self.view, start, goal)
        if way is None:
            self.obstacle = f"no chain of systems leads to {self.view.place_name(goal)}"
        self._work += len(way or ()) ** 2  # about as many systems as the search has visited
        return way or ()

    def standing(self, kind: type[OrderT]) -> list[OrderT]:
        return [order for order in self.draft.standing if isinstance(order, kind)]

    def fleets_under(self, kind: type[AlwaysPicket | AlwaysRearm | Delegate]) -> list[Fleet]:
        names = {order.ships for order in self.draft.standing if isinstance(order, kind)}
        return [
            fleet for fleet in self.draft.fleets if names & {ALL, fleet.name} and not fleet.engaged
        ]

    def fleet(self, name: str) -> Fleet | None:
        """Each trial that succeeds makes a new draft, with new fleets."""
        return next((f for f in self.draft.roster.called(name) if f.name == name), None)

    def is_free(self, fleet: Fleet) -> bool:
        """Whether it has no route, and no order yet to move or hold."""
        draft = self.draft
        former = [name for name, renamed in draft.former_names.items() if renamed is fleet]
        return not (
            fleet.route
            or fleet.engaged
            or fleet.name in draft.routed_on
            or any(map(self._is_named, (fleet.name, *former)))
            or all(ship.id in self.named_ships for ship in fleet.ships)
        )

    def is_garrisoned(self, hex: Hex, without: Fleet | None = None) -> bool:
        draft = self.draft
        staying = (f for f in draft.fleets if draft.end_of(f) == hex and f is not without)
        return any(map(self.holders, staying))

    def needs_garrison(self, hex: Hex) -> bool:
        return self.view.options.garrisons and self.view.holds(hex)

    def holders(self, fleet: Fleet) -> list[Ship]:
        """Its ships that can hold a system."""
        return [ship for ship in fleet.ships if holds_systems(self.view.designs[ship.design])]

    def _is_named(self, fleet: str) -> bool:
        return not self._named_fleets.isdisjoint(map(fold_known, (ALL, fleet)))

    def _plan(self, lines: list[Line]) -> Draft:
        draft = plan(self.view, lines, KeyedDice.from_seed("forecast"))
        self._work += draft.effort + len(draft.fleets)
        return draft

    def _deserted(self, draft: Draft, holding: Collection[Hex]) -> str:
        held = {draft.end_of(fleet) for fleet in draft.fleets if holding and self.holders(fleet)}
        lost = next((hex for hex in holding if hex not in held), None)
        return f"{self.view.place_name(lost)} would be left unheld" if lost else ""

    def _upset(self, draft: Draft) -> str:
        known = {problem.line for problem in self.draft.problems}
        if new := [problem for problem in reversed(draft.problems) if problem.line not in known]:
            # A line that misses its fleet or ships fails only because the one that makes them did.
            missing = {n for n, lack in draft.lacks.items() if lack.kind in ("fleet", "ships")}
            return min(new, key=lambda problem: problem.line in missing).message
        if any(line <= self.last_written for line in draft.overruled - self.draft.overruled):
            return _WRITTEN
        if halted := sorted(draft.waiting - self.draft.waiting):
            return f"{halted[0]} could not then go on with its route"
        return ""
