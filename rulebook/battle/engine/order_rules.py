"""Where a side's orders are judged against its view, and how each kind of order registers."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal, get_args

from rulebook.battle.engine.effects import EFFECTS, Activity, barring
from rulebook.battle.engine.hooks import Pool
from rulebook.battle.engine.race_rules import rules_of
from rulebook.battle.engine.whereabouts import LOST_IN_WARP
from rulebook.battle.model.book import OrderBook, OrderT
from rulebook.battle.model.pieces import IN_THE_BATTLE, Known, Ship, Status
from rulebook.battle.model.state import Scene, Stage, View
from rulebook.battle.sequence import VettingOrder
from rulebook.orders.battle import BattleOrder
from rulebook.orders.names import Refusal, did_you_mean
from rulebook.orders.syntax import Order

ANY_STAGE: tuple[Stage, ...] = ("deploy", "orders", "fire")

Declaration = Callable[[Scene, Ship, OrderBook], Iterable[str]]
"""It gives the effects that a ship's orders put it under for the coming turn."""

_DECLARATIONS: Pool[Declaration] = Pool()
_MAY_BAR: dict[Activity, Pool[Declaration]] = {each: Pool() for each in get_args(Activity)}

WARNINGS: Pool[Callable[["Draft"], Iterable[str]]] = Pool()
"""Each looks over a whole set of accepted orders for what a player would regret."""

PROMPTS: Pool[Callable[[View, Ship], Iterable[tuple[BattleOrder, str]]]] = Pool()
"""Each gives orders for one of the side's ships, with a few words on what each would do."""


class Draft:
    """A side's view, with its standing orders and those accepted so far."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.book = OrderBook(view.own.orders)
        self.stage = view.waiting.stage if view.waiting else None
        self._earlier = {id(order) for order in view.own.orders}

    def is_new(self, order: Order) -> bool:
        """Whether an order in the book came with this submission."""
        return id(order) not in self._earlier

    def hindrance(self, ship: Ship, activity: Activity) -> str | None:
        """Why the ship may not do that, given its state and its other orders."""
        effects = list(ship.effects)
        if self.stage == "orders":
            for declare in _MAY_BAR[activity]:
                effects += declare(self.view, ship, self.book)
        bar = barring(effects, activity)
        return f"{ship.name} {bar.phrase}" if bar else None

    def require(self, ship: Ship, activity: Activity) -> None:
        if reason := self.hindrance(ship, activity):
            raise Refusal(f"{reason}, so it cannot {activity}")

    def require_option(self, option: str) -> None:
        if not getattr(self.view.options, option):
            raise Refusal(f"this battle is fought without the {option} option")

    def ship(self, ship_id: str) -> Ship:
        """Any ship that the side knows to be still in the battle."""
        ship = self.view.ship_by_id.get(ship_id)
        if ship is None:
            hint = did_you_mean(ship_id, self.view.ship_by_id, quote="")
            raise Refusal(f"no ship {ship_id} is in sight{hint}")
        if ship.status not in IN_THE_BATTLE:
            raise Refusal(f"{ship.id} {absence(ship)}")
        return ship

    def enemy(self, ship_id: str) -> Ship:
        ship = self.ship(ship_id)
        if not self.view.hostile(self.view.tag, ship.side):
            raise Refusal(f"{ship.id} is not an enemy")
        return ship

    def revealed_enemy(self, ship_id: str) -> Ship:
        ship = self.enemy(ship_id)
        if ship.known < Known.REVEALED:
            raise Refusal(f"{ship.id} is only a contact: SCAN it, or close to 36 MU")
        return ship

    def friend(self, ship_id: str) -> Ship:
        ship = self.ship(ship_id)
        if self.view.hostile(self.view.tag, ship.side):
            raise Refusal(f"{ship.id} is an enemy")
        return ship


def absence(ship: Ship) -> str:
    if LOST_IN_WARP in ship.effects:
        return "is lost in the warp"
    return {
        "undeployed": "has yet to deploy",
        "inbound": "has yet to arrive",
        "active": "is already on the table",
        "stowed": "is in a tender's bay",
        "returning": "is off the table",
        "disengaged": "has disengaged",
        "jumped": "has jumped away",
        "destroyed": "has been destroyed",
        "vanished": "was only a dummy",
        "struck": "has struck its colours",
    }[ship.status]


def declares(*effects: str) -> Callable[[Declaration], Declaration]:
    """Register a declaration with every effect that it may give.

    Some are slow to work out, so each is asked only about the activities that those effects bar.
    """

    def register(declaration: Declaration) -> Declaration:
        for activity in {bar for name in effects for bar in EFFECTS[name].bars}:
            _MAY_BAR[activity].add()(declaration)
        return _DECLARATIONS.add()(declaration)

    return register


def declared(scene: Scene, ship: Ship, book: OrderBook) -> list[str]:
    return [name for declare in _DECLARATIONS for name in declare(scene, ship, book)]


def allotted(scene: Scene, ship: Ship, book: OrderBook) -> dict[str, int]:
    return rules_of(ship).allotted(scene, ship, book)


@dataclass(frozen=True)
class OrderRule:
    vet: Callable[[Draft, Any, Any], None]
    given_to: Literal["ship", "group", "side"]
    slot: str
    stages: tuple[Stage, ...]
    statuses: tuple[Status, ...]
    vetted: VettingOrder
    standing: bool
    several: bool
    ends: str | None
    part: str
    under: str | None


ORDER_RULES: dict[type[Order], OrderRule] = {}


def order_rule(
    order_type: type[OrderT],
    slot: str,
    *,
    given_to: Literal["ship", "group", "side"] = "ship",
    stages: tuple[Stage, ...] = ("orders",),
    statuses: tuple[Status, ...] = ("active",),
    vetted: VettingOrder = VettingOrder.OTHER,
    standing: bool = False,
    several: bool = False,
    ends: str | None = None,
    part: str = "",
    under: str | None = None,
) -> Callable[[Callable[[Draft, Any, OrderT], None]], Callable[[Draft, Any, OrderT], None]]:
    """Register the function that vets an order for one ship, group or side, or raises `Refusal`.

    An order replaces its subject's others in the same `slot`, unless `several` lets those of one
    submission add up. It also `ends` a standing order in that other slot. `part` is a field that
    confines an order to some of a ship's systems, and leaves the rest to a wider order. An order
    also gives way to a narrower one in the slot that it is `under`.
    """

    def register(vet: Callable[[Draft, Any, OrderT], None]) -> Callable[[Draft, Any, OrderT], None]:
        ORDER_RULES[order_type] = OrderRule(
            vet, given_to, slot, stages, statuses, vetted, standing, several, ends, part, under
        )
        return vet

    return register
