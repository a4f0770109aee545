"""Asteroid fields, and what is made of them: belts, wreckage and debris (H5, H12, H13, H18)."""

from collections.abc import Callable

from rulebook.battle.engine.step import Step
from rulebook.battle.engine.terrain import Terrain, acted, terrain
from rulebook.battle.model.features import Feature, Sited
from rulebook.battle.model.geometry import CLOCK, Point, along, distance, offsets, within
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.shapes import Shape, rectangle
from rulebook.battle.model.state import Scene
from rulebook.battle.terrain.battlezone import FIELD, Site, phenomenon
from rulebook.battle.terrain.hazards import (
    HIT,
    batter,
    chance_to_blunder,
    deflection,
    share_lost,
    steers_clear,
)

POINT_BLANK = 4


@terrain(FIELD)
class AsteroidField(Terrain):
    title = "asteroid field"
    code = "FLD"
    rule = "H5"
    about = (
        "A ship that touches it takes a crew test, harder above speed 12, or suffers d6 hits."
        " It blocks fire and destroys missiles. FTL drives do not work within 5 MU."
    )
    opaque = stops_missiles = wrecks_hulks = True
    lost_on: tuple[int, ...] = (6,)
    ftl_ban = 5
    usual_size = 4
    penalty = 0  # to the crew test

    def sited(self, wanted: Sited) -> Shape:
        across = wanted.across or self.usual_size
        return rectangle(wanted.at, CLOCK[3], across, across)

    def blocks(self, feature: Feature, start: Point, end: Point) -> bool:
        if feature.shape.entry(start, end) is None:
            return False
        both_inside = feature.shape.holds(start) and feature.shape.holds(end)
        return not (both_inside and within(distance(start, end), POINT_BLANK))

    def meet(self, step: Step, feature: Feature, ship: Ship) -> None:
        if steers_clear(step, ship, self.penalty):
            acted(step, feature, ship, "threads {it}")
        else:
            deflected = deflection(step.battle, ship, self.dusty)
            batter(step, feature, ship, "blunders into {it}", step.roll(), deflected)

    def peril(self, scene: Scene, feature: Feature, ship: Ship) -> float:
        deflected = deflection(scene, ship, self.dusty)
        losses = (share_lost(ship, HIT * max(0, hits - deflected)) for hits in range(1, 7))
        return chance_to_blunder(scene, ship, self.penalty) * sum(losses) / 6

    def warning(self, scene: Scene, feature: Feature, ship: Ship) -> str:
        chance = chance_to_blunder(scene, ship, self.penalty)
        return f"enter {self.name(feature)}, and risk d6 hits ({chance:.0%})"


def field_shape(site: Site) -> Callable[[Point], Shape]:
    length, width = 2 * site.step.roll(3), 2 * site.step.roll(3)
    return lambda at: rectangle(at, site.lengthwise, length, width)


def edge_to_edge(site: Site, width: float) -> Shape:
    """A belt through a point of the site's square, parallel to the sunward edge."""
    zone = site.zone
    depth = offsets(zone.shape.centre, zone.pointing, site.point())[0]
    middle = along(zone.shape.centre, zone.pointing, depth)
    return rectangle(middle, site.lengthwise, 2 * zone.shape.radius, width)


def trail(site: Site, length: float, width: float) -> Callable[[Point], Shape]:
    """An area that runs from its point on a random bearing."""
    bearing = CLOCK[site.step.roll(12)]
    return lambda at: rectangle(along(at, bearing, length / 2), bearing, length, width)


@phenomenon(FIELD)
def lay_field(site: Site) -> None:
    site.put(FIELD, field_shape(site))


@terrain("asteroid-belt")
class AsteroidBelt(AsteroidField):
    title = "asteroid belt"
    rule = "H12"
    usual_size = 0


@phenomenon("asteroid-belt")
def lay_belt(site: Site) -> None:
    site.add("asteroid-belt", edge_to_edge(site, 2 * site.step.roll(3)))


@terrain("wreckage")
class Wreckage(AsteroidField):
    title = "wreckage"
    code = "WRCK"
    rule = "H13"
    about = f"Salvage for the side that holds the field. {AsteroidField.about}"
    usual_size = 0

    def label(self, feature: Feature) -> str:
        return f"wreckage, worth {feature.worth} RP"


@phenomenon("wreckage")
def lay_wreckage(site: Site) -> None:
    shape_at = trail(site, 2 * site.step.roll(), 2)
    site.put("wreckage", shape_at, worth=20 * site.step.roll())
