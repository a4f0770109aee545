"""The battlezone generator, and the placing of what it rolls (H3, H4)."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from rulebook.battle.engine.step import Step, during
from rulebook.battle.engine.terrain import TERRAIN, Terrain, add, each_feature, features, terrain
from rulebook.battle.model.features import STILL, Feature, Ground
from rulebook.battle.model.geometry import CLOCK, Point, along, dot, starboard_of
from rulebook.battle.model.shapes import Shape, disc
from rulebook.battle.model.state import BattleState, Scene, Table
from rulebook.battle.sequence import SetUpPhase
from rulebook.battle.terrain.places.giant import approach
from rulebook.dice import Dice
from rulebook.orders.names import MAX_NAME, did_you_mean

BATTLEZONE = "battlezone"
SQUARE = 24
MIN_TABLE = 90.0  # the smallest that C28 gives
EDGES = {CLOCK[12]: "top", CLOCK[3]: "right", CLOCK[6]: "bottom", CLOCK[9]: "left"}
ZONE_NAMES = (
    "flare region",
    "mercurial zone",
    "inner biosphere",
    "primary biosphere",
    "outer reaches",
    "deep space",
)

FLARE, BURST = "solar-flare", "radiation-burst"
FIELD, CLOUD, RIFT = "asteroid-field", "dust-cloud", "warp-rift"
_SPECIAL, _WEATHER = "special", "flare or burst"
# By zone and then by d6: what is found, and how many; 3 is d3, and 4 is d3 + 1.
_FOUND = (
    ((FLARE, 1), (FLARE, 1), (BURST, 1), (FIELD, 1), (CLOUD, 3), (_SPECIAL, 1)),
    ((FLARE, 1), (BURST, 1), (FIELD, 1), (CLOUD, 3), (CLOUD, 3), (_SPECIAL, 1)),
    ((_WEATHER, 1), (FIELD, 1), (FIELD, 3), (CLOUD, 3), (CLOUD, 3), (_SPECIAL, 1)),
    ((FIELD, 1), (FIELD, 3), (CLOUD, 1), (CLOUD, 3), (_SPECIAL, 1), (_SPECIAL, 1)),
    ((FIELD, 4), (FIELD, 3), (CLOUD, 3), (CLOUD, 1), (_SPECIAL, 1), (_SPECIAL, 1)),
    ((FIELD, 3), (FIELD, 1), (CLOUD, 3), (CLOUD, 1), (RIFT, 1), (_SPECIAL, 1)),
)
SPECIALS = (
    *("double-planet", "asteroid-belt", "valuables", "binary-star"),
    *("gas-and-dust-belt", "white-dwarf"),
    *("debris-field", "temporal-vortex", "neutron-star", "comet", "plasma-cloud", "black-hole"),
    *("alien-raider", "meteor-shower", "rogue-asteroid", "old-battlefield"),
    *("warp-beast", "supernova"),
)
_STARS = ("binary-star", "white-dwarf", "neutron-star", "black-hole")


@terrain(BATTLEZONE)
class Battlezone(Terrain):
    """Its shape is the circle inside the square that things are placed on."""

    title = BATTLEZONE
    code = "ZONE"
    rule = "H3"
    about = "The part of the system that the battle is in decides what is found there."
    tangible = False

    def label(self, feature: Feature) -> str:
        return f"{ZONE_NAMES[feature.strength - 1]}, sun to the {EDGES[feature.pointing]}"


@dataclass
class Site:
    """Where one result of the generator is to be laid, and the name that it goes by."""

    step: Step
    origin: str
    square: Point

    @property
    def zone(self) -> Feature:
        return battlezone(self.step.battle)

    @property
    def lengthwise(self) -> Point:
        """Parallel to the sunward edge."""
        return starboard_of(self.zone.pointing)

    def point(self) -> Point:
        x, y = (self.step.dice.roll(2 * SQUARE + 1) / 2 - (SQUARE + 1) / 2 for _ in "xy")
        return along(self.square, (x, y), 1)

    def clear_spot(self, shape_at: Callable[[Point], Shape]) -> Shape | None:
        """Twenty tries at a place that overlaps nothing."""
        shapes = (shape_at(self.point()) for _ in range(20))
        return next((shape for shape in shapes if is_clear(self.step.battle, shape)), None)

    def put(self, kind: str, shape_at: Callable[[Point], Shape], **details: Any) -> Feature | None:
        shape = self.clear_spot(shape_at)
        return self.add(kind, shape, **details) if shape else None

    def add(self, kind: str, shape: Shape | None = None, **details: Any) -> Feature:
        """With no shape, it is felt everywhere."""
        return add(self.step, kind, self.origin, shape or disc(self.square, 0), **details)


PHENOMENA: dict[str, Callable[[Site], object]] = {}
LAID_LAST: set[str] = set()


def phenomenon(name: str) -> Callable[[Callable[[Site], object]], Callable[[Site], object]]:
    """Register the function that lays it out, under the name that scenarios use."""

    def register(lay: Callable[[Site], object]) -> Callable[[Site], object]:
        PHENOMENA[name] = lay
        return lay

    return register


def battlezone(scene: Scene) -> Feature:
    return features(scene, BATTLEZONE)[0]


def square_of(scene: Scene) -> Table:
    shape = battlezone(scene).shape
    return Table(shape.centre, 2 * shape.radius)


def field_axis(battle: BattleState) -> Point:
    """The short way across the field of six squares, which is the way that the fleets approach."""
    return CLOCK[12] if abs(dot(approach(battle), CLOCK[12])) > 0.7 else CLOCK[3]


def is_clear(scene: Scene, shape: Shape) -> bool:
    """Of bodies, bases, ships that a scenario placed, and features other than belts."""
    ships = [s for s in scene.ships if s.active or s.orbit]
    return not any(shape.gap(ship.at) < 1 for ship in ships) and not any(
        kind.tangible and not feature.origin.endswith("-belt") and shape.overlaps(feature.shape)
        for feature, kind in each_feature(scene)
    )


def roll_zone(dice: Dice, place: str) -> int:
    return 5 if place in ("giant", "belt") else min(dice.d6(), 4 if place == "world" else 6)


def generate(dice: Dice, zone: int) -> list[tuple[int, str]]:
    """What lies in each of the six squares, by the square's number."""
    found: list[tuple[int, str]] = []
    for square in range(6):
        if dice.d6() >= 4:
            name, most = _FOUND[zone - 1][dice.d6() - 1]
            if name == _WEATHER:
                name = BURST if dice.d6() <= 3 else FLARE
            elif name == _SPECIAL:
                name = _roll_special(dice, [each for _, each in found])
            found += [(square, name)] * (1 if most == 1 else dice.roll(3) + most - 3)
    return found


def _roll_special(dice: Dice, earlier: list[str]) -> str:
    has_star = any(name in _STARS for name in earlier)
    while True:
        name = SPECIALS[(dice.d6() - 1) // 2 * 6 + dice.d6() - 1]
        if name not in earlier and not (has_star and name in _STARS):
            return name


@during(SetUpPhase.BATTLEZONE_IS_ROLLED)
def lay_out_battlezone(step: Step) -> None:
    battle, ground = step.battle, step.battle.ground
    if not (step.options.phenomena or ground.phenomena):
        return
    zone, sunward = ground.zone or roll_zone(step.dice, battle.place), CLOCK[3 * step.roll(4)]
    arena = battle.arena = replace(battle.arena, side=max(battle.arena.side, MIN_TABLE))
    if battle.place != "giant":
        battle.table = arena
    add(
        step,
        BATTLEZONE,
        BATTLEZONE,
        disc(arena.centre, arena.side),
        pointing=sunward,
        strength=zone,
    )
    named = [(step.roll() - 1, name) for name in ground.phenomena]
    found = named or generate(step.dice, zone)
    ahead = field_axis(battle)
    for square, name in sorted(found, key=lambda each: each[1] in LAID_LAST):
        row, column = divmod(square, 3)
        middle = along(arena.centre, ahead, SQUARE * (row - 0.5))
        battle.terrain_effects.setdefault(name, 0)
        PHENOMENA[name](Site(step, name, along(middle, starboard_of(ahead), SQUARE * (column - 1))))


@during(SetUpPhase.SITED_TERRAIN_IS_LAID_OUT)
def lay_out_as_sited(step: Step) -> None:
    for wanted in step.battle.ground.sited:
        shape = TERRAIN[wanted.kind].sited(wanted)
        add(step, wanted.kind, wanted.kind, shape, drift=wanted.drift, air=wanted.air)


def ground_problems(ground: Ground) -> Iterator[str]:
    siteable = sorted(name for name, kind in TERRAIN.items() if kind.usual_size)
    for what, names, known in (
        ("phenomenon", ground.phenomena, sorted(PHENOMENA)),
        ("terrain that can be sited", [each.kind for each in ground.sited], siteable),
    ):
        for name in (name for name in names if name not in known):
            hint = did_you_mean(name, known) or f". Choose from {', '.join(known)}"
            yield f'there is no {what} called "{name[:MAX_NAME]}"{hint}'
    for each in (each for each in ground.sited if each.kind in TERRAIN):
        if each.drift != STILL and not TERRAIN[each.kind].moves_first:
            yield f"terrain: a {each.kind} does not drift"
        if each.air != "vacuum" and not TERRAIN[each.kind].may_have_air:
            yield f"terrain: only a world has air, not a {each.kind}"
    single = [name for name in ground.phenomena if name in SPECIALS]
    for name in dict.fromkeys(name for name in single if single.count(name) > 1):
        yield f'a battle may have only one "{name}"'
