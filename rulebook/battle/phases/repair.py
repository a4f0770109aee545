"""Damage control (B38), which opens phase 10."""

from rulebook.battle.book import OrderBook
from rulebook.battle.damage import crew_left
from rulebook.battle.desk import ANY_STAGE, Desk, order_rule
from rulebook.battle.effects import can
from rulebook.battle.events import RepairTried
from rulebook.battle.gunnery import FIRE_CONTROL
from rulebook.battle.kinds import KINDS, called, find_systems
from rulebook.battle.manoeuvres.ftl_exit import fleeing
from rulebook.battle.pieces import FTL, IN_THE_BATTLE, Fitting, Known, Ship
from rulebook.battle.turn import Phase, Turn, during
from rulebook.orders.battle import Repair
from rulebook.orders.names import Refusal

MOST_PARTIES = 3
PRESSING = 80


@order_rule(Repair, "repair", stages=ANY_STAGE, statuses=IN_THE_BATTLE, standing=True)
def vet_repair(desk: Desk, ship: Ship, order: Repair) -> None:
    for word in order.systems:
        if word in ("HULL", "ARMOUR"):
            raise Refusal(f"damage control cannot repair {word.lower()}")
        if all(each.lasting_hits >= KINDS[each.type].endures for each in find_systems(ship, word)):
            raise Refusal(f"the {word.lower()} of {ship.name} is past repair in this battle")


@during(Phase.END, 10)
def damage_control(turn: Turn) -> None:
    for ship in turn.battle.active_ships():
        jobs = _jobs(ship, turn.book)
        free = crew_left(ship) if jobs and can(ship, "repair") else 0
        for fitting, parties in zip(jobs, range(free, 0, -MOST_PARTIES), strict=False):
            _try_repair(turn, ship, fitting, min(parties, MOST_PARTIES))


def _jobs(ship: Ship, book: OrderBook) -> list[Fitting]:
    """What can be mended: first as ordered, and then by need."""
    damaged = [
        fitting
        for fitting in ship.systems
        if fitting.hits > fitting.lasting_hits
        and KINDS[fitting.type].worth_repairing(ship, fitting)
    ]
    if not damaged:
        return []
    order = book.find(ship.id, Repair)
    named = [each.name for word in (order.systems if order else ()) for each in called(ship, word)]
    pressing = FTL if fleeing(ship, book) else None if ship.working(FIRE_CONTROL) else FIRE_CONTROL

    def priority(fitting: Fitting) -> tuple[int, int]:
        urgency = PRESSING if fitting.type == pressing else KINDS[fitting.type].urgency
        return named.index(fitting.name) if fitting.name in named else len(named), -urgency

    return sorted(damaged, key=priority)


def _try_repair(turn: Turn, ship: Ship, fitting: Fitting, parties: int) -> None:
    repaired = turn.roll() >= 7 - parties
    turn.tell(RepairTried(ship.id, fitting.name, parties, repaired), ship, needs=Known.EVERYTHING)
    if repaired:
        fitting.hits -= 1
        KINDS[fitting.type].on_repair(turn, ship, fitting)
