"""Salvo missiles (B46-B52): launchers with their magazines, and racks."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from rulebook.battle.damage import inflict, struck
from rulebook.battle.desk import Desk, order_rule
from rulebook.battle.effects import can
from rulebook.battle.events import Fired
from rulebook.battle.geometry import Point, arc_of, distance, shown, within
from rulebook.battle.gunnery import FIRE_CONTROL, open_arc
from rulebook.battle.kinds import KINDS, Band, Harm, Kind, OneShot, ammunition, spend, system
from rulebook.battle.ordnance import (
    MarkerKind,
    marker_kind,
    markers_of,
    place_marker,
    remove_marker,
    within_homing,
)
from rulebook.battle.phases.fire import open_fire
from rulebook.battle.pieces import Fitting, Marker, Ship
from rulebook.battle.state import Scene
from rulebook.battle.terrain.sight import require_clear_shot
from rulebook.battle.turn import Phase, Turn, during
from rulebook.orders.battle import BattleOrder, Salvo, SalvoAtShip
from rulebook.orders.names import Refusal
from rulebook.ships.design import Arc

REACH = 24
EXTENDED_REACH = 36
SALVO = marker_kind("salvo", MarkerKind(missiles=6, worth=3.5))


class Load(Struct, frozen=True):
    """A salvo that a mount could launch now."""

    mount: str
    arcs: tuple[Arc, ...]
    reach: int
    store: str  # its key in `Ship.spent`


class SalvoMount(Kind):
    urgency = 45

    def ready_loads(self, ship: Ship, fitting: Fitting) -> list[Load]:
        raise NotImplementedError

    def armament(self, ship: Ship, fitting: Fitting) -> bool:
        return bool(self.ready_loads(ship, fitting) and ship.working(FIRE_CONTROL))


@system("magazine")
class Magazine(Kind):
    title = "salvo magazine"
    short = "magazine"

    def loads(self, fitting: Fitting) -> dict[str, int]:
        name = fitting.name
        return {name: fitting.number("salvos"), f"{name}/er": fitting.number("er_salvos")}

    def worth_repairing(self, ship: Ship, fitting: Fitting) -> bool:
        return ammunition(ship, fitting) != 0

    def on_hit(self, turn: Turn, ship: Ship, fitting: Fitting) -> None:
        ship.spent |= {key: full for key, full in self.loads(fitting).items() if full}


@system("salvo_launcher")
class SalvoLauncher(SalvoMount):
    title = "salvo launcher"
    short = "launcher"

    def bands(self, fitting: Fitting) -> list[Band]:
        return [Band(REACH, "salvo"), Band(EXTENDED_REACH, "extended-range salvo")]

    def ready_loads(self, ship: Ship, fitting: Fitting) -> list[Load]:
        wanted = fitting.fields.get("magazine")
        return [
            Load(fitting.name, fitting.arcs, EXTENDED_REACH if key.endswith("/er") else REACH, key)
            for magazine in ship.working("magazine")
            if not wanted or magazine.fields.get("id") in (wanted, None, "")
            for key, full in KINDS["magazine"].loads(magazine).items()
            if ship.spent.get(key, 0) < full
        ]

    def worth_repairing(self, ship: Ship, fitting: Fitting) -> bool:
        return bool(self.ready_loads(ship, fitting))


@system("salvo_rack")
class SalvoRack(OneShot, SalvoMount):
    title = "salvo rack"
    short = "rack"

    def bands(self, fitting: Fitting) -> list[Band]:
        return [Band(EXTENDED_REACH if fitting.number("er") else REACH, "salvo")]

    def ready_loads(self, ship: Ship, fitting: Fitting) -> list[Load]:
        load = Load(fitting.name, fitting.arcs, self.bands(fitting)[0].reach, fitting.name)
        return [] if fitting.name in ship.spent else [load]


def ready_loads(ship: Ship) -> list[Load]:
    return [
        load
        for fitting in ship.systems
        if isinstance(kind := KINDS[fitting.type], SalvoMount) and not fitting.hits
        for load in kind.ready_loads(ship, fitting)
    ]


def assign_loads(ship: Ship, points: list[Point], may_fire_aft: bool) -> Iterator[Load | None]:
    """A load for each aim point in turn: the shortest-ranged that will do, from a free mount."""
    ship = replace(ship, spent=dict(ship.spent))
    used: list[str] = []
    for point in points:
        arc = open_arc(ship, point, may_fire_aft)
        suitable = [
            load
            for load in ready_loads(ship)
            if load.mount not in used
            and arc in load.arcs
            and within(distance(ship.at, point), load.reach)
        ]
        # Launchers before racks, which leaves the racks for a turn when more are needed.
        load = min(suitable, key=lambda each: (each.reach, each.mount == each.store), default=None)
        if load:
            used.append(load.mount)
            spend(ship, load.store)
        yield load


def aim_points(scene: Scene, orders: list[BattleOrder]) -> list[Point]:
    return [
        order.point if isinstance(order, Salvo) else scene.ship_by_id[order.target].coasted()
        for order in orders
        if isinstance(order, Salvo | SalvoAtShip)
    ]


@order_rule(SalvoAtShip, "salvo", several=True)
def vet_salvo_at_ship(desk: Desk, ship: Ship, order: SalvoAtShip) -> None:
    if not desk.enemy(order.target).active:
        raise Refusal(f"{order.target} is not on the table")
    _vet(desk, ship, order)


@order_rule(Salvo, "salvo", several=True)
def vet_salvo(desk: Desk, ship: Ship, order: Salvo) -> None:
    _vet(desk, ship, order)


def _vet(desk: Desk, ship: Ship, order: Salvo | SalvoAtShip) -> None:
    loads = ready_loads(ship)
    if not loads:
        raise Refusal(f"{ship.name} has no salvo ready to launch")
    desk.require(ship, "launch ordnance")
    if not ship.working(FIRE_CONTROL):
        raise Refusal(f"{ship.name} has no working fire control")
    points = aim_points(desk.view, [*desk.book.given_to(ship.id), order])
    require_clear_shot(desk.view, ship.at, points[-1])
    may_fire_aft = not desk.hindrance(ship, "fire aft")
    if list(assign_loads(ship, points, may_fire_aft))[-1]:
        return
    point, reach = points[-1], max(load.reach for load in loads)
    if not within(length := distance(ship.at, point), reach):
        raise Refusal(
            f"{shown(point)} is {length:.1f} MU away; salvos from {ship.name} reach {reach}"
        )
    if not any(assign_loads(ship, [point], may_fire_aft)):
        arc = arc_of(ship.at, ship.facing, point, ship.rolled)
        raise Refusal(f"{shown(point)} is in arc {arc}, where {ship.name} cannot launch this turn")
    raise Refusal(f"{ship.name} has no further salvo that can reach {shown(point)} this turn")


@during(Phase.ORDNANCE, 10)
def launch_salvos(turn: Turn) -> None:
    aims = {s.id: aim_points(turn.battle, turn.book.given_to(s.id)) for s in turn.battle.ships}
    ships = [s for s in turn.battle.active_ships() if aims[s.id] and can(s, "launch ordnance")]
    for ship in turn.alternately(ships, turn.loser_first):
        loads = list(assign_loads(ship, aims[ship.id], can(ship, "fire aft")))
        for point, load in zip(aims[ship.id], loads, strict=True):
            if load:
                open_fire(turn, ship)
                spend(ship, load.store)
                place_marker(turn, SALVO, ship, point)


@during(Phase.ALLOCATION, 20)
def find_targets(turn: Turn) -> None:
    for marker in markers_of(turn, SALVO):
        if target := turn.nearest(marker.at, within_homing(turn, marker)):
            marker.target = target.id
        else:
            remove_marker(turn, marker, "finds no target")


@during(Phase.STRIKES, 10)
def salvos_hit(turn: Turn) -> None:
    for marker in markers_of(turn, SALVO):
        target = turn.battle.ship_by_id[marker.target or ""]
        if target.active:
            _hit(turn, marker, struck(turn, target))
            remove_marker(turn, marker, "is spent")
        else:
            remove_marker(turn, marker, "is wasted on a wreck")


def _hit(turn: Turn, marker: Marker, target: Ship) -> None:
    locked_on = turn.roll()
    hits = max(0, locked_on - marker.kills)
    harm = Harm.half_on_armour(turn.total(hits))
    label = f"{marker.id} ({locked_on} locked on, {hits} through)"
    length = distance(marker.at, target.at)
    turn.tell(Fired(marker.source, target.id, SALVO, label, marker.at, length, harm.total), target)
    inflict(turn, target, [harm], marker.source)
