"""Leaving by a table's edge and coming back (X26, C28), and breaking off without one (X27)."""

from collections.abc import Iterator

from rulebook.battle.desk import ANY_STAGE, WARNINGS, Desk, order_rule
from rulebook.battle.effects import can, effect
from rulebook.battle.events import Appeared, Left, Noted
from rulebook.battle.geometry import CLOCK, TOLERANCE, clock_to, within
from rulebook.battle.manoeuvres.docking import guests
from rulebook.battle.manoeuvres.ftl_exit import fleeing
from rulebook.battle.pieces import IN_THE_BATTLE, Ship
from rulebook.battle.projection import computer_steers, next_flight
from rulebook.battle.standing import gaps, in_play, sides_in_play
from rulebook.battle.state import Table
from rulebook.battle.turn import Phase, Turn, during
from rulebook.orders.battle import Return
from rulebook.orders.names import Refusal

CLEAR_RANGE = 36
GONE = effect("gone", "cannot come back")
DUE_BACK = effect("due back", "is on its way back", secret=True)  # after this turn


@order_rule(
    Return,
    "leave",
    stages=ANY_STAGE,
    statuses=(*IN_THE_BATTLE, "disengaged"),
    rank=10,
    standing=True,
)
def vet_return(desk: Desk, ship: Ship, order: Return) -> None:
    if GONE in ship.effects:
        raise Refusal(f"{ship.name} cannot come back to this battle")
    if order.facing is not None and order.facing not in CLOCK:
        raise Refusal(f"a facing is a clock direction from 1 to 12, not {order.facing}")
    if order.speed is not None and order.speed > 2 * ship.thrust:
        raise Refusal(
            f"{ship.name} has thrust {ship.thrust}, so it returns at up to {2 * ship.thrust}"
        )


@during(Phase.MOVEMENT, 65)
def cross_edges(turn: Turn) -> None:
    for ship in turn.battle.active_ships():
        if turn.battle.table and not (
            turn.battle.table.holds(ship.at) or ship.neutral or ship.orbit
        ):
            ship.status = "disengaged"
            turn.tell(Left(ship.id, "leaves the table"), ship)


@during(Phase.END, 50)
def come_back(turn: Turn) -> None:
    table = turn.battle.table
    for ship in turn.battle.ships if table else ():
        order = turn.book.find(ship.id, Return)
        if ship.status == "disengaged" and order and GONE not in ship.effects:
            _roll_to_return(turn, ship)
        elif table and ship.status == "returning" and ship.effects[DUE_BACK] <= turn.battle.turn:
            _reenter(turn, ship, table, order or Return((ship.id,)))


def _roll_to_return(turn: Turn, ship: Ship) -> None:
    face = turn.roll() if ship.thrust and can(ship, "fight on") else 1
    if face <= 2:
        ship.effects[GONE], note = 0, "cannot find its way back"
    else:
        ship.status, ship.effects[DUE_BACK] = "returning", turn.battle.turn + face
        note = f"will be back at the end of turn {ship.effects[DUE_BACK]}"
    turn.tell_friends(Noted(ship.id, "C28", note), ship.side)


def _reenter(turn: Turn, ship: Ship, table: Table, order: Return) -> None:
    at = table.nearest(ship.at)
    speed = ship.thrust if order.speed is None else min(order.speed, 2 * ship.thrust)
    inward = clock_to(ship.at, at) if table.across else clock_to(at, table.centre)
    ship.set_out(at, order.facing or inward, speed)
    ship.status = "active"
    del ship.effects[DUE_BACK]
    turn.tell(Appeared(ship.id, "returns", ship.at, ship.facing, ship.speed), ship)


@during(Phase.END, 55)
def break_off(turn: Turn) -> None:
    battle = turn.battle
    for tag in battle.tags if battle.table is None or battle.table.across else ():
        runners = [
            ship
            for ship in battle.ships_of(tag)
            if fleeing(ship, turn.book) and can(ship, "thrust") and can(ship, "be seen")
        ]
        if runners and _clear(turn, runners) and _outruns_all(turn, tag, runners):
            docked = [each for ship in runners for each in guests(battle, ship, "active")]
            for ship in runners + docked:
                ship.status, ship.effects[GONE] = "disengaged", 0
                turn.tell(Left(ship.id, "breaks off"), ship)


def _clear(turn: Turn, runners: list[Ship]) -> bool:
    now, before = gaps(turn.battle), turn.battle.gaps
    return all(
        ship.id in now
        and not within(now[ship.id], CLEAR_RANGE)
        and now[ship.id] > before.get(ship.id, now[ship.id]) + TOLERANCE
        for ship in runners
    )


def _outruns_all(turn: Turn, tag: str, runners: list[Ship]) -> bool:
    battle, fastest = turn.battle, max(ship.thrust for ship in runners)
    for enemy in sides_in_play(battle):
        hunters = [ship for ship in battle.ships_of(enemy) if in_play(ship)]
        if battle.hostile(tag, enemy) and hunters:
            theirs = max(ship.thrust for ship in hunters)
            away = turn.roll() + 2 * (fastest > theirs) >= turn.roll() + 2 * (theirs > fastest)
            note = "shakes off {other}" if away else "fails to shake off {other}"
            turn.tell(Noted(tag, "X27", note, enemy))
            if not away:
                return False
    return True


@WARNINGS.add()
def plots_off_the_table(desk: Desk) -> Iterator[str]:
    view = desk.view
    for ship in view.ships_of(view.tag) if desk.stage == "orders" else ():
        off = view.table and not view.table.holds(next_flight(view, ship, desk.book).end)
        if off and not fleeing(ship, desk.book) and not computer_steers(desk.book, ship.id):
            back = "may not find its way back" if desk.book.find(ship.id, Return) else "disengage"
            yield f"{ship.id} will leave the table, and {back}"
