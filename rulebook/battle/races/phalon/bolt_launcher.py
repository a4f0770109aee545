"""Launching plasma bolts (A16)."""

from collections.abc import Iterator

from rulebook.battle.engine.effects import can
from rulebook.battle.engine.forms import POINT, Form, Mark, circle, target_or
from rulebook.battle.engine.gunnery import FIRE_CONTROL, open_arc
from rulebook.battle.engine.kinds import Band, Fields, Kind, ordered_uses, system
from rulebook.battle.engine.knowledge import targets_for
from rulebook.battle.engine.looks import AttackLook, Symbol
from rulebook.battle.engine.notes import NOTES
from rulebook.battle.engine.order_rules import PROMPTS, WARNINGS, Draft
from rulebook.battle.engine.ordnance import MarkerKind, marker_kind, place_marker
from rulebook.battle.engine.sight import bar_to_ordnance, require_clear_shot
from rulebook.battle.engine.step import Step, during
from rulebook.battle.model.book import OrderBook
from rulebook.battle.model.geometry import Point, arc_of, distance, rounded, shown, towards, within
from rulebook.battle.model.pieces import Fitting, Ship
from rulebook.battle.model.private_state import FittingState
from rulebook.battle.model.state import Scene, View
from rulebook.battle.movement.projection import next_flight
from rulebook.battle.sequence import EndPhase, OrdnancePhase
from rulebook.battle.systems.sensors import reveal_to_all
from rulebook.orders.battle import BattleOrder, Use
from rulebook.orders.names import Refusal

LAUNCHER = "plasma_bolt"
REACH = 30
RADIUS = 6
CYCLE = 2  # turns from one shot to the next
BOLT = marker_kind("plasma bolt", MarkerKind(solid=False, blast=True, worth=3.5, radius=RADIUS))


class Recharge(FittingState, frozen=True):
    turns_left: int


@system(LAUNCHER)
class BoltLauncher(Kind):
    short = "bolt"
    urgency = 45
    attack = AttackLook("A16")
    symbol = Symbol("M0-12Q12-2 9 5 6 11 0 11-6 11-9 5-12-2 0-12Z", figure="rating")
    reminder = "Plasma bolt: placed before ships move, it bursts on all within 6″."

    def label(self, fitting: Fitting) -> str:
        return f"class-{fitting.number('class')} plasma bolt launcher"

    def stem(self, fields: Fields) -> str:
        return f"bolt{fields['class']}"

    def bands(self, fitting: Fitting) -> list[Band]:
        return [Band(REACH, f"{fitting.number('class')}D6 within 6″; every other turn")]

    def armament(self, ship: Ship, fitting: Fitting) -> bool:
        return bool(ship.working(FIRE_CONTROL))

    def usable(self, fitting: Fitting) -> bool:
        return not (fitting.hits or Recharge.of(fitting).turns_left)

    def forms(self, ship: Ship, fitting: Fitting) -> tuple[Form, ...]:
        bolt = f"class-{fitting.number('class')} plasma bolt"
        return (
            Form(f"Place a {bolt}", (POINT,)),
            Form(f"Lead a ship with a {bolt}", (target_or("The thickest of the enemy"),)),
        )

    def marks(
        self, view: View, ship: Ship, fitting: Fitting, order: Use, book: OrderBook
    ) -> list[Mark]:
        point = aim_point(view, ship, fitting, order, view.targets())
        return [circle(point, RADIUS)] if point else []

    def vet_use(self, draft: Draft, ship: Ship, fitting: Fitting, order: Use) -> None:
        if order.options:
            raise Refusal(f"write USE {ship.id} {order.system} AT a ship, or AT x, y")
        draft.require(ship, "launch ordnance")
        if not ship.working(FIRE_CONTROL):
            raise Refusal(f"{ship.name} has no working fire control")
        if order.target and not draft.enemy(order.target).active:
            raise Refusal(f"{order.target} is not on the table")
        point = aim_point(draft.view, ship, fitting, order, draft.view.targets())
        if point is None:
            raise Refusal(f"no enemy will be within reach of {fitting.name}: aim it AT x, y")
        if not within(length := distance(ship.at, point), REACH):
            raise Refusal(f"{shown(point)} is {length:.1f} MU away; plasma bolts reach {REACH}")
        if (arc := arc_of(ship.at, ship.facing, point, ship.rolled)) not in fitting.arcs:
            raise Refusal(f"{shown(point)} is in arc {arc}, where {fitting.name} does not bear")
        require_clear_shot(draft.view, ship.at, point)


def aim_point(
    scene: Scene, ship: Ship, fitting: Fitting, order: Use, enemies: list[Ship]
) -> Point | None:
    """A ship is led on its present course. With no aim, it is the spot that catches most mass."""
    if order.point or order.target:
        return order.point or scene.ship_by_id[order.target or ""].coasted()

    def catch(point: Point) -> int:
        caught = (s for s in enemies if within(distance(point, s.coasted()), RADIUS))
        return sum(1 + each.design.mass for each in caught)

    points = [rounded(towards(ship.at, enemy.coasted(), REACH - 0.01)) for enemy in enemies]
    points = [p for p in points if catch(p) and open_arc(ship, p, True) in fitting.arcs]
    points = [p for p in points if not bar_to_ordnance(scene, ship.at, p)]
    return max(points, key=catch, default=None)


@during(OrdnancePhase.PLASMA_BOLTS_LAUNCH)
def launch_bolts(step: Step) -> None:
    battle = step.battle
    ships = [ship for ship in battle.active_ships() if step.book.find(ship.id, Use)]
    for ship in step.alternately(ships, step.loser_first):
        for fitting, order in ordered_uses(ship, step.book, LAUNCHER):
            point = aim_point(battle, ship, fitting, order, targets_for(battle, ship.side))
            ready = can(ship, "launch ordnance") and ship.working(FIRE_CONTROL)
            if ready and point and open_arc(ship, point, can(ship, "fire aft")):
                reveal_to_all(step, ship)
                Recharge(turns_left=CYCLE).store(fitting)
                bolt = place_marker(step, BOLT, ship, point)
                bolt.strength = fitting.number("class")
                bolt.note = f"strength {bolt.strength}"


@during(EndPhase.BOLT_LAUNCHERS_RECHARGE)
def recharge(step: Step) -> None:
    for ship in step.battle.ships:
        for fitting in ship.systems:
            if fitting.type == LAUNCHER and (turns_left := Recharge.of(fitting).turns_left):
                Recharge(turns_left - 1).store(fitting)


@NOTES.add()
def recharging(ship: Ship) -> Iterator[str]:
    if names := [each.name for each in ship.working(LAUNCHER) if Recharge.of(each).turns_left]:
        yield f"is recharging {', '.join(names)}"


@WARNINGS.add()
def ill_placed_bolts(draft: Draft) -> Iterator[str]:
    view = draft.view
    own = view.ships_of(view.tag) if draft.stage == "orders" else []
    for ship in own:
        for fitting, order in ordered_uses(ship, draft.book, LAUNCHER):
            point = aim_point(view, ship, fitting, order, view.targets())
            if point is None:
                continue
            if not open_arc(ship, point, not draft.hindrance(ship, "fire aft")):
                yield f"{ship.id} is under thrust, so its {fitting.name} will not fire aft"
            for friend in own:
                if within(distance(point, next_flight(view, friend, draft.book).end), RADIUS):
                    yield f"{friend.id} will be caught by the plasma bolt of {ship.id}"


@PROMPTS.add()
def bolts(view: View, ship: Ship) -> Iterator[tuple[BattleOrder, str]]:
    for launcher in ship.working(LAUNCHER):
        yield Use(ship.id, launcher.name.upper()), f"{launcher.name} at the thickest of the enemy"
