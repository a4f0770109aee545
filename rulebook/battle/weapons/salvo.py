"""Salvo missiles (B46-B52): launchers with their magazines, and racks."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from rulebook.battle.engine.damage import inflict, struck
from rulebook.battle.engine.effects import can
from rulebook.battle.engine.gunnery import FIRE_CONTROL, open_arc
from rulebook.battle.engine.kinds import KINDS, Band, Harm, Kind, OneShot, ammunition, spend, system
from rulebook.battle.engine.looks import ATTACKS, DART, AttackLook, Symbol, ring
from rulebook.battle.engine.order_rules import Draft, order_rule
from rulebook.battle.engine.ordnance import (
    MarkerKind,
    marker_kind,
    markers_of,
    place_marker,
    remove_marker,
    within_homing,
)
from rulebook.battle.engine.sight import require_clear_shot
from rulebook.battle.engine.step import Step, during
from rulebook.battle.model.events import Fired
from rulebook.battle.model.geometry import Point, arc_of, distance, shown, within
from rulebook.battle.model.pieces import Fitting, Marker, Ship
from rulebook.battle.model.state import Scene
from rulebook.battle.sequence import AllocationPhase, OrdnancePhase, StrikesPhase
from rulebook.battle.systems.sensors import reveal_to_all
from rulebook.orders.battle import BattleOrder, Salvo, SalvoAtShip
from rulebook.orders.names import Refusal
from rulebook.ships.design import Arc

REACH = 24
EXTENDED_REACH = 36
SALVO = marker_kind("salvo", MarkerKind(missiles=6, worth=3.5))
ATTACKS[SALVO] = AttackLook("B46", projectile=True, tint="amber", first_die="lock-on")
_REMINDER = (
    "Place it before ships move; it then attacks the nearest enemy within 6″. 1D6 missiles"
    " lock on, and each that is not shot down does 1D6."
)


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
    symbol = Symbol("M-12-8H12V8H-12Z", figure="ammunition")
    reminder = "Magazine: the salvos left for its launchers."

    def loads(self, fitting: Fitting) -> dict[str, int]:
        name = fitting.name
        return {name: fitting.number("salvos"), f"{name}/er": fitting.number("er_salvos")}

    def worth_repairing(self, ship: Ship, fitting: Fitting) -> bool:
        return ammunition(ship, fitting) != 0

    def on_hit(self, step: Step, ship: Ship, fitting: Fitting) -> None:
        ship.spent |= {key: full for key, full in self.loads(fitting).items() if full}


@system("salvo_launcher")
class SalvoLauncher(SalvoMount):
    title = "salvo launcher"
    short = "launcher"
    symbol = Symbol(ring(10), DART)
    reminder = f"Salvo launcher: one salvo a turn. {_REMINDER}"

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
    symbol = Symbol("M-7-9V9H7V-9", DART)
    reminder = f"Salvo rack: one salvo. {_REMINDER}"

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
def vet_salvo_at_ship(draft: Draft, ship: Ship, order: SalvoAtShip) -> None:
    if not draft.enemy(order.target).active:
        raise Refusal(f"{order.target} is not on the table")
    _vet(draft, ship, order)


@order_rule(Salvo, "salvo", several=True)
def vet_salvo(draft: Draft, ship: Ship, order: Salvo) -> None:
    _vet(draft, ship, order)


def _vet(draft: Draft, ship: Ship, order: Salvo | SalvoAtShip) -> None:
    loads = ready_loads(ship)
    if not loads:
        raise Refusal(f"{ship.name} has no salvo ready to launch")
    draft.require(ship, "launch ordnance")
    if not ship.working(FIRE_CONTROL):
        raise Refusal(f"{ship.name} has no working fire control")
    points = aim_points(draft.view, [*draft.book.given_to(ship.id), order])
    require_clear_shot(draft.view, ship.at, points[-1])
    may_fire_aft = not draft.hindrance(ship, "fire aft")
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


@during(OrdnancePhase.SALVOS_LAUNCH)
def launch_salvos(step: Step) -> None:
    aims = {s.id: aim_points(step.battle, step.book.given_to(s.id)) for s in step.battle.ships}
    ships = [s for s in step.battle.active_ships() if aims[s.id] and can(s, "launch ordnance")]
    for ship in step.alternately(ships, step.loser_first):
        loads = list(assign_loads(ship, aims[ship.id], can(ship, "fire aft")))
        for point, load in zip(aims[ship.id], loads, strict=True):
            if load:
                reveal_to_all(step, ship)
                spend(ship, load.store)
                place_marker(step, SALVO, ship, point)


@during(AllocationPhase.SALVOS_PICK_TARGETS)
def find_targets(step: Step) -> None:
    for marker in markers_of(step, SALVO):
        if target := step.nearest(marker.at, within_homing(step, marker)):
            marker.target = target.id
        else:
            remove_marker(step, marker, "finds no target")


@during(StrikesPhase.SALVOS_HIT)
def salvos_hit(step: Step) -> None:
    for marker in markers_of(step, SALVO):
        target = step.battle.ship_by_id[marker.target or ""]
        if target.active:
            _hit(step, marker, struck(step, target))
            remove_marker(step, marker, "is spent")
        else:
            remove_marker(step, marker, "is wasted on a wreck")


def _hit(step: Step, marker: Marker, target: Ship) -> None:
    locked_on = step.roll()
    hits = max(0, locked_on - marker.kills)
    harm = Harm.half_on_armour(step.total(hits))
    label = f"{marker.id} ({locked_on} locked on, {hits} through)"
    length = distance(marker.at, target.at)
    step.tell(Fired(marker.source, target.id, SALVO, label, marker.at, length, harm.total), target)
    inflict(step, target, [harm], marker.source)
