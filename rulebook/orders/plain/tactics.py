"""Tactics in plain words change only what they speak of, where the strict order sets every part."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from rulebook.orders.campaign import NameFleet, SetTactics
from rulebook.orders.plain.lexicon import Lexicon
from rulebook.orders.syntax import Order
from rulebook.orders.terms import ALL, Ships


class Amendment(SetTactics, frozen=True):
    """A part that is None stays as it stands. So does the stance, unless it is `stated`."""

    stated: bool = True


def amendment(fleet: Ships, changes: dict[str, Any], lexicon: Lexicon) -> Amendment:
    name = next(iter(_fleets(fleet, lexicon)), "")
    standing = lexicon.tactics.get(name)
    usual = {"stance": standing.stance if standing else "balanced", "stated": "stance" in changes}
    return Amendment(fleet, **(usual | changes))


def with_amendment(orders: tuple[Order, ...], more: Order) -> tuple[Order, ...]:
    """As one order, if the last of them is for the same fleet's tactics."""
    last = orders[-1] if orders else None
    if isinstance(last, Amendment) and isinstance(more, Amendment) and last.fleet == more.fleet:
        return (*orders[:-1], replace(last, **_changes(more), stated=last.stated or more.stated))
    return (*orders, more)


class StandingTactics:
    """Each fleet's tactics, as the orders so far leave them."""

    def __init__(self, lexicon: Lexicon, saved: Iterable[Order]) -> None:
        self._lexicon = lexicon
        self._by_fleet = dict(lexicon.tactics)
        for order in saved:
            self.completed(order)

    def completed(self, order: Order) -> list[Order]:
        """An amendment as whole orders, one a fleet if they differ. Any other order as it is."""
        if isinstance(order, NameFleet) and order.fleet in self._by_fleet:
            self._by_fleet[order.new_name] = self._by_fleet[order.fleet]
        if not isinstance(order, SetTactics):
            return [order]
        each = {name: self._applied(order, name) for name in _fleets(order.fleet, self._lexicon)}
        self._by_fleet |= each
        if len(alike := {replace(own, fleet=order.fleet) for own in each.values()}) > 1:
            return list(each.values())
        return [alike.pop() if alike else self._applied(order, order.fleet)]

    def _applied(self, order: SetTactics, fleet: Ships) -> SetTactics:
        if not isinstance(order, Amendment):
            return replace(order, fleet=fleet)
        standing = self._by_fleet.get(str(fleet), SetTactics(fleet, order.stance))
        return replace(standing, fleet=fleet, **_changes(order))


def _fleets(ships: Ships, lexicon: Lexicon) -> list[str]:
    if isinstance(ships, tuple):
        return [ship.fleet for ship in lexicon.ships if ship.id in ships]
    return list(lexicon.tactics) if ships == ALL else [ships]


def _changes(order: Amendment) -> dict[str, Any]:
    parts = ["hull_lost", "place", "fight", "defend_at", *["stance"] * order.stated]
    return {part: value for part in parts if (value := getattr(order, part)) is not None}
