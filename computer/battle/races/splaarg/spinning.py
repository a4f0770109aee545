"""When to hide behind the nova disc, and when to stop spinning and use the nova cannon."""

from collections.abc import Iterator

from computer.battle.appraisal import Appraisal
from computer.battle.guns import boxes
from computer.battle.holding import may_hide
from rulebook.battle.engine.flight import coast
from rulebook.battle.model.geometry import (
    CLOCK,
    Point,
    along,
    distance,
    distance_to_line,
    first_within,
)
from rulebook.battle.model.pieces import Ship
from rulebook.battle.races.splaarg import nova_disc
from rulebook.battle.races.splaarg.nova_cannon import FIRE, LAID, STILL
from rulebook.battle.races.splaarg.saucers import SPINNING_NOVA
from rulebook.battle.weapons.nova_cannon import ARMING_DISTANCE, SWEEPS
from rulebook.orders.battle import Use

NOVA_REACH = ARMING_DISTANCE + SWEEPS[0][0]
NOVA_DAMAGE = 21
ELBOW_ROOM = nova_disc.RADIUS + 1
STAYS_ON_COURSE = 0.5  # the chance that an enemy goes where it is heading


def engage_disc(appraisal: Appraisal, ship: Ship) -> Iterator[Use]:
    """To run enemies down, or when a wounded ship has more to fear than to gain."""
    discs = [d for d in ship.working(nova_disc.TYPE) if not nova_disc.must_rest(d)]
    if not (discs and appraisal.enemies and may_hide(appraisal)):
        return
    at = ship.coasted()
    friends = [f for f in appraisal.friends if f.id not in (ship.id, ship.partner)]
    if any(distance(f.at, at) <= ELBOW_ROOM or (f.thrust < 2 and _touches(f, at)) for f in friends):
        return
    gaps = {enemy.id: distance(at, appraisal.expected_at(enemy)) for enemy in appraisal.enemies}
    given = appraisal.guns[ship.id].at("F", min(gaps.values()))
    taken = sum(appraisal.guns[enemy].at("F", gap) for enemy, gap in gaps.items())
    burnt = sum(
        min(nova_disc.CONTACT_DAMAGE, enemy.hull or nova_disc.CONTACT_DAMAGE) * STAYS_ON_COURSE
        for enemy in appraisal.enemies
        if _touches(enemy, at)
    )
    wounded = 2 * ship.hull < ship.design.hull
    if burnt > given or ((wounded or not friends) and taken > 3 * given + 1):
        yield Use(ship.id, discs[0].name.upper())


def _touches(ship: Ship, at: Point) -> bool:
    return first_within(coast(ship).legs, at, nova_disc.RADIUS) is not None


def in_line(origin: Point, bearing: int, point: Point, slack: float) -> bool:
    start, end = (along(origin, CLOCK[bearing], n) for n in (ARMING_DISTANCE, NOVA_REACH))
    return distance_to_line(start, end, point) <= slack


def fire_nova(appraisal: Appraisal, ship: Ship) -> Iterator[Use]:
    if bearing := ship.effects.get(LAID):
        at = ship.coasted()
        aimed = any(
            in_line(at, bearing, appraisal.expected_at(enemy), 1.5) for enemy in appraisal.enemies
        )
        fouled = any(in_line(at, bearing, friend.coasted(), 3) for friend in appraisal.friends)
        if (
            aimed
            and not fouled
            and not (appraisal.skilled and _ill_advised(appraisal, ship, bearing))
        ):
            yield Use(ship.id, "NOVA", options=FIRE)


def likely_lanes(appraisal: Appraisal, enemy: Ship) -> list[tuple[Point, int, float]]:
    """With their chances. The bearing is secret, but is laid for ships that hold their courses."""
    if STILL not in enemy.effects:
        return []
    origin, friends = enemy.coasted(), [friend.coasted() for friend in appraisal.friends]
    catches = {b: sum(in_line(origin, b, at, 5) for at in friends) for b in CLOCK}
    most = max(catches.values())
    return [(origin, bearing, catch / most) for bearing, catch in catches.items() if catch]


def _ill_advised(appraisal: Appraisal, ship: Ship, bearing: int) -> bool:
    """To fire it must coast with its screens down, perhaps into an enemy's nova round."""
    at = ship.coasted()
    lanes = [lane for enemy in appraisal.enemies for lane in likely_lanes(appraisal, enemy)]
    risk = sum(chance * in_line(origin, laid, at, 1.5) for origin, laid, chance in lanes)
    caught = [e for e in appraisal.enemies if in_line(at, bearing, appraisal.expected_at(e), 1)]
    gain = STAYS_ON_COURSE * sum(min(NOVA_DAMAGE, boxes(enemy)) for enemy in caught)
    forgone = appraisal.guns[ship.id].at("F", appraisal.gap(at))
    return gain <= risk * NOVA_DAMAGE + forgone / 2


def lay_nova(appraisal: Appraisal, ship: Ship) -> Iterator[Use]:
    """Laying it costs nothing, so it is laid on whichever bearing is likeliest to tell."""
    flight = appraisal.flights.get(ship.id)
    if flight is None or not ship.working(SPINNING_NOVA):
        return
    at = along(flight.end, flight.course, flight.speed)

    def promise(bearing: int) -> int:
        return sum(
            in_line(at, bearing, appraisal.expected_at(enemy, 2), slack)
            for enemy in appraisal.enemies
            for slack in (2, 5)
        )

    if promise(bearing := max(CLOCK, key=promise)):
        yield Use(ship.id, "NOVA", options=str(bearing))
