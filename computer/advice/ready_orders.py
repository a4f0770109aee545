"""An order for each thing that needs a player: the admiral's if it has one, or else a plain one.

Each method gives the first of its choices that can be added, whole, to the saved orders.
"""

from collections.abc import Iterable, Iterator

from computer.advice.suggestions import new_pickets
from computer.campaign.standing import problems_in
from rulebook.orders.campaign import (
    Build,
    BuildYard,
    Hold,
    Move,
    Rearm,
    Reinforce,
    RequestAuxiliary,
)
from rulebook.orders.parser import Line, Parsed
from rulebook.orders.standing import DelegateScouting
from rulebook.orders.syntax import Order
from rulebook.strategy.fleets import Fleet, holds_systems, is_picket, ship_points
from rulebook.strategy.hexes import Hex, distance
from rulebook.strategy.report.threats import Threat
from rulebook.strategy.view import View

Choice = list[Order]

_DEPOTS_TRIED = 2
_CHORE = 3  # lines about pickets, which are then better left to the computer


class ReadyOrders:
    def __init__(self, view: View, given: list[Line], admirals: Choice, may_offer: bool) -> None:
        self.view, self.given, self.may_offer = view, given, may_offer
        self.admirals = self._with_scouting_delegated(admirals)

    def landing(self) -> Choice:
        return self.legal([o for o in self.admirals if isinstance(o, Reinforce | RequestAuxiliary)])

    def garrison(self, hex: Hex) -> Choice:
        return self._first_of(self._garrisons(hex))

    def against(self, threat: Threat, idle: list[Fleet]) -> Choice:
        """Failing the admiral's moves, a fleet that is a match for it goes to its richest prey."""
        view = self.view
        prey = max(threat.reaches, key=lambda hex: view.system_at[hex].rp or 0)
        able = (
            self._sending(fleet, prey)
            for fleet in idle
            if prey in view.neighbours[fleet.hex]
            if sum(ship_points(ship, view.designs) for ship in fleet.ships) >= threat.points
        )
        return self.moves_to([threat.hex, *threat.reaches]) or self._first_of(able)

    def resupply(self, fleet: Fleet, depots: Iterable[Hex]) -> Choice:
        if fleet.hex in self.view.workshops:
            return self.legal([Rearm(fleet.name)])
        nearest = sorted(depots, key=lambda hex: (distance(fleet.hex, hex), hex))
        return self._first_of(self._sending(fleet, hex) for hex in nearest[:_DEPOTS_TRIED])

    def employment(self, fleet: Fleet) -> Choice:
        """To hold an idle fleet changes nothing, so that needs no trial."""
        hold: Choice = [Hold(fleet.name)] if self.may_offer else []
        return self.legal(list(self._moves_of([fleet]))) or hold

    def spending(self) -> Choice:
        """All of it, unless some needs the room that the admiral's moves would have made."""
        pickets = new_pickets(self.admirals)
        builds: Choice = [
            o for o in self.admirals if isinstance(o, Build | BuildYard) and o not in pickets
        ]
        return self._first_of([[*pickets, *builds], *([build] for build in builds), pickets])

    def picket_moves(self) -> Choice:
        return self.legal(self._of_pickets(self.admirals))

    def moves_to(self, hexes: list[Hex]) -> Choice:
        moves = self._moves_of(self.view.fleets)
        return self.legal([move for move in moves if self.place_of([move]) in hexes])

    def place_of(self, orders: Choice) -> Hex | None:
        """That of the first order which has one."""
        for order in orders:
            if place := getattr(order, "place", None):
                return self.view.hex_called.get(place, Hex(place))
        return None

    def _with_scouting_delegated(self, admirals: Choice) -> Choice:
        """One standing order takes the place of the admiral's many about pickets."""
        view = self.view
        chores = [*new_pickets(admirals), *self._of_pickets(admirals)]
        if len(chores) < _CHORE or DelegateScouting() in view.faction.standing:
            return admirals
        rest = [order for order in admirals if order not in chores]
        return self.legal([DelegateScouting(), *rest]) or admirals

    def _of_pickets(self, orders: Choice) -> Choice:
        """The moves in which no other ship goes with them."""
        view = self.view
        lone = {fleet.ships[0].id for fleet in view.fleets if is_picket(fleet, view.designs)}
        return [o for o in orders if isinstance(o, Move) and lone.issuperset(o.ships)]

    def _moves_of(self, fleets: Iterable[Fleet]) -> Iterator[Move]:
        names = {name for fleet in fleets for name in (fleet.name, *(s.id for s in fleet.ships))}
        for move in (order for order in self.admirals if isinstance(order, Move)):
            if not names.isdisjoint([move.ships] if isinstance(move.ships, str) else move.ships):
                yield move

    def _garrisons(self, hex: Hex) -> Iterator[Choice]:
        """Keep the cheapest ship that is leaving, or else send one that its fleet can spare."""
        view = self.view
        for fleet in sorted(view.fleets, key=lambda fleet: distance(fleet.hex, hex)):
            able = [ship for ship in fleet.ships if holds_systems(view.designs[ship.design])]
            cheapest = min(able, key=lambda ship: ship_points(ship, view.designs), default=None)
            if cheapest and fleet.hex == hex:
                yield [Hold((cheapest.id,))]
            elif cheapest and len(able) > 1 and hex in view.neighbours[fleet.hex]:
                yield [Move((cheapest.id,), hex)]

    def _sending(self, fleet: Fleet, hex: Hex) -> Choice:
        """With its cheapest warship left behind, if its system would otherwise fall neutral."""
        view = self.view
        is_alone = not any(other.hex == fleet.hex for other in view.fleets if other is not fleet)
        if not (view.options.garrisons and view.holds(fleet.hex) and is_alone):
            return [Move(fleet.name, hex)]
        if len(fleet.ships) == 1:
            return []
        return [Move(fleet.name, hex), *next(self._garrisons(fleet.hex), [])]

    def legal(self, choice: Choice) -> Choice:
        """All of it, or else nothing."""
        return self._first_of([choice])

    def _first_of(self, choices: Iterable[Choice]) -> Choice:
        last = max((line.number for line in self.given), default=0)
        for choice in filter(None, choices if self.may_offer else ()):
            lines = [*self.given, *(Line(n, order) for n, order in enumerate(choice, last + 1))]
            if not problems_in(self.view, Parsed(lines, [])):
                return choice
        return []
