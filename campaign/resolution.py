"""Working a campaign's step out. It needs no database, so a child process can do it."""

from typing import NamedTuple

from computer.campaign import standing
from computer.campaign.admiral import Level, campaign_orders
from computer.campaign.diplomacy import overtures
from rulebook.orders.parser import Parsed, canonical, parse_canonical
from rulebook.orders.standing import StopAll
from rulebook.orders.submission import SavedOrders, reopen
from rulebook.strategy.events import Event
from rulebook.strategy.keys import turn_dice
from rulebook.strategy.lexicon import lexicon_of
from rulebook.strategy.state import State
from rulebook.strategy.turn import BattlesFought, Input, OrdersClosed, step
from rulebook.strategy.view import View, views
from rulebook.terms import Tag


class Intent(NamedTuple):
    """What a faction has left for the turn: its saved text, and who plays if that has no order."""

    text: str
    cover: Level | None


class Resolution(NamedTuple):
    input: Input
    state: State
    events: list[Event]
    views: dict[Tag, View]


def resolve(state: State, given: dict[Tag, Intent] | BattlesFought, key: bytes) -> Resolution:
    input = given if isinstance(given, BattlesFought) else closed_orders(state, given)
    state, events = step(state, input, turn_dice(key, state.turn))
    return Resolution(input, state, events, views(state))


def closed_orders(state: State, intents: dict[Tag, Intent]) -> OrdersClosed:
    known = views(state)
    orders = {tag: _orders(known[tag], intent) for tag, intent in intents.items()}
    levels = {tag: intent.cover for tag, intent in intents.items() if intent.cover}
    made = (each for tag, level in levels.items() for each in overtures(known[tag], level))
    return OrdersClosed(orders, tuple(made))


def _orders(known: View, intent: Intent) -> str:
    # Read as the faction's own check reads them, so that what it was shown is what runs.
    lines = reopen(SavedOrders(intent.text), lexicon_of(known)).parsed.lines if intent.text else []
    # A message, or AWAY itself, saves an empty set, which is no answer to the turn.
    if lines or intent.cover is None:
        return canonical(line.order for line in standing.completed(known, Parsed(lines, [])).lines)
    computers = campaign_orders(known, intent.cover)
    if not known.faction.standing:
        return computers
    if intent.cover != "caretaker" or known.has_resigned:
        return f"{StopAll()}\n{computers}".strip()
    return canonical(standing.covered(known, [ln.order for ln in parse_canonical(computers).lines]))
