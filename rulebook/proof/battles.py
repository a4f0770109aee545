"""Writing a battle's steps down, and playing them again."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rulebook.battle import machine
from rulebook.battle.aftermath import outcome
from rulebook.battle.model.engagement import Engagement, Outcome, Tactics
from rulebook.battle.model.events import Event
from rulebook.battle.model.state import BattleState
from rulebook.dice import KeyedDice, digest
from rulebook.orders.battle import BattleOrder
from rulebook.orders.parser import parse_canonical
from rulebook.proof.export import BattleLog, BattleStep
from rulebook.terms import Tag
from rulebook.versions import RULES_VERSION

Played = tuple[dict[Tag, str], BattleState, list[Event]]
"""A step's orders, and the state and events that came of them."""


class Difference(Exception):
    """The export is not what its own inputs come to."""


def logged_steps(
    key: bytes, played: Iterable[Played], turn: int = 0, previous: str = ""
) -> list[BattleStep]:
    """To go on from an earlier step, give the `turn` that it reached and its digest."""
    steps: list[BattleStep] = []
    for orders, state, events in played:
        step = BattleStep(
            turn=turn,
            rules=RULES_VERSION,
            orders=orders,
            rolls=_rolls(events),
            state=machine.digest(state, key),
            digest="",
        )
        turn, previous = state.turn, _link(key, previous, step)
        steps.append(replace(step, digest=previous))
    return steps


def battle_log(engagement: Engagement, steps: list[BattleStep]) -> BattleLog:
    ground = engagement.ground
    return BattleLog(place=engagement.place, close=ground.close, band=ground.band, steps=steps)


def without_tactics(engagement: Engagement) -> Engagement:
    """Only the computer reads them, and they may still stand in a campaign."""
    forces = tuple(
        replace(force, ships=tuple(replace(ship, tactics=Tactics()) for ship in force.ships))
        for force in engagement.forces
    )
    return replace(engagement, forces=forces)


def _rolls(events: list[Event]) -> str:
    return " ".join(str(face) for event in events for face in event.dice)


def _link(key: bytes, previous: str, step: BattleStep) -> str:
    return digest(key, (previous, step.turn, step.rules, step.orders, step.rolls, step.state))


def check_links(key: bytes, steps: list[BattleStep]) -> None:
    previous = ""
    for step in steps:
        if _link(key, previous, step) != step.digest:
            raise Difference(f"{_when(step)}: its orders or rolls do not match its digest")
        previous = step.digest


def can_replay(steps: list[BattleStep]) -> bool:
    """If any step was played under other rules, only the links can be checked."""
    return all(step.rules == RULES_VERSION for step in steps)


def replay_battle(engagement: Engagement, key: bytes, steps: list[BattleStep]) -> Outcome:
    if not steps or steps[0].orders:
        raise Difference("it does not begin with its set-up")
    played = replayed_steps(engagement, key, [step.orders for step in steps])
    for step in steps:
        try:
            _, state, events = next(played)
        except ValueError as error:
            raise Difference(f"{_when(step)}: {error}") from None
        if _rolls(events) != step.rolls:
            raise Difference(f"{_when(step)}: the dice do not give these rolls")
        if machine.digest(state, key) != step.state:
            raise Difference(f"{_when(step)}: the rules give another result")
    if state.waiting:
        raise Difference(f"it stops on turn {state.turn}, before its end")
    return outcome(state)


def replayed_steps(
    engagement: Engagement, key: bytes, inputs: list[dict[Tag, str]]
) -> Iterator[Played]:
    """The first input is the set-up's, and empty. Raises `ValueError` for one that cannot be."""
    dice = KeyedDice(key)
    state, events = machine.start(engagement, dice)
    yield inputs[0], state, events
    for texts in inputs[1:]:
        state, events = machine.step(state, {t: _orders(text) for t, text in texts.items()}, dice)
        yield texts, state, events


def _orders(text: str) -> list[BattleOrder]:
    parsed = parse_canonical(text)
    orders = [line.order for line in parsed.lines if isinstance(line.order, BattleOrder)]
    if parsed.problems or len(orders) != len(parsed.lines):
        raise ValueError("it holds a line that is no battle order")
    return orders


def _when(step: BattleStep) -> str:
    return f"battle turn {step.turn}" if step.turn else "the battle's set-up"
