"""The campaign's phase machine (C5): `step` takes what the state waits for, and plays on."""

from msgspec import Struct

from rulebook.battle.engagement import Outcome
from rulebook.dice import Dice
from rulebook.strategy import aftermath, victory
from rulebook.strategy.contact import make_contact, next_battle
from rulebook.strategy.control import look_around, settle_control, sight
from rulebook.strategy.events import Eliminated, Ended, Event, Income
from rulebook.strategy.execution import execute
from rulebook.strategy.state import State
from rulebook.strategy.view import copied


class OrdersClosed(Struct, frozen=True, tag_field="input", tag="orders"):
    orders: dict[str, str]  # canonical text, by tag


class BattlesFought(Struct, frozen=True, tag_field="input", tag="battles"):
    outcomes: dict[str, Outcome]  # by the battle's key


Input = OrdersClosed | BattlesFought


def step(state: State, input: Input, dice: Dice) -> tuple[State, list[Event]]:
    if state.phase != input.__struct_config__.tag:
        raise ValueError(
            f"a campaign in the {state.phase} phase cannot take {type(input).__name__}"
        )
    state = copied(state, State)
    if isinstance(input, OrdersClosed):
        events = _close_orders(state, input, dice)
    else:
        events = _collect_battles(state, input)
    state.battles = [
        next_battle(state, hex, present)
        for hex, present in state.presence().items()
        if len(present) > 1
    ]
    if state.battles:
        state.phase = "battles"
    else:
        events += aftermath.retreat_all(state, dice)
        events += _open_turn(state)
    return state, events


def _close_orders(state: State, input: OrdersClosed, dice: Dice) -> list[Event]:
    events: list[Event] = []
    for tag, faction in state.factions.items():
        if not faction.out:
            text = input.orders.get(tag, "")
            # Dice of its own, so that its ships' numbers owe nothing to what rivals ordered.
            events += execute(state, faction, text, dice.fork((tag, text)))
    state.turn += 1
    look_around(state)
    return events + make_contact(state)


def _collect_battles(state: State, input: BattlesFought) -> list[Event]:
    events: list[Event] = []
    for battle in state.battles:
        events += aftermath.apply_outcome(state, battle, input.outcomes[battle.key])
    aftermath.decline_assaults(state)
    return events


def _open_turn(state: State) -> list[Event]:
    events = settle_control(state)
    look_around(state)
    for tag, faction in state.factions.items():
        if not faction.out and not faction.fleets and not state.systems_of(tag):
            faction.out = True
            events.append(Eliminated(tag, None))
    state.result = victory.result(state)
    if state.result:
        state.phase = "ended"
        _lift_the_fog(state)
        return [*events, *(Ended(tag, None, state.result) for tag in state.factions)]
    state.phase = "orders"
    return events + [_pay(state, tag) for tag, f in state.factions.items() if not f.out]


def _pay(state: State, tag: str) -> Income:
    faction = state.factions[tag]
    income, salvage = state.income_of(tag), faction.salvage
    faction.treasury += income + salvage
    faction.salvage = 0
    return Income(tag, None, len(state.systems_of(tag)), income, salvage, faction.treasury)


def _lift_the_fog(state: State) -> None:
    presence = state.presence()
    for tag in state.factions:
        for hex, system in state.systems.items():
            sight(state, tag, system, system.owner, presence.get(hex, {}))
