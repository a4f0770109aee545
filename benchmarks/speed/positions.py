"""The games that are measured, drawn from seeded campaigns between computer players."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from msgspec import json
from msgspec.structs import replace

from campaign.simulation import computer_founders
from computer.battle import fight
from computer.battle.ground import chosen_ground
from computer.campaign.admiral import campaign_orders
from rulebook.battle.model.engagement import Outcome
from rulebook.dice import KeyedDice, key_from_seed
from rulebook.strategy.events import Event
from rulebook.strategy.founding import Founding, begin
from rulebook.strategy.hexes import MAX_SIDE, column_row, hex_at
from rulebook.strategy.keys import battle_key, founding_dice, turn_dice
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.state import PendingBattle, State
from rulebook.strategy.turn import BattlesFought, Input, OrdersClosed, step
from rulebook.strategy.view import view

SEED = "0"
SECRET = key_from_seed(SEED)
FACTIONS, MID_GAME, LAST_TURN = 6, 20, 40
_LETTERS = "ABCDEFGHIJ"
_FLEET = re.compile(r'(?:INTO|TO|MOVE|HOLD|TACTICS|REARM|SCRAP|TRANSFER) "[^"]+')


class Position(NamedTuple):
    """A turn that is taking orders, and the orders that will be given, by tag."""

    state: State
    orders: dict[str, str]

    def __str__(self) -> str:
        fleets = [fleet for faction in self.state.factions.values() for fleet in faction.fleets]
        ships = sum(len(fleet.ships) for fleet in fleets)
        orders = sum(len(text.splitlines()) for text in self.orders.values())
        factions = sum(not faction.out for faction in self.state.factions.values())
        systems = len(self.state.systems)
        return f"{factions} factions, {systems} systems, {ships} ships, {orders} orders"


class Played(NamedTuple):
    input: Founding | Input
    state: State
    events: list[Event]


def history(turn: int, factions: int = FACTIONS) -> tuple[Played, ...]:
    """Every step until that turn takes orders."""
    return tuple(played for each in range(turn + 1) for played in _lead_up(each, factions))


@cache
def _lead_up(turn: int, factions: int) -> tuple[Played, ...]:
    """The steps that open that turn, unless the war is over by then."""
    if turn:
        last = position(turn - 1, factions)
        return () if last.state.result else tuple(play(last))
    founding = Founding(
        CampaignOptions(), tuple(computer_founders(factions, ["human"]))
    ).with_stock()
    return (Played(founding, *begin(founding, founding_dice(SECRET))),)


@cache
def position(turn: int, factions: int = FACTIONS) -> Position:
    state = history(turn, factions)[-1].state
    return Position(state, {tag: campaign_orders(view(state, tag)) for tag in state.factions})


def at_war(battles: int, factions: int = FACTIONS) -> Position:
    """The turn nearest to the middle of the game that opens at least so many battles."""
    for turn in sorted(range(LAST_TURN), key=lambda turn: abs(turn - MID_GAME)):
        found = position(turn, factions)
        if not found.state.result and len(next(play(found)).state.battles) >= battles:
            return found
    raise LookupError(f"no turn of the seeded campaign opens {battles} battles")


def play(position: Position) -> Iterator[Played]:
    """The closing of orders, and then each round of battles."""
    state, input = position.state, OrdersClosed(position.orders)
    while True:
        state, events = step(state, input, turn_dice(SECRET, state.turn))
        yield Played(input, state, events)
        if state.phase != "battles":
            return
        input = BattlesFought({battle.key: _fight(battle) for battle in state.battles})


def at_peace(position: Position) -> Position:
    """With a truce between every pair, so that the same orders lead to no battle."""
    factions = position.state.factions
    friends = {
        tag: replace(faction, peace_with=[other for other in factions if other != tag])
        for tag, faction in factions.items()
    }
    return position._replace(state=replace(position.state, factions=friends))


def tenfold(position: Position) -> Position:
    """Ten copies of the galaxy side by side, each with its own fleets, money and orders."""
    copies = [_copy(position, number) for number in range(10)]
    whole = _one_galaxy(copies)
    for copy in copies[1:]:
        for tag, faction in whole.factions.items():
            more = copy.state.factions[tag]
            faction.fleets += more.fleets
            faction.sightings |= more.sightings
            faction.treasury += more.treasury
            faction.numbers_used += more.numbers_used
    return Position(whole, {t: "\n".join(c.orders[t] for c in copies) for t in position.orders})


def ten_times_the_factions(position: Position) -> Position:
    """Ten copies of the galaxy side by side, each with factions of its own."""
    copies = [_retagged(_copy(position, number), _LETTERS[number]) for number in range(10)]
    whole = _one_galaxy(copies)
    whole.factions = {tag: each for copy in copies for tag, each in copy.state.factions.items()}
    return Position(whole, {tag: text for copy in copies for tag, text in copy.orders.items()})


def _one_galaxy(copies: list[Position]) -> State:
    systems = {hex: system for copy in copies for hex, system in copy.state.systems.items()}
    return replace(copies[0].state, systems=systems, width=MAX_SIDE, height=MAX_SIDE)


def _retagged(position: Position, letter: str) -> Position:
    tags = re.compile(rf"\b(?:{'|'.join(position.orders)})\b")
    text = tags.sub(rf"\g<0>{letter}", json.encode(position).decode())
    return json.decode(text, type=Position)


def _copy(position: Position, number: int) -> Position:
    state = position.state
    width = state.width + state.width % 2  # Only an even shift keeps the columns' stagger.
    down, across = divmod(number, MAX_SIDE // width)

    def shifted(found: re.Match[str]) -> str:
        column, row = column_row(found[0])
        return hex_at(column + across * width, row + down * state.height)

    def renumbered(text: str) -> str:
        return re.sub(r"(?<=[A-Z]{3}-)\d+", lambda id: str(int(id[0]) + 1000 * number), text)

    moved = re.sub(r'(?<=")\d{4}(?=")', shifted, json.encode(state).decode())
    copy = json.decode(renumbered(moved), type=State)
    suffix = f" {_LETTERS[number]}" if number else ""
    for system in copy.systems.values():
        system.name += suffix
    for faction in copy.factions.values():
        faction.numbers_used = [used + 1000 * number for used in faction.numbers_used]
        for fleet in faction.fleets:
            fleet.name += suffix
    orders = {
        tag: renumbered(re.sub(r"(?<= )\d{4}\b", shifted, _FLEET.sub(rf"\g<0>{suffix}", text)))
        for tag, text in position.orders.items()
    }
    return Position(copy, orders)


def _fight(battle: PendingBattle) -> Outcome:
    dice = KeyedDice(battle_key(SECRET, battle.key))
    return fight(chosen_ground(battle.engagements()), dice).outcome
