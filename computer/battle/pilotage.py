"""Steering among terrain: round hazards, away from edges that pull, and into orbit."""

from collections.abc import Iterator

from msgspec.structs import replace

from computer.battle.appraisal import Appraisal
from computer.battle.courses import Score
from rulebook.battle.engine.flight import Flight
from rulebook.battle.engine.sight import ftl_ban, obstruction
from rulebook.battle.engine.terrain import TERRAIN, features
from rulebook.battle.model.book import OrderBook
from rulebook.battle.model.features import STILL, Feature
from rulebook.battle.model.geometry import along, distance, dot
from rulebook.battle.model.pieces import Ship
from rulebook.battle.phases.movement import plotted
from rulebook.battle.terrain.lookout import Lookout
from rulebook.battle.terrain.phenomena.suns import HOLE
from rulebook.battle.terrain.places.giant import GIANT, Abyss, can_pull_out
from rulebook.battle.terrain.places.worlds import MOON, WORLD
from rulebook.orders.battle import BattleOrder, Plot
from rulebook.orders.terrain import EnterOrbit, Lift, Swing

SHIP_WORTH = 15  # against a score of about 1 for a turn of good shooting
SAFE_HEIGHT = 20
HIDDEN = 0.4  # what it costs to be out of sight of the nearest enemy, or gains a ship that runs


def safest(
    appraisal: Appraisal, ship: Ship, flights: list[Flight], score: Score, staying: bool
) -> Flight:
    """The best move once its dangers are counted. Most are never worked out."""
    lookout = Lookout(appraisal.view, ship)
    if not staying:
        lookout.near = [f for f in lookout.near if not _is_a_way_out(appraisal, f, ship)]
    rated = [(score(f) + _lie_of_the_land(appraisal, ship, f, staying), f) for f in flights]
    best, most = flights[0], float("-inf")
    for merit, flight in sorted(rated, key=lambda each: -each[0]):
        if merit <= most:
            break
        worth = merit - SHIP_WORTH * lookout.risk(flight)
        if worth > most:
            best, most = flight, worth
    return best


def _is_a_way_out(appraisal: Appraisal, feature: Feature, ship: Ship) -> bool:
    """A gas giant's edge is, for a ship with the thrust to survive it (P12)."""
    return feature.kind == GIANT and can_pull_out(appraisal.view, feature, ship)


def _lie_of_the_land(appraisal: Appraisal, ship: Ship, flight: Flight, staying: bool) -> float:
    view, merit = appraisal.view, 0.0
    for feature in view.terrain:
        shunned = staying or not _is_a_way_out(appraisal, feature, ship)
        if isinstance(TERRAIN[feature.kind], Abyss) and shunned:
            sinking = feature.strength + flight.speed * dot(flight.course, feature.pointing)
            turns_to_recover = 2 + max(0, sinking) / max(1, ship.thrust)
            height = feature.shape.gap(flight.end) - sinking * turns_to_recover
            merit -= max(0, SAFE_HEIGHT - height) / 8
        elif feature.kind == WORLD and view.options.planets == "true-scale":
            # Where the pull rivals its thrust, a ship has few ways out, and none once it is hit.
            ahead = flight.end, along(flight.end, flight.course, flight.speed)
            pull = max(distance(STILL, TERRAIN[WORLD].pull(view, feature, at)) for at in ahead)
            merit -= 2 * max(0, pull / max(1, ship.thrust) - 0.25)
    for enemy in appraisal.nearest_enemies(ship.at, 1):
        in_range = distance(flight.end, enemy.coasted()) < 36
        if in_range and obstruction(view, flight.end, enemy.coasted()):
            merit += -HIDDEN if staying else HIDDEN
    if not staying and ftl_ban(view, along(flight.end, flight.course, flight.speed)):
        merit -= HIDDEN
    return merit


def havens(appraisal: Appraisal, ship: Ship) -> Iterator[BattleOrder]:
    """A ship that gravity would overcome takes to orbit, and one on the ground comes up."""
    if ship.orbit and ship.orbit.landed:
        yield Lift((ship.id,))
    elif ship.design.role != "base" and features(appraisal.view, WORLD, MOON):
        free = replace(ship, orbit=None)
        flight = plotted(appraisal.view, free, OrderBook())
        if not ship.thrust or Lookout(appraisal.view, free).risk(flight) > 0.5:
            yield EnterOrbit((ship.id,))


def swings(appraisal: Appraisal, ship: Ship, flight: Flight, score: Score) -> Iterator[BattleOrder]:
    """Free turns towards a black hole, after the move, if they help and are safe."""
    if features(appraisal.view, HOLE) and not ship.orbit:
        swing = Swing((ship.id,), after=2)
        swung = plotted(appraisal.view, ship, OrderBook([Plot((ship.id,), flight.plot), swing]))
        if safest(appraisal, ship, [flight, swung], score, staying=True) is swung:
            yield swing
