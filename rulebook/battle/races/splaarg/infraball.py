"""The infraball (Z11)."""

from rulebook.battle.beam_dice import roll_beam_dice
from rulebook.battle.damage import strike, struck
from rulebook.battle.desk import Desk
from rulebook.battle.effects import can
from rulebook.battle.events import Fired, Noted
from rulebook.battle.geometry import (
    TOLERANCE,
    Leg,
    Point,
    along,
    distance,
)
from rulebook.battle.gunnery import own_screen
from rulebook.battle.kinds import Band, Harm, spend, system
from rulebook.battle.knowledge import targets_for
from rulebook.battle.ordnance import (
    MarkerKind,
    marker_kind,
    markers_of,
    place_marker,
    remove_marker,
)
from rulebook.battle.phases.fire import open_fire
from rulebook.battle.pieces import Fitting, Marker, Ship
from rulebook.battle.races.splaarg.munitions import Munition, length_in, shots_of_all
from rulebook.battle.races.splaarg.saucers import original
from rulebook.battle.races.splaarg.shoves import deflect_rock, deflect_ship, pilot_of, side_of
from rulebook.battle.terrain.features import Feature
from rulebook.battle.terrain.kinds import features
from rulebook.battle.terrain.places.asteroids import ASTEROID
from rulebook.battle.terrain.sight import body_between
from rulebook.battle.turn import Phase, Turn, during
from rulebook.orders.battle import Use
from rulebook.orders.names import Refusal

TYPE = "infraball"
SIDES = {"PORT": -1, "STARBOARD": 1}
DICE, ORIGINAL_BEAM_DICE = 6, 10
BALL = marker_kind(TYPE, MarkerKind(solid=False))


def reach(fitting: Fitting) -> int:
    return 24 if original(fitting) else 12


@system(TYPE)
class Infraball(Munition):
    title, short = TYPE, "ball"

    def bands(self, fitting: Fitting) -> list[Band]:
        damage = "10 beam dice" if original(fitting) else "6d6"
        return [Band(reach(fitting), f"{damage} to one ship that crosses its line")]

    def armament(self, ship: Ship, fitting: Fitting) -> bool:
        return fitting.name not in ship.spent

    def forms(self, fitting: Fitting | None) -> tuple[str, ...]:
        return tuple(SIDES)

    def vet_shot(self, desk: Desk, ship: Ship, fitting: Fitting, order: Use) -> None:
        desk.require(ship, "launch ordnance")
        _, length = _read(fitting, order)
        if order.target or length is None:
            raise Refusal(f"give a side, and any distance: USE {ship.id} {order.system} PORT 8")
        if not 0 < length <= reach(fitting):
            raise Refusal(f"an infraball is held up to {reach(fitting)} MU out, not {length:g}")


def _read(fitting: Fitting, order: Use) -> tuple[int | None, float | None]:
    words = (order.options or "").split()
    side = SIDES[words.pop(0)] if words and words[0] in SIDES else None
    return side, length_in(" ".join(words)) if words else reach(fitting)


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


@during(Phase.MOVEMENT, 6)
def hold_out(turn: Turn) -> None:
    """The line lies where the ship stands before it moves."""
    sequence = turn.book.orders.index
    for ship, fitting, order in sorted(shots_of_all(turn, TYPE), key=lambda s: sequence(s[2])):
        if can(ship, "launch ordnance"):
            side, length = _read(fitting, order)
            if side is None:
                enemy = turn.nearest(ship.at, targets_for(turn.battle, ship.side))
                side = side_of(ship.at, ship.course, enemy.coasted()) if enemy else 1
            open_fire(turn, ship)
            ball = place_marker(turn, BALL, ship, held_at(ship.at, ship.course, side, length or 0))
            ball.secrets = {"launcher": fitting.name}


@during(Phase.MOVEMENT, 15)
def crash_down(turn: Turn) -> None:
    """Ships with a ball out move last, in sequence, so only an earlier one can break a line."""
    battle = turn.battle
    for ball in markers_of(turn, BALL):
        owner = battle.ship_by_id[ball.source]
        holders = (battle.ship_by_id[each.source] for each in markers_of(turn, BALL))
        unmoved = {ship.id for holder in holders for ship in battle.with_partner(holder)}
        path = turn.paths.get(owner.id)
        start = path[0].start if path else owner.at
        paths: list[tuple[Ship | Feature, tuple[Leg, ...]]] = [
            (rock, (Leg(along(rock.shape.centre, rock.drift, -1), rock.shape.centre, 12),))
            for rock in features(battle, ASTEROID)
        ]
        paths += [
            (ship, turn.paths.get(ship.id, ()))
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
        if caught and (fitting := owner.fitting(ball.secrets["launcher"])):
            victim, (leg, point) = turn.dice.choice(caught)
            spend(owner, fitting.name)
            if isinstance(victim, Feature):
                turn.tell(Noted(ball.id, "Z11", "knocks {other} aside", victim.id))
                deflect_rock(victim, point, start)
            elif victim.orbit:
                _hit(turn, ball, fitting, struck(turn, victim))
            else:
                party = [each for each in battle.active_ships() if pilot_of(battle, each) is victim]
                for each in party:
                    each.at = point
                _hit(turn, ball, fitting, struck(turn, victim))
                for each in party:
                    deflect_ship(turn, each, leg, point, start)
        remove_marker(turn, ball, "is spent" if caught else "is drawn back in")


def _hit(turn: Turn, ball: Marker, fitting: Fitting, victim: Ship) -> None:
    if original(fitting):
        harm = roll_beam_dice(turn, ORIGINAL_BEAM_DICE, own_screen(turn.battle, victim, ball.at))
    else:
        harm = Harm([turn.total(DICE)])
    length = distance(ball.at, victim.at)
    turn.tell(Fired(ball.source, victim.id, TYPE, ball.id, ball.at, length, harm.total), victim)
    strike(turn, victim, harm, ball.source)
