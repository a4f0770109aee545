"""What ships of any race do about Splaarg weapons: steer clear of them, or shake them off."""

from collections.abc import Iterator

from computer.battle.appraisal import Appraisal
from computer.battle.courses import Score
from computer.battle.dodging import DREAD
from computer.battle.guns import boxes
from computer.battle.helm import HAZARDS
from computer.battle.playbook import REMEDIES
from computer.battle.races.splaarg.spinning import NOVA_DAMAGE, in_line, likely_lanes
from rulebook.battle.boarding import grappling
from rulebook.battle.engine.damage import crew_left
from rulebook.battle.engine.flight import Flight
from rulebook.battle.engine.kinds import in_use
from rulebook.battle.model.geometry import Point, distance, first_within, within
from rulebook.battle.model.pieces import Ship
from rulebook.battle.phases.repair import cannot_wait, mendable
from rulebook.battle.races.splaarg import clouds, nova_disc
from rulebook.battle.races.splaarg.delousing import LEECHES, infestation
from rulebook.battle.races.splaarg.electromagnomines import MINE
from rulebook.battle.races.splaarg.fastenings import fastened_on
from rulebook.battle.races.splaarg.nova_cannon import LAID
from rulebook.battle.races.splaarg.saucers import SPINNING_NOVA
from rulebook.orders.battle import Cancel, Repair, Shutdown

CLOUD_DAMAGE, MINE_DAMAGE = 3.5, 6.5
DISC_CHANCE = 0.3  # that an enemy which has been steering engages a disc


@HAZARDS.add()
def clouds_and_novas(appraisal: Appraisal, ship: Ship) -> Score | None:
    view, book = appraisal.view, appraisal.book
    spots: list[tuple[Point, float, float]] = [
        (marker.at, clouds.RADIUS, CLOUD_DAMAGE)
        for marker in view.markers
        if marker.kind in clouds.CLOUDS.values()
    ]
    lanes: list[tuple[Point, int, float]] = []
    for other in (each for each in view.active_ships() if each.faceless and each.id != ship.id):
        if other.working(nova_disc.TYPE) and other.id != ship.partner:
            hostile = view.hostile(ship.side, other.side)
            chance = _disc_chance(other) if hostile else in_use(other, book, nova_disc.TYPE)
            spots.append((other.coasted(), nova_disc.RADIUS, chance * nova_disc.CONTACT_DAMAGE))
        if LAID in other.effects and in_use(other, book, SPINNING_NOVA):
            lanes.append((other.coasted(), other.effects[LAID], 1.0))
        elif appraisal.skilled and view.hostile(ship.side, other.side):
            lanes += likely_lanes(appraisal, other)
    reach = ship.speed + ship.top_thrust
    spots = [spot for spot in spots if spot[2] and distance(ship.at, spot[0]) <= reach + spot[1]]
    if not (spots or lanes):
        return None

    def danger(flight: Flight) -> float:
        damage = sum(
            harm for at, radius, harm in spots if first_within(flight.legs, at, radius) is not None
        )
        damage += NOVA_DAMAGE * sum(
            chance * in_line(origin, bearing, flight.end, 1.5) for origin, bearing, chance in lanes
        )
        return DREAD * min(1, damage / boxes(ship))

    return danger


def _disc_chance(enemy: Ship) -> float:
    """A ship behind a disc cannot steer, so one that holds its course is to be feared."""
    if all(map(nova_disc.must_rest, enemy.working(nova_disc.TYPE))):
        return 0
    steady = bool(enemy.track) and enemy.track[0].velocity == enemy.fix().velocity
    return 1 if steady else DISC_CHANCE


@REMEDIES.add()
def starve_mines(appraisal: Appraisal, ship: Ship) -> Iterator[Shutdown]:
    """Only a fresh mine drops off in one turn, and only then is that worth the fire forgone."""
    view = appraisal.view
    fresh = [mine for mine in fastened_on(view, ship, MINE) if mine.placed >= view.turn - 2]
    if not fresh:
        return
    gap = min((distance(ship.coasted(), e.coasted()) for e in appraisal.enemies), default=1000)
    forgone = appraisal.guns[ship.id].at("F", gap) * (1 + len(ship.working("screen")) / 2)
    if forgone < MINE_DAMAGE * len(fresh):
        yield Shutdown((ship.id,))


@REMEDIES.add()
def scrape_off_leeches(appraisal: Appraisal, ship: Ship) -> Iterator[Repair | Cancel]:
    """Five parties in six die at it, so they stay for a vital repair or to repel boarders."""
    view, book = appraisal.view, appraisal.book
    order, standing = Repair(ship.id, (LEECHES,)), book.find(ship.id, Repair)
    if not infestation(view, ship) or not crew_left(ship) or standing not in (None, order):
        return
    vital = any(cannot_wait(ship, fitting, book) for fitting in mendable(ship))
    adrift = not ship.thrust and within(appraisal.gap(ship.coasted()), 2 * grappling.RANGE)
    if not (vital or adrift):
        yield order
    elif standing in view.own.orders:
        yield Cancel((ship.id,), Repair.verb())
