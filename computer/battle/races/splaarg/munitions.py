"""When to use leeches, mines, infraballs and clouds, and how to steer rockets."""

from collections.abc import Callable, Iterator

from computer.battle.appraisal import Appraisal
from computer.battle.courses import Score
from computer.battle.guns import boxes
from rulebook.battle.engine.flight import Flight, coast
from rulebook.battle.engine.kinds import ordered_uses
from rulebook.battle.model.geometry import (
    Leg,
    Point,
    distance,
    distance_to_line,
    path_length,
    point_on_path,
)
from rulebook.battle.model.pieces import Fitting, Known, Ship
from rulebook.battle.movement.cinematic import write_plot
from rulebook.battle.races.splaarg import clouds, electromagnomines, infraball, leeches
from rulebook.battle.races.splaarg.fastenings import Steering, steerable
from rulebook.battle.races.splaarg.munitions import PASS, empty_launcher
from rulebook.battle.races.splaarg.retro_rockets import ROCKET, Burn, most_turn
from rulebook.battle.races.splaarg.saucers import original
from rulebook.battle.races.splaarg.shoves import side_of
from rulebook.orders.battle import Steer, Use

Aim = tuple[str | None, str | None]  # a USE order's target and options
Judgement = Callable[[Appraisal, Ship, Fitting], Aim | None]

LEECH_RANGE = 30  # at which a swarm lands on the turn of its launch
MEALS = 3  # turns for which a swarm can expect to feed
TRIP = 3  # the worth of a likely infraball hit, in turns of its ship's best fire
CLOSE = 16  # within which an enemy might end up in a mine's range, or cross a ball's line


def _leeches(appraisal: Appraisal, ship: Ship, fitting: Fitting) -> Aim | None:
    def meal(enemy: Ship) -> float:
        flak = len(enemy.working("pds"))
        left = enemy.hull if enemy.known >= Known.SYSTEMS else boxes(enemy)
        return min(left - 6 * MEALS * _swarms_on(appraisal, enemy), (6 - flak / 6) * MEALS)

    # A swarm is saved for the larger ships, while there are any.
    enough = max(map(meal, appraisal.enemies), default=0) / 2
    prey = [
        enemy
        for enemy in appraisal.enemies
        if enemy.known >= Known.REVEALED
        and distance(ship.at, appraisal.expected_at(enemy)) <= LEECH_RANGE
        and meal(enemy) > max(0, enough)
    ]
    if not prey:
        return None
    target = max(
        prey, key=lambda enemy: meal(enemy) * (1 + appraisal.firepower(enemy) / boxes(enemy))
    )
    return target.id, leeches.SYSTEMS if _swarms_on(appraisal, target) > 1 else None


def _swarms_on(appraisal: Appraisal, enemy: Ship) -> int:
    view = appraisal.view
    swarms = (
        m for m in view.markers if m.kind in leeches.SWARMS and not view.hostile(view.tag, m.side)
    )
    out = sum(Steering.of(swarm).quarry == enemy.id for swarm in swarms)
    return out + sum(
        order.target == enemy.id
        for friend in view.ships_of(view.tag)
        for _, order in ordered_uses(friend, appraisal.book, leeches.TYPE)
    )


def _near(appraisal: Appraisal, at: Point) -> list[Ship]:
    return [
        enemy for enemy in appraisal.enemies if distance(at, appraisal.expected_at(enemy)) <= CLOSE
    ]


def _mine(appraisal: Appraisal, ship: Ship, fitting: Fitting) -> Aim | None:
    """It is kept if nothing comes in range. Only a large ship will outlive a long timer."""
    near = _near(appraisal, appraisal.next_position(ship))
    if not near:
        return None
    return None, None if original(fitting) else str(min(3, int(min(map(boxes, near)) // 10)))


def _ball(appraisal: Appraisal, ship: Ship, fitting: Fitting) -> Aim | None:
    """As far out as no friend will cross, since a ball that nothing crosses is kept."""
    near = _near(appraisal, ship.at)
    if not near:
        return None
    starboard = (
        sum(side_of(ship.at, ship.course, appraisal.expected_at(enemy)) for enemy in near) >= 0
    )
    paths = [
        (appraisal.flights.get(friend.id) or coast(friend)).legs
        for friend in appraisal.friends
        if friend.id not in (ship.id, ship.partner)
    ]
    for name in ("STARBOARD", "PORT") if starboard else ("PORT", "STARBOARD"):
        for length in range(infraball.reach(fitting), 3, -2):
            end = infraball.held_at(ship.at, ship.course, infraball.SIDES[name], length)
            if not any(infraball.crossing(path, ship.at, end) for path in paths):
                return None, f"{name} {length}"
    return None


def with_a_ball_to_hold(appraisal: Appraisal, ship: Ship, score: Score) -> Score:
    """Favour a move after which an enemy should cross a line held out abeam (Z11)."""
    balls = [each for each in ship.working(infraball.TYPE) if each.name not in ship.spent]
    if not balls:
        return score
    reach = infraball.reach(balls[0])
    expected = (appraisal.forecasts[e.id] for e in appraisal.nearest_enemies(ship.at, 6))
    paths = [(Leg(each.at, each.later.at, each.later.facing),) for each in expected]

    def with_ball(flight: Flight) -> float:
        ends = [infraball.held_at(flight.end, flight.course, side, reach) for side in (-1, 1)]
        trips = any(infraball.crossing(path, flight.end, end) for path in paths for end in ends)
        return score(flight) + TRIP * trips

    return with_ball


def _cloud(appraisal: Appraisal, ship: Ship, fitting: Fitting) -> Aim | None:
    """Where more enemies than friends are heading next turn, and it would undo no cloud of ours."""
    flight, view = appraisal.flights.get(ship.id), appraisal.view
    near = _near(appraisal, ship.at)
    if flight is None or not near:
        return None
    opposite = clouds.ALKALINE if fitting.type == clouds.ACID else clouds.ACID
    spoilers = [
        m.at for m in view.markers if m.kind == clouds.CLOUDS[opposite] and m.side == view.tag
    ]
    spoilers += [
        point_on_path(appraisal.flights[friend.id].legs, float(order.options or 0))
        for friend in view.ships_of(view.tag)
        for _, order in ordered_uses(friend, appraisal.book, opposite)
        if order.options != PASS
    ]

    def worth(flown: int) -> int:
        at = point_on_path(flight.legs, flown)
        if any(distance(at, other) <= 2 * clouds.RADIUS for other in spoilers):
            return 0
        caught = sum(
            distance_to_line(appraisal.expected_at(e), appraisal.expected_at(e, 2), at)
            <= clouds.RADIUS
            for e in near
        )
        ends = (appraisal.next_position(friend) for friend in appraisal.friends)
        return caught - 2 * sum(distance(end, at) <= clouds.RADIUS + 0.5 for end in ends)

    best = max(range(int(path_length(flight.legs)) + 1), key=worth)
    return (None, str(best)) if worth(best) > 0 else None


JUDGEMENTS: dict[str, Judgement] = {
    leeches.TYPE: _leeches,
    electromagnomines.TYPE: _mine,
    infraball.TYPE: _ball,
    clouds.ACID: _cloud,
    clouds.ALKALINE: _cloud,
}


def uses(appraisal: Appraisal, ship: Ship) -> Iterator[Use]:
    for fitting in ship.systems:
        judge = JUDGEMENTS.get(fitting.type)
        if judge is None or fitting.hits or fitting.name in ship.spent:
            continue
        if _safer_on_partner(appraisal, ship, fitting):
            yield Use(ship.id, fitting.name.upper(), options=PASS)
        elif aim := judge(appraisal, ship, fitting):
            yield Use(ship.id, fitting.name.upper(), aim[0], options=aim[1])


def _safer_on_partner(appraisal: Appraisal, ship: Ship, fitting: Fitting) -> bool:
    if not empty_launcher(appraisal.view, ship, fitting):
        return False
    return (
        2 * ship.hull < ship.design.hull and appraisal.view.with_partner(ship)[1].hull > ship.hull
    )


def steering(appraisal: Appraisal, ship: Ship) -> Iterator[Steer]:
    """Turn a rocket's host so that this ship is astern of it, where few guns bear."""
    for rocket in steerable(appraisal.view, ship):
        host = appraisal.view.ship_by_id.get(rocket.host or "")
        if host and rocket.kind == ROCKET and host.movement != "vector":
            thrust = Burn.of(rocket).thrust
            away = -side_of(host.at, host.course, appraisal.next_position(ship)) * most_turn(thrust)
            if (move := write_plot(away, abs(away) - thrust)) != Steering.of(rocket).bidding:
                yield Steer(ship.id, host.id, move)
