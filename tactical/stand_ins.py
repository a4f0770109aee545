"""When the computer moved for a player, and why."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from rulebook.battle.model.state import View
from rulebook.battle.orders.check import needs_input
from rulebook.battle.orders.vetting import Vetting
from rulebook.orders.assault import Consult
from rulebook.orders.battle import Auto, BattleOrder
from rulebook.strategy.wording import listed
from rulebook.terms import ShipId

Reason = Literal["deadline", "time_limit", "no_answer", "handed_over", "auto", "consulted"]

_WORDS: dict[Reason, str] = {
    "deadline": "No orders came from you by the deadline, so the computer moved for you {when}.",
    "time_limit": "The battle ran past its time limit, so the computer moved for you {when}.",
    "no_answer": "You had not taken command in time, so the computer moved for you {when}.",
    "handed_over": "The computer had command of your side, and moved for you {when}.",
    "auto": "The computer moved {ships} for you {when}, under your AUTO order.",
    "consulted": "The computer gave your goals {when}, under CONSULT COMPUTER.",
}


class StandIn(Struct, frozen=True, omit_defaults=True):
    """The computer's part in one side's orders for one step."""

    reason: Reason
    turn: int  # 0 is the deployment
    ships: tuple[ShipId, ...] = ()  # those on AUTO, if that is the reason
    aboard: bool = False  # the turn is a deck assault's


class ComputerMoves(Struct):
    """A run of turns in which the computer moved for a side, for one reason."""

    reason: Reason
    first_turn: int
    last_turn: int
    ships: list[ShipId]
    aboard: bool
    text: str = ""


def stand_in(known: View, given: list[BattleOrder], taken_over: Reason | None) -> StandIn | None:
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
    ships = tuple(s.id for s in known.ships if s.side == known.tag and book.find(s.id, Auto))
    return StandIn("auto", turn, ships, aboard) if ships else None


def in_runs(stand_ins: Iterable[StandIn]) -> list[ComputerMoves]:
    """They are given in the order of their steps."""
    runs: list[ComputerMoves] = []
    for each in stand_ins:
        if not (runs and _continues(runs[-1], each)):
            runs.append(ComputerMoves(each.reason, each.turn, each.turn, [], each.aboard))
        run = runs[-1]
        run.last_turn = each.turn
        run.ships += [ship for ship in each.ships if ship not in run.ships]
    for run in runs:
        run.text = _WORDS[run.reason].format(when=_when(run), ships=listed(run.ships))
    return runs


def _continues(run: ComputerMoves, stand_in: StandIn) -> bool:
    alike = (run.reason, run.aboard) == (stand_in.reason, stand_in.aboard)
    return alike and stand_in.turn in (run.last_turn, run.last_turn + 1)


def _when(run: ComputerMoves) -> str:
    first, last = run.first_turn, run.last_turn
    if not first:
        return f"from the deployment to turn {last}" if last else "at the deployment"
    turns = f"on turn {first}" if first == last else f"on turns {first} to {last}"
    return f"{turns} of the assault" if run.aboard else turns
