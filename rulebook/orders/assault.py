"""The orders that a side gives in a deck assault (K5, K10)."""

import re
from typing import Literal

from rulebook.orders.syntax import Order
from rulebook.orders.terms import ALL, WORD_END, Term

Adviser = Literal["me", "contact", "nobody", "computer"]

_GROUP = "[AD]?[0-9]{1,6}"
_TERMS = {
    "square": Term(
        "a square, such as C12",
        rf"(?a:[A-Z] ?[0-9]{{1,6}}){WORD_END}",
        lambda text: f"{text[0].upper()}{int(text[1:])}",
    ),
    "groups": Term(
        "group numbers or ALL",
        rf"(?a:ALL|{_GROUP}(?:\s*,\s*{_GROUP})*){WORD_END}",
        lambda text: tuple(map(int, re.findall("[0-9]+", text))) or ALL,
        lambda groups: ALL if groups == ALL else ", ".join(map(str, groups)),
    ),
}
_MANNER = "[PACE {pace:number}] [{catwalk:CATWALK}] [{walls:WALLS}]"


class CutIn(Order, frozen=True):
    """Have a party of groups cut through a hull square, adding so many explosives to each roll."""

    syntax = (
        "BREACH {party:number} AT {square:square} [WITH {groups:groups}]"
        " [EXPLOSIVES {explosives:number}]"
    )
    terms = _TERMS
    party: int
    square: str
    groups: tuple[int, ...] | str = ()
    explosives: int | None = None


class GoalOrder(Order, frozen=True, kw_only=True):
    terms = _TERMS
    groups: tuple[int, ...] | str
    pace: int | None = None
    catwalk: bool = False
    walls: bool = False


class Goal(GoalOrder, frozen=True, kw_only=True):
    """Make for the bridge, stay put, or leave the ship. PACE is the action points for moving."""

    syntax = "GOAL {groups:groups} {aim:BRIDGE|HOLD|WITHDRAW} " + _MANNER
    aim: Literal["bridge", "hold", "withdraw"]


class GoalAtBreach(GoalOrder, frozen=True, kw_only=True):
    """Make for a party's breach or the nearest. WALLS fires at a wall when shrapnel pays better."""

    syntax = "GOAL {groups:groups} BREACH [{party:number}] " + _MANNER
    party: int | None = None


class GoalAtSquare(GoalOrder, frozen=True, kw_only=True):
    """Make for a square. CATWALK goes by the catwalk, and stays on it if it passes overhead."""

    syntax = "GOAL {groups:groups} {square:square} " + _MANNER
    square: str


class Consult(Order, frozen=True):
    """Be asked every turn, or from first contact; or leave it to your goals, or the computer."""

    syntax = "CONSULT {whom:ME|CONTACT|NOBODY|COMPUTER}"
    whom: Adviser


AssaultOrder = CutIn | Goal | GoalAtBreach | GoalAtSquare | Consult
