"""Hulks, and the salvage that they and wreckage yield (H1, H14)."""

from math import ceil

from rulebook.battle.engine.step import Step
from rulebook.battle.engine.terrain import Terrain, each_feature, features, name_of, remove, terrain
from rulebook.battle.model.features import Feature
from rulebook.battle.model.geometry import CLOCK, Leg, Point, along
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.shapes import disc
from rulebook.battle.terrain.battlezone import Site, phenomenon
from rulebook.battle.terrain.phenomena.fields import lay_wreckage

HULK = "hulk"
ESCORT_WORTH, CAPITAL_WORTH = 25, 75


@terrain(HULK)
class Hulk(Terrain):
    title = HULK
    code = "HULK"
    rule = "H14"
    about = "Salvage for the side that holds the field. It blocks fire, but ships fly through."
    opaque = light = True

    def label(self, feature: Feature) -> str:
        return f"hulk, worth {feature.worth} RP"

    def touched(self, feature: Feature, legs: tuple[Leg, ...], ship: Ship) -> float | None:
        return None

    def blocks(self, feature: Feature, start: Point, end: Point) -> bool:
        return feature.shape.entry(start, end) is not None


@phenomenon("hulks")
def lay_hulks(site: Site) -> None:
    step, count = site.step, site.step.roll() + 2
    if circle := site.clear_spot(lambda at: disc(at, 8)):
        for number in range(count):
            at = along(circle.centre, CLOCK[step.roll(12)], step.roll(8) / 2)
            capital = number >= ceil(count / 2) and step.roll() >= 4
            site.add(HULK, disc(at, 1), worth=CAPITAL_WORTH if capital else ESCORT_WORTH)


@phenomenon("valuables")
def lay_valuables(site: Site) -> None:
    (lay_wreckage if site.step.roll() <= 3 else lay_hulks)(site)


def wreck_hulks(step: Step, wrecker: Feature, shift: Point) -> None:
    """Those that a feature is about to sweep over."""
    for hulk in features(step.battle, HULK):
        if wrecker.shape.sweeps(hulk.shape.centre, shift):
            remove(step, hulk, f"is broken up by {name_of(wrecker)}")


def wreck_drifting_hulk(step: Step, hulk: Feature, end: Point) -> None:
    for feature, kind in each_feature(step.battle):
        if kind.wrecks_hulks and feature.shape.entry(hulk.shape.centre, end) is not None:
            remove(step, hulk, f"is broken up by {name_of(feature)}")
            return
