"""Ordnance that belongs to nobody, as other terrain and point defence meet it (H28, H29)."""

from rulebook.battle.engine.beam_dice import roll_kills
from rulebook.battle.engine.effects import can
from rulebook.battle.engine.gunnery import FIRE_CONTROL, reserved_for
from rulebook.battle.engine.kinds import KINDS
from rulebook.battle.engine.obstacles import exposed
from rulebook.battle.engine.step import Step
from rulebook.battle.engine.terrain import TERRAIN, Terrain, each_feature, name_of, remove
from rulebook.battle.model.events import Intercepted
from rulebook.battle.model.features import Feature
from rulebook.battle.model.geometry import Leg, Point
from rulebook.battle.model.pieces import Ship
from rulebook.battle.terrain.hazards import prey
from rulebook.battle.terrain.small_craft import is_lost

ALARM_RANGE = 12


class Stray(Terrain):
    """A torpedo or a mine. It attacks with missiles, so a path that crosses it does nothing."""

    light = True

    def touched(self, feature: Feature, legs: tuple[Leg, ...], ship: Ship) -> float | None:
        return None


def quarry(step: Step) -> list[Ship]:
    return [ship for ship in prey(step.battle) if exposed(ship) and can(ship, "be attacked")]


def catch_strays(step: Step, cause: Feature) -> None:
    """All of them at once, as by a flare."""
    for stray, kind in each_feature(step.battle):
        if isinstance(kind, Stray) and is_lost(step, cause):
            remove(step, stray, f"is destroyed by {name_of(cause)}")


def first_loss(
    step: Step, stray: Feature, end: Point, bodies: bool = False
) -> tuple[float, Feature] | None:
    """How far it flies before some other feature destroys it, and which."""
    met = [
        (flown, index, feature)
        for index, (feature, kind) in enumerate(each_feature(step.battle))
        if kind.tangible
        and (kind.stops_missiles or kind.lost_on or (bodies and kind.solid))
        and feature.id != stray.tied_to
        and (flown := feature.shape.entry(stray.shape.centre, end)) is not None
    ]
    fatal = (each for each in sorted(met) if TERRAIN[each[2].kind].solid or is_lost(step, each[2]))
    return next(((flown, feature) for flown, _, feature in fatal), None)


def shoot_down(step: Step, ship: Ship, stray: Feature) -> int:
    """The kills of whatever point defence the ship has not yet fired this turn."""
    kills = 0
    for fitting in ship.systems if can(ship, "point defence") else ():
        kind = KINDS[fitting.type]
        defence = None if fitting.hits or fitting.used else kind.defence(fitting)
        # Gunners keep their one-shot weapons for the enemy.
        if not defence or kind.loads(fitting) or not kind.affordable(ship, fitting):
            continue
        if reserved_for(ship, fitting, step.book) == "ships":
            continue
        if not (defence.needs_fire_control and not ship.working(FIRE_CONTROL)):
            fitting.used = True
            kind.pay(step, ship, fitting)
            scored = roll_kills(step, defence, 1)
            step.tell(Intercepted(ship.id, name_of(stray), kind.label(fitting), scored), ship)
            kills += scored
    return kills
