"""What a board needs to know, all worked out from a view, so that a browser holds no rule.

`orders` are a side's accepted orders so far (`check(...).orders`). An id that the view does not
hold raises `KeyError`.
"""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct

from rulebook.battle.engine.flight import MODES, ROLL, Flight, fly
from rulebook.battle.engine.gunnery import FIRE_CONTROL, plan_fire, screen_level, weapon_of
from rulebook.battle.engine.kinds import KINDS
from rulebook.battle.engine.race_rules import rules_of
from rulebook.battle.model.book import OrderBook
from rulebook.battle.model.geometry import Point, arc_of, distance
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.state import View
from rulebook.battle.movement.projection import after_moving, next_flight
from rulebook.battle.orders.vetting import Vetting
from rulebook.battle.terrain.lookout import Lookout
from rulebook.battle.weapons.salvo import ready_loads
from rulebook.orders.battle import HOLD, BattleOrder, Fire, Reserve
from rulebook.orders.names import Refusal
from rulebook.ships.design import Arc
from rulebook.terms import ShipId

_MIRRORED: dict[Arc, Arc] = {"FP": "FS", "FS": "FP", "AP": "AS", "AS": "AP"}


class ShotForecast(Struct, frozen=True):
    system: str
    label: str
    expected: float


class FireForecast(Struct, frozen=True):
    """Mean damage if a ship puts all it can on one target."""

    target: str
    origin: Point  # where the two will be: the firer as plotted, and the target coasting
    aim: Point
    distance: float
    arc: Arc
    screen: int
    shots: list[ShotForecast]
    expected: float


class SalvoReach(Struct, frozen=True):
    """Where one mount can put a salvo, measured from the ship as it now stands."""

    system: str
    arcs: tuple[Arc, ...]
    reach: int


def table_arcs(ship: Ship, arcs: tuple[Arc, ...]) -> tuple[Arc, ...]:
    """A mount's arcs as they lie on the table: mirrored if the ship has rolled (B15)."""
    return tuple(_MIRRORED.get(arc, arc) for arc in arcs) if ship.rolled else arcs


def weapon_reach(ship: Ship) -> int:
    """The longest range of the weapons that it could still fire, as far as they are known."""
    ready = (f for f in ship.systems if not f.hits and KINDS[f.type].armament(ship, f))
    # A launcher's bands are those of every kind of salvo, whichever it has left.
    salvos = {load.mount: load.reach for load in sorted(ready_loads(ship), key=lambda e: e.reach)}
    reaches = (salvos.get(f.name, band.reach) for f in ready for band in KINDS[f.type].bands(f))
    return max(reaches, default=0)


def legal_moves(view: View, ship_id: ShipId, orders: Sequence[BattleOrder] = ()) -> list[Flight]:
    """Every plot, with its path and end point; `flight.plot` goes in a PLOT order.

    A vector ship's are each burn with one rotation before and after it, and each push.
    """
    ship, draft = view.ship_by_id[ship_id], Vetting(view, orders).draft
    if draft.stage != "orders" or not ship.active or draft.hindrance(ship, "take a new plot"):
        return []
    if draft.hindrance(ship, "thrust"):
        return [next_flight(view, ship, OrderBook())]
    plots = MODES[ship.movement].plots(ship)
    if view.options.rolling:
        plots += [ROLL if plot == HOLD else f"{ROLL} {plot}" for plot in plots]
    flights = []
    for plot in plots:
        with suppress(Refusal):
            flight = fly(ship, plot, view.options)
            rules_of(ship).vet_move(draft, ship, flight)
            flights.append(flight)
    return flights


def perils(view: View, ship_id: ShipId, moves: list[Flight]) -> dict[str, str]:
    """The worst that terrain could do to each move, where it could do harm."""
    lookout = Lookout(view, view.ship_by_id[ship_id])
    dangers = {move.plot: lookout.dangers(move) for move in moves if lookout.near}
    worst = {plot: max(found, key=lambda d: d.loss) for plot, found in dangers.items() if found}
    return {plot: danger.warning for plot, danger in worst.items() if danger.loss}


def fire_forecasts(
    view: View, ship_id: ShipId, orders: Sequence[BattleOrder] = ()
) -> list[FireForecast]:
    """One for each enemy ship that could be named as a target, the most promising first."""
    book = Vetting(view, orders).draft.book
    ship = after_moving(view, view.ship_by_id[ship_id], book)
    enemies = view.targets()
    reserves = book.every(ship_id, Reserve)
    forecasts = [
        _fire_forecast(view, ship, after_moving(view, each, book), reserves) for each in enemies
    ]
    return sorted(forecasts, key=lambda forecast: (-forecast.expected, forecast.distance))


def _fire_forecast(view: View, ship: Ship, target: Ship, reserves: list[Reserve]) -> FireForecast:
    book = OrderBook([*reserves, Fire((ship.id,), (target.id,))])
    shots = plan_fire(view, ship, [target], book, lambda volleys: volleys[0]) if ship.active else []
    return FireForecast(
        target=target.id,
        origin=ship.at,
        aim=target.at,
        distance=distance(ship.at, target.at),
        arc=arc_of(ship.at, ship.facing, target.at, ship.rolled),
        screen=screen_level(view, target, ship.at),
        shots=[
            ShotForecast(s.fitting.name, weapon_of(s.fitting).label(s.fitting), s.expected)
            for s in shots
        ],
        expected=sum(shot.expected for shot in shots),
    )


def salvo_reach(
    view: View, ship_id: ShipId, orders: Sequence[BattleOrder] = ()
) -> list[SalvoReach]:
    """One for each loaded mount. Each SALVO order takes one of them."""
    ship, draft = view.ship_by_id[ship_id], Vetting(view, orders).draft
    ready = draft.stage == "orders" and ship.active and ship.working(FIRE_CONTROL)
    if not ready or draft.hindrance(ship, "launch ordnance"):
        return []
    closed = ("A",) if draft.hindrance(ship, "fire aft") else ()
    furthest = {load.mount: load for load in sorted(ready_loads(ship), key=lambda each: each.reach)}
    return [
        SalvoReach(
            mount, table_arcs(ship, tuple(a for a in load.arcs if a not in closed)), load.reach
        )
        for mount, load in sorted(furthest.items())
    ]
