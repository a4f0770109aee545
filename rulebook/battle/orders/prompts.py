"""Orders that suit a ship's situation, which the board offers as buttons and mails as lines."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from rulebook.battle.engine.step import Hook
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.state import View
from rulebook.battle.orders.vetting import Vetting
from rulebook.orders.battle import BattleOrder


class Prompt(Struct, frozen=True):
    order: str
    help: str


PROMPTS: Hook[Callable[[View, Ship], Iterable[tuple[BattleOrder, str]]]] = Hook()
"""Each gives orders for one of the side's ships, with a few words on what each would do."""


def prompts(view: View, ship: Ship) -> list[Prompt]:
    """Only those that would be accepted."""
    return [
        Prompt(str(order), words)
        for suggest in PROMPTS
        for order, words in suggest(view, ship)
        if Vetting(view, ()).offer(order)
    ]
