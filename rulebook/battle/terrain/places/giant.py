"""A gas giant: an edge of the table that everything slides towards (P12)."""

from rulebook.battle.engine.damage import destroy
from rulebook.battle.engine.step import Step, during
from rulebook.battle.engine.terrain import TERRAIN, acted, add, features, tally, terrain
from rulebook.battle.manoeuvres.leaving import GONE
from rulebook.battle.model.events import Left
from rulebook.battle.model.features import STILL, Feature
from rulebook.battle.model.geometry import (
    CLOCK,
    Leg,
    Point,
    along,
    direction_to,
    offsets,
    starboard_of,
)
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.shapes import Shape, rectangle
from rulebook.battle.model.state import BattleState, Scene, Table
from rulebook.battle.phases.ending import BATTLE_OVER
from rulebook.battle.sequence import BattleOver, DeploymentPhase, SetUpPhase
from rulebook.battle.terrain.places.gravity import Well

GIANT = "giant"
MIN_HEIGHT, CLEARANCE = 40.0, 20.0
_ENDLESS = 20_000


def beyond(edge: Point, outward: Point) -> Shape:
    """All that lies past a straight edge."""
    return rectangle(along(edge, outward, _ENDLESS / 2), outward, _ENDLESS, _ENDLESS)


class Abyss(Well):
    """What lies beyond one edge, and pulls as hard everywhere. `strength` is that pull."""

    def touched(self, feature: Feature, legs: tuple[Leg, ...], ship: Ship) -> float | None:
        crossing = feature.shape.entry_on(legs)
        return None if crossing is None else crossing + 0.0001

    def pull(self, scene: Scene, feature: Feature, point: Point) -> Point:
        return along(STILL, feature.pointing, feature.strength)

    def peril(self, scene: Scene, feature: Feature, ship: Ship) -> float:
        return 1


@terrain(GIANT)
class GasGiant(Abyss):
    title = "gas giant"
    code = "GAS"
    rule = "P12"
    about = (
        "Every ship slides towards it at the end of each turn. One that crosses its edge is out of"
        " the battle, and is lost if its thrust is less than the pull. So is one with no thrust at"
        " the end. FTL drives do not work here."
    )

    def label(self, feature: Feature) -> str:
        return f"gas giant, pulling {feature.strength} MU a turn"

    def name(self, feature: Feature) -> str:
        return "the gas giant"

    def meet(self, step: Step, feature: Feature, ship: Ship) -> None:
        if not ship.active:  # one that has struck is out of the battle already
            return
        if not can_pull_out(step.battle, feature, ship):
            acted(step, feature, ship, "has too little thrust to pull out, and falls into {it}")
            destroy(step, ship, feature.id)
            return
        tally(step, feature)
        step.tell(Left(ship.id, "sinks towards the gas giant, and out of the battle"), ship)
        ship.status, ship.effects[GONE] = "disengaged", 0

    def warning(self, scene: Scene, feature: Feature, ship: Ship) -> str:
        if can_pull_out(scene, feature, ship):
            return "cross the gas giant's edge, and cannot come back"
        return f"cross the gas giant's edge, and be lost: it needs thrust {feature.strength}"


def can_pull_out(scene: Scene, giant: Feature, ship: Ship) -> bool:
    """Whether it would survive crossing the edge. A docked ship depends on its host."""
    return scene.ship_by_id.get(ship.host or "", ship).thrust >= giant.strength


def approach(battle: BattleState) -> Point:
    """The line between the first two fleets."""
    middles = []
    for tag in battle.tags[:2]:
        points = [ship.at for ship in battle.ships if ship.side == tag]
        middle = sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)
        middles.append(battle.zones[tag].centre if battle.undeployed(tag) else middle)
    return direction_to(*middles) if len(battle.tags) == 2 or not battle.zones else CLOCK[12]


@during(SetUpPhase.GIANT_IS_LAID_OUT)
def lay_out_giant(step: Step) -> None:
    battle = step.battle
    if battle.place == "giant":
        band, down = battle.ground.band or step.roll(), starboard_of(approach(battle))
        add(step, GIANT, GIANT, beyond(battle.arena.centre, down), pointing=down, strength=band)
        set_edges(step)


@during(DeploymentPhase.GIANT_GETS_ITS_EDGES)
def set_edges(step: Step) -> None:
    battle = step.battle
    for giant in features(battle, GIANT):
        centre, down = battle.arena.centre, giant.pointing
        depths = [offsets(centre, down, ship.at)[0] for ship in battle.ships if not ship.host]
        low = max(MIN_HEIGHT, max(depths) + CLEARANCE)
        high = max(MIN_HEIGHT, CLEARANCE - min(depths))
        battle.table = Table(along(centre, down, (low - high) / 2), low + high, across=down)
        for abyss in battle.terrain:
            if isinstance(TERRAIN[abyss.kind], Abyss):
                abyss.shape = beyond(along(centre, down, low), down)


@BATTLE_OVER.add(BattleOver.GIANT_TAKES_THE_HELPLESS)
def lose_the_helpless(step: Step) -> None:
    for giant in features(step.battle, GIANT):
        for ship in step.battle.ships:
            mover = step.battle.ship_by_id[ship.host or ship.id]
            adrift = not (mover.thrust or mover.design.role == "base" or ship.neutral)
            if adrift and ship.status in ("active", "struck", "disengaged", "returning"):
                acted(step, giant, ship, "has no thrust left, and falls into {it}")
                destroy(step, ship, giant.id)
