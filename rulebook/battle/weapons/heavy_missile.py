"""More Thrust's missiles (B53-B55), which fly for three turns and guide themselves."""

from collections.abc import Callable

from rulebook.battle.engine.damage import check_systems, inflict, struck
from rulebook.battle.engine.detours import way_round
from rulebook.battle.engine.effects import can
from rulebook.battle.engine.forms import ITS_SYSTEM, TARGET, Form, target_or
from rulebook.battle.engine.gunnery import own_screen
from rulebook.battle.engine.kinds import Band, Harm, OneShot, ordered_uses, spend, system
from rulebook.battle.engine.knowledge import as_seen
from rulebook.battle.engine.looks import DART, AttackLook, Symbol
from rulebook.battle.engine.order_rules import Draft
from rulebook.battle.engine.ordnance import (
    MarkerKind,
    marker_kind,
    markers_of,
    place_marker,
    remove_marker,
    within_homing,
)
from rulebook.battle.engine.sight import body_between
from rulebook.battle.engine.step import Step, during
from rulebook.battle.model.events import Fired, MarkerMoved
from rulebook.battle.model.geometry import CLOCK, Leg, Point, along, distance, turned
from rulebook.battle.model.pieces import Fitting, Marker, Ship
from rulebook.battle.model.private_state import MarkerSecrets
from rulebook.battle.model.state import Scene
from rulebook.battle.sequence import AllocationPhase, OrdnancePhase, StrikesPhase
from rulebook.battle.systems.sensors import reveal_to_all
from rulebook.battle.weapons.needle_beam import needle_target, vet_needle_target
from rulebook.orders.battle import Use
from rulebook.orders.names import Refusal

TYPE = "mt_missile"
MOVE = 18
TURNS = 3
MISSILE = marker_kind("missile", MarkerKind(missiles=1, only_on_six=True, worth=7))


class Guidance(MarkerSecrets, frozen=True):
    warhead: str
    quarry: str  # blank for the nearest enemy
    system: str  # that a needle warhead is aimed at


def warhead(fitting: Fitting) -> str:
    return str(fitting.fields.get("warhead", "normal"))


@system(TYPE)
class HeavyMissile(OneShot):
    short = "missile"
    option = "heavy_missiles"
    urgency = 45
    attack = AttackLook("B55", projectile=True, tint="amber")
    symbol = Symbol(DART)

    def label(self, fitting: Fitting) -> str:
        return f"heavy missile ({warhead(fitting)})"

    def bands(self, fitting: Fitting) -> list[Band]:
        return [Band(MOVE * TURNS, "launched dead ahead; 18 MU a turn")]

    def armament(self, ship: Ship, fitting: Fitting) -> bool:
        return fitting.name not in ship.spent

    def forms(self, ship: Ship, fitting: Fitting) -> tuple[Form, ...]:
        aim = (
            (TARGET, ITS_SYSTEM)
            if warhead(fitting) == "needle"
            else (target_or("The nearest enemy"),)
        )
        return (Form(f"Launch a {self.label(fitting)}", aim),)

    def vet_use(self, draft: Draft, ship: Ship, fitting: Fitting, order: Use) -> None:
        draft.require(ship, "launch ordnance")
        target = draft.enemy(order.target) if order.target else None
        if order.options and not (target and warhead(fitting) == "needle"):
            raise Refusal("only a needle missile with a target can be aimed at a system")
        if order.options and target:
            vet_needle_target(target, order.options)


@during(OrdnancePhase.HEAVY_MISSILES_LAUNCH_AND_FLY)
def launch_and_fly(step: Step) -> None:
    if not step.options.heavy_missiles:
        return
    for ship in step.alternately(step.battle.active_ships(), step.loser_first):
        for fitting, order in ordered_uses(ship, step.book, TYPE):
            if can(ship, "launch ordnance"):
                reveal_to_all(step, ship)
                spend(ship, fitting.name)
                guidance = Guidance(warhead(fitting), order.target or "", order.options or "")
                guidance.store(place_marker(step, MISSILE, ship, ship.at))
    for marker in markers_of(step, MISSILE):
        quarry = _named_quarry(step, marker) or step.nearest(marker.at, _prey(step, marker))
        goal = quarry.coasted() if quarry else along(marker.at, CLOCK[marker.facing], MOVE)
        legs = steer(step.battle, marker.at, marker.facing, goal)
        marker.at, marker.facing = legs[1].end, legs[1].facing
        step.tell_of(MarkerMoved(marker.id, legs), marker.side)


def _prey(step: Step, marker: Marker) -> list[Ship]:
    seen = (as_seen(step.battle, marker.side, s) for s in step.battle.enemies_of(marker.side))
    return [ship for ship in seen if ship and can(ship, "draw missiles")]


def _named_quarry(step: Step, marker: Marker) -> Ship | None:
    quarry = Guidance.of(marker).quarry
    return next((ship for ship in _prey(step, marker) if ship.id == quarry), None)


def steer(scene: Scene, start: Point, facing: int, goal: Point) -> tuple[Leg, Leg]:
    """The move that ends nearest the goal: two equal legs, with up to 2 points between them."""
    if body_between(scene, start, goal):
        goal = way_round(scene, start, goal, MOVE)[-1].end
    moves = []
    for length in range(MOVE, -1, -1):
        midpoint = along(start, CLOCK[facing], length / 2)
        for points in (0, -1, 1, -2, 2):
            second = turned(facing, points)
            end = along(midpoint, CLOCK[second], length / 2)
            moves.append((Leg(start, midpoint, facing), Leg(midpoint, end, second)))

    def miss(legs: tuple[Leg, Leg]) -> tuple[bool, float]:
        # A step ahead is counted too, so that a missile that cannot close at least comes round.
        ahead = along(legs[1].end, CLOCK[legs[1].facing], 0.1)
        return any(body_between(scene, leg.start, leg.end) for leg in legs), distance(ahead, goal)

    return min(moves, key=miss)


@during(AllocationPhase.HEAVY_MISSILES_PICK_TARGETS)
def pick_targets(step: Step) -> None:
    """A missile passes other ships by while it has a quarry to chase, and fuel to do it."""
    for marker in markers_of(step, MISSILE):
        in_reach, quarry = within_homing(step, marker), _named_quarry(step, marker)
        if quarry and any(ship.id == quarry.id for ship in in_reach):
            marker.target = quarry.id
        elif (not quarry or _last_turn(step, marker)) and in_reach:
            target = step.nearest(marker.at, in_reach)
            marker.target = target.id if target else None


def _last_turn(step: Step, marker: Marker) -> bool:
    return step.battle.turn >= marker.placed + TURNS - 1


@during(StrikesPhase.HEAVY_MISSILES_HIT)
def missiles_hit(step: Step) -> None:
    for marker in markers_of(step, MISSILE):
        if marker.kills:
            remove_marker(step, marker, "is shot down")
        elif marker.target:
            if (target := step.battle.ship_by_id[marker.target]).active:
                WARHEADS[Guidance.of(marker).warhead](step, marker, struck(step, target))
            remove_marker(step, marker, "is spent")
        elif _last_turn(step, marker):
            remove_marker(step, marker, "runs out of fuel")


def _burst(step: Step, marker: Marker, target: Ship, harm: Harm) -> None:
    label = f"{marker.id} ({Guidance.of(marker).warhead} warhead)"
    length = distance(marker.at, target.at)
    step.tell(Fired(marker.source, target.id, TYPE, label, marker.at, length, harm.total), target)
    inflict(step, target, [harm], marker.source)


def _normal(step: Step, marker: Marker, target: Ship) -> None:
    _burst(step, marker, target, Harm.half_on_armour(step.total(2)))


def _emp(step: Step, marker: Marker, target: Ship) -> None:
    strength = step.roll() - own_screen(step.battle, target, marker.at)
    _burst(step, marker, target, Harm())
    if strength > 2:
        step.battle.eventful = True
        check_systems(step, target, 5 if strength <= 4 else 4)


def _needle(step: Step, marker: Marker, target: Ship) -> None:
    harm = Harm.half_on_armour(step.roll())
    if step.roll() >= 4:
        harm.needled.append(needle_target(target, Guidance.of(marker).system))
    _burst(step, marker, target, harm)


WARHEADS: dict[str, Callable[[Step, Marker, Ship], None]] = {
    "normal": _normal,
    "emp": _emp,
    "needle": _needle,
}
