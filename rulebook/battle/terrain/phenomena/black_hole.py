"""A black hole, which is one edge of the table (H23, H24)."""

from msgspec.structs import replace

from rulebook.battle.book import OrderBook
from rulebook.battle.damage import destroy, kill_fighters
from rulebook.battle.desk import Desk, order_rule
from rulebook.battle.flight import Flight
from rulebook.battle.geometry import CLOCK, Point, along, dot, rotated, starboard_of, turned
from rulebook.battle.ordnance import remove_marker
from rulebook.battle.phases.ending import BATTLE_OVER
from rulebook.battle.phases.movement import PILOTS, as_plotted
from rulebook.battle.pieces import Ship
from rulebook.battle.state import Scene
from rulebook.battle.terrain.battlezone import CLOUD, FIELD, Site, phenomenon, square_of
from rulebook.battle.terrain.features import Feature
from rulebook.battle.terrain.kinds import (
    acted,
    announce,
    each_feature,
    features,
    name_of,
    remove,
    tally,
    terrain,
)
from rulebook.battle.terrain.phenomena.clouds import cloud_shape
from rulebook.battle.terrain.phenomena.fields import field_shape
from rulebook.battle.terrain.phenomena.suns import HOLE
from rulebook.battle.terrain.phenomena.valuables import HULK, wreck_drifting_hulk
from rulebook.battle.terrain.places.giant import GIANT, Abyss, beyond
from rulebook.battle.turn import Phase, Turn, during
from rulebook.orders.names import Refusal
from rulebook.orders.terrain import Swing

SLIDE = 2  # and twice that for what is light
THRUST_TO_ESCAPE = 2


@terrain(HOLE)
class BlackHole(Abyss):
    title = "black hole"
    code = "HOLE"
    rule = "H23"
    about = (
        "At the start of each turn ships slide 2 MU towards it, and fighters and missiles 4."
        " Whatever reaches it is destroyed. SWING turns a ship towards it for no thrust."
    )
    pulls_in = Phase.START
    lost_on = (1,)
    stops_missiles = True

    def name(self, feature: Feature) -> str:
        return "the black hole"

    def moves(self, ship: Ship) -> bool:
        return not (ship.orbit or ship.neutral)

    def meet(self, turn: Turn, feature: Feature, ship: Ship) -> None:
        acted(turn, feature, ship, "falls into {it}")
        destroy(turn, ship, feature.id)

    def warning(self, scene: Scene, feature: Feature, ship: Ship) -> str:
        return "fall into the black hole"


@phenomenon(HOLE)
def lay_black_hole(site: Site) -> None:
    zone, battle = site.zone, site.turn.battle
    down = zone.pointing
    shape = beyond(along(zone.shape.centre, down, zone.shape.radius), down)
    for giant in features(battle, GIANT):
        shape, down = giant.shape, giant.pointing
    hole = site.add(HOLE, shape, pointing=down, strength=SLIDE)
    # Where it shares the giant's edge, it is the hole that a ship meets.
    battle.terrain.sort(key=lambda feature: feature is not hole)


@during(Phase.START, 8)
def everything_slides(turn: Turn) -> None:
    battle = turn.battle
    for hole in features(battle, HOLE):
        _slide_features(turn, hole)
        for group in battle.flying_groups():
            group.at = along(group.at, hole.pointing, 2 * SLIDE)
            tally(turn, hole)
            if hole.shape.holds(group.at):
                kill_fighters(turn, group, group.strength)
        for marker in list(battle.markers):
            marker.at = along(marker.at, hole.pointing, 2 * SLIDE)
            if hole.shape.holds(marker.at):
                remove_marker(turn, marker, "falls into the black hole")
        _draw_in_more(turn, hole)


def _slide_features(turn: Turn, hole: Feature) -> None:
    """The campaign's own world stays put, with its moons."""
    for feature, kind in each_feature(turn.battle):
        if not kind.tangible or isinstance(kind, Abyss) or feature.origin == "world":
            continue
        slide = SLIDE * (1 + kind.light)
        if feature.kind == HULK:
            wreck_drifting_hulk(turn, feature, along(feature.shape.centre, hole.pointing, slide))
        feature.shape = feature.shape.moved(hole.pointing, slide)
        riders = [s for s in turn.battle.ships if s.orbit and s.orbit.body == feature.id]
        for ship in riders:
            ship.at = along(ship.at, hole.pointing, slide)
            ship.orbit = ship.orbit and replace(ship.orbit, centre=feature.shape.centre)
        if hole.shape.holds(feature.shape.centre) and feature in turn.battle.terrain:
            remove(turn, feature, "falls into the black hole")
            for ship in riders:
                ship.orbit = None
                if ship.active:
                    BlackHole().meet(turn, hole, ship)


def _draw_in_more(turn: Turn, hole: Feature) -> None:
    face, square = turn.dice.d6(), square_of(turn.battle)
    far_edge = along(square.centre, hole.pointing, -square.side / 2)
    site = Site(turn, hole.origin, far_edge)
    for _ in range(0 if face <= 3 else turn.roll(3) if face == 6 else 1):
        kind, shape_at = (FIELD, field_shape(site)) if face == 5 else (CLOUD, cloud_shape(site))
        aside = turn.dice.roll(int(square.side)) - square.side / 2
        feature = site.add(kind, shape_at(along(far_edge, starboard_of(hole.pointing), aside)))
        announce(turn, feature, f"is drawn on to the table by {name_of(hole)}", "H23")


@order_rule(Swing, "swing", rank=25)
def vet_swing(desk: Desk, ship: Ship, order: Swing) -> None:
    if not features(desk.view, HOLE):
        raise Refusal("there is no black hole in this battle")
    if (order.before or 0) > 1 or (order.after or 0) > 2:
        raise Refusal("a ship swings at most 1 point before its move, and 2 after it")
    if ship.orbit:
        raise Refusal(f"{ship.name} is in orbit or on the ground")
    desk.require(ship, "move")


def _swing(course: Point, down: Point, most: int) -> int:
    """Points to starboard, each of which brings the course nearer to straight at the hole."""
    side = 1 if dot(starboard_of(course), down) >= 0 else -1
    points = 0
    while abs(points) < most and dot(rotated(course, (points + side) / 12), down) > (
        dot(rotated(course, points / 12), down) + 1e-6
    ):
        points += side
    return points


def _swung(ship: Ship, facing: int, course: Point, points: int) -> tuple[int, Point]:
    """In vector movement only the drift is turned."""
    if ship.movement == "vector":
        return facing, rotated(course, points / 12)
    return turned(facing, points), CLOCK[turned(facing, points)]


@PILOTS.add(10)
def swing_towards(scene: Scene, ship: Ship, book: OrderBook, flight: Flight) -> Flight:
    order = book.find(ship.id, Swing)
    if order is None:
        return flight
    before, after = (1, 2) if order.before is order.after is None else (order.before, order.after)
    for hole in features(scene, HOLE):
        points = _swing(ship.course, hole.pointing, before or 0)
        facing, course = _swung(ship, ship.facing, ship.course, points)
        flight = as_plotted(scene, replace(ship, facing=facing, course=course), book)
        points = _swing(flight.course, hole.pointing, after or 0)
        facing, course = _swung(ship, flight.facing, flight.course, points)
        flight = replace(flight, facing=facing, course=course)
    return flight


@BATTLE_OVER.add(10)
def lose_the_feeble(turn: Turn) -> None:
    battle = turn.battle
    for hole in features(battle, HOLE):
        ships = [ship for ship in battle.active_ships() if not (ship.neutral or ship.orbit)]
        tugs = [ship.side for ship in battle.active_ships() if ship.thrust >= THRUST_TO_ESCAPE]
        for ship in ships:
            if ship.active and all(battle.hostile(ship.side, tag) for tag in tugs):
                acted(turn, hole, ship, "has too little thrust to escape {it}")
                destroy(turn, ship, hole.id)
