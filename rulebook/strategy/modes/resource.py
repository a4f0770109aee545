"""The resource campaign: systems earn RP, and yards turn them into ships."""

from collections.abc import Sequence

from msgspec.structs import replace

from rulebook.dice import Dice
from rulebook.orders import campaign as orders
from rulebook.orders import standing
from rulebook.orders.names import Refusal
from rulebook.orders.syntax import Order
from rulebook.ships.design import Design
from rulebook.ships.limits import Limits
from rulebook.strategy.events import Event, Founded, Income
from rulebook.strategy.fleets import Fleet, Ship
from rulebook.strategy.hexes import Hex
from rulebook.strategy.modes.base import COMMON_HANDLERS, Mode, Words
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.planning import gifts, regrouping, standing_orders, yards
from rulebook.strategy.planning.crowding import Blame, overcrowding
from rulebook.strategy.planning.draft import Draft
from rulebook.strategy.state import Faction, State, System
from rulebook.strategy.view import View
from rulebook.terms import Tag


def _other_mode(draft: Draft, order: Order) -> None:
    raise Refusal(f"{order.verb()} is for resource-free campaigns, and this is not one")


class ResourceMode(Mode):
    words = Words(
        unit="RP",
        short_unit="RP",
        system_yield="RP a turn",
        total="Income",
        short_total="income",
        means="You have {treasury} RP, and an income of {income}.",
        catalogue="What you can build",
        acquired="bought",
        supply="Yards",
        cornered="with nowhere to retreat to",
    )
    has_economy = True
    fleets_merge = False
    cornered_ships_surrender = False
    unused_orders = (orders.StartAt, orders.Reinforce, orders.RequestAuxiliary)
    handlers = {
        **COMMON_HANDLERS,
        **dict.fromkeys(unused_orders, (1, _other_mode)),
        orders.Scrap: (1, yards.scrap),
        orders.BuildYard: (2, yards.build_yard),
        orders.Build: (2, yards.build),
        orders.Rearm: (2, yards.rearm),
        orders.Give: (2, gifts.give),
        orders.Transfer: (3, regrouping.transfer),
        standing.Rally: (4, standing_orders.rally),
        standing.RallyOn: (4, standing_orders.rally_on),
        standing.AlwaysBuild: (4, standing_orders.always_build),
        standing.AlwaysRearm: (4, standing_orders.always),
    }

    def options_in_force(self, options: CampaignOptions, moderated: bool) -> CampaignOptions:
        return replace(options, lost_chance=options.lost_chance or 0.0)

    def settle_in(self, state: State, faction: Faction, homes: Sequence[Hex]) -> Event:
        return Founded(faction.tag, faction.home, faction.treasury)

    def first_fleet_points(self, view: View) -> int:
        return min(view.faction.treasury, view.options.task_force.points)

    def designs_on_offer(self, view: View) -> list[Design]:
        return [view.designs[name] for name in view.faction.catalogue]

    def largest_force(self, options: CampaignOptions) -> Limits:
        return options.task_force

    def open_turn(self, state: State, dice: Dice) -> list[Event]:
        holdings = state.holdings()
        return [_pay(state, f, holdings[tag]) for tag, f in state.factions.items() if not f.out]

    def judge_plan(self, draft: Draft) -> dict[Blame, Refusal]:
        return overcrowding(draft)

    def needs_depot(self, view: View, ship: Ship) -> bool:
        return bool(ship.condition.spent)

    def fighting_fleets(
        self, state: State, tag: Tag, present: list[Fleet]
    ) -> tuple[list[Fleet], Limits]:
        return present, state.options.task_force

    def refuges(self, state: State, fleet: Fleet, safe: list[Hex], own: list[Hex]) -> list[Hex]:
        empty = [hex for hex in safe if hex not in state.systems]
        choices = (fleet.retreat_to, *own, fleet.came_from, *empty, *safe)
        return [hex for hex in choices if hex and hex in safe]


def _pay(state: State, faction: Faction, systems: list[System]) -> Income:
    systems = state.working(systems)
    income, salvage = state.income_from(systems), faction.salvage
    faction.treasury += income + salvage
    faction.salvage = 0
    return Income(faction.tag, None, len(systems), income, salvage, faction.treasury)
