"""The campaign's phase machine (C5): `step` takes what the state waits for, and plays on."""

from msgspec import Struct
from msgspec.structs import replace

from rulebook.battle.model.engagement import Outcome
from rulebook.dice import Dice
from rulebook.strategy import aftermath, diplomacy, locks, standing, victory
from rulebook.strategy.amendments import Amendment, amend
from rulebook.strategy.bargains import Bargaining, NewOffer, OfferAnswer, bargain, lapse_offers
from rulebook.strategy.contact import make_contact, next_battles
from rulebook.strategy.control import look_around, settle_control, sight
from rulebook.strategy.diplomacy import TruceChange as TruceChange
from rulebook.strategy.drawing_office import Paperwork, file_papers, restock, set_aside_ruled_out
from rulebook.strategy.events import Eliminated, Ended, Event, Resigned, Ruled
from rulebook.strategy.execution import execute
from rulebook.strategy.modes import mode_of
from rulebook.strategy.navies import Navies
from rulebook.strategy.relief import relieve
from rulebook.strategy.rulings import Ruling, rule
from rulebook.strategy.state import PendingBattle, Result, State
from rulebook.strategy.view import Viewer
from rulebook.terms import Tag


class OrdersClosed(Struct, frozen=True, omit_defaults=True, tag_field="input", tag="orders"):
    orders: dict[Tag, str]  # canonical text, by tag
    overtures: tuple[TruceChange, ...] = ()  # the computer's, which belong to the next turn (C25)


class BattlesFought(Struct, frozen=True, tag_field="input", tag="battles"):
    outcomes: dict[str, Outcome]  # by the battle's key. Any that is left out goes on (C42)


class Resignation(Struct, frozen=True, tag_field="input", tag="resignation"):
    faction: Tag


class Succession(Struct, frozen=True, tag_field="input", tag="succession"):
    """A new player has a faction whose last one resigned, so it can win again (C11)."""

    faction: Tag


class EndAgreed(Struct, frozen=True, tag_field="input", tag="end"):
    """Every player has voted to stop (C11)."""


class Extension(Struct, frozen=True, tag_field="input", tag="extension"):
    """A campaign that ended in a draw plays on (C11)."""

    turns: int


# These may come at any moment, and leave the turn where it is, unless a resignation ends the game.
Aside = TruceChange | Bargaining | Resignation | Succession | Paperwork | Ruling | Amendment
Input = OrdersClosed | BattlesFought | EndAgreed | Extension | Aside


def step(state: State, input: Input, dice: Dice) -> tuple[State, list[Event]]:
    """Raises `Refusal` for an aside that makes no sense, and `BadInput` for faulty designs."""
    state, events = _play(state.copy(), input, dice)
    return state, events + set_aside_ruled_out(state) + standing.lapse(state)


def _play(state: State, input: Input, dice: Dice) -> tuple[State, list[Event]]:
    if isinstance(input, Paperwork) and state.phase != "ended":
        return state, file_papers(state, input)
    if isinstance(input, Ruling):
        return state, rule(state, input, dice)
    if isinstance(input, Amendment):
        return state, amend(state, input, dice)
    match input, state.phase:
        case TruceChange() as change, "orders" | "battles":
            return state, diplomacy.change_truce(state, change)
        case NewOffer() | OfferAnswer() as bargaining, "orders" | "battles":
            return state, bargain(state, bargaining, dice)
        case Resignation(faction=tag), "orders" | "battles":
            return state, _resign(state, tag)
        case Succession(faction=tag), "orders" | "battles":
            return state, _succeed(state, tag)
        case EndAgreed(), "orders":
            return state, _end(state, victory.final_result(state))
        case Extension(turns=turns), "ended":
            return state, _play_on(state, turns, dice)
        case OrdersClosed() as closed, "orders":
            events = _close_orders(state, closed, dice)
            # Battles of earlier turns may have ended since, so their results are asked for too.
            has_battles = _open_battles(state, []) or bool(state.battles)
            return state, events + _go_on(state, has_battles, dice)
        case BattlesFought() as fought, "battles":
            over = [battle for battle in state.battles if battle.key in fought.outcomes]
            events = _collect_battles(state, over, fought, dice)
            return state, events + _go_on(state, _open_battles(state, over), dice)
    raise ValueError(f"a campaign in the {state.phase} phase cannot take {type(input).__name__}")


def _go_on(state: State, has_battles: bool, dice: Dice) -> list[Event]:
    if has_battles:
        state.phase = "battles"
        return []
    events = aftermath.retreat_all(state, dice)
    mode_of(state.options).size_new_fleets(state)  # cripples that are taken now make new fleets
    return events + _open_turn(state, dice)


def _open_battles(state: State, fought: list[PendingBattle]) -> bool:
    mode_of(state.options).size_new_fleets(state)
    opened = next_battles(state, fought)
    state.battles += opened
    return bool(opened)


def _resign(state: State, tag: Tag) -> list[Event]:
    state.factions[tag].resigned = True
    restock(state, state.factions[tag])
    events: list[Event] = [Resigned(other, None, tag) for other in state.factions]
    if victory.has_rivals(state):
        return events
    return events + _end(state, victory.final_result(state))


def _succeed(state: State, tag: Tag) -> list[Event]:
    state.factions[tag].resigned = False
    restock(state, state.factions[tag])
    deed = f"has found a new player for {tag}, so it can win again"
    return [Ruled(other, None, deed) for other in state.factions]


def _close_orders(state: State, input: OrdersClosed, dice: Dice) -> list[Event]:
    events: list[Event] = []
    viewer = Viewer(state)
    for tag, faction in state.factions.items():
        if not faction.out:
            text = input.orders.get(tag, "")
            # Dice of its own, so that its ships' numbers owe nothing to what rivals ordered.
            events += execute(state, viewer, faction, text, dice.fork((tag, text)))
    events += diplomacy.deliver_gifts(state, events)
    state.turn += 1
    events += diplomacy.make_overtures(state, input.overtures)
    look_around(state)
    return events + make_contact(state, state.systems)


def _collect_battles(
    state: State, over: list[PendingBattle], input: BattlesFought, dice: Dice
) -> list[Event]:
    going_on = [battle for battle in state.battles if battle.key not in input.outcomes]
    if len(over) < len(input.outcomes) or (going_on and not locks.may_go_on(state)):
        raise ValueError("these are not the results that the campaign waits for")
    events: list[Event] = []
    navies, unlocked = Navies(state), [b.hex for b in over if b.last_turn is not None]
    state.battles = [locks.lock(state, battle) for battle in going_on]
    for battle in over:
        events += aftermath.apply_outcome(navies, battle, input.outcomes[battle.key], dice)
    for battle in over:
        aftermath.decline_assaults(navies, battle.hex)
    return events + locks.let_in_those_who_waited(state, unlocked)


def _open_turn(state: State, dice: Dice) -> list[Event]:
    events = settle_control(state, mode_of(state.options).words.system_yield)
    look_around(state)
    holdings = state.holdings()
    for tag, faction in state.factions.items():
        if not faction.out and not faction.fleets and not holdings[tag]:
            faction.out = True
            events.append(Eliminated(tag, None))
    warnings = victory.watch_the_leader(state)
    if result := victory.result(state):
        return events + _end(state, result)
    return events + warnings + locks.tell_of_locks(state) + _take_orders(state, dice)


def _play_on(state: State, turns: int, dice: Dice) -> list[Event]:
    ran_its_course = state.turn > state.options.max_turns
    state.options = replace(state.options, max_turns=max(state.turn - 1, 0) + turns)
    state.result, state.phase = None, "orders"
    news: list[Event] = [
        Ruled(tag, None, f"extended the campaign by {turns} turns") for tag in state.factions
    ]
    # A campaign that was ended midway has had this turn's income already.
    return news + (_take_orders(state, dice) if ran_its_course else [])


def _take_orders(state: State, dice: Dice) -> list[Event]:
    state.phase = "orders"
    events = diplomacy.end_broken_truces(state) + lapse_offers(state)
    events += mode_of(state.options).open_turn(state, dice)
    if relief := relieve(state, dice):
        look_around(state)
    return events + relief


def _end(state: State, result: Result) -> list[Event]:
    """The fog lifts, unless it is a draw, which may yet be played on."""
    state.result, state.phase = result, "ended"
    locks.call_off_battles(state)
    presence = state.presence()
    for tag in state.factions if result.winner else ():
        for hex, system in state.systems.items():
            sight(state, tag, system, system.owner, presence.get(hex, {}))
    return [Ended(tag, None, result) for tag in state.factions]
