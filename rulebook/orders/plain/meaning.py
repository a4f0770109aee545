"""From a matched phrasing to orders: which ships, which yard, and whether the words agree."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, product
from typing import Any, NamedTuple

from rulebook.orders import battle, campaign
from rulebook.orders.plain.lexicon import KnownShip, Lexicon
from rulebook.orders.plain.passage import Disputed
from rulebook.orders.plain.patterns import OBJECTION
from rulebook.orders.plain.plots import move_for
from rulebook.orders.plain.ships import IT, UNSAID, Selection, narrowed
from rulebook.orders.syntax import Order
from rulebook.orders.terms import ALL, Ships

MOST_READINGS = 8

Subject = tuple[Selection, ...]

# With nobody named, as in "Fire at will", these are for every ship.
_FOR_EVERYONE = (battle.Fire, battle.FireAtWill, battle.Cease, battle.Launch, battle.Recall)
_BY_HEX = (campaign.Move, campaign.Hold)  # whose ships must be together
_COURSES = (campaign.Move, campaign.Hold, battle.Plot)
_PLACING = (campaign.Move, campaign.Hold, campaign.Scrap, campaign.Transfer)


class Reading(NamedTuple):
    """One way to take some words."""

    orders: tuple[Order, ...] = ()
    objection: str = ""  # why it cannot be taken as it stands
    subject: Subject = ()  # whom "it" would mean next
    picked: frozenset[str] = frozenset()  # the ships that it sends somewhere by id


@dataclass
class Context:
    """What the rest of the text settles about a line."""

    lexicon: Lexicon
    spoken_for: set[str] = field(default_factory=set)  # ships that a count should pass over
    subject: Subject = ()  # of a heading such as "Wyvern:"
    counted: bool = False  # the line gave ships by count, so its reading depends on the others
    picked: set[str] = field(default_factory=set)  # the ships that the line takes


def ships_placed_by(order: Order) -> tuple[str, ...]:
    """The ships that it sends somewhere by id, so that a count should take others."""
    if not isinstance(order, _PLACING):
        return ()
    ships = order.fleet if isinstance(order, campaign.Hold) else order.ships
    return ships if isinstance(ships, tuple) else ()


def extended(
    before: Reading, kind: type[Order], matched: dict[str, Any], context: Context
) -> Iterator[Reading]:
    """Each reading that adds these words' orders to those before them."""
    objection = before.objection or matched.pop(OBJECTION, "")
    matched.pop(OBJECTION, "")
    whom = next((name for name, value in matched.items() if _is_subject(value)), None)
    if whom is None:
        for orders, why in _orders(kind, matched, context.lexicon):
            yield Reading(
                before.orders + orders, objection or why, _renamed(orders[0]), before.picked
            )
        return
    subject = matched.pop(whom)
    if subject in ((IT,), (UNSAID,)):
        for_everyone = context.lexicon.in_game and issubclass(kind, _FOR_EVERYONE)
        if for_everyone and not before.subject and subject == (UNSAID,):
            subject = (Selection(ALL),)
        elif not (subject := before.subject):
            return
        if issubclass(kind, _COURSES) and any(isinstance(o, _COURSES) for o in before.orders):
            objection = objection or "it gives the same ships two moves"
    if origin := matched.pop("origin", ""):
        placed: list[Any] = [narrowed(each, context.lexicon, hex=origin) for each in subject]
        objection = objection or next((e.why for e in placed if isinstance(e, Disputed)), "")
        subject = tuple(each.value if isinstance(each, Disputed) else each for each in placed)
    context.counted |= any(each.quantity for each in subject)
    taken = context.spoken_for | before.picked if kind in _PLACING else set()
    for choice in islice(product(*(_choices(each, taken) for each in subject)), MOST_READINGS):
        chosen = tuple(selection for selection, _ in choice)
        made = [
            _addressed(kind, whom, ships, matched, context.lexicon)
            for ships in _addressees(chosen, context.lexicon, kind in _BY_HEX)
        ]
        reasons = [objection, *(why for _, why in choice), *(why for _, why in made)]
        yield Reading(
            before.orders + tuple(order for orders, _ in made for order in orders),
            next(filter(None, reasons), ""),
            # After a transfer, "it" might be the ships or their new fleet.
            () if kind is campaign.Transfer else chosen,
            before.picked.union(*(ships_placed_by(o) for orders, _ in made for o in orders)),
        )


def _renamed(order: Order) -> Subject:
    if isinstance(order, campaign.NameShip):
        return (Selection(ships=(KnownShip(order.ship),)),)
    return (Selection(order.fleet),) if isinstance(order, campaign.NameFleet) else ()


def _is_subject(value: object) -> bool:
    return isinstance(value, tuple) and bool(value) and isinstance(value[0], Selection)


def _choices(selection: Selection, taken: set[str]) -> list[tuple[Selection, str]]:
    """The ships that a count could mean. Sisters in one fleet are as good as each other."""
    pool, count = selection.ships, selection.quantity
    if count is None:
        return [(selection, "")]
    free = tuple(ship for ship in pool if ship.id not in taken)
    if not 0 < count <= len(free):
        spare = "" if len(free) == len(pool) else " that no other order names"
        why = f"you have {len(free)} of those{spare}, not {count}"
        return [(Selection(ships=free or pool, described=True), why)]
    sisters: dict[object, list[KnownShip]] = defaultdict(list)
    for ship in free:
        sisters[ship.fleet, ship.design, ship.worn and ship.id].append(ship)
    if len(sisters) == 1 or count == len(free):
        return [(Selection(ships=free[:count], described=True), "")]
    enough = [ships for ships in sisters.values() if len(ships) >= count] or [list(free)]
    why = "" if len(enough) > 1 else "it does not say which of them"
    return [(Selection(ships=tuple(ships[:count]), described=True), why) for ships in enough]


def _addressees(chosen: Subject, lexicon: Lexicon, apart: bool) -> list[Ships]:
    """One for each order that is needed: each fleet, and the ships, of each hex if `apart`."""
    by_hex: dict[str, list[str]] = defaultdict(list)
    for selection in chosen:
        for ship in selection.ships:
            by_hex[ship.hex if apart else ""].append(ship.id)
    fleets: list[Ships] = [selection.fleet for selection in chosen if selection.fleet]
    for ids in by_hex.values():
        fleets += _whole_fleets(ids, lexicon, chosen) or [tuple(dict.fromkeys(ids))]
    return fleets


def _whole_fleets(ids: list[str], lexicon: Lexicon, chosen: Subject) -> list[Ships]:
    """ "Everything at Sol" means its fleets, which keep their names and tactics."""
    if not any(selection.entire for selection in chosen):
        return []
    return list(dict.fromkeys(lexicon.ship_by_id[id].fleet for id in ids))


def _addressed(
    kind: type[Order], whom: str, ships: Ships, matched: dict[str, Any], lexicon: Lexicon
) -> tuple[tuple[Order, ...], str]:
    if issubclass(kind, battle.Plot):
        return _plots(kind, ships, matched, lexicon)
    if kind is campaign.Move:
        return (_move(ships, matched),), ""
    if whom != "ship":
        return (kind(**matched, **{whom: ships}),), ""
    members = _members(ships, lexicon)
    orders = tuple(kind(**matched, **{whom: ship.id}) for ship in members)
    return orders, "" if isinstance(ships, tuple) or len(members) == 1 else "it is for one ship"


def _members(ships: Ships, lexicon: Lexicon) -> list[KnownShip]:
    if isinstance(ships, tuple):
        return [lexicon.ship_by_id.get(id, KnownShip(id)) for id in ships]
    return [ship for ship in lexicon.ships if ships in (ALL, ship.fleet)]


def _move(ships: Ships, matched: dict[str, Any]) -> campaign.Move:
    onward = [matched[name] for name in ("place", "second", "third") if name in matched]
    return campaign.Move(ships, onward[-1], (*matched.get("via", ()), *onward[:-1]))


def _plots(
    kind: type[battle.Plot], ships: Ships, matched: dict[str, Any], lexicon: Lexicon
) -> tuple[tuple[Order, ...], str]:
    """One order if the move is the same for all, as "speed 12" may not be."""
    members = _members(ships, lexicon) or [KnownShip(str(ships))]
    moves = {ship.id: move_for(ship, matched["plot"]) for ship in members}
    objection = next((why for _, why in moves.values() if why), "")
    if len(alike := {move for move, _ in moves.values()}) == 1:
        return (kind(ships, alike.pop()),), objection
    return tuple(kind((id,), move) for id, (move, _) in moves.items()), objection


def _orders(
    kind: type[Order], matched: dict[str, Any], lexicon: Lexicon
) -> Iterator[tuple[tuple[Order, ...], str]]:
    """For the orders that are given to no ships."""
    lots = matched.pop("lots", ())
    if kind is campaign.Reinforce:
        yield (campaign.Reinforce(matched["place"], tuple(map(tuple, lots))),), ""
    elif kind is campaign.Build:
        yards = [matched.pop("place")] if "place" in matched else _yards(matched, lexicon)
        for yard in yards:
            builds = (campaign.Build(count=n, design=d, place=yard, **matched) for n, d in lots)
            yield tuple(builds), ""
    else:
        yield (kind(**matched),), ""


def _yards(matched: dict[str, Any], lexicon: Lexicon) -> list[str]:
    """Any yard, unless the new ships are for a fleet that is at one."""
    berth = lexicon.fleets.get(matched.get("fleet", ""))
    yards = [berth] if berth and berth in lexicon.yards else lexicon.yards
    return [lexicon.place_name(hex) for hex in yards]
