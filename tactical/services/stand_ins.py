"""Noting each step at which the computer moves for a player, and what they are told of it."""

from django.utils import timezone

from rulebook.battle.model.state import View
from rulebook.battle.orders.check import needs_input
from rulebook.battle.orders.vetting import Vetting
from rulebook.orders.assault import Consult
from rulebook.orders.battle import Auto, BattleOrder
from rulebook.terms import Tag
from tactical.models import Battle, Side
from tactical.services import clock
from tactical.stand_ins import ComputerMoves, Reason, StandIn, in_runs


def reasons_to_take_over(battle: Battle, sides: list[Side]) -> dict[Tag, Reason]:
    """Silence means auto, as does running out of time (C26)."""
    limit = clock.time_limit(battle, sides)
    if limit and limit <= timezone.now():
        return {side.tag: "time_limit" for side in sides if side.choice != "auto"}
    return {side.tag: "no_answer" for side in sides if not side.choice}


def stand_in(
    side: Side, known: View, given: list[BattleOrder], taken_over: Reason | None
) -> StandIn | None:
    """`taken_over` is why the computer gives all of the side's orders, if it does."""
    aboard = known.fight is not None
    turn = known.fight.view.turn + 1 if known.fight else known.turn
    if taken_over:
        return StandIn(taken_over, turn, aboard=aboard)
    if known.fight:
        deck = known.fight.view
        consulted = [deck.own.consult, *(o.whom for o in given if isinstance(o, Consult))][-1]
        if consulted == "computer":
            return StandIn("consulted", turn, aboard=True)
        if given or deck.turn or needs_input(known):
            return None
    book = Vetting(known, given).draft.book
    ships = tuple(s.id for s in known.ships if s.side == side.tag and book.find(s.id, Auto))
    return StandIn("auto", turn, ships, aboard) if ships else None


def last_answered(side: Side) -> int:
    """The latest step that has been played with orders from the side's people, or else 0."""
    given = side.order_sets.filter(step__lt=side.battle.step).last()
    return given.step if given else 0


def computer_moves(side: Side) -> list[ComputerMoves]:
    """Those since the side last gave orders."""
    steps = side.battle.steps.filter(number__gt=last_answered(side))
    noted = steps.values_list("stand_ins", flat=True)
    return in_runs(by_side[side.tag] for by_side in noted if side.tag in by_side)
