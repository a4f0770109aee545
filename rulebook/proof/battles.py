"""Writing a battle's steps down, and playing them again."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rulebook.battle import machine
from rulebook.battle.aftermath import outcome
from rulebook.battle.engagement import Engagement, Outcome, Tactics
from rulebook.battle.events import Event
from rulebook.battle.state import Battle
from rulebook.dice import KeyedDice, digest
from rulebook.orders.battle import BattleOrder
from rulebook.orders.parser import parse_canonical
from rulebook.proof.export import BattleLog, BattleStep
from rulebook.versions import RULES_VERSION

Played = tuple[dict[str, str], Battle, list[Event], int]
"""A step's orders, the table and events that came of them, and the version of the rules."""


class Difference(Exception):
    """The export is not what its own inputs come to."""


def written_down(key: bytes, played: Iterable[Played]) -> list[BattleStep]:
    steps: list[BattleStep] = []
    turn = 0
    for orders, state, events, rules in played:
        step = BattleStep(
            turn=turn,
            rules=rules,
            orders=orders,
            rolls=_rolls(events),
            state=machine.digest(state, key),
            digest="",
        )
        steps.append(replace(step, digest=_link(key, steps[-1].digest if steps else "", step)))
        turn = state.turn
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


def replay_battle(engagement: Engagement, key: bytes, steps: list[BattleStep]) -> Outcome | None:
    """None if it was fought under other rules, and so only its digests could be checked."""
    check_links(key, steps)
    if any(step.rules != RULES_VERSION for step in steps):
        return None
    if not steps or steps[0].orders:
        raise Difference("it does not begin with its set-up")
    played = played_again(engagement, key, [step.orders for step in steps])
    for step in steps:
        try:
            _, state, events, _ = next(played)
        except ValueError as error:
            raise Difference(f"{_when(step)}: {error}") from None
        if _rolls(events) != step.rolls:
            raise Difference(f"{_when(step)}: the dice do not give these rolls")
        if machine.digest(state, key) != step.state:
            raise Difference(f"{_when(step)}: the rules give another result")
    if state.waiting:
        raise Difference(f"it stops on turn {state.turn}, before its end")
    return outcome(state)


def played_again(
    engagement: Engagement, key: bytes, inputs: list[dict[str, str]]
) -> Iterator[Played]:
    """The first input is the set-up's, and empty. Raises `ValueError` for one that cannot be."""
    dice = KeyedDice(key)
    state, events = machine.start(engagement, dice)
    yield inputs[0], state, events, RULES_VERSION
    for texts in inputs[1:]:
        state, events = machine.step(state, {t: _orders(text) for t, text in texts.items()}, dice)
        yield texts, state, events, RULES_VERSION


def _orders(text: str) -> list[BattleOrder]:
    parsed = parse_canonical(text)
    orders = [line.order for line in parsed.lines if isinstance(line.order, BattleOrder)]
    if parsed.problems or len(orders) != len(parsed.lines):
        raise ValueError("it holds a line that is no battle order")
    return orders


def _when(step: BattleStep) -> str:
    return f"battle turn {step.turn}" if step.turn else "the battle's set-up"
