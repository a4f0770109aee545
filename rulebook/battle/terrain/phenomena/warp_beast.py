"""The Horned Monstrosity of Talmanos, which rams whatever is nearest (H30)."""

from rulebook.battle.engine.damage import crew_left, strike
from rulebook.battle.engine.gunnery import SCREENING, Screening
from rulebook.battle.engine.kinds import Harm
from rulebook.battle.engine.step import Step, during
from rulebook.battle.engine.terrain import Terrain, acted, features, terrain
from rulebook.battle.model.events import Moved
from rulebook.battle.model.features import Feature
from rulebook.battle.model.geometry import (
    CLOCK,
    Leg,
    Point,
    along,
    clock_to,
    distance,
    dot,
    towards,
    within,
)
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.state import Scene
from rulebook.battle.sequence import StartPhase
from rulebook.battle.terrain.battlezone import SQUARE, Site, battlezone, field_axis, phenomenon
from rulebook.battle.terrain.hazards import HIT, attack_dice, batter, nearest_ship, prey
from rulebook.battle.terrain.phenomena.neutrals import at_large, loose
from rulebook.ships.design import Design

BEAST = "warp-beast"
MOVE, HORN_DICE, HIDE = 10, 6, 2

MONSTROSITY = Design(name="Warp beast", mass=60, hull=18, ftl=False)


@terrain(BEAST)
class WarpBeast(Terrain):
    title = "warp beast"
    code = "WARP"
    rule = "H30"
    about = (
        "It comes on a 6 at the start of a turn, then charges 10 MU a turn at the nearest ship and"
        " rams on 4+ for 6 attack dice. Anyone may attack it; its hide counts as screen 2."
    )
    tangible = False


@phenomenon(BEAST)
def lay_beast(site: Site) -> None:
    site.add(BEAST, pointing=field_axis(site.step.battle))


@SCREENING.add(Screening.THICK_HIDE)
def thick_hide(scene: Scene, ship: Ship, origin: Point, level: int) -> int:
    return HIDE if ship.neutral and ship.design.name == MONSTROSITY.name else level


@during(StartPhase.WARP_BEAST_RAMPAGES)
def rampage(step: Step) -> None:
    for omen in features(step.battle, BEAST):
        if not omen.tied_to and step.dice.d6() == 6:
            edge, centre = CLOCK[3 * step.roll(4)], battlezone(step.battle).shape.centre
            at = along(centre, edge, SQUARE * (1 if dot(edge, omen.pointing) else 1.5))
            beast = loose(step, omen, MONSTROSITY, at, clock_to(at, centre), 0)
            beast.systems, beast.parties_lost = [], crew_left(beast)
        if (loosed := at_large(step, omen)) and (
            target := nearest_ship(step, loosed.at, prey(step.battle))
        ):
            _charge(step, omen, loosed, target)


def _charge(step: Step, omen: Feature, beast: Ship, target: Ship) -> None:
    gap, facing = max(0, distance(beast.at, target.at) - 1), clock_to(beast.at, target.at)
    leg = Leg(beast.at, towards(beast.at, target.at, min(MOVE, gap)), facing)
    beast.set_out(leg.end, facing, 0)
    step.tell_all(Moved(beast.id, (leg,), facing, 0, "at its prey"))
    if not within(gap, MOVE):
        return
    if step.roll() < 4:
        acted(step, omen, target, "slips past the horn of {it}")
        return
    batter(step, omen, target, "is gored by {it}", attack_dice(step, HORN_DICE))
    blows = sum(step.roll() == 6 for _ in range(target.design.hull // 6))
    step.note(beast, "H30", f"takes {HIT * blows} damage from the bulk of {target.id}")
    strike(step, beast, Harm(hull=HIT * blows), target.id)
