"""Orders that suit a ship's situation, which the board offers as buttons and mails as lines."""

from msgspec import Struct

from rulebook.battle.engine.order_rules import PROMPTS
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.state import View
from rulebook.battle.orders.vetting import Vetting


class Prompt(Struct, frozen=True):
    order: str
    help: str


def prompts(view: View, ship: Ship) -> list[Prompt]:
    """Only those that would be accepted."""
    return [
        Prompt(str(order), words)
        for suggest in PROMPTS
        for order, words in suggest(view, ship)
        if Vetting(view, ()).offer(order)
    ]
