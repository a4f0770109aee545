"""What moves before orders are written: comets, meteor showers, rogue asteroids (H21, H26, H27)."""

from rulebook.battle.engine.step import Step, during
from rulebook.battle.engine.terrain import (
    TERRAIN,
    Terrain,
    acted,
    announce,
    features,
    remove,
    terrain,
)
from rulebook.battle.model.features import STILL, Feature
from rulebook.battle.model.geometry import CLOCK, Point, along, dot, offsets, shown, starboard_of
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.shapes import Shape, disc, polygon
from rulebook.battle.model.state import Scene
from rulebook.battle.sequence import StartPhase
from rulebook.battle.terrain.battlezone import EDGES, Site, phenomenon, square_of
from rulebook.battle.terrain.hazards import (
    HIT,
    attack_dice,
    batter,
    chance_to_fail,
    crew_test,
    share_lost,
)
from rulebook.battle.terrain.passage import sweep_across
from rulebook.battle.terrain.phenomena.clouds import DustCloud
from rulebook.battle.terrain.phenomena.fields import AsteroidField, field_shape
from rulebook.battle.terrain.phenomena.valuables import wreck_hulks
from rulebook.battle.terrain.small_craft import catch_small_craft

COMET, TAIL, SHOWER, ROGUE = "comet", "comet-tail", "meteor-shower", "rogue-asteroid"
COMET_SPEED = 4
ROGUE_DICE = 8


@terrain(COMET)
class Comet(AsteroidField):
    title = COMET
    code = "COM"
    rule = "H21"
    about = f"It moves 4 MU each turn, and its head is an asteroid field. {AsteroidField.about}"
    usual_size = 0


@terrain(TAIL)
class CometTail(DustCloud):
    title = "comet's tail"
    code = "TAIL"
    rule = "H21"
    about = f"It blocks fire, and is a dust cloud. {DustCloud.about}"
    opaque = True
    usual_size = 0


def _tail(head: Point, sunward: Point) -> Shape:
    end, aside = along(head, sunward, -8), starboard_of(sunward)
    return polygon(along(head, sunward, -5), head, along(end, aside, 1), along(end, aside, -1))


@phenomenon(COMET)
def lay_comet(site: Site) -> None:
    if head := site.put(COMET, lambda at: disc(at, 2)):
        centre, at = site.zone.shape.centre, head.shape.centre
        furthest = min(EDGES, key=lambda edge: offsets(centre, edge, at)[0])
        head.drift = along(STILL, furthest, COMET_SPEED)
        site.add(TAIL, _tail(at, site.zone.pointing), tied_to=head.id)


@terrain(SHOWER)
class MeteorShower(AsteroidField):
    title = "meteor shower"
    code = "MET"
    rule = "H26"
    about = f"It moves at random each turn, and its test is 1 harder. {AsteroidField.about}"
    usual_size = 0
    penalty = 1


@phenomenon(SHOWER)
def lay_shower(site: Site) -> None:
    site.put(SHOWER, field_shape(site))


@terrain(ROGUE)
class RogueAsteroid(Terrain):
    title = "rogue asteroid"
    code = "ROG"
    rule = "H27"
    about = (
        "It moves at random each turn, and blocks fire. A ship within 1 MU takes a crew test, or"
        " suffers 8 attack dice. FTL drives do not work within 5 MU."
    )
    reach = 1
    solid = opaque = wrecks_hulks = True
    ftl_ban = 5

    def meet(self, step: Step, feature: Feature, ship: Ship) -> None:
        if crew_test(step):
            acted(step, feature, ship, "dodges {it}")
        else:
            batter(step, feature, ship, "is struck by {it}", attack_dice(step, ROGUE_DICE))

    def peril(self, scene: Scene, feature: Feature, ship: Ship) -> float:
        return chance_to_fail(scene) * share_lost(ship, HIT * ROGUE_DICE / 3)

    def warning(self, scene: Scene, feature: Feature, ship: Ship) -> str:
        return f"meet {self.name(feature)}, and risk a collision ({chance_to_fail(scene):.0%})"


@phenomenon(ROGUE)
def lay_rogue(site: Site) -> None:
    site.put(ROGUE, lambda at: disc(at, 1))


def _wander(step: Step, feature: Feature, shift: Point) -> None:
    kind, shape = TERRAIN[feature.kind], feature.shape
    if kind.wrecks_hulks:
        wreck_hulks(step, feature, shift)
    if kind.lost_on:
        catch_small_craft(step, feature, lambda piece: shape.sweeps(piece.at, shift))
    sweep_across(step, feature, shift)


@during(StartPhase.COMETS_MOVE)
def comets_move(step: Step) -> None:
    for head in features(step.battle, COMET):
        square, at = square_of(step.battle), head.shape.centre
        outward = dot(head.drift, (at[0] - square.centre[0], at[1] - square.centre[1])) > 0
        if outward and not square.holds(along(at, head.drift, 1)):
            head.drift = along(STILL, head.drift, -1)
        announce(step, head, f"moves to {shown(along(at, head.drift, 1))}")
        for part in [head, *(f for f in step.battle.terrain if f.tied_to == head.id)]:
            _wander(step, part, head.drift)


@during(StartPhase.STRAY_BODIES_MOVE)
def strays_move(step: Step) -> None:
    for feature in features(step.battle, SHOWER) + features(step.battle, ROGUE):
        length = 0.4 * step.total(2)
        shift = along(STILL, CLOCK[step.roll(12)], length)
        end = feature.shape.moved(shift).centre
        announce(step, feature, f"moves to {shown(end)}")
        _wander(step, feature, shift)
        if not square_of(step.battle).holds(end):
            remove(step, feature, "has left the table")
