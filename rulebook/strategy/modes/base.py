"""What a mode must settle, in the order in which a campaign comes to it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, get_args

from rulebook.dice import Dice
from rulebook.orders import campaign as orders
from rulebook.orders import standing
from rulebook.orders.names import Refusal
from rulebook.orders.syntax import Order
from rulebook.ships.design import Design
from rulebook.ships.limits import Limits
from rulebook.strategy.events import Event
from rulebook.strategy.fleets import Fleet, Ship
from rulebook.strategy.hexes import Hex
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.planning import movement, regrouping, standing_orders
from rulebook.strategy.planning.crowding import Blame
from rulebook.strategy.planning.draft import Draft
from rulebook.strategy.state import Faction, State
from rulebook.strategy.view import View
from rulebook.terms import Tag

# The stage in which each order is carried out. Within a stage they run as written.
Handlers = dict[type, tuple[int, Callable[[Draft, Any], None]]]

COMMON_HANDLERS: Handlers = {
    orders.NameShip: (3, regrouping.name_ship),
    orders.NameFleet: (3, regrouping.name_fleet),
    orders.SetTactics: (4, regrouping.set_tactics),
    standing.AlwaysPicket: (4, standing_orders.always),
    standing.Unite: (4, standing_orders.unite),
    standing.UniteAt: (4, standing_orders.unite_at),
    standing.Delegate: (4, standing_orders.delegate),
    standing.DelegateScouting: (4, standing_orders.delegate_scouting),
    **dict.fromkeys(get_args(standing.Stop), (4, standing_orders.stop)),
    orders.Move: (6, movement.move),
    orders.Hold: (6, movement.hold),
}


class Words(NamedTuple):
    """What players read."""

    unit: str  # of a system's worth, or a ship's price
    short_unit: str  # the same, on a map
    system_yield: str  # the unit of what holding a system brings
    total: str  # the heading over the worth of all of a faction's systems
    short_total: str  # the same, in a table of plain text
    means: str  # a faction's standing, from its `treasury` and `income`
    catalogue: str  # the heading over the designs on offer
    acquired: str  # "You have … no ships"
    supply: str  # the section of a report that tells of repairs and reloads
    cornered: str  # how ships with no refuge were lost


class Mode(ABC):
    words: Words
    has_economy: bool  # RP, salvage, yards, bases and motherships
    fleets_merge: bool  # by themselves, when they meet
    cornered_ships_surrender: bool
    handlers: Handlers
    unused_orders: tuple[type[Order], ...]  # whose handlers only say why

    @abstractmethod
    def options_in_force(self, options: CampaignOptions, moderated: bool) -> CampaignOptions:
        """The options as played, with those that the mode settles (C9, C32, C35)."""

    @abstractmethod
    def settle_in(self, state: State, faction: Faction, homes: Sequence[Hex]) -> Event:
        """Finish founding a faction, and welcome it."""

    @abstractmethod
    def first_fleet_points(self, view: View) -> int:
        """What the stock fleet of turn 0 may cost."""

    @abstractmethod
    def designs_on_offer(self, view: View) -> list[Design]: ...

    @abstractmethod
    def largest_force(self, options: CampaignOptions) -> Limits: ...

    @abstractmethod
    def open_turn(self, state: State, dice: Dice) -> list[Event]:
        """Give each faction the means for this turn's new ships."""

    @abstractmethod
    def judge_plan(self, draft: Draft) -> dict[Blame, Refusal]:
        """What is wrong with where a whole set of orders ends."""

    def finish_plan(self, draft: Draft) -> None:
        """Complete a set of orders that has been judged sound."""
        return

    def replenish(self, state: State, faction: Faction, supplied: set[Hex]) -> list[Event]:
        """Free stores, before the jumps and again after them."""
        return []

    @abstractmethod
    def needs_depot(self, view: View, ship: Ship) -> bool:
        """Whether it has empty launchers that `replenish` will not fill."""

    def after_jumps(self, state: State, faction: Faction, draft: Draft) -> list[Event]:
        return []

    def size_new_fleets(self, state: State) -> None:
        """For fleets that a battle or the moderator has made."""
        return

    @abstractmethod
    def fighting_fleets(
        self, state: State, tag: Tag, present: list[Fleet]
    ) -> tuple[list[Fleet], Limits]:
        """Those from which its line of battle is drawn, and the limits on that line."""

    def is_cornered(self, state: State, tag: Tag, hex: Hex) -> bool:
        """Whether it knows before a battle that it has nowhere to flee to."""
        return False

    @abstractmethod
    def refuges(self, state: State, fleet: Fleet, safe: list[Hex], own: list[Hex]) -> list[Hex]:
        """Where a beaten fleet may go, best first, out of the safe hexes and its own among them."""
