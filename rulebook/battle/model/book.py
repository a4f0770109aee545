"""Orders in force, each for one ship or group, in the sequence in which they were given."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec.structs import replace

from rulebook.orders.assault import AssaultOrder
from rulebook.orders.battle import BattleOrder
from rulebook.orders.syntax import Order
from rulebook.orders.terms import Ships
from rulebook.orders.terrain import PlaceAsteroid

OrderT = TypeVar("OrderT", bound=Order)


def addressees(order: Order) -> Ships:
    """Whom an order is for. One for the whole side, or for troops on a deck, is for nobody."""
    if not order.__struct_fields__ or isinstance(order, AssaultOrder | PlaceAsteroid):
        return ()
    field = order.__struct_fields__[0]
    named: Ships = getattr(order, field)
    return (str(named),) if field == "ship" else named


def addressed_to(order: OrderT, subject: str) -> OrderT:
    field = order.__struct_fields__[0]
    return replace(order, **{field: subject if field == "ship" else (subject,)})


def subject_of(order: Order) -> str:
    named = addressees(order)
    return named[0] if named else ""


class OrderBook:
    def __init__(self, orders: Iterable[BattleOrder] = ()) -> None:
        self.orders: list[BattleOrder] = []
        self._by_subject: dict[str, list[BattleOrder]] = {}
        for order in orders:
            self.add(order)

    def add(self, order: BattleOrder) -> None:
        self.orders.append(order)
        self._by_subject.setdefault(subject_of(order), []).append(order)

    def drop(self, subject: str, unwanted: Callable[[BattleOrder], bool]) -> None:
        for order in [each for each in self.given_to(subject) if unwanted(each)]:
            self.remove(order)

    def remove(self, order: BattleOrder) -> None:
        self.orders.remove(order)
        self._by_subject[subject_of(order)].remove(order)

    def amend(self, order: BattleOrder, amended: BattleOrder) -> None:
        """It keeps its place."""
        for orders in self.orders, self._by_subject[subject_of(order)]:
            orders[:] = [amended if each is order else each for each in orders]

    def given_to(self, subject: str) -> list[BattleOrder]:
        return self._by_subject.get(subject, [])

    def every(self, subject: str, order_type: type[OrderT]) -> list[OrderT]:
        return [order for order in self.given_to(subject) if isinstance(order, order_type)]

    def find(self, subject: str, order_type: type[OrderT]) -> OrderT | None:
        for order in self.given_to(subject):
            if isinstance(order, order_type):
                return order
        return None
