"""The battle orders that only an alien race can give."""

import re
from typing import Literal

from rulebook.orders.syntax import Order
from rulebook.orders.terms import WORD_END, Ships, Term


def _pool(letter: str, words: str) -> Term:
    """A pool's letter or name, and then its points: M10, or MOVE 10."""
    return Term(
        f"{letter} and a number",
        rf"(?a:{words}|{letter})\s*[=:]?\s*[0-9]{{1,6}}{WORD_END},?",
        lambda text: int(re.sub("[^0-9]", "", text)),
        lambda points: f"{letter}{points}",
    )


class Power(Order, frozen=True):
    """Split a Sa'Vasku ship's power this turn, as M10 A8 D4 R0. Pools left out share the rest."""

    syntax = "POWER {ships:ships} [{movement:m}] [{attack:a}] [{defence:d}] [{repair:r}]"
    terms = {
        "m": _pool("M", "MOVEMENT|MOVE"),
        "a": _pool("A", "ATTACK"),
        "d": _pool("D", "DEFEN[CS]E"),
        "r": _pool("R", "REPAIRS?"),
    }
    ships: Ships
    movement: int | None = None
    attack: int | None = None
    defence: int | None = None
    repair: int | None = None


class Grow(Order, frozen=True):
    """Grow Sa'Vasku drone groups. While deploying, say how many a ship starts with."""

    syntax = "GROW {ships:ships} [{groups:number}]"
    ships: Ships
    groups: int | None = None


class Tune(Order, frozen=True):
    """Set Phalon pulsers to long, medium or close range, before the battle or on its first turn."""

    syntax = "TUNE {ships:ships} TO {mode:L|M|C} [ONLY {pulsers:word,}]"
    ships: Ships
    mode: Literal["l", "m", "c"]
    pulsers: tuple[str, ...] = ()
