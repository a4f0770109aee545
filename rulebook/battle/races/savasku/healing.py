"""Spending the repair pool on leeches and lost systems (A31, A32)."""

from rulebook.battle.engine.effects import can
from rulebook.battle.engine.kinds import KINDS
from rulebook.battle.engine.step import Step, during
from rulebook.battle.model import routine
from rulebook.battle.model.events import Noted
from rulebook.battle.model.pieces import Fitting, Known, Ship
from rulebook.battle.phases.repair import cannot_wait, mendable, priority
from rulebook.battle.races.savasku.body import can_spare, consume
from rulebook.battle.races.savasku.drones import GROWTH_POWER, groups_ordered
from rulebook.battle.races.savasku.leeches import kill_leeches, ordered_against_leeches
from rulebook.battle.races.savasku.pools import REPAIR, draw, in_pool, mass_of
from rulebook.battle.sequence import EndPhase

HEALS_ON = 4


@during(EndPhase.LIVING_SHIPS_HEAL)
def heal(step: Step) -> None:
    """In the order that a crew would work, with the power for ordered drones put by."""
    for ship in step.battle.active_ships():
        if not (in_pool(ship, REPAIR) and can(ship, "repair")):
            continue
        kept = GROWTH_POWER * groups_ordered(step.battle, ship, step.book)
        jobs = sorted(mendable(ship), key=lambda fitting: priority(ship, fitting, step.book))
        first = [job for job in jobs if cannot_wait(ship, job, step.book)]
        if ordered_against_leeches(ship, step.book):
            first = []
        _regrow(step, ship, first, kept)
        draw(ship, REPAIR, kill_leeches(step, ship, max(0, in_pool(ship, REPAIR) - kept)))
        _regrow(step, ship, jobs[len(first) :], kept)


def _regrow(step: Step, ship: Ship, jobs: list[Fitting], kept: int) -> None:
    for fitting in jobs:
        cost = mass_of(ship, fitting)
        if cost <= in_pool(ship, REPAIR) - kept and can_spare(ship, 1):
            draw(ship, REPAIR, cost)
            healed = step.roll() >= HEALS_ON
            verb = routine.REGROWS if healed else routine.FAILS_TO_REGROW
            note = f"{verb} its {fitting.name} for {cost} power"
            step.tell(Noted(ship.id, "A32", note), ship, needs=Known.EVERYTHING)
            if healed:
                consume(step, ship, 1)
                fitting.hits -= 1
                KINDS[fitting.type].on_repair(step, ship, fitting)
