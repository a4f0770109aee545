"""Ordering a boarding, and who is near enough to make one (X13)."""

from collections.abc import Iterator

from rulebook.battle.boarding.actions import settle_boardings
from rulebook.battle.boarding.factors import factors
from rulebook.battle.engine.effects import can
from rulebook.battle.engine.order_rules import PROMPTS, WARNINGS, Draft, order_rule
from rulebook.battle.engine.step import Step, during
from rulebook.battle.model.events import Noted, counted
from rulebook.battle.model.geometry import CLOCK, TOLERANCE, distance, within
from rulebook.battle.model.pieces import Known, Ship
from rulebook.battle.model.state import Boarding, View
from rulebook.battle.movement.projection import after_moving, computer_steers
from rulebook.battle.sequence import BoardingPhase
from rulebook.orders.battle import BattleOrder, Board
from rulebook.orders.names import Refusal
from rulebook.terms import ShipId

RANGE = 6
_ONE_POINT = distance(CLOCK[12], CLOCK[1])  # between the unit vectors of courses 30° apart
_WORTH_OFFERING = 18


def why_not_alongside(ship: Ship, target: Ship) -> str | None:
    """Courses are lines of travel, so under vector movement the facings play no part."""
    if not within(gap := distance(ship.at, target.at), RANGE):
        return f"{target.id} is {gap:.1f} MU from {ship.id}, and boarders can cross {RANGE}"
    if abs(ship.speed - target.speed) > 1:
        return f"{ship.id} is at speed {ship.speed}, and must be within 1 of {target.speed}"
    askew = distance(ship.course, target.course) > _ONE_POINT + TOLERANCE
    same_orbit = ship.orbit and target.orbit and ship.orbit.body == target.orbit.body
    if askew and ship.speed and target.speed and not same_orbit:
        return f"the courses of {ship.id} and {target.id} are more than one point apart"
    return None


def why_no_boarders(ship: Ship) -> str | None:
    if not ship.crewed:
        return f"{ship.name} is a living ship, with no crew to send"
    if ship.design.role == "merchant":
        return f"{ship.name} is a merchant, and merchants never board"
    return None if factors(ship) else f"{ship.name} has no boarding factors left"


def can_be_boarded(ship: Ship) -> bool:
    return ship.crewed and can(ship, "be boarded") and can(ship, "be seen")


@order_rule(Board, "board", stages=("orders", "fire"))
def vet_board(draft: Draft, ship: Ship, order: Board) -> None:
    draft.require(ship, "board")
    if reason := why_no_boarders(ship):
        raise Refusal(reason)
    target = draft.revealed_enemy(order.target)
    if not target.crewed:
        raise Refusal(f"{target.id} is a living ship, and cannot be taken")
    if target.neutral:
        raise Refusal(f"{target.id} belongs to no side, and cannot be taken")
    if reason := draft.hindrance(target, "be boarded"):
        raise Refusal(f"{reason}, so it cannot be boarded")
    if draft.stage == "fire" and (reason := why_not_alongside(ship, target)):
        raise Refusal(reason)


@WARNINGS.add()
def boardings_out_of_reach(draft: Draft) -> Iterator[str]:
    view, book = draft.view, draft.book
    for ship in view.ships_of(view.tag) if draft.stage == "orders" else ():
        order = book.find(ship.id, Board)
        if order and not computer_steers(book, ship.id):
            target = after_moving(view, view.ship_by_id[order.target], book)
            if reason := why_not_alongside(after_moving(view, ship, book), target):
                yield f"On present courses there will be no boarding: {reason}"


@PROMPTS.add()
def ships_to_board(view: View, ship: Ship) -> Iterator[tuple[BattleOrder, str]]:
    for enemy in view.enemies_of(view.tag):
        if distance(ship.at, enemy.at) <= _WORTH_OFFERING and abs(ship.speed - enemy.speed) <= 6:
            theirs = factors(enemy) if enemy.known == Known.EVERYTHING else "its crew"
            yield (
                Board(ship.id, enemy.id),
                f"board {enemy.id}: {counted(factors(ship), 'factor')} against {theirs}",
            )


@during(BoardingPhase.BOARDERS_GRAPPLE)
def grapple(step: Step) -> None:
    """A side's ships that board the same target pool their factors. The initiative goes first."""
    battle = step.battle
    for tag in battle.initiative:
        parties: dict[ShipId, list[ShipId]] = {}
        for ship in battle.ships_of(tag):
            order = step.book.find(ship.id, Board)
            if order and _reaches(step, ship, battle.ship_by_id[order.target]):
                parties.setdefault(order.target, []).append(ship.id)
        battle.boardings += [Boarding(tag, tuple(ids), target) for target, ids in parties.items()]
    settle_boardings(step)


def _reaches(step: Step, ship: Ship, target: Ship) -> bool:
    if not (target.active and can(ship, "board")):
        return False
    if can_be_boarded(target):
        reason = why_no_boarders(ship) or why_not_alongside(ship, target)
    else:
        reason = "it is out of reach"
    if reason:
        words = f"cannot board {{other}}: {reason}"
        step.tell_friends(Noted(ship.id, "X13", words, target.id), ship.side)
    return not reason
