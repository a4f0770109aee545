"""Working out a battle's next few steps. It needs no database, so a child process can do it."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Raw, json

from computer.battle import Level, computer_orders, expand_orders, weapons_free
from rulebook.battle import machine
from rulebook.battle.model.engagement import Engagement
from rulebook.battle.model.events import Event
from rulebook.battle.model.state import BattleState, View
from rulebook.battle.orders.check import check, needs_input
from rulebook.battle.views.view import view
from rulebook.dice import Dice, KeyedDice
from rulebook.orders.battle import BattleOrder
from rulebook.proof.battles import logged_steps
from rulebook.proof.export import BattleStep
from rulebook.terms import Tag
from tactical.stand_ins import Reason, StandIn, stand_in

# Ships times steps. A larger battle is saved more often, and takes turns with others in its lane.
INSTALMENT = 400


class Command(NamedTuple):
    """Who gives a side's orders."""

    tag: Tag
    level: Level  # of the computer, wherever it plays
    has_player: bool
    taken_over: Reason | None  # None while its player commands
    is_noted: bool  # its player is told when the computer moves for them
    text: str | None = None  # what was saved for the first step
    is_late: bool = False  # for the first step


class Played(NamedTuple):
    orders: dict[Tag, str]
    state: BattleState
    events: list[Event]
    stand_ins: dict[Tag, StandIn]


class Instalment(NamedTuple):
    steps: list[dict[str, object]]  # the columns of their rows
    state: BattleState
    awaited: list[Tag]


def play_on(
    start: Engagement | BattleState, digest: str, key: bytes, commands: list[Command]
) -> Instalment:
    """Until a side must be asked, the battle ends, or it is time to save. `digest` is the last."""
    steps, awaited = [], []
    for step in _steps(start, KeyedDice(key), commands):
        steps.append(step)
        awaited = [
            each.tag
            for each in commands
            if not each.taken_over and needs_input(view(step.state, each.tag))
        ]
        is_full = len(steps) > 1 and len(steps) * len(step.state.ships) >= INSTALMENT
        if awaited or is_full or not step.state.waiting:
            break
    turn = start.turn if isinstance(start, BattleState) else 0
    proofs = logged_steps(key, (step[:3] for step in steps), turn, digest)
    return Instalment(list(map(_columns, steps, proofs)), steps[-1].state, awaited)


def _columns(step: Played, proof: BattleStep) -> dict[str, object]:
    """With its proof, since later rules could not work any of it out again."""
    return {
        "orders": step.orders,
        # Encoded here, which is much cheaper than sending the objects to the parent.
        "state": Raw(json.encode(step.state)),
        "events": Raw(json.encode(step.events)),
        "stand_ins": step.stand_ins,
        "turn": proof.turn,
        "rules": proof.rules,
        "rolls": proof.rolls,
        "state_digest": proof.state,
        "digest": proof.digest,
    }


def _steps(
    start: Engagement | BattleState, dice: Dice, commands: list[Command]
) -> Iterator[Played]:
    if isinstance(start, BattleState):
        step = _play(start, dice, commands)
    else:
        step = Played({}, *machine.start(start, dice), {})
    with_nothing_saved = [each._replace(text=None, is_late=False) for each in commands]
    while True:
        yield step
        step = _play(step.state, dice, with_nothing_saved)


def _play(state: BattleState, dice: Dice, commands: list[Command]) -> Played:
    orders, stand_ins = {}, {}
    for side in commands:
        if not state.waiting or side.tag not in state.waiting.sides:
            continue
        known = view(state, side.tag)
        given = check(known, side.text).orders if side.text else []
        reason = side.taken_over or ("deadline" if side.is_late else None)
        orders[side.tag] = (
            _computer_orders(side, known, given) if reason else expand_orders(known, given)
        )
        if side.is_noted and (noted := stand_in(known, given, reason)):
            stand_ins[side.tag] = noted
    return Played(machine.as_text(orders), *machine.step(state, orders, dice), stand_ins)


def _computer_orders(side: Command, known: View, given: list[BattleOrder]) -> list[BattleOrder]:
    if side.has_player and side.taken_over:
        given = [*given, *weapons_free(known, given)]
    return computer_orders(known, side.level, given)
