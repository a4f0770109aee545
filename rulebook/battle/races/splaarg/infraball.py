"""The infraball (Z11)."""

from rulebook.battle.engine.beam_dice import roll_beam_dice
from rulebook.battle.engine.damage import strike, struck
from rulebook.battle.engine.effects import can
from rulebook.battle.engine.forms import Blank, Choice, Form, Mark, number
from rulebook.battle.engine.gunnery import own_screen
from rulebook.battle.engine.kinds import Band, Harm, spend, system
from rulebook.battle.engine.knowledge import targets_for
from rulebook.battle.engine.looks import AttackLook, Symbol
from rulebook.battle.engine.order_rules import Draft
from rulebook.battle.engine.ordnance import (
    MarkerKind,
    marker_kind,
    markers_of,
    place_marker,
    remove_marker,
)
from rulebook.battle.engine.sight import body_between
from rulebook.battle.engine.step import Step, during
from rulebook.battle.engine.terrain import features
from rulebook.battle.model.book import OrderBook
from rulebook.battle.model.events import Fired, Noted
from rulebook.battle.model.features import Feature
from rulebook.battle.model.geometry import (
    TOLERANCE,
    Leg,
    Point,
    along,
    distance,
)
from rulebook.battle.model.pieces import Fitting, Marker, Ship
from rulebook.battle.model.private_state import MarkerSecrets
from rulebook.battle.model.state import View
from rulebook.battle.races.splaarg.munitions import Munition, length_in, shots_of_all
from rulebook.battle.races.splaarg.saucers import original
from rulebook.battle.races.splaarg.shoves import deflect_rock, deflect_ship, pilot_of, side_of
from rulebook.battle.sequence import MovementPhase
from rulebook.battle.systems.sensors import reveal_to_all
from rulebook.battle.terrain.places.asteroids import ASTEROID
from rulebook.orders.battle import Use
from rulebook.orders.names import Refusal

TYPE = "infraball"
SIDES = {"PORT": -1, "STARBOARD": 1}
DICE, ORIGINAL_BEAM_DICE = 6, 10
BALL = marker_kind(TYPE, MarkerKind(solid=False))


class Tether(MarkerSecrets, frozen=True):
    launcher: str  # the name of the fitting that holds the ball out


def reach(fitting: Fitting) -> int:
    return 24 if original(fitting) else 12


@system(TYPE)
class Infraball(Munition):
    title, short = TYPE, "ball"
    attack = AttackLook("Z11")
    symbol = Symbol("M-10 10-3 3M-2-3A6 6 0 1 1 3 2", "M0-4A4 4 0 1 1 8-4 4 4 0 1 1 0-4Z")
    reminder = "Infraball: held out to one side; 6D6 to a ship that crosses the line."

    def bands(self, fitting: Fitting) -> list[Band]:
        damage = "10 beam dice" if original(fitting) else "6d6"
        return [Band(reach(fitting), f"{damage} to one ship that crosses its line")]

    def armament(self, ship: Ship, fitting: Fitting) -> bool:
        return fitting.name not in ship.spent

    def shot_forms(self, ship: Ship, fitting: Fitting) -> tuple[Form, ...]:
        sides = tuple(Choice(side, f"To {side.lower()}") for side in SIDES)
        side = Blank("side", "To which side?", (Choice("", "Towards the enemy"), *sides))
        length = number("distance", "How many MU out?", range(1, reach(fitting) + 1))
        return (Form("Hold the infraball out", (side, length)),)

    def marks(
        self, view: View, ship: Ship, fitting: Fitting, order: Use, book: OrderBook
    ) -> list[Mark]:
        side, length = _read(fitting, order)
        nearest = min(view.targets(), key=lambda each: distance(ship.at, each.at), default=None)
        end = held_at(ship.at, ship.course, side or _towards(ship, nearest), length or 0)
        return [Mark(ship.at, end, 0)] if length else []

    def vet_shot(self, draft: Draft, ship: Ship, fitting: Fitting, order: Use) -> None:
        draft.require(ship, "launch ordnance")
        _, length = _read(fitting, order)
        if order.target or length is None:
            raise Refusal(f"give a side, and any distance: USE {ship.id} {order.system} PORT 8")
        if not 0 < length <= reach(fitting):
            raise Refusal(f"an infraball is held up to {reach(fitting)} MU out, not {length:g}")


def _read(fitting: Fitting, order: Use) -> tuple[int | None, float | None]:
    words = (order.options or "").split()
    side = SIDES[words.pop(0)] if words and words[0] in SIDES else None
    return side, length_in(" ".join(words)) if words else reach(fitting)


def _towards(ship: Ship, enemy: Ship | None) -> int:
    return side_of(ship.at, ship.course, enemy.coasted()) if enemy else 1


def held_at(at: Point, course: Point, side: int, length: float) -> Point:
    return along(at, (course[1], -course[0]), side * length)


def crossing(path: tuple[Leg, ...], start: Point, end: Point) -> tuple[int, Point] | None:
    """The leg on which a path first breaks a line, and where."""
    line = end[0] - start[0], end[1] - start[1]
    for index, leg in enumerate(path):
        step = leg.end[0] - leg.start[0], leg.end[1] - leg.start[1]
        slant = step[0] * line[1] - step[1] * line[0]
        if abs(slant) > TOLERANCE:
            x, y = start[0] - leg.start[0], start[1] - leg.start[1]
            flown, out = (x * line[1] - y * line[0]) / slant, (x * step[1] - y * step[0]) / slant
            # A ship that merely sets out from the line, as one abreast does, has not crossed it.
            if TOLERANCE < flown <= 1 + TOLERANCE and 0 <= out <= 1 + TOLERANCE:
                return index, along(leg.start, step, flown)
    return None


@during(MovementPhase.INFRABALLS_ARE_HELD_OUT)
def hold_out(step: Step) -> None:
    """The line lies where the ship stands before it moves."""
    sequence = step.book.orders.index
    for ship, fitting, order in sorted(shots_of_all(step, TYPE), key=lambda s: sequence(s[2])):
        if can(ship, "launch ordnance"):
            side, length = _read(fitting, order)
            if side is None:
                side = _towards(ship, step.nearest(ship.at, targets_for(step.battle, ship.side)))
            reveal_to_all(step, ship)
            ball = place_marker(step, BALL, ship, held_at(ship.at, ship.course, side, length or 0))
            Tether(fitting.name).store(ball)


@during(MovementPhase.INFRABALLS_CRASH_DOWN)
def crash_down(step: Step) -> None:
    """Ships with a ball out move last, in sequence, so only an earlier one can break a line."""
    battle = step.battle
    for ball in markers_of(step, BALL):
        owner = battle.ship_by_id[ball.source]
        holders = (battle.ship_by_id[each.source] for each in markers_of(step, BALL))
        unmoved = {ship.id for holder in holders for ship in battle.with_partner(holder)}
        path = step.paths.get(owner.id)
        start = path[0].start if path else owner.at
        paths: list[tuple[Ship | Feature, tuple[Leg, ...]]] = [
            (rock, (Leg(along(rock.shape.centre, rock.drift, -1), rock.shape.centre, 12),))
            for rock in features(battle, ASTEROID)
        ]
        paths += [
            (ship, step.paths.get(ship.id, ()))
            for ship in battle.active_ships()
            if ship.id not in unmoved and not ship.host
            if can(ship, "be attacked") and can(ship, "be seen")
        ]
        caught = [
            (each, at)
            for each, legs in paths
            if (at := crossing(legs, start, ball.at))
            and body_between(battle, start, at[1]) in (None, each)
        ]
        if caught and (fitting := owner.fitting(Tether.of(ball).launcher)):
            victim, (leg, point) = step.dice.choice(caught)
            spend(owner, fitting.name)
            if isinstance(victim, Feature):
                step.tell(Noted(ball.id, "Z11", "knocks {other} aside", victim.id))
                deflect_rock(victim, point, start)
            elif victim.orbit:
                _hit(step, ball, fitting, struck(step, victim))
            else:
                party = [each for each in battle.active_ships() if pilot_of(battle, each) is victim]
                for each in party:
                    each.at = point
                _hit(step, ball, fitting, struck(step, victim))
                for each in party:
                    deflect_ship(step, each, leg, point, start)
        remove_marker(step, ball, "is spent" if caught else "is drawn back in")


def _hit(step: Step, ball: Marker, fitting: Fitting, victim: Ship) -> None:
    if original(fitting):
        harm = roll_beam_dice(step, ORIGINAL_BEAM_DICE, own_screen(step.battle, victim, ball.at))
    else:
        harm = Harm([step.total(DICE)])
    length = distance(ball.at, victim.at)
    step.tell(Fired(ball.source, victim.id, TYPE, ball.id, ball.at, length, harm.total), victim)
    strike(step, victim, harm, ball.source)
