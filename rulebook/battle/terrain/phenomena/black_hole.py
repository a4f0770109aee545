"""A black hole, which is one edge of the table (H23)."""

from msgspec.structs import replace

from rulebook.battle.engine.damage import destroy, kill_fighters
from rulebook.battle.engine.ordnance import remove_marker
from rulebook.battle.engine.step import Step, during
from rulebook.battle.engine.terrain import (
    acted,
    announce,
    each_feature,
    features,
    name_of,
    remove,
    tally,
    terrain,
)
from rulebook.battle.model.features import STILL, Feature
from rulebook.battle.model.geometry import Point, along, starboard_of
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.state import BattleState, Scene
from rulebook.battle.phases.ending import BATTLE_OVER
from rulebook.battle.sequence import BattleOver, StartPhase
from rulebook.battle.terrain.battlezone import CLOUD, FIELD, Site, phenomenon, square_of
from rulebook.battle.terrain.phenomena.clouds import cloud_shape
from rulebook.battle.terrain.phenomena.fields import field_shape
from rulebook.battle.terrain.phenomena.suns import HOLE
from rulebook.battle.terrain.phenomena.valuables import HULK, wreck_drifting_hulk
from rulebook.battle.terrain.places.giant import GIANT, Abyss, beyond
from rulebook.battle.terrain.places.gravity import falls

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
    pulls_in = StartPhase
    lost_on = (1,)
    stops_missiles = True

    def name(self, feature: Feature) -> str:
        return "the black hole"

    def moves(self, ship: Ship) -> bool:
        return not (ship.orbit or ship.neutral)

    def meet(self, step: Step, feature: Feature, ship: Ship) -> None:
        acted(step, feature, ship, "falls into {it}")
        destroy(step, ship, feature.id)

    def warning(self, scene: Scene, feature: Feature, ship: Ship) -> str:
        return "fall into the black hole"


@phenomenon(HOLE)
def lay_black_hole(site: Site) -> None:
    zone, battle = site.zone, site.step.battle
    down = zone.pointing
    shape = beyond(along(zone.shape.centre, down, zone.shape.radius), down)
    for giant in features(battle, GIANT):
        shape, down = giant.shape, giant.pointing
    hole = site.add(HOLE, shape, pointing=down, strength=SLIDE)
    # Where it shares the giant's edge, it is the hole that a ship meets.
    battle.terrain.sort(key=lambda feature: feature is not hole)


@during(StartPhase.BLACK_HOLE_PULLS)
def everything_slides(step: Step) -> None:
    battle = step.battle
    for hole in features(battle, HOLE):
        _slide_features(step, hole)
        for group in battle.flying_groups():
            group.at = along(group.at, hole.pointing, 2 * SLIDE)
            tally(step, hole)
            if hole.shape.holds(group.at):
                kill_fighters(step, group, group.strength)
        for marker in [each for each in battle.markers if not each.host]:
            marker.at = along(marker.at, hole.pointing, 2 * SLIDE)
            if hole.shape.holds(marker.at):
                remove_marker(step, marker, "falls into the black hole")
        _draw_in_more(step, hole)


def _slide_features(step: Step, hole: Feature) -> None:
    """The campaign's own world stays put, with its moons."""
    for feature, kind in each_feature(step.battle):
        if kind.tangible and not isinstance(kind, Abyss) and feature.origin != "world":
            _slide(step, hole, feature, along(STILL, hole.pointing, SLIDE * (1 + kind.light)))


def _slide(step: Step, hole: Feature, feature: Feature, shift: Point) -> None:
    """With all that orbits it or stands on it."""
    battle = step.battle
    if feature.kind == HULK:
        wreck_drifting_hulk(step, feature, along(feature.shape.centre, shift, 1))
    riders = [s for s in battle.ships if s.orbit and s.orbit.body == feature.id]
    landed = (g for g in battle.groups if g.status == "grounded" and falls(feature))
    groups = [group for group in landed if feature.shape.holds(group.at)]
    feature.shape = feature.shape.moved(shift)
    for group in groups:
        group.at = along(group.at, shift, 1)
    for ship in riders:
        ship.at = along(ship.at, shift, 1)
        ship.orbit = ship.orbit and replace(ship.orbit, centre=feature.shape.centre)
    if hole.shape.holds(feature.shape.centre) and feature in battle.terrain:
        remove(step, feature, "falls into the black hole")
        for group in groups:
            kill_fighters(step, group, group.strength)
        for ship in riders:
            ship.orbit = None
            if ship.on_table:
                BlackHole().meet(step, hole, ship)


def _draw_in_more(step: Step, hole: Feature) -> None:
    face, square = step.dice.d6(), square_of(step.battle)
    far_edge = along(square.centre, hole.pointing, -square.side / 2)
    site = Site(step, hole.origin, far_edge)
    for _ in range(0 if face <= 3 else step.roll(3) if face == 6 else 1):
        kind, shape_at = (FIELD, field_shape(site)) if face == 5 else (CLOUD, cloud_shape(site))
        aside = step.dice.roll(int(square.side)) - square.side / 2
        feature = site.add(kind, shape_at(along(far_edge, starboard_of(hole.pointing), aside)))
        announce(step, feature, f"is drawn on to the table by {name_of(hole)}", "H23")


@BATTLE_OVER.add(BattleOver.BLACK_HOLE_TAKES_THE_FEEBLE)
def lose_the_feeble(step: Step) -> None:
    battle = step.battle
    for hole in features(battle, HOLE):
        for ship in battle.ships_on_table():
            if ship.on_table and not (ship.neutral or ship.orbit or _gets_clear(battle, ship)):
                acted(step, hole, ship, "has too little thrust to escape {it}")
                destroy(step, ship, hole.id)


def _gets_clear(battle: BattleState, ship: Ship) -> bool:
    """By itself or under tow. A prize's friends are those who hold the field."""
    given_up = ship.status == "struck" or ship.owner
    keepers = battle.result.holders if battle.result and given_up else (ship.side,)
    tugs = (each for each in battle.active_ships() if each.thrust >= THRUST_TO_ESCAPE)
    towed = any(not battle.hostile(tag, tug.side) for tug in tugs for tag in keepers)
    return towed or ship.thrust >= THRUST_TO_ESCAPE
