"""What a kind of terrain is to the battle. Each module in places/ and phenomena/ registers some."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import Any, TypeVar

from rulebook.battle.engine.step import Step
from rulebook.battle.model.events import TerrainActed, TerrainChanged
from rulebook.battle.model.features import STILL, Feature, Sited
from rulebook.battle.model.geometry import Leg, Point
from rulebook.battle.model.pieces import Known, Ship
from rulebook.battle.model.shapes import Shape, disc
from rulebook.battle.model.state import Scene

_JUST_INSIDE = -0.001


class Terrain:
    """Scenery that does nothing, until a subclass says more."""

    title = ""
    code = ""  # what the ids of its features start with
    rule = ""
    about = ""  # its rule in brief, for a player
    tangible = True  # it lies somewhere, rather than being felt everywhere
    reach = 0.0  # how near a path must come to meet it
    moves_first = False  # by its drift, before ships do
    stops_ships = False
    solid = False
    opaque = False
    dusty = False
    ftl_ban = 0  # the distance from its edge
    lost_on: tuple[int, ...] = ()  # for each die that a fighter or missile must roll
    stops_missiles = False
    wrecks_hulks = False
    may_have_air = False
    light = False  # a black hole draws it twice as fast
    usual_size = 0.0  # if a scenario may site one

    def label(self, feature: Feature) -> str:
        return self.title

    def name(self, feature: Feature) -> str:
        """As a sentence would have it."""
        return f"{self.title} {feature.id}" if self.tangible else f"the {self.title}"

    def sited(self, wanted: Sited) -> Shape:
        return disc(wanted.at, wanted.across or self.usual_size)

    def touched(self, feature: Feature, legs: tuple[Leg, ...], ship: Ship) -> float | None:
        """How much of that path is flown before the ship meets it."""
        return feature.shape.entry_on(legs, self.reach) if self.tangible else None

    def blocks(self, feature: Feature, start: Point, end: Point) -> bool:
        """A line that only grazes it, as along a landed ship's horizon, is clear."""
        reach = 0 if feature.shape.corners or feature.shape.hollow else _JUST_INSIDE
        return self.opaque and feature.shape.entry(start, end, reach) is not None

    def meet(self, step: Step, feature: Feature, ship: Ship) -> None:
        """What befalls a ship that touches it."""

    def peril(self, scene: Scene, feature: Feature, ship: Ship) -> float:
        """The share of itself that a ship may expect to lose by meeting it, at its speed."""
        return 0

    def warning(self, scene: Scene, feature: Feature, ship: Ship) -> str:
        """What a plot that meets it will do, to follow "NAC-1 will"."""
        return f"pass through {self.name(feature)}"

    def pull(self, scene: Scene, feature: Feature, point: Point) -> Point:
        """How far it draws a free ship at that point, between one move and the next."""
        return STILL


TERRAIN: dict[str, Terrain] = {}
TerrainT = TypeVar("TerrainT", bound=type[Terrain])


def terrain(kind: str) -> Callable[[TerrainT], TerrainT]:
    def register(terrain_class: TerrainT) -> TerrainT:
        TERRAIN[kind] = terrain_class()
        return terrain_class

    return register


def features(scene: Scene, *kinds: str) -> list[Feature]:
    return [feature for feature in scene.terrain if feature.kind in kinds]


def each_feature(scene: Scene) -> Iterator[tuple[Feature, Terrain]]:
    return ((feature, TERRAIN[feature.kind]) for feature in list(scene.terrain))


def name_of(feature: Feature) -> str:
    return TERRAIN[feature.kind].name(feature)


def add(step: Step, kind: str, origin: str, shape: Shape, **details: Any) -> Feature:
    """Put a feature on the table, under the lowest number that is free."""
    taken = {feature.id for feature in step.battle.terrain} | step.battle.ship_by_id.keys()
    ids = (f"{TERRAIN[kind].code}-{number}" for number in count(1))
    free = next(each for each in ids if each not in taken)
    feature = Feature(id=free, kind=kind, origin=origin, shape=shape, **details)
    step.battle.terrain.append(feature)
    step.battle.terrain_effects.setdefault(origin, 0)
    return feature


def remove(step: Step, feature: Feature, note: str = "") -> None:
    if note:
        announce(step, feature, note)
    step.battle.terrain.remove(feature)


def announce(step: Step, feature: Feature, note: str, rule: str = "") -> None:
    """`note` follows the feature's name."""
    rule = rule or TERRAIN[feature.kind].rule
    step.tell_all(TerrainChanged(feature.id, rule, f"{name_of(feature)} {note}"))


def tally(step: Step, feature: Feature) -> None:
    """Count one more effect on a ship, group or shot."""
    effects = step.battle.terrain_effects
    effects[feature.origin] = effects.get(feature.origin, 0) + 1


def acted(
    step: Step,
    feature: Feature,
    ship: Ship,
    note: str,
    rule: str = "",
    needs: Known = Known.CONTACT,
) -> None:
    """`note` follows the ship's name, and `{it}` in it is the feature's."""
    tally(step, feature)
    words = note.replace("{it}", name_of(feature))
    event = TerrainActed(feature.id, ship.id, rule or TERRAIN[feature.kind].rule, words)
    step.tell(event, ship, needs=needs)
