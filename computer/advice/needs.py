"""What in a turn needs its player."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct

from computer.advice.ready_orders import Choice, ReadyOrders
from computer.advice.suggestions import for_campaign
from computer.advice.wording import by_fleet, legible
from computer.campaign import standing
from rulebook.orders.immediate import Truce
from rulebook.orders.lines import LINE_END
from rulebook.orders.parser import Parsed, parse, parse_canonical
from rulebook.orders.standing import DelegateScouting, StandingOrder
from rulebook.ships.condition import GROUP_SIZE, Damage
from rulebook.ships.limits import in_task_force
from rulebook.ships.pricing import points_with_fighters
from rulebook.strategy.execution import stock_orders
from rulebook.strategy.fleets import (
    Fleet,
    Reinforcement,
    Ship,
    can_jump,
    is_free_to_sail,
    is_picket,
    ship_points,
)
from rulebook.strategy.hexes import Hex
from rulebook.strategy.lexicon import lexicon_of
from rulebook.strategy.modes import mode_of
from rulebook.strategy.planning.forecast import FleetForecast
from rulebook.strategy.report.threats import threats
from rulebook.strategy.supply import depots
from rulebook.strategy.view import View
from rulebook.strategy.wording import class_list, counted, listed

Kind = Literal["ships", "offer", "unheld", "threat", "stuck", "supply", "idle", "money", "pickets"]

_NAMED = 3  # systems in one sentence
# Each order that is offered is tried beside all of the saved ones, at every reading of the report.
MOST_SAVED = 300  # lines, past which none is offered


class Need(Struct, frozen=True):
    kind: Kind
    text: str
    hex: Hex | None = None
    fleet: str | None = None
    orders: list[str] = []  # legal beside the saved ones; none if there is nothing to be done


class Agenda(Struct, frozen=True):
    needs: list[Need] = []  # the most pressing first
    suggested: list[str] = []  # all that the admiral would add to the saved orders
    outlook: str = ""  # where standing orders will send fighting fleets this turn


def agenda(view: View, saved: str = "") -> Agenda:
    """What the saved orders have not seen to."""
    if view.phase != "orders" or view.faction.out:
        return Agenda()
    turn = _Turn(view, saved)
    if view.turn == 0:
        return turn.first_fleet()
    needs = [
        *turn.reinforcements(),
        *turn.offers(),
        *turn.unheld(),
        *turn.threats(),
        *turn.stuck(),
        *sorted(turn.fleets(), key=lambda need: need.kind == "idle"),
        *turn.money(),
        *turn.spare_pickets(),
    ]
    # A threat that nothing can answer is only news.
    needs.sort(key=lambda need: need.kind == "threat" and not need.orders)
    return Agenda(needs, turn.written(turn.ready.admirals), turn.outlook())


class _Turn:
    """The turn as the saved orders leave it."""

    def __init__(self, view: View, saved: str) -> None:
        self.view = view
        checked = standing.checked(
            view, parse(saved, lexicon_of(view)) if saved else Parsed([], [])
        )
        self.forecast, self.warnings = checked.forecast, checked.warnings
        may_offer = len(LINE_END.split(saved)) <= MOST_SAVED
        suggested = for_campaign(view, saved).added if view.turn and may_offer else []
        admirals = [line.order for line in parse_canonical("\n".join(suggested)).lines]
        self.ready = ReadyOrders(view, checked.accepted, admirals, may_offer)
        self.planned = {fleet.name: fleet for fleet in self.forecast.fleets}
        self.fighting = [fleet for fleet in view.fleets if not is_picket(fleet, view.designs)]
        given = (line.order for line in checked.accepted)
        new = [order for order in given if isinstance(order, StandingOrder)]
        self.minded = standing.minded(view, [*view.faction.standing, *new])
        self.idle = list(filter(self._is_idle, self.fighting))
        self.depots = depots(view.workshops, ((f.hex, f) for f in view.fleets), view.designs)

    def first_fleet(self) -> Agenda:
        view = self.view
        if any(fleet.new_ships for fleet in self.forecast.fleets):
            return Agenda()
        text = "Choose your first fleet, or take your navy's stock one."
        need = self._need("ships", text, view.faction.home, [*stock_orders(view)])
        return Agenda([need], need.orders)

    def reinforcements(self) -> Iterator[Need]:
        if due := self.view.faction.reinforcements[len(self.forecast.placings) :]:
            orders = self.ready.landing()
            text = f"You have {listed(map(_reinforcement, due))} to place."
            yield self._need("ships", text, self.ready.place_of(orders), orders)

    def offers(self) -> Iterator[Need]:
        for tag in self.view.faction.offers_received:
            yield self._need("offer", f"{tag} offers you a truce.", None, [Truce(tag)])

    def unheld(self) -> Iterator[Need]:
        for hex in self.forecast.unheld:
            system = self.view.system_at[hex]
            text = f"{system.name} will fall neutral, and you will lose its {system.rp} RP a turn."
            yield self._need("unheld", text, hex, self.ready.garrison(hex))

    def threats(self) -> Iterator[Need]:
        view, found = self.view, threats(self.view)
        for threat in (each for each in found if not each.is_picket):
            force = f"{class_list(threat.forces)} at {view.place_name(threat.hex)}"
            seen = (
                f"has {force}" if threat.seen == view.turn else f"had {force} on turn {threat.seen}"
            )
            text = f"{threat.tag} {seen}, a jump from {self._some_of(threat.reaches)}."
            yield self._need("threat", text, threat.hex, self.ready.against(threat, self.idle))
        if pickets := [each.hex for each in found if each.is_picket]:
            text = f"Lone enemy escorts were seen at {self._some_of(pickets)}."
            yield self._need("threat", text, pickets[0], self.ready.moves_to(pickets))

    def stuck(self) -> Iterator[Need]:
        """Fleets that a standing order would move, and cannot. The order check says why."""
        for planned in self.forecast.fleets:
            if planned.name in self.minded and not (planned.line or planned.route):
                reasons = (why for why in self.warnings if why.startswith(f"{planned.name} "))
                if reason := next(reasons, None):
                    yield Need("stuck", reason, planned.hex, planned.name)

    def outlook(self) -> str:
        view = self.view
        moves = [
            f"{fleet.name} to {view.place_name(planned.ends)}"
            for fleet in self.fighting
            if fleet.name in self.minded and (planned := self.planned.get(fleet.name))
            if planned.ends != fleet.hex and not planned.line
        ]
        return f"Unless you say otherwise, standing orders send {listed(moves)}." if moves else ""

    def fleets(self) -> Iterator[Need]:
        for fleet in (each for each in self.fighting if each.name not in self.minded):
            planned, is_idle = self.planned.get(fleet.name), fleet in self.idle
            if planned and (lacks := list(self._lacks(fleet, planned))):
                elsewhere = (self.depots.repairs or self.depots.reloads) - {fleet.hex}
                orders = self.ready.resupply(fleet, elsewhere if is_idle else ())
                text = f"{fleet.name} needs {listed(lacks)}."
                yield self._need("supply", text, fleet.hex, orders, fleet)
            elif is_idle:
                text = f"{fleet.name} is idle at {self.view.place_name(fleet.hex)}."
                yield self._need("idle", text, fleet.hex, self.ready.employment(fleet), fleet)

    def _lacks(self, fleet: Fleet, planned: FleetForecast) -> Iterator[str]:
        """What it will not get by itself, here or on its route."""
        view, mode, supply = self.view, mode_of(self.view.options), self.depots
        calls = {fleet.hex, *planned.route}
        ships = [ship for ship in fleet.ships if ship.id in planned.ships]
        is_damaged = any(ship.condition.damage != Damage() for ship in ships)
        if is_damaged and view.options.lasting_damage and calls.isdisjoint(supply.repairs):
            yield "repairs"
        is_empty = any(mode.needs_depot(view, ship) for ship in ships)
        if is_empty and view.options.auxiliaries and calls.isdisjoint(supply.reloads):
            yield "reloads"
        if mode.has_economy:
            is_rearmed = planned.points > sum(ship_points(ship, view.designs) for ship in ships)
            gets_fighters = is_rearmed or not supply.repairs.isdisjoint(planned.route)
        else:
            gets_fighters = not calls.isdisjoint(supply.reloads)
        if any(map(_is_short_of_fighters, ships)) and not gets_fighters:
            yield "fighters"

    def money(self) -> Iterator[Need]:
        """The change from this turn's building is not idle, unless it is a turn's income."""
        view, left = self.view, self.forecast.treasury
        cheapest = min(points_with_fighters(view.designs[name]) for name in view.faction.catalogue)
        if left < max(cheapest, view.faction.income if self.forecast.spent else 0):
            return
        orders, spent = self.ready.spending(), self.forecast.spent
        if not orders and (spent or not view.workshops):
            return
        where = f"at {self._some_of(view.workshops)}" if view.workshops else "on a yard"
        text = f"You have {left} RP {'left ' if spent else ''}to spend {where}."
        yield self._need("money", text, self.ready.place_of(orders) or view.workshops[0], orders)

    def spare_pickets(self) -> Iterator[Need]:
        if DelegateScouting() in self.ready.admirals:
            text = "There is scouting and picketing to do, which the computer could take over."
            yield self._need("pickets", text, None, [DelegateScouting()])
        elif moves := self.ready.picket_moves():
            goals = [hex for move in moves if (hex := self.ready.place_of([move]))]
            text = f"Your pickets could move to {self._some_of(goals)}."
            yield self._need("pickets", text, goals[0], moves)

    def _is_idle(self, fleet: Fleet) -> bool:
        """It could go and fight, and has been told nothing."""
        planned, designs = self.planned.get(fleet.name), self.view.designs
        if planned is None or planned.picket or planned.line or planned.route:
            return False
        return fleet.name not in self.minded and any(
            in_task_force(designs[ship.design])
            and can_jump(ship, designs)
            and is_free_to_sail(ship)
            for ship in fleet.ships
            if ship.id in planned.ships
        )

    def _need(
        self, kind: Kind, text: str, hex: Hex | None, orders: Choice, fleet: Fleet | None = None
    ) -> Need:
        return Need(kind, text, hex, fleet.name if fleet else None, self.written(orders))

    def written(self, orders: Choice) -> list[str]:
        """A fleet that goes by its name may leave a picket, for which there must be room."""
        view, given = self.view, [line.order for line in self.ready.given]
        named = by_fleet(view, orders, given)
        if named != orders and standing.are_involved(view, self.ready.given):
            named = self.ready.legal(named) or orders
        return legible(view, named)

    def _some_of(self, hexes: Iterable[Hex]) -> str:
        names = [self.view.place_name(hex) for hex in dict.fromkeys(hexes)]
        if len(names) > _NAMED + 1:
            names[_NAMED:] = [f"{len(names) - _NAMED} more"]
        return listed(names)


def _reinforcement(due: Reinforcement) -> str:
    ships = "of your choice" if due.ships is None else counted(due.ships) or "no ship fits it"
    return f"a {due.size} fleet ({ships})"


def _is_short_of_fighters(ship: Ship) -> bool:
    return any(group.strength < GROUP_SIZE for group in ship.condition.fighters)
