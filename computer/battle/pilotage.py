"""Steering among terrain: round hazards, and away from edges that pull."""

from functools import cached_property

from computer.battle.appraisal import Appraisal
from computer.battle.courses import Score, onward
from computer.battle.cover import BERTH
from computer.battle.search import Search
from rulebook.battle.engine.flight import Flight
from rulebook.battle.engine.sight import ftl_ban, obstruction
from rulebook.battle.engine.terrain import TERRAIN, features
from rulebook.battle.model.features import STILL, Feature
from rulebook.battle.model.geometry import distance, distance_to_line, dot, offsets
from rulebook.battle.model.pieces import Ship
from rulebook.battle.terrain.lookout import Lookout
from rulebook.battle.terrain.places.giant import GIANT, Abyss, can_pull_out
from rulebook.battle.terrain.places.worlds import MOON, WORLD

SHIP_WORTH = 15  # against a score of about 1 for a turn of good shooting
SAFE_HEIGHT = 20
GUN_RANGE = 36
LEE_SHORE = 0.15  # the cost of each MU by which it would coast within a body's berth
HIDDEN = 0.4  # what it costs to be out of sight of the nearest enemy, or gains a ship that runs


class Pilot:
    """One ship's score for its moves, with the lie of the land and its hazards."""

    def __init__(self, appraisal: Appraisal, ship: Ship, score: Score, staying: bool) -> None:
        self.appraisal, self.ship, self.staying = appraisal, ship, staying
        self.merit = score
        if appraisal.view.terrain:
            land = _lie_of_the_land(appraisal, ship, staying)
            self.merit = lambda flight: score(flight) + land(flight)

    @cached_property
    def lookout(self) -> Lookout:
        lookout = Lookout(self.appraisal.view, self.ship)
        if not self.staying:
            lookout.near = [
                f for f in lookout.near if not _is_a_way_out(self.appraisal, f, self.ship)
            ]
        return lookout

    def safest(self, flights: list[Flight], search: Search) -> Flight:
        """The best move once its dangers are counted. Most are never worked out."""
        best = search(flights, self.merit)
        if not (self.appraisal.view.terrain and (risk := self.lookout.risk(best))):
            return best
        most = self.merit(best) - SHIP_WORTH * risk
        rated = [(self.merit(flight), flight) for flight in flights if flight is not best]
        for at_best, flight in sorted(rated, key=lambda each: -each[0]):
            if at_best <= most:
                break
            if (worth := at_best - SHIP_WORTH * self.lookout.risk(flight)) > most:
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
    bodies = [body.shape for body in features(view, WORLD, MOON)]
    foes = [enemy.coasted() for enemy in appraisal.nearest_enemies(ship.at, 1)]
    # The range is judged once for all moves, or a ship would stop short of it to save the cost.
    foes = [foe for foe in foes if distance(ship.coasted(), foe) < GUN_RANGE]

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
        for body in bodies if not flight.orbit else ():
            # The lookout counts on a drive that the next volley may knock out.
            height = distance_to_line(flight.end, onward(flight), body.centre) - body.radius
            merit -= LEE_SHORE * min(BERTH, max(0, BERTH - height))
        for foe in foes:
            if obstruction(view, flight.end, foe):
                merit += -HIDDEN if staying else HIDDEN
        if not staying and ftl_ban(view, onward(flight)):
            merit -= HIDDEN
        return merit

    return score
