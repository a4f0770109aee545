"""The orders that the admiral would add to a player's own, which always stand as typed."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from computer.battle import computer_orders
from computer.campaign import standing
from computer.campaign.admiral import campaign_orders
from rulebook.battle.model.state import View as BattleView
from rulebook.battle.orders.check import check as check_battle
from rulebook.dice import KeyedDice
from rulebook.errors import BadInput
from rulebook.orders.assault import Consult
from rulebook.orders.campaign import Build, Move, Reinforce, StartAt, Transfer
from rulebook.orders.lines import split_lines
from rulebook.orders.names import matches
from rulebook.orders.parser import Line, Parsed, parse, parse_canonical
from rulebook.orders.reading import read
from rulebook.orders.standing import DelegateScouting, StandingOrder, Stop
from rulebook.orders.syntax import Order
from rulebook.orders.terms import ALL
from rulebook.ships.limits import in_task_force
from rulebook.strategy.fleets import Fleet, is_free_to_sail
from rulebook.strategy.hexes import Hex
from rulebook.strategy.lexicon import lexicon_of
from rulebook.strategy.modes import mode_of
from rulebook.strategy.planning.plan import plan
from rulebook.strategy.standing import by_name
from rulebook.strategy.view import View

MARK = "# Suggested"
_LAST = 1_000_000  # a line's number, past any that is written
_STRAY = 2  # the most ships in a fleet that is not worth keeping apart


class Suggestion(Struct):
    """Orders to edit and then give. Nothing has been saved."""

    text: str  # what was typed, with the suggested lines after it
    added: list[str]


def for_battle(view: BattleView, typed: str) -> Suggestion:
    given = check_battle(view, typed).orders
    # The computer keeps a deck assault that it begins, but this one is to stay the player's.
    wanted = [o for o in computer_orders(view, "admiral", given) if not isinstance(o, Consult)]
    return _suggestion(typed, [str(order) for order in wanted if order not in given])


def for_campaign(view: View, typed: str) -> Suggestion:
    """It leaves alone the ships that have orders or a route, and the RP that are spoken for."""
    lexicon = lexicon_of(view)
    written = parse(typed, lexicon)
    own = [line.order for line in written.lines]
    planned = [line.order for line in parse_canonical(campaign_orders(view, roving=False)).lines]
    added_by_chores: list[Order] = []
    taken = {
        s for o in own if not isinstance(o, StandingOrder | Stop) for s in _ships_named(view, o)
    }
    if standing.are_involved(view, written.lines):
        chores = standing.carried_out(view, written)
        claimed = standing.claimed(chores)
        taken |= claimed
        if DelegateScouting() in chores.draft.standing:
            planned = list(_without_scouts(planned, claimed))
        # Suggested lines become written ones, which would otherwise take these orders' RP and room.
        added_by_chores = chores.added
    taken |= {ship.id for fleet in view.fleets if fleet.route for ship in fleet.ships}
    already = Counter(_decision(view, order) for order in own)
    wanted: list[str] = []
    busy = taken.union(*(_ships_named(view, order) for order in planned))
    for order in [*planned, *_gather_strays(view, taken, busy)]:
        if already[decision := _decision(view, order)]:
            already[decision] -= 1
        elif not taken & _ships_named(view, order):
            wanted.append(str(by_name(view, order)))

    def faults(lines: list[str]) -> set[int]:
        try:
            parsed = parse(_suggestion(typed, lines).text, lexicon)
        except BadInput:  # The orders have no room for more.
            return {0}
        parsed.lines.extend(
            Line(number, order) for number, order in enumerate(added_by_chores, _LAST)
        )
        draft = plan(view, parsed.lines, KeyedDice.from_seed("forecast"))
        return {bad.line for bad in parsed.problems + draft.problems}

    allowed = faults([])
    added = wanted
    if not faults(wanted) <= allowed:
        added = []
        for text in wanted:
            if faults([*added, text]) <= allowed:
                added.append(text)
    if added and added_by_chores:
        added = _with_chores_afresh(view, written, added)
    return _suggestion(typed, added)


def _with_chores_afresh(view: View, written: Parsed, added: list[str]) -> list[str]:
    """New ships change where delegated fleets go, and so may take away the room that they made."""
    first = 1 + max((line.number for line in written.lines), default=0)
    while True:
        orders = (line.order for line in parse_canonical("\n".join(added)).lines)
        lines = [*written.lines, *(Line(n, order) for n, order in enumerate(orders, first))]
        problems = standing.problems_in(view, Parsed(lines, []))
        refused = {n - first for each in problems for n in (each.line, *each.others) if n >= first}
        if not refused:
            return added
        added = [text for index, text in enumerate(added) if index not in refused]


def new_pickets(admirals: list[Order]) -> list[Order]:
    """The lines that build pickets and send them out. It names a fleet for no other new ship."""
    builds = [order for order in admirals if isinstance(order, Build) and order.fleet]
    fleets = {build.fleet for build in builds}
    return [*builds, *(o for o in admirals if isinstance(o, Move) and o.ships in fleets)]


def _without_scouts(admirals: list[Order], claimed: set[str]) -> Iterator[Order]:
    """A force still sails when the scouts that were to go with it have other work."""
    pickets = new_pickets(admirals)
    for order in (each for each in admirals if each not in pickets):
        if not (isinstance(order, Move) and isinstance(order.ships, tuple)):
            yield order
        elif rest := tuple(ship for ship in order.ships if ship not in claimed):
            yield Move(rest, order.place)


def _gather_strays(view: View, taken: set[str], busy: set[str]) -> Iterator[Transfer]:
    """Each move by ship makes a fleet. The computer does not mind, but a player must read them."""
    if mode_of(view.options).fleets_merge:
        return

    def is_plain(fleet: Fleet) -> bool:
        fresh = Fleet(fleet.name, fleet.hex, fleet.ships, came_from=fleet.came_from)
        return fleet == fresh and all(
            in_task_force(view.designs[ship.design])
            and is_free_to_sail(ship)
            and ship.id not in taken
            for ship in fleet.ships
        )

    def staying(fleet: Fleet) -> tuple[str, ...]:
        return tuple(ship.id for ship in fleet.ships if ship.id not in busy)

    hosts: dict[Hex, str] = {}
    for fleet in sorted(filter(is_plain, view.fleets), key=lambda each: -len(staying(each))):
        ships = staying(fleet)
        if ships and hosts.setdefault(fleet.hex, fleet.name) != fleet.name and len(ships) <= _STRAY:
            yield Transfer(ships, hosts[fleet.hex])


def _decision(view: View, order: Order) -> str:
    """What an order settles. Where to start or land is one question, whatever the answer."""
    return order.verb() if isinstance(order, StartAt | Reinforce) else str(by_name(view, order))


def _ships_named(view: View, order: Order) -> set[str]:
    named = getattr(order, "ships", None) or getattr(order, "fleet", None) or ()
    known = {ship.id: fleet.name for fleet in view.fleets for ship in fleet.ships}
    if isinstance(named, str):
        return {ship for ship, fleet in known.items() if named == ALL or matches(named, [fleet])}
    return {ship for ship in known if ship in named}


def _suggestion(typed: str, added: list[str]) -> Suggestion:
    if not added:
        return Suggestion(typed, [])
    lines = split_lines(typed.rstrip()) if typed.strip() else []
    # Nothing after END is read, so they go before it.
    last = max((entry.number for entry in read(typed) if not entry.aside), default=0)
    ends = [n for n, line in enumerate(lines) if n >= last and line.upper().strip(" .;!") == "END"]
    at = ends[0] if ends else len(lines)
    return Suggestion("\n".join([*lines[:at], MARK, *added, *lines[at:]]), added)
