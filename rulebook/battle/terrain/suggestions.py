"""The terrain orders that a ship might want now, for the board's buttons and a mail's template."""

from collections.abc import Iterator

from rulebook.battle.engine.order_rules import PROMPTS
from rulebook.battle.engine.terrain import features
from rulebook.battle.model.geometry import distance, nearest_clock, turned
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.state import View
from rulebook.battle.terrain.battlezone import RIFT
from rulebook.battle.terrain.phenomena.rifts import VORTEX
from rulebook.battle.terrain.places.worlds import WORLD
from rulebook.orders.battle import HOLD, BattleOrder, Plot
from rulebook.orders.terrain import Aerobrake, Emerge, EnterOrbit, Land, Lift, Slingshot, Swing


@PROMPTS.add()
def near_terrain(view: View, ship: Ship) -> Iterator[tuple[BattleOrder, str]]:
    """Whatever would be refused is dropped, so most of these need no test here."""
    if not view.terrain:
        return
    own, orbit, reach = (ship.id,), ship.orbit, ship.speed + ship.thrust + 1
    if not (orbit and orbit.pace):
        yield EnterOrbit(own, "fast"), "circle the world, safe from its gravity"
    if not orbit or orbit.pace:
        yield EnterOrbit(own, "slow"), "hang still, safe from gravity"
    if orbit and ship.thrust and not orbit.landed:
        yield Plot(own, HOLD), f"leave orbit along its facing, at speed {ship.speed}"
    yield Land(own), "come down on the surface"
    yield Lift(own), "take off to an orbit"
    if (
        ship.speed
        and not orbit
        and any(w.shape.gap(ship.at) < reach for w in features(view, WORLD))
    ):
        yield Aerobrake(own), "shed speed in the air, and take damage, if it passes within 1 MU"
    for points in (-3, 3) if view.options.slingshot else ():
        course = turned(nearest_clock(ship.course), points)
        yield Slingshot(ship.id, course), "swing round the asteroid ahead; a 6 crashes"
        yield (
            Slingshot(ship.id, course, "starboard" if points < 0 else "port"),
            "swing the long way round it, for more speed; a 6 crashes",
        )
    yield Swing(own), "turn up to 3 points towards the black hole, for no thrust"
    if any(
        distance(f.shape.nearest(ship.at), ship.at) < reach for f in features(view, RIFT, VORTEX)
    ):
        yield (
            Emerge(own, facing=turned(ship.facing, 6)),
            "come out reversed, if it touches the rift",
        )
