"""The battle as a phase machine: `start` it, then `step` it with orders until it waits for none."""

from collections.abc import Mapping, Sequence

import msgspec

from rulebook import dice as keys
from rulebook.battle.boarding.actions import fight_on_deck, open_assault
from rulebook.battle.boarding.cripples import claim_cripples, list_cripples
from rulebook.battle.book import OrderBook
from rulebook.battle.desk import ORDER_RULES
from rulebook.battle.engagement import Engagement
from rulebook.battle.events import Event, OrderRefused
from rulebook.battle.muster import muster
from rulebook.battle.standing import sides_in_play
from rulebook.battle.state import Battle, Stage, Waiting
from rulebook.battle.turn import Phase, Turn
from rulebook.battle.vetting import Vetting
from rulebook.battle.view import view
from rulebook.dice import Dice
from rulebook.orders.battle import BattleOrder

Orders = Mapping[str, Sequence[BattleOrder]]
"""A step's input: each side's orders by its tag. A side that is left out gives none."""

MOVING = (Phase.ORDERS, Phase.INITIATIVE, Phase.FIGHTERS, Phase.ORDNANCE, Phase.MOVEMENT)
FIGHTING = (Phase.ALLOCATION, Phase.DEFENCE, Phase.STRIKES, Phase.FIRE, Phase.BOARDING)

_DECODER = msgspec.msgpack.Decoder(Battle)


def start(engagement: Engagement, dice: Dice) -> tuple[Battle, list[Event]]:
    """Raises `BadInput` for an engagement that cannot be fought."""
    battle = muster(engagement)
    turn = Turn(battle, dice.fork("start"))
    if engagement.assault:
        open_assault(turn, engagement.assault, battle.tags)
        battle.turn, battle.waiting = 1, Waiting("assault", battle.tags)
        return battle, turn.events
    turn.run(Phase.SETUP)
    deploying = {ship.side for ship in battle.ships if ship.status == "undeployed"}
    if deploying:
        battle.waiting = Waiting("deploy", tuple(tag for tag in battle.tags if tag in deploying))
    else:
        turn.run(Phase.DEPLOYMENT)
        _next_turn(turn)
    return battle, turn.events


def step(
    state: Battle, orders: Orders, dice: Dice, last_turn: int | None = None
) -> tuple[Battle, list[Event]]:
    """Play on to the next pause. Pass the battle's same dice each time: each step forks its own.

    An illegal order is left out, with an event that tells its side why. Once `last_turn` is
    played, the battle stops as it stands: it waits for nothing, and may have no result.
    """
    if state.waiting is None:
        raise ValueError("the battle is over")
    stage = state.waiting.stage
    given = {tag: orders[tag] for tag in state.tags if orders.get(tag)}
    battle = _DECODER.decode(msgspec.msgpack.encode(state))
    battle.fights = [under_way] if (under_way := battle.fight) else []
    turn = Turn(battle, dice.fork((state.turn, stage, as_text(given))))
    _receive(turn, given)
    if stage == "deploy":
        turn.run(Phase.DEPLOYMENT)
    if stage == "orders":
        turn.run(*MOVING)
        if battle.options.pace == "two-step" and battle.result is None and sides_in_play(battle):
            _wait(battle, "fire")
            return battle, turn.events
    if stage in ("orders", "fire"):
        turn.run(*FIGHTING)
    if stage == "assault":
        fight_on_deck(turn)
    if stage in ("prizes", "assault"):
        claim_cripples(turn)
    if battle.fight:
        battle.waiting = Waiting("assault", tuple(battle.fight.sides.values()))
        return battle, turn.events
    if stage != "deploy":
        turn.run(Phase.END)
    if battle.turn == last_turn:
        battle.waiting = None
    else:
        _next_turn(turn)
        if state.result is None:
            _offer_cripples(battle)
    return battle, turn.events


def as_text(orders: Orders) -> dict[str, str]:
    """A step's input as the log keeps it."""
    return {tag: "\n".join(map(str, given)) for tag, given in orders.items() if given}


def digest(state: Battle, key: bytes) -> str:
    """A keyed fingerprint. It leaves out tactics, which an export does not hold."""
    record = msgspec.to_builtins(state)
    for side in record["sides"].values():
        side.pop("tactics", None)
    return keys.digest(key, _rounded(record))


def _rounded(value: object) -> object:
    if isinstance(value, dict):
        return {key: _rounded(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_rounded(item) for item in value]
    if isinstance(value, int | float) and not isinstance(value, bool):
        return round(value * 1000)
    return value


def _receive(turn: Turn, given: Orders) -> None:
    battle = turn.battle
    turn.phase = Phase.ORDERS
    for tag, orders in given.items():
        vetting = Vetting(view(battle, tag), orders)
        battle.sides[tag].orders = vetting.desk.book.orders
        for index, reason in sorted(vetting.refusals.items()):
            turn.tell_only(OrderRefused(str(orders[index]), reason), (tag,))
    turn.book = OrderBook(order for tag in battle.tags for order in battle.sides[tag].orders)


def _next_turn(turn: Turn) -> None:
    battle = turn.battle
    for side in battle.sides.values():
        side.orders = [order for order in side.orders if ORDER_RULES[type(order)].standing]
    turn.run(Phase.START)
    _wait(battle, "orders")


def _offer_cripples(battle: Battle) -> None:
    """C21: a battle that has its result may still wait, for those who hold the field."""
    battle.cripples = list_cripples(battle)
    if captors := tuple(dict.fromkeys(cripple.captor for cripple in battle.cripples)):
        battle.waiting = Waiting("prizes", captors)


def _wait(battle: Battle, stage: Stage) -> None:
    battle.waiting = None if battle.result else Waiting(stage, sides_in_play(battle))
