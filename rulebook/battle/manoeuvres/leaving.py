"""Leaving by a table's edge and coming back (X26, C28), and breaking off without one (X27)."""

from collections.abc import Iterator

from rulebook.battle.engine.effects import can, effect
from rulebook.battle.engine.order_rules import ANY_STAGE, WARNINGS, Draft, order_rule
from rulebook.battle.engine.standing import gaps, in_play, sides_in_play
from rulebook.battle.engine.step import Step, during
from rulebook.battle.manoeuvres.ftl_exit import fleeing
from rulebook.battle.model.events import Appeared, Left, Noted
from rulebook.battle.model.geometry import CLOCK, TOLERANCE, clock_to, within
from rulebook.battle.model.pieces import IN_THE_BATTLE, Ship
from rulebook.battle.model.state import Table
from rulebook.battle.movement.projection import computer_steers, next_flight
from rulebook.battle.sequence import EndPhase, MovementPhase, VettingOrder
from rulebook.battle.systems.tenders import guests
from rulebook.orders.battle import Return
from rulebook.orders.names import Refusal
from rulebook.terms import Tag

CLEAR_RANGE = 36
GONE = effect("gone", "cannot come back")
DUE_BACK = effect("due back", "is on its way back", secret=True)  # after this turn


@order_rule(
    Return,
    "leave",
    stages=ANY_STAGE,
    statuses=(*IN_THE_BATTLE, "disengaged"),
    vetted=VettingOrder.LEAVING,
    standing=True,
)
def vet_return(draft: Draft, ship: Ship, order: Return) -> None:
    if GONE in ship.effects:
        raise Refusal(f"{ship.name} cannot come back to this battle")
    if order.facing is not None and order.facing not in CLOCK:
        raise Refusal(f"a facing is a clock direction from 1 to 12, not {order.facing}")
    if order.speed is not None and order.speed > 2 * ship.thrust:
        raise Refusal(
            f"{ship.name} has thrust {ship.thrust}, so it returns at up to {2 * ship.thrust}"
        )


@during(MovementPhase.SHIPS_CROSS_THE_TABLES_EDGE)
def cross_edges(step: Step) -> None:
    for ship in step.battle.active_ships():
        if step.battle.table and not (
            step.battle.table.holds(ship.at) or ship.neutral or ship.orbit
        ):
            ship.status = "disengaged"
            step.tell(Left(ship.id, "leaves the table"), ship)


@during(EndPhase.SHIPS_RETURN_TO_THE_TABLE)
def come_back(step: Step) -> None:
    table = step.battle.table
    for ship in step.battle.ships if table else ():
        order = step.book.find(ship.id, Return)
        if ship.status == "disengaged" and order and GONE not in ship.effects:
            _roll_to_return(step, ship)
        elif table and ship.status == "returning" and ship.effects[DUE_BACK] <= step.battle.turn:
            _reenter(step, ship, table, order or Return((ship.id,)))


def _roll_to_return(step: Step, ship: Ship) -> None:
    face = step.roll() if ship.thrust and can(ship, "fight on") else 1
    if face <= 2:
        ship.effects[GONE], note = 0, "cannot find its way back"
    else:
        ship.status, ship.effects[DUE_BACK] = "returning", step.battle.turn + face
        note = f"will be back at the end of turn {ship.effects[DUE_BACK]}"
    step.tell_friends(Noted(ship.id, "C28", note), ship.side)


def _reenter(step: Step, ship: Ship, table: Table, order: Return) -> None:
    at = table.nearest(ship.at)
    speed = ship.thrust if order.speed is None else min(order.speed, 2 * ship.thrust)
    inward = clock_to(ship.at, at) if table.across else clock_to(at, table.centre)
    ship.set_out(at, order.facing or inward, speed)
    ship.status = "active"
    del ship.effects[DUE_BACK]
    step.tell(Appeared(ship.id, "returns", ship.at, ship.facing, ship.speed), ship)


@during(EndPhase.SHIPS_BREAK_OFF)
def break_off(step: Step) -> None:
    battle = step.battle
    for tag in battle.tags if battle.table is None or battle.table.across else ():
        runners = [
            ship
            for ship in battle.ships_of(tag)
            if fleeing(ship, step.book) and can(ship, "thrust") and can(ship, "be seen")
        ]
        if runners and _clear(step, runners) and _outruns_all(step, tag, runners):
            docked = [each for ship in runners for each in guests(battle, ship, "active")]
            for ship in runners + docked:
                ship.status, ship.effects[GONE] = "disengaged", 0
                step.tell(Left(ship.id, "breaks off"), ship)


def _clear(step: Step, runners: list[Ship]) -> bool:
    now, before = gaps(step.battle), step.battle.gaps
    return all(
        ship.id in now
        and not within(now[ship.id], CLEAR_RANGE)
        and now[ship.id] > before.get(ship.id, now[ship.id]) + TOLERANCE
        for ship in runners
    )


def _outruns_all(step: Step, tag: Tag, runners: list[Ship]) -> bool:
    battle, fastest = step.battle, max(ship.thrust for ship in runners)
    for enemy in sides_in_play(battle):
        hunters = [ship for ship in battle.ships_of(enemy) if in_play(ship)]
        if battle.hostile(tag, enemy) and hunters:
            theirs = max(ship.thrust for ship in hunters)
            away = step.roll() + 2 * (fastest > theirs) >= step.roll() + 2 * (theirs > fastest)
            note = "shakes off {other}" if away else "fails to shake off {other}"
            step.tell(Noted(tag, "X27", note, enemy))
            if not away:
                return False
    return True


@WARNINGS.add()
def plots_off_the_table(draft: Draft) -> Iterator[str]:
    view = draft.view
    for ship in view.ships_of(view.tag) if draft.stage == "orders" else ():
        off = view.table and not view.table.holds(next_flight(view, ship, draft.book).end)
        if off and not fleeing(ship, draft.book) and not computer_steers(draft.book, ship.id):
            back = "may not find its way back" if draft.book.find(ship.id, Return) else "disengage"
            yield f"{ship.id} will leave the table, and {back}"
