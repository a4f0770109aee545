"""The resource-free campaign (C32 to C36): no RP or yards, and a new fleet every turn."""

from collections.abc import Sequence

from msgspec.structs import replace

from rulebook.dice import Dice
from rulebook.orders import campaign as orders
from rulebook.orders import standing
from rulebook.orders.names import Refusal
from rulebook.orders.syntax import Order
from rulebook.ships.design import Design
from rulebook.ships.limits import Limits, in_task_force
from rulebook.strategy.caps import SIZES
from rulebook.strategy.events import Allotted, Event
from rulebook.strategy.fleets import Designs, Fleet, Ship
from rulebook.strategy.hexes import Hex, distance
from rulebook.strategy.modes.base import COMMON_HANDLERS, Mode, Words
from rulebook.strategy.options import CampaignOptions, TaskForceLimits
from rulebook.strategy.planning import standing_orders
from rulebook.strategy.planning.crowding import Blame
from rulebook.strategy.planning.draft import Draft
from rulebook.strategy.resource_free import first_fleet, meetings, picks, reinforcements, upkeep
from rulebook.strategy.state import Faction, State
from rulebook.strategy.supply import without_salvoes
from rulebook.strategy.view import View
from rulebook.terms import Tag


def _unused(draft: Draft, order: Order) -> None:
    if isinstance(order, orders.Rearm | standing.AlwaysRearm):
        raise Refusal("fighters are replaced free, without an order, wherever you have an AOE")
    raise Refusal("a resource-free campaign has no RP and no yards")


class ResourceFreeMode(Mode):
    words = Words(
        unit="points",
        short_unit="pts",
        system_yield="points",
        total="System points",
        short_total="score",
        means="Your systems are worth {income} points.",
        catalogue="Your warship designs",
        acquired="picked",
        supply="Supply",
        cornered="surrendered with nowhere to retreat to",
    )
    has_economy = False
    fleets_merge = True
    cornered_ships_surrender = True
    unused_orders = (
        orders.BuildYard,
        orders.Scrap,
        orders.Rearm,
        orders.Give,
        standing.Rally,
        standing.RallyOn,
        standing.AlwaysBuild,
        standing.AlwaysRearm,
        standing.StopRallying,
        standing.StopBuilding,
    )
    handlers = {
        **COMMON_HANDLERS,
        **dict.fromkeys(unused_orders, (1, _unused)),
        orders.StartAt: (1, first_fleet.start_at),
        orders.RequestAuxiliary: (1, reinforcements.request_auxiliary),
        orders.Build: (2, first_fleet.build),
        orders.Reinforce: (2, reinforcements.reinforce),
        orders.Transfer: (3, meetings.transfer),
    }

    def options_in_force(self, options: CampaignOptions, moderated: bool) -> CampaignOptions:
        return replace(
            options,
            lost_chance=1 / 6 if options.lost_chance is None else options.lost_chance,
            deep_space=options.deep_space and moderated,
            fleet_caps=True,
            garrisons=False,
            starting_yard=False,
            starting_mothership=False,
            lasting_damage=False,
            task_force=TaskForceLimits(),
        )

    def settle_in(self, state: State, faction: Faction, homes: Sequence[Hex]) -> Event:
        faction.area = first_fleet.start_area(faction.home, homes, state.systems)
        return Allotted(faction.tag, faction.home)

    def first_fleet_points(self, view: View) -> int:
        return first_fleet.FIRST_SIZE

    def designs_on_offer(self, view: View) -> list[Design]:
        return picks.on_offer(view)

    def largest_force(self, options: CampaignOptions) -> Limits:
        return options.caps.limits(SIZES[-1])

    def open_turn(self, state: State, dice: Dice) -> list[Event]:
        return upkeep.summon(state, dice)

    def judge_plan(self, draft: Draft) -> dict[Blame, Refusal]:
        return meetings.judge(draft)

    def finish_plan(self, draft: Draft) -> None:
        reinforcements.land(draft)
        standing_orders.absorb(draft, dict(draft.mergers))

    def replenish(self, state: State, faction: Faction, supplied: set[Hex]) -> list[Event]:
        return upkeep.replenish(state, faction, supplied)

    def needs_depot(self, view: View, ship: Ship) -> bool:
        return bool(without_salvoes(ship, view.designs, view.options))

    def after_jumps(self, state: State, faction: Faction, draft: Draft) -> list[Event]:
        return upkeep.arrive(state, faction, draft)

    def size_new_fleets(self, state: State) -> None:
        upkeep.give_sizes(state)

    def fighting_fleets(
        self, state: State, tag: Tag, present: list[Fleet]
    ) -> tuple[list[Fleet], Limits]:
        senior = _senior(state.designs_of(tag), present)
        return [senior], state.options.caps.limits(senior.size or SIZES[-1])

    def is_cornered(self, state: State, tag: Tag, hex: Hex) -> bool:
        presence = state.presence()
        return not any(
            0 < distance(hex, system.hex) <= state.options.jump_range
            and not state.enemies_among(tag, presence.get(system.hex, ()))
            for system in state.working(state.systems_of(tag))
        )

    def refuges(self, state: State, fleet: Fleet, safe: list[Hex], own: list[Hex]) -> list[Hex]:
        """A ship may flee only to an uncontested system of its own (C35)."""
        return sorted(own, key=lambda hex: hex != fleet.retreat_to)


def _senior(designs: Designs, fleets: list[Fleet]) -> Fleet:
    """Of fleets that retreats have crowded together, the armed one that came first (C34)."""

    def standing(fleet: Fleet) -> tuple[bool, int]:
        armed = any(in_task_force(designs[ship.design]) for ship in fleet.ships)
        return not armed, min(ship.arrived for ship in fleet.ships)

    return min(fleets, key=standing)
