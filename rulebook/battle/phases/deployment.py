"""Setting up (C27, C28)."""

from itertools import combinations
from math import cos, sin, tau

from rulebook.battle.engine.obstacles import inside_a_feature
from rulebook.battle.engine.order_rules import Draft, order_rule
from rulebook.battle.engine.step import Step, during
from rulebook.battle.model.book import OrderBook
from rulebook.battle.model.events import Appeared, BattleBegan
from rulebook.battle.model.geometry import (
    CLOCK,
    Point,
    along,
    distance,
    nearest_clock,
    offsets,
    shown,
    within,
)
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.state import BattleState, Scene, Table, Zone
from rulebook.battle.sequence import DeploymentPhase, SetUpPhase
from rulebook.orders.battle import Deploy, Dock
from rulebook.orders.names import Refusal
from rulebook.terms import Tag

SPREAD = 20  # between any two ships of a side
TABLE_MARGIN = 40


@during(SetUpPhase.TABLE_IS_LAID_OUT)
def lay_out_table(step: Step) -> None:
    battle = step.battle
    if any(ship.status == "undeployed" for ship in battle.ships):
        centre, separation = (0.0, 0.0), 40.0 + 10 * step.roll()
        battle.zones = _zones(battle.tags, separation / 2)
        for tag, zone in battle.zones.items():
            form_up(battle.undeployed(tag), zone)
    else:
        centre, separation = _extent(battle)
    # A scenario may place some ships further out than the rest deploy.
    margins = [Table(centre, separation).margin(ship.at) for ship in battle.active_ships()]
    battle.arena = Table(centre, separation + max(TABLE_MARGIN, -2 * min(margins, default=0)))
    battle.table = battle.arena if step.options.table == "fixed" else None
    step.tell_all(BattleBegan(separation))


def _zones(tags: tuple[Tag, ...], radius: float) -> dict[Tag, Zone]:
    zones = {}
    for index, tag in enumerate(tags):
        angle = tau * index / len(tags)
        # Rounded, because the last digit of a sine differs between platforms.
        inward = round(sin(angle), 9) + 0.0, round(cos(angle), 9) + 0.0
        zones[tag] = Zone(along((0.0, 0.0), inward, -radius), inward, nearest_clock(inward))
    return zones


def _extent(battle: BattleState) -> tuple[Point, float]:
    """The middle of the ships that a scenario placed, and the greatest distance between two."""
    points = [ship.at for ship in battle.active_ships()] or [(0.0, 0.0)]
    xs, ys = [x for x, _ in points], [y for _, y in points]
    centre = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    return centre, max((distance(a, b) for a, b in combinations(points, 2)), default=0.0)


def form_up(ships: list[Ship], zone: Zone) -> None:
    """Ranks abreast at one speed, the heaviest in the middle of the first and civilians last."""
    files, gap = (5, 3.0) if len(ships) <= 20 else (15, 0.9)
    pace = min((ship.thrust for ship in ships if ship.thrust and not ship.civilian), default=0)
    starboard = zone.inward[1], -zone.inward[0]
    for index, ship in enumerate(sorted(ships, key=lambda s: (s.civilian, -s.design.mass))):
        rank, file = divmod(index, files)
        aside = (file + 1) // 2 * (1 if file % 2 else -1)
        at = along(along(zone.centre, zone.inward, -rank * gap), starboard, aside * gap)
        ship.set_out(at, zone.facing, 0 if ship.civilian else min(pace, ship.thrust))


@order_rule(Deploy, "deploy", stages=("deploy",), statuses=("undeployed",))
def vet_deploy(draft: Draft, ship: Ship, order: Deploy) -> None:
    if ship.orbit:
        raise Refusal(f"{ship.name} has its own place in orbit; it may ORBIT FAST or SLOW, or LAND")
    if order.speed is not None and order.speed > ship.thrust:
        raise Refusal(
            f"speed {order.speed} needs thrust {order.speed}; {ship.name} has {ship.thrust}"
        )
    if reason := _why_not_there(draft.view, draft.view.zones[ship.side], order.point):
        raise Refusal(f"{shown(order.point)} {reason}")
    for other in draft.book.orders:
        if isinstance(other, Deploy) and other.ship != ship.id:
            length = distance(other.point, order.point)
            if not within(length, SPREAD):
                raise Refusal(
                    f"{ship.id} would be {length:.1f} MU from {other.ship}; the limit is 20"
                )


def _why_not_there(scene: Scene, zone: Zone, point: Point) -> str | None:
    if not within(length := distance(zone.centre, point), zone.radius):
        start = shown(zone.centre)
        return f"is {length:.1f} MU from your starting point {start}; the limit is {zone.radius:g}"
    # Orders keep three decimals, which can put a point on the line a shade over it.
    if not zone.all_round and (ahead := offsets(zone.centre, zone.inward, point)[0]) > 0.001:
        return f"is {ahead:.1f} MU ahead of your starting line"
    if scene.table and not scene.table.holds(point):
        return "is off the table"
    return inside_a_feature(scene, point)


def _on_open_ground(scene: Scene, zone: Zone, point: Point, others: list[Point]) -> Point:
    """The point, or if terrain covers it, the nearest at which a ship may deploy."""
    if not inside_a_feature(scene, point):
        return point
    around = [along(point, way, step) for step in range(1, 2 * SPREAD) for way in CLOCK.values()]
    legal = [at for at in around if not _why_not_there(scene, zone, at)]
    together = (at for at in legal if all(1 <= distance(at, other) <= SPREAD for other in others))
    return next(together, legal[0] if legal else point)


def deployment(scene: Scene, tag: Tag, book: OrderBook) -> list[tuple[Ship, Point, int]]:
    """Where each ship starts and how fast. One with no order keeps its place if that is legal."""
    passengers = {s.id: dock.host for s in scene.undeployed(tag) if (dock := book.find(s.id, Dock))}
    ships = [ship for ship in scene.undeployed(tag) if ship.id not in passengers]
    orders = {ship.id: order for ship in ships if (order := book.find(ship.id, Deploy))}
    points = [order.point for order in orders.values()]
    starts = []
    for ship in ships:
        order = orders.get(ship.id)
        speed = order.speed if order and order.speed is not None else ship.speed
        if ship.orbit:
            at = ship.at
        else:
            at = order.point if order else _near_enough(ship.at, points)
            at = _on_open_ground(scene, scene.zones[tag], at, points)
            points.append(at)
        starts.append((ship, at, speed))
    placed = {ship.id: (at, speed) for ship, at, speed in starts}
    for passenger, host in passengers.items():
        tender = scene.ship_by_id[host]
        at, speed = placed.get(tender.id, (tender.at, tender.speed))
        starts.append((scene.ship_by_id[passenger], at, speed))
    return starts


def _near_enough(point: Point, others: list[Point]) -> Point:
    """The point, drawn towards the middle of the others until it is within 20 MU of them all."""
    if not others:
        return point
    middle = sum(x for x, _ in others) / len(others), sum(y for _, y in others) / len(others)
    line = middle[0] - point[0], middle[1] - point[1]
    steps = (along(point, line, tenths / 10) for tenths in range(10))
    return next(
        (at for at in steps if all(within(distance(at, o), SPREAD) for o in others)), middle
    )


@during(DeploymentPhase.SHIPS_DEPLOY)
def deploy(step: Step) -> None:
    for tag in step.battle.tags:
        for ship, at, speed in deployment(step.battle, tag, step.book):
            ship.status = "active"
            ship.set_out(at, ship.facing, speed)
    for ship in step.battle.active_ships():
        step.tell(Appeared(ship.id, "deploys", ship.at, ship.facing, ship.speed), ship)
