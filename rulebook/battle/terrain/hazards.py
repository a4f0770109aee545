"""The terms that the phenomena share: crew tests, hits and deflection (H1)."""

from collections.abc import Callable
from enum import auto
from functools import cache
from itertools import product

from rulebook.battle.engine.damage import strike
from rulebook.battle.engine.effects import can, effect
from rulebook.battle.engine.gunnery import own_screen
from rulebook.battle.engine.hooks import Hook
from rulebook.battle.engine.kinds import Harm
from rulebook.battle.engine.step import Step
from rulebook.battle.engine.terrain import acted, each_feature
from rulebook.battle.model.features import Feature
from rulebook.battle.model.geometry import Point, distance, within
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.state import Scene
from rulebook.battle.sequence import Slot

HIT = 3  # damage
STEADY_CREW = 8
FAST, SLOW = 12, 5  # above the one, and up to the other

SHIELDS_DOWN = effect("shields down", "has its shields down", "use screens", one_turn=True)
DAZZLED = effect("dazzled", "has less deflection after the flare", one_turn=True)
TRAILING_DUST = effect("trailing dust", "is trailing dust", one_turn=True)
BRACED = effect(
    "braced",
    "is braced for impact",
    "launch fighters",
    "launch ordnance",
    "scramble",
    one_turn=True,
)


class Nerve(Slot):
    """The number is halved before anything is taken off it."""

    SHOCK_WAVE = auto()
    RADIATION = auto()


NERVE: Hook[Callable[[Scene, int], int]] = Hook(Nerve)
"""Each adjusts the number that a crew test may not exceed this turn."""


def is_escort(ship: Ship) -> bool:
    return ship.size == "escort"


def nerve(scene: Scene) -> int:
    number = STEADY_CREW
    for adjust in NERVE:
        number = adjust(scene, number)
    return number


def crew_test(step: Step, dice: int = 2, penalty: int = 0, tries: int = 1) -> bool:
    """A natural 2 always passes (H10)."""
    needed = max(2, nerve(step.battle) - penalty)
    return any(step.total(dice) <= needed for _ in range(tries))


def steering_dice(ship: Ship) -> int:
    return 3 if ship.speed > FAST else 2


def steers_clear(step: Step, ship: Ship, penalty: int = 0) -> bool:
    """The test of a field or a plasma cloud: harder when fast, and an escort may try twice."""
    return crew_test(step, steering_dice(ship), penalty, 1 + is_escort(ship))


@cache
def _share_over(dice: int, needed: int) -> float:
    totals = [sum(faces) for faces in product(range(1, 7), repeat=dice)]
    return sum(total > max(2, needed) for total in totals) / len(totals)


def chance_to_fail(scene: Scene, dice: int = 2, penalty: int = 0) -> float:
    return _share_over(dice, nerve(scene) - penalty)


def chance_to_blunder(scene: Scene, ship: Ship, penalty: int = 0) -> float:
    return chance_to_fail(scene, steering_dice(ship), penalty) ** (1 + is_escort(ship))


def deflection(scene: Scene, ship: Ship, in_dust: bool = False) -> int:
    if SHIELDS_DOWN in ship.effects:
        return 0
    in_dust = in_dust or TRAILING_DUST in ship.effects
    in_dust = in_dust or any(k.dusty and f.shape.holds(ship.at) for f, k in each_feature(scene))
    large = ship.size in ("capital", "mothership")
    return max(0, 1 + own_screen(scene, ship) + large - in_dust - (DAZZLED in ship.effects))


def attack_dice(step: Step, count: int) -> int:
    return sum(step.roll() >= 5 for _ in range(count))


def batter(
    step: Step, feature: Feature, ship: Ship, note: str, hits: int, deflected: int = 0
) -> int:
    """One event's hits, as one attack. Returns those that got through."""
    through = max(0, hits - deflected)
    if BRACED in ship.effects:
        through = sum(step.roll() < 4 for _ in range(through))
    result = f"{hits} {'hit' if hits == 1 else 'hits'}" if hits else "no hits"
    saved = f", {hits - through} stopped" if through < hits else ""
    acted(step, feature, ship, f"{note}: {result}{saved}")
    strike(step, ship, Harm([HIT * through]), feature.id)
    return through


def share_lost(ship: Ship, damage: float) -> float:
    return min(1.0, damage / max(1, ship.hull + sum(ship.armour)))


def prey(scene: Scene) -> list[Ship]:
    """The ships that neutral things go for."""
    return [ship for ship in scene.active_ships() if not ship.neutral and can(ship, "be seen")]


def nearest_ship(step: Step, point: Point, ships: list[Ship]) -> Ship | None:
    """Ties go to the heavier, and then by lot (H2)."""
    if not ships:
        return None
    least = min(distance(point, ship.at) for ship in ships)
    tied = [ship for ship in ships if within(distance(point, ship.at), least)]
    heaviest = max(ship.design.mass for ship in tied)
    return step.dice.choice([ship for ship in tied if ship.design.mass == heaviest])
