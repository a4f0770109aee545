"""The battle as a phase machine: `start` it, then `step` it with orders until it waits for none."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from rulebook import dice as keys
from rulebook.battle.boarding.actions import fight_on_deck, open_assault
from rulebook.battle.boarding.cripples import claim_cripples, list_cripples
from rulebook.battle.engine.order_rules import ORDER_RULES
from rulebook.battle.engine.standing import sides_in_play
from rulebook.battle.engine.step import Step
from rulebook.battle.model.book import OrderBook
from rulebook.battle.model.engagement import Engagement
from rulebook.battle.model.events import Event, OrderRefused
from rulebook.battle.model.state import MOVES_REMEMBERED, BattleState, Stage, Waiting
from rulebook.battle.muster import muster
from rulebook.battle.orders.vetting import Vetting
from rulebook.battle.sequence import (
    FIGHTING,
    MOVING,
    DeploymentPhase,
    EndPhase,
    OrdersPhase,
    SetUpPhase,
    StartPhase,
)
from rulebook.battle.views.view import bare_view
from rulebook.dice import Dice
from rulebook.orders.battle import BattleOrder
from rulebook.ships.design import Design, once_per_design
from rulebook.terms import Tag

Orders = Mapping[Tag, Sequence[BattleOrder]]
"""A step's input: each side's orders by its tag. A side that is left out gives none."""

_DECODER = msgspec.msgpack.Decoder(BattleState)
_THOUSANDTHS = json.JSONDecoder(
    parse_int=lambda number: int(number) * 1000,
    parse_float=lambda number: round(float(number) * 1000),
)
_NO_DESIGN = Design(name="", mass=0, hull=0)


def start(engagement: Engagement, dice: Dice) -> tuple[BattleState, list[Event]]:
    """Raises `BadInput` for an engagement that cannot be fought."""
    battle = muster(engagement)
    step = Step(battle, dice.fork("start"))
    if engagement.assault:
        open_assault(step, engagement.assault, battle.tags)
        battle.turn, battle.waiting = 1, Waiting("assault", battle.tags)
        return battle, step.events
    step.run(SetUpPhase)
    deploying = {ship.side for ship in battle.ships if ship.status == "undeployed"}
    if deploying:
        battle.waiting = Waiting("deploy", tuple(tag for tag in battle.tags if tag in deploying))
    else:
        step.run(DeploymentPhase)
        _next_turn(step)
    return battle, step.events


def step(
    state: BattleState, orders: Orders, dice: Dice, last_turn: int | None = None
) -> tuple[BattleState, list[Event]]:
    """Play on to the next pause. Pass the battle's same dice each time: each step forks its own.

    An illegal order is left out, with an event that tells its side why. Once `last_turn` is
    played, the battle stops as it stands: it waits for nothing, and may have no result.
    """
    if state.waiting is None:
        raise ValueError("the battle is over")
    stage = state.waiting.stage
    given = {tag: orders[tag] for tag in state.tags if orders.get(tag)}
    battle = _copy(state)
    battle.fights = [under_way] if (under_way := battle.fight) else []
    played = Step(battle, dice.fork((state.turn, stage, as_text(given))))
    _receive(played, given)
    _play_on(played, stage, last_turn)
    return battle, played.events


def _copy(state: BattleState) -> BattleState:
    """Designs never change, so the copy shares them, with all that has been worked out of them."""
    battle = _DECODER.decode(msgspec.msgpack.encode(_without_designs(state)))
    for ship, original in zip(battle.ships, state.ships, strict=True):
        ship.design = _as_stored(original.design)
    return battle


@once_per_design
def _as_stored(design: Design) -> Design:
    """Storage drops a default that a design file spelt out, and the digest would show that."""
    packed = msgspec.msgpack.encode(design)
    stored = msgspec.msgpack.decode(packed, type=Design)
    return design if msgspec.msgpack.encode(stored) == packed else stored


def _without_designs(state: BattleState) -> BattleState:
    return replace(state, ships=[replace(ship, design=_NO_DESIGN) for ship in state.ships])


def _play_on(step: Step, stage: Stage, last_turn: int | None) -> None:
    """From the pause at that stage to the next."""
    battle, had_result = step.battle, step.battle.result is not None
    if stage == "deploy":
        step.run(DeploymentPhase)
    if stage == "orders":
        step.run(*MOVING)
        if battle.options.pace == "two-step" and battle.result is None and sides_in_play(battle):
            _wait(battle, "fire")
            return
    if stage in ("orders", "fire"):
        step.run(*FIGHTING)
    if stage == "assault":
        fight_on_deck(step)
    if stage in ("prizes", "assault"):
        claim_cripples(step)
    if battle.fight:
        battle.waiting = Waiting("assault", tuple(battle.fight.sides.values()))
        return
    if stage != "deploy":
        step.run(EndPhase)
    if battle.turn == last_turn:
        battle.waiting = None
    else:
        _next_turn(step)
        if not had_result:
            _offer_cripples(battle)


def as_text(orders: Orders) -> dict[Tag, str]:
    """A step's input as the log keeps it."""
    return {tag: "\n".join(map(str, given)) for tag, given in orders.items() if given}


def digest(state: BattleState, key: bytes) -> str:
    """A keyed fingerprint. It leaves out tactics, which an export does not hold, and tracks,
    which only repeat earlier states."""
    sides = {
        tag: replace(side, tactics={}, moves_watched=MOVES_REMEMBERED)
        for tag, side in state.sides.items()
    }
    ships = [replace(ship, design=_NO_DESIGN, track=()) for ship in state.ships]
    record = _in_thousandths(replace(state, ships=ships, sides=sides))
    for entry, ship in zip(record.get("ships", ()), state.ships, strict=True):
        entry["design"] = _design_record(ship.design)
    return keys.digest(key, record)


def _in_thousandths(value: object) -> Any:
    """As plain data, with every number rounded to a whole count of thousandths."""
    return _THOUSANDTHS.decode(msgspec.json.encode(value).decode())


@once_per_design
def _design_record(design: Design) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(_in_thousandths(design), order="sorted"))


def _receive(step: Step, given: Orders) -> None:
    battle = step.battle
    step.phase = OrdersPhase
    for tag, orders in given.items():
        vetting = Vetting(bare_view(battle, tag), orders)
        battle.sides[tag].orders = vetting.draft.book.orders
        for index, reason in sorted(vetting.refusals.items()):
            step.tell_only(OrderRefused(str(orders[index]), reason), (tag,))
    step.book = OrderBook(order for tag in battle.tags for order in battle.sides[tag].orders)


def _next_turn(step: Step) -> None:
    battle = step.battle
    for side in battle.sides.values():
        side.orders = [order for order in side.orders if ORDER_RULES[type(order)].standing]
    step.run(StartPhase)
    _wait(battle, "orders")


def _offer_cripples(battle: BattleState) -> None:
    """C21: a battle that has its result may still wait, for those who hold the field."""
    battle.cripples = list_cripples(battle)
    if captors := tuple(dict.fromkeys(cripple.captor for cripple in battle.cripples)):
        battle.waiting = Waiting("prizes", captors)


def _wait(battle: BattleState, stage: Stage) -> None:
    battle.waiting = None if battle.result else Waiting(stage, sides_in_play(battle))
