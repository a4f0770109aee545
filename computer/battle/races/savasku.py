"""The Sa'Vasku spend their power on speed, drones and healing far off, and on stingers close in."""

from collections.abc import Iterator

from msgspec.structs import replace

from computer.battle.appraisal import Appraisal
from computer.battle.courses import Score
from computer.battle.guns import GUNNERS, STEP, STEPS, Guns
from computer.battle.playbook import Playbook, playbook
from rulebook.battle.engine.beam_dice import MEAN_DIE
from rulebook.battle.engine.flight import Flight
from rulebook.battle.engine.gunnery import FIRE_CONTROL
from rulebook.battle.model.geometry import distance
from rulebook.battle.model.pieces import DRIVE, FTL, Fitting, Ship
from rulebook.battle.phases.repair import mendable
from rulebook.battle.races.savasku.body import cost_of_thrust, power_of, thrust_from
from rulebook.battle.races.savasku.drones import GROWTH_POWER, groups_ordered, vacancies
from rulebook.battle.races.savasku.leeches import MAX_EFFORT, leeches_on
from rulebook.battle.races.savasku.pools import MOVEMENT, mass_of
from rulebook.battle.races.savasku.power import movement_budget, screen_cost, split
from rulebook.battle.races.savasku.screen_node import SCREEN_NODE
from rulebook.battle.races.savasku.stinger import STINGER, power_per_die
from rulebook.orders.aliens import Grow, Power
from rulebook.orders.battle import BattleOrder
from rulebook.ships.condition import GROUP_SIZE
from rulebook.ships.design import ARCS
from rulebook.ships.races.savasku import SAVASKU
from rulebook.terms import Stance

ATTACK_SHARE = 0.7  # of a ship's power, as others reckon on it
MAX_THRUST = 8  # that is worth weighing
FAR = 30  # beyond it stingers do too little to be worth their power
SCREEN_SAVES = 0.2  # of the beam fire aimed at it, for each level


def _guns(ship: Ship) -> Guns:
    arcs = {arc for node in ship.working(STINGER) for arc in node.arcs}
    power = ATTACK_SHARE * power_of(ship) if arcs and ship.working(FIRE_CONTROL) else 0
    best = tuple(power * MEAN_DIE[0] / power_per_die((i + 1) * STEP) for i in range(STEPS))
    return Guns({arc: best if arc in arcs else (0.0,) * STEPS for arc in ARCS}, best)


GUNNERS[SAVASKU.id] = _guns


@playbook(SAVASKU.id)
class Savasku(Playbook):
    def at_the_helm(self, appraisal: Appraisal, ship: Ship) -> Ship:
        budget = movement_budget(ship, appraisal.book.find(ship.id, Power))
        budget -= GROWTH_POWER * groups_ordered(appraisal.view, ship, appraisal.book)
        most = min(MAX_THRUST, thrust_from(ship, max(0, budget)))
        return replace(ship, bought_thrust=(ship.thrust, most))

    def fighting(self, appraisal: Appraisal, ship: Ship, stance: Stance) -> Score:
        """Thrust is paid for in stinger dice, so it is dear in range and free beyond."""
        score, power = (
            super().fighting(appraisal, ship, stance),
            ATTACK_SHARE * max(1, power_of(ship)),
        )
        enemies = [
            appraisal.expected_at(enemy) for enemy in appraisal.nearest_enemies(ship.coasted(), 2)
        ]

        def thrifty(flight: Flight) -> float:
            gap = min(distance(flight.end, enemy) for enemy in enemies)
            return score(flight) - cost_of_thrust(ship, flight.thrust) / power / power_per_die(gap)

        return thrifty

    def after_plotting(self, appraisal: Appraisal, ship: Ship) -> Iterator[BattleOrder]:
        view, book = appraisal.view, appraisal.book
        if book.find(ship.id, Power) or book.find(ship.id, Grow):
            return
        left = power_of(ship) - split(view, ship, book).get(MOVEMENT, 0)
        at = appraisal.next_position(ship)
        gap = appraisal.gap(at)
        able = bool(ship.working(STINGER) and ship.working(FIRE_CONTROL))
        point_worth = MEAN_DIE[0] / power_per_die(min(gap, 2 * FAR)) * able

        groups = _groups_worth_growing(appraisal, ship, left) if gap > 12 else 0
        work = GROWTH_POWER * groups + MAX_EFFORT * len(leeches_on(view, ship))
        work += sum(mass_of(ship, job) for job in mendable(ship) if _urgent(ship, job, gap))
        repair = min(left, work)
        saved = SCREEN_SAVES * appraisal.beams_drawn(ship)
        defence = screen_cost(ship, left - repair)
        if defence * point_worth > saved * min(2, len(ship.working(SCREEN_NODE))):
            defence = 0
        if repair or ship.working(SCREEN_NODE):
            yield Power((ship.id,), defence=defence, repair=repair)
        if groups:
            yield Grow((ship.id,), groups)


def _groups_worth_growing(appraisal: Appraisal, ship: Ship, power: int) -> int:
    """It keeps a third of its biomass to be shot at."""
    spare = (ship.hull - ship.design.hull // 3) // GROUP_SIZE
    room = len(vacancies(appraisal.view, ship))
    return 0 if appraisal.launching(ship) else max(0, min(room, spare, power // GROWTH_POWER))


def _urgent(ship: Ship, job: Fitting, gap: float) -> bool:
    """Close in, only what it cannot fight or move without."""
    role = job.acts_as or job.type
    vital = role in (STINGER, FIRE_CONTROL) and not ship.working(role)
    return (
        gap > FAR or vital or (role == DRIVE and not ship.top_thrust) or (role == FTL and gap > 24)
    )
