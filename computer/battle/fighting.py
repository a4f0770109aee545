"""Whole battles, fought by the computer."""

from collections.abc import Callable

from msgspec import Struct

from computer.battle.commander import computer_orders
from rulebook.battle.aftermath import outcome
from rulebook.battle.machine import as_text, start, step
from rulebook.battle.model.engagement import Engagement, Outcome
from rulebook.battle.model.events import Event
from rulebook.battle.model.state import BattleState, View
from rulebook.battle.views.view import view
from rulebook.dice import Dice
from rulebook.orders.battle import BattleOrder
from rulebook.terms import Tag

Player = Callable[[View], list[BattleOrder]]


class Played(Struct, frozen=True):
    state: BattleState
    events: list[Event]
    inputs: list[dict[Tag, str]]  # for each step, each side's orders as canonical text


class Record(Played, frozen=True):
    outcome: Outcome


def fight(engagement: Engagement, dice: Dice) -> Record:
    """To the end, with the computer playing every side by its ships' tactics."""
    state, events = start(engagement, dice)
    played = play_on(state, dice)
    return Record(played.state, events + played.events, played.inputs, outcome(played.state))


def play_on(
    state: BattleState, dice: Dice, player: Player = computer_orders, last_turn: int | None = None
) -> Played:
    """From any pause to the end of the battle, or of `last_turn`."""
    events: list[Event] = []
    inputs = []
    while state.waiting:
        orders = {tag: player(view(state, tag)) for tag in state.waiting.sides}
        state, happened = step(state, orders, dice, last_turn)
        events += happened
        inputs.append(as_text(orders))
    return Played(state, events, inputs)
