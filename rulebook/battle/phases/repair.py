"""Damage control (B38, Z15), which opens phase 10."""

from collections import Counter
from collections.abc import Callable
from itertools import cycle, islice, product

from rulebook.battle.engine.damage import crew_left
from rulebook.battle.engine.effects import can
from rulebook.battle.engine.gunnery import FIRE_CONTROL
from rulebook.battle.engine.hooks import Hook
from rulebook.battle.engine.kinds import KINDS, called, find_systems
from rulebook.battle.engine.order_rules import ANY_STAGE, Draft, order_rule
from rulebook.battle.engine.step import Step, during
from rulebook.battle.manoeuvres.ftl_exit import fleeing
from rulebook.battle.model.book import OrderBook
from rulebook.battle.model.events import RepairTried, counted
from rulebook.battle.model.pieces import FTL, IN_THE_BATTLE, Fitting, Known, Ship
from rulebook.battle.sequence import CrewDuties, EndPhase
from rulebook.orders.battle import Repair
from rulebook.orders.names import Refusal

MAX_PARTIES = 3
PRESSING = 80

CHORES: dict[str, Callable[[Step, Ship, int], int]] = {}
"""Work other than repairs, by its word in a REPAIR order. Each is offered some parties, and says
how many it took."""

DUTIES: Hook[Callable[[Step, Ship, int], int]] = Hook(CrewDuties)
"""The same, for work that needs no order. Only repairs that are ordered or pressing come first."""


@order_rule(Repair, "repair", stages=ANY_STAGE, statuses=IN_THE_BATTLE, standing=True)
def vet_repair(draft: Draft, ship: Ship, order: Repair) -> None:
    for word in (each for each in order.systems if each not in CHORES):
        if word in ("HULL", "ARMOUR"):
            raise Refusal(f"damage control cannot repair {word.lower()}")
        if all(each.lasting_hits >= KINDS[each.type].endures for each in find_systems(ship, word)):
            raise Refusal(f"the {word.lower()} of {ship.name} is past repair in this battle")


@during(EndPhase.DAMAGE_CONTROL_WORKS)
def damage_control(step: Step) -> None:
    for ship in step.battle.active_ships():
        if ship.partner and ship.host:  # its partner's pass covers it
            continue
        ships = [each for each in step.battle.with_partner(ship) if can(each, "repair")]
        jobs = [(each, fitting) for each in ships for fitting in mendable(each)]
        jobs.sort(key=lambda job: priority(job[0], job[1], step.book))
        chores = [(s, word) for s in ships for word in CHORES if word in _named(s, step.book)]
        free = sum(map(crew_left, ships)) if jobs or chores or step.battle.markers else 0
        for each, word in chores:
            free -= CHORES[word](step, each, free)
        if step.options.repairs == "firecons":
            crewed = [job for job in jobs if job[0].crewed]
            _reroute(step, crewed, sum(len(each.working(FIRE_CONTROL)) for each in ships))
            jobs = []
        first = [job for job in jobs if cannot_wait(*job, step.book)]
        free = _set_to_work(step, first, free)
        for duty, each in product(DUTIES, ships):
            free -= duty(step, each, free)
        _set_to_work(step, jobs[len(first) :], free)


def _set_to_work(step: Step, jobs: list[tuple[Ship, Fitting]], free: int) -> int:
    """Returns the parties that are still free."""
    for job, parties in zip(jobs, range(free, 0, -MAX_PARTIES), strict=False):
        _try_repair(step, *job, min(parties, MAX_PARTIES))
    return max(0, free - MAX_PARTIES * len(jobs))


def cannot_wait(ship: Ship, fitting: Fitting, book: OrderBook) -> bool:
    return priority(ship, fitting, book) <= (True, 0, -PRESSING)


def mendable(ship: Ship) -> list[Fitting]:
    return [
        fitting
        for fitting in ship.systems
        if fitting.hits > fitting.lasting_hits
        and KINDS[fitting.type].worth_repairing(ship, fitting)
    ]


def _named(ship: Ship, book: OrderBook) -> tuple[str, ...]:
    order = book.find(ship.id, Repair)
    return order.systems if order else ()


def priority(ship: Ship, fitting: Fitting, book: OrderBook) -> tuple[bool, int, int]:
    """First as ordered, and then by need."""
    named = [each.name for word in _named(ship, book) for each in called(ship, word)]
    pressing = FTL if fleeing(ship, book) else None if ship.working(FIRE_CONTROL) else FIRE_CONTROL
    urgency = (
        PRESSING if pressing in (fitting.type, fitting.acts_as) else KINDS[fitting.type].urgency
    )
    unnamed = fitting.name not in named
    return unnamed, 0 if unnamed else named.index(fitting.name), -urgency


def _try_repair(step: Step, ship: Ship, fitting: Fitting, parties: int) -> None:
    repaired = step.roll() >= 7 - parties
    step.tell(RepairTried(ship.id, fitting.name, parties, repaired), ship, needs=Known.EVERYTHING)
    if repaired:
        _mend(step, ship, fitting)


def _reroute(step: Step, jobs: list[tuple[Ship, Fitting]], dice: int) -> None:
    """Z15: the dice are dealt out among the systems named, or else among all that are damaged."""
    jobs = [job for job in jobs if not priority(*job, step.book)[0]] or jobs
    for index, count in Counter(islice(cycle(range(len(jobs))), dice)).items():
        ship, fitting = jobs[index]
        sixes = sum(step.roll() == 6 for _ in range(count))
        verb = "repairs" if sixes else "fails to repair"
        note = f"{verb} its {fitting.name} with {counted(count, 'fire control')}"
        step.note(ship, "Z15", note, Known.EVERYTHING)
        for _ in range(min(sixes, fitting.hits - fitting.lasting_hits)):
            _mend(step, ship, fitting)


def _mend(step: Step, ship: Ship, fitting: Fitting) -> None:
    fitting.hits -= 1
    KINDS[fitting.type].on_repair(step, ship, fitting)
