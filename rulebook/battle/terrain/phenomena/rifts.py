"""Warp rifts and temporal vortices, which hold a ship that touches them (H7, H19)."""

from rulebook.battle.damage import destroy
from rulebook.battle.desk import Desk, order_rule
from rulebook.battle.effects import effect
from rulebook.battle.events import Displaced, Left
from rulebook.battle.geometry import CLOCK, Leg, Point, along, distance, path_length
from rulebook.battle.gunnery import FIRE_CONTROL
from rulebook.battle.kinds import KINDS, called
from rulebook.battle.phases.ending import BATTLE_OVER
from rulebook.battle.pieces import DRIVE, FTL, Fitting, Ship
from rulebook.battle.state import Scene
from rulebook.battle.terrain.battlezone import RIFT, Site, phenomenon
from rulebook.battle.terrain.features import Feature
from rulebook.battle.terrain.hazards import HIT, chance_to_fail, crew_test
from rulebook.battle.terrain.kinds import Terrain, acted, each_feature, features, terrain
from rulebook.battle.terrain.places.orbits import vet_facing
from rulebook.battle.terrain.shapes import disc, rectangle
from rulebook.battle.turn import Turn
from rulebook.orders.battle import Repair
from rulebook.orders.names import Refusal
from rulebook.orders.terrain import Emerge

VORTEX = "temporal-vortex"
LOST_IN_WARP = effect("lost in the warp", "is lost in the warp")
_FIRST_TO_MEND = (DRIVE, FIRE_CONTROL, "hull", FTL)


@order_rule(Emerge, "emerge")
def vet_emerge(desk: Desk, ship: Ship, order: Emerge) -> None:
    if not features(desk.view, RIFT, VORTEX):
        raise Refusal("there is no warp rift or temporal vortex in this battle")
    vet_facing(order.bearing)
    vet_facing(order.facing)


@terrain(RIFT)
class WarpRift(Terrain):
    title = "warp rift"
    code = "RIFT"
    rule = "H7"
    about = (
        "It blocks fire and swallows fighters and missiles. A ship that touches it takes a crew"
        " test on 3d6, and either comes out up to 2d6 × 4 MU away or is lost in the warp."
    )
    opaque = stops_ships = stops_missiles = wrecks_hulks = True
    lost_on = (1,)
    usual_size = 6

    def meet(self, turn: Turn, feature: Feature, ship: Ship) -> None:
        if crew_test(turn, 3):
            order = turn.book.find(ship.id, Emerge) or Emerge((ship.id,))
            if order.facing:
                ship.set_out(ship.at, order.facing, ship.speed)
            self.release(turn, feature, ship, order)
        else:
            acted(turn, feature, ship, "is swallowed by {it}")
            turn.tell(Left(ship.id, "is lost in the warp"), ship)
            ship.status, ship.effects[LOST_IN_WARP] = "jumped", 0

    def release(self, turn: Turn, feature: Feature, ship: Ship, order: Emerge) -> None:
        most = 4 * turn.total(2)
        acted(turn, feature, ship, "rides {it}")
        bearing = CLOCK[order.bearing] if order.bearing else _heading(turn, ship)
        wanted = most if order.distance is None else min(order.distance, most)
        ends = (along(ship.at, bearing, halves / 2) for halves in range(2 * wanted, 0, -1))
        back = along(ship.at, _heading(turn, ship), -0.5)
        end = next((end for end in ends if _is_open(turn.battle, end)), back)
        turn.tell(Displaced(ship.id, "is flung", ship.at, end, ship.speed), ship)
        ship.at = end

    def peril(self, scene: Scene, feature: Feature, ship: Ship) -> float:
        return chance_to_fail(scene, 3)

    def warning(self, scene: Scene, feature: Feature, ship: Ship) -> str:
        chance = chance_to_fail(scene, 3)
        return f"touch {self.name(feature)}, and risk being lost in the warp ({chance:.0%})"


def _heading(turn: Turn, ship: Ship) -> Point:
    """The way that it was going when it was stopped."""
    for leg in reversed(turn.paths.get(ship.id, ())):
        if length := distance(leg.start, leg.end):
            return (leg.end[0] - leg.start[0]) / length, (leg.end[1] - leg.start[1]) / length
    return ship.course


def _is_open(scene: Scene, point: Point) -> bool:
    if scene.table and not scene.table.holds(point):
        return False
    return not any(
        (kind.stops_ships or kind.solid) and feature.shape.gap(point) <= kind.reach
        for feature, kind in each_feature(scene)
    )


@phenomenon(RIFT)
def lay_rift(site: Site) -> None:
    width, length = 2 * site.turn.roll(3), 4 * site.turn.roll(3)
    site.put(RIFT, lambda at: rectangle(at, site.lengthwise, length, width))


@terrain(VORTEX)
class TemporalVortex(WarpRift):
    title = "temporal vortex"
    code = "VORT"
    rule = "H19"
    about = (
        "It blocks fire and swallows fighters and missiles. A ship that touches it stops and takes"
        " a crew test on 3d6: it makes d3 repairs, or is lost in the warp."
    )
    usual_size = 4

    def touched(self, feature: Feature, legs: tuple[Leg, ...], ship: Ship) -> float | None:
        """A ship that starts inside may fly out, and is tested only if it ends there."""
        if not feature.shape.holds(legs[0].start):
            return feature.shape.entry_on(legs)
        return path_length(legs) if feature.shape.holds(legs[-1].end) else None

    def release(self, turn: Turn, feature: Feature, ship: Ship, order: Emerge) -> None:
        mended = [name for _ in range(turn.roll(3)) if (name := _turn_back(turn, ship))]
        acted(
            turn, feature, ship, f"is made younger by {{it}}: {', '.join(mended) or 'no repairs'}"
        )


def _turn_back(turn: Turn, ship: Ship) -> str | None:
    """One repair: a system, or three boxes of hull."""
    order = turn.book.find(ship.id, Repair)
    named = [each.name for word in (order.systems if order else ()) for each in called(ship, word)]

    def priority(fitting: Fitting | None) -> tuple[int, int, int]:
        name, kind = (fitting.name, fitting.type) if fitting else ("hull", "hull")
        usual = next((n for n, each in enumerate(_FIRST_TO_MEND) if each in (name, kind)), 9)
        urgency = KINDS[kind].urgency if fitting else 0
        return named.index(name) if name in named else len(named), usual, -urgency

    jobs: list[Fitting | None] = [fitting for fitting in ship.systems if fitting.hits]
    if ship.hull < ship.design.hull:
        jobs.append(None)
    if not jobs:
        return None
    if fitting := min(jobs, key=priority):
        fitting.hits -= 1
        fitting.lasting_hits = min(fitting.lasting_hits, fitting.hits)
        KINDS[fitting.type].on_repair(turn, ship, fitting)
        return fitting.name
    boxes = min(HIT, ship.design.hull - ship.hull)
    ship.hull += boxes
    return f"{boxes} hull"


@phenomenon(VORTEX)
def lay_vortex(site: Site) -> None:
    across = 2 * site.turn.roll(3)
    site.put(VORTEX, lambda at: disc(at, across))


@BATTLE_OVER.add(10)
def come_out_of_the_warp(turn: Turn) -> None:
    for ship in turn.battle.ships:
        if LOST_IN_WARP in ship.effects:
            survives = turn.roll() > 1
            turn.note(
                ship, "H7", "finds its way out of the warp" if survives else "is never seen again"
            )
            if not survives:
                destroy(turn, ship, ship.id)
