"""Steering among terrain: round hazards, away from edges that pull, and into orbit."""

from collections.abc import Iterator

from msgspec.structs import replace

from computer.battle.appraisal import Appraisal
from computer.battle.courses import Score, onward
from computer.battle.search import Search, best_of
from rulebook.battle.engine.flight import Flight, coast
from rulebook.battle.engine.sight import ftl_ban, obstruction
from rulebook.battle.engine.terrain import TERRAIN, features
from rulebook.battle.model.book import OrderBook
from rulebook.battle.model.features import STILL, Feature
from rulebook.battle.model.geometry import distance, dot, offsets
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.state import View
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
    appraisal: Appraisal,
    ship: Ship,
    flights: list[Flight],
    score: Score,
    staying: bool,
    search: Search = best_of,
) -> Flight:
    """The best move once its dangers are counted. Most are never worked out."""
    lookout, land = Lookout(appraisal.view, ship), _lie_of_the_land(appraisal, ship, staying)
    if not staying:
        lookout.near = [f for f in lookout.near if not _is_a_way_out(appraisal, f, ship)]

    def merit(flight: Flight) -> float:
        return score(flight) + land(flight)

    best = search(flights, merit)
    if not (risk := lookout.risk(best)):
        return best
    most = merit(best) - SHIP_WORTH * risk
    rated = [(merit(flight), flight) for flight in flights if flight is not best]
    for at_best, flight in sorted(rated, key=lambda each: -each[0]):
        if at_best <= most:
            break
        if (worth := at_best - SHIP_WORTH * lookout.risk(flight)) > most:
            best, most = flight, worth
    return best


def _is_a_way_out(appraisal: Appraisal, feature: Feature, ship: Ship) -> bool:
    """A gas giant's edge is, for a ship with the thrust to survive it (P12)."""
    return feature.kind == GIANT and can_pull_out(appraisal.view, feature, ship)


def _lie_of_the_land(appraisal: Appraisal, ship: Ship, staying: bool) -> Score:
    view, thrust = appraisal.view, max(1, ship.thrust)
    abysses = [
        (feature, feature.shape.nearest(ship.at))
        for feature in view.terrain
        if isinstance(TERRAIN[feature.kind], Abyss)
        and (staying or not _is_a_way_out(appraisal, feature, ship))
    ]
    worlds = features(view, WORLD) if view.options.planets == "true-scale" else []
    foes = [enemy.coasted() for enemy in appraisal.nearest_enemies(ship.at, 1)]

    def score(flight: Flight) -> float:
        merit = 0.0
        for abyss, edge in abysses:
            sinking = abyss.strength + flight.speed * dot(flight.course, abyss.pointing)
            turns_to_recover = 2 + max(0, sinking) / thrust
            height = max(0, offsets(flight.end, abyss.pointing, edge)[0])
            merit -= max(0, SAFE_HEIGHT - height + sinking * turns_to_recover) / 8
        for world in worlds:
            # Where the pull rivals its thrust, a ship has few ways out, and none once it is hit.
            ahead = flight.end, onward(flight)
            pull = max(distance(STILL, TERRAIN[WORLD].pull(view, world, at)) for at in ahead)
            merit -= 2 * max(0, pull / thrust - 0.25)
        for foe in foes:
            if distance(flight.end, foe) < 36 and obstruction(view, flight.end, foe):
                merit += -HIDDEN if staying else HIDDEN
        if not staying and ftl_ban(view, onward(flight)):
            merit -= HIDDEN
        return merit

    return score


def havens(appraisal: Appraisal, ship: Ship) -> Iterator[BattleOrder]:
    """A ship that gravity would overcome takes to orbit, and one on the ground comes up."""
    if ship.orbit and ship.orbit.landed:
        yield Lift((ship.id,))
    elif ship.design.role != "base" and features(appraisal.view, WORLD, MOON):
        free = replace(ship, orbit=None)
        if not ship.thrust or _is_doomed(appraisal.view, free):
            yield EnterOrbit((ship.id,))


def _is_doomed(view: View, ship: Ship) -> bool:
    """It would probably crash if it coasted, and even if it were left to its helmsman."""
    risk = Lookout(view, ship).risk
    return risk(coast(ship)) > 0.5 and risk(plotted(view, ship, OrderBook())) > 0.5


def swings(appraisal: Appraisal, ship: Ship, flight: Flight, score: Score) -> Iterator[BattleOrder]:
    """Free turns towards a black hole, after the move, if they help and are safe."""
    if features(appraisal.view, HOLE) and not ship.orbit:
        swing = Swing((ship.id,), after=2)
        swung = plotted(appraisal.view, ship, OrderBook([Plot((ship.id,), flight.plot), swing]))
        if safest(appraisal, ship, [flight, swung], score, staying=True) is swung:
            yield swing
