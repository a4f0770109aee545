"""From a matched phrasing to orders: which ships, which yard, and whether the words agree."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import asdict

from rulebook.orders import battle, campaign, immediate, standing
from rulebook.orders.plain import subjects
from rulebook.orders.plain.context import Context, Reading, Subject, Topic, placed_by
from rulebook.orders.plain.diplomacy import THEM
from rulebook.orders.plain.lexicon import KnownShip, Lexicon
from rulebook.orders.plain.patterns import OBJECTION
from rulebook.orders.plain.plots import move_for
from rulebook.orders.plain.ships import UNSAID, Selection
from rulebook.orders.plain.tactics import Amendment, amendment, with_amendment
from rulebook.orders.syntax import Order
from rulebook.orders.terms import ALL, Ships
from rulebook.terms import NO_TAG, ShipId, Tag

Matched = dict[str, Any]  # a phrasing's fields

_REPEATED = (campaign.Move, campaign.Hold, Amendment)
_FACTION_FIELDS = ("faction", "ally", "whom")
_NOT_STANDING = "you have no such standing order"
_ONLY_THESE = "it may mean only the ships of this build, or those of every turn"
_WHICH_YARD = "it does not say at which yard the first ships are built"


class SignOff(immediate.Ready, frozen=True):
    """Words such as "That's all", which may mean READY or may only end a letter."""


def extended(
    before: Reading, kind: type[Order], matched: Matched, context: Context
) -> Iterator[Reading]:
    """Each reading that adds these words' orders to those before them."""
    before = before._replace(objection=before.objection or matched.get(OBJECTION, ""))
    matched = {name: value for name, value in matched.items() if name != OBJECTION}
    if "like" in matched:
        yield from _like_the_last(before, matched, context)
    elif kind is immediate.Tell:
        yield from _messages(before, matched, context)
    elif "staying" in matched:
        yield from _all_but(before, matched, context)
    elif "places" in matched:
        yield from _one_to_each(before, matched, context)
    elif whom := next((name for name, v in matched.items() if subjects.is_subject(v)), None):
        yield from _for_ships(before, kind, whom, matched, context)
    else:
        yield from _for_no_ships(before, kind, matched, context)


def _like_the_last(before: Reading, matched: Matched, context: Context) -> Iterator[Reading]:
    """ "Same for Wyvern" repeats the order before, and "Wyvern follows them" repeats a move."""
    last = context.topic(before).last
    if isinstance(last, _REPEATED if matched["like"] == "any" else campaign.Move):
        fields = {name: value for name, value in asdict(last).items() if value is not None}
        if isinstance(last, Amendment) and not fields.pop("stated"):
            del fields["stance"]
        if matched["like"] == "place":
            del fields["via"]
        kind = campaign.SetTactics if isinstance(last, Amendment) else type(last)
        yield from extended(before, kind, fields | {next(iter(fields)): matched["ships"]}, context)


def _messages(before: Reading, matched: Matched, context: Context) -> list[Reading]:
    readings = [before]
    for whom in dict.fromkeys(matched.get("whom", [ALL])):
        fields = matched | {"whom": whom}
        readings = [
            r for one in readings for r in _for_no_ships(one, immediate.Tell, fields, context)
        ]
    return readings


def _all_but(before: Reading, matched: Matched, context: Context) -> Iterator[Reading]:
    """ "Everything but Wyvern to Vega" is a move, and then a hold."""
    staying = {"fleet": matched.pop("staying"), "means": "ship"}
    if all(selection.fleet for selection in matched["ships"]):
        for moved in extended(before, campaign.Move, matched, context):
            for held in extended(moved, campaign.Hold, staying, context):
                yield held._replace(topic=moved.topic)


def _one_to_each(before: Reading, matched: Matched, context: Context) -> list[Reading]:
    """ "Scouts to Vega and Rigel" is a scout to each."""
    [selection, *others], places = matched["ships"], matched["places"]
    counts = (1,) if "each" in matched else (None, len(places))
    if others or len(places) < 2 or not selection.described or selection.quantity not in counts:
        return []
    readings, one = [before], (selection._replace(quantity=1),)
    for place in places:
        move = {"ships": one, "place": place}
        readings = [
            r for each in readings[:2] for r in extended(each, campaign.Move, move, context)
        ]
    return readings


def _for_ships(
    before: Reading, kind: type[Order], whom: str, matched: Matched, context: Context
) -> Iterator[Reading]:
    lexicon, written = context.lexicon, matched.pop(whom)
    if kind is campaign.NameFleet and _may_be_new(written, before, context):
        return
    is_sweeping = matched.pop("sweeping", False) or "fight" in matched
    if written == (UNSAID,) and is_sweeping and not (before.topic and before.topic.ships):
        written = (Selection(ALL),)  # "Concentrate fire", "I'll command my own battles"
    for chosen, objection in subjects.choices(written, kind, matched, before, context):
        orders, picked = before.orders, before.picked
        made: tuple[Order, ...] = ()
        for ships in subjects.addressees(chosen, context, kind):
            made, why = _addressed(kind, whom, ships, matched, lexicon)
            objection = objection or why
            for order in made:
                orders, picked = with_amendment(orders, order), picked.union(placed_by(order))
        if made:
            orders = tuple(dict.fromkeys(orders)) if kind is campaign.Hold else orders
            topic = Topic(_afterwards(orders[-1], chosen, lexicon), last=orders[-1])
            yield Reading(orders, before.objection or objection, topic, picked, before.remarks)


def _may_be_new(written: Subject, before: Reading, context: Context) -> bool:
    """After a build, "the Lancer" may be the new one, which has no id yet."""
    return bool(written[0].kin) and isinstance(context.topic(before).last, campaign.Build)


def _afterwards(order: Order, chosen: Subject, lexicon: Lexicon) -> Subject:
    """After a transfer, "it" might be the ships or their fleet, unless those are the same."""
    if not isinstance(order, campaign.Transfer):
        return tuple(each._replace(namesake=False) for each in chosen)
    is_same = not lexicon.fleets.get(order.fleet) or all(each.fleet for each in chosen)
    return (Selection(order.fleet),) if is_same else ()


def _addressed(
    kind: type[Order], whom: str, ships: Ships, matched: Matched, lexicon: Lexicon
) -> tuple[tuple[Order, ...], str]:
    """The orders for these ships, and any objection to them."""
    members = subjects.members(ships, lexicon)
    if issubclass(kind, battle.Plot):
        return _plots(kind, ships, members, matched)
    if kind is campaign.Move:
        return (_move(ships, matched),), ""
    if kind is campaign.Transfer:
        return (_joining(ships, members, matched, lexicon),), ""
    if kind is campaign.SetTactics:
        return (amendment(ships, matched, lexicon),), ""
    if kind is campaign.NameFleet:
        return _naming(ships, matched["new_name"]), ""
    if whom != "ship":
        return (kind(**matched, **{whom: ships}),), ""
    orders = tuple(kind(**matched, **{whom: ship.id}) for ship in members)
    return orders, "" if isinstance(ships, tuple) or len(members) == 1 else "it is for one ship"


def _naming(ships: Ships, name: str) -> tuple[Order, ...]:
    if isinstance(ships, tuple):
        return (campaign.NameShip(ShipId(ships[0]), name),) if len(ships) == 1 else ()
    return () if ships == ALL else (campaign.NameFleet(ships, name),)


def _move(ships: Ships, matched: Matched) -> Order:
    *stops, last = (matched[name] for name in ("place", "second", "third") if name in matched)
    return campaign.Move(ships, last, (*matched.get("via", ()), *stops))


def _joining(ships: Ships, members: list[KnownShip], matched: Matched, lexicon: Lexicon) -> Order:
    """To "join" a fleet that is elsewhere, ships must first go to it."""
    there, here = lexicon.fleets.get(matched["fleet"]), {ship.hex for ship in members} - {""}
    is_apart = "wherever" in matched and there and here and there not in here
    return (standing.Unite if is_apart else campaign.Transfer)(ships, matched["fleet"])


def _plots(
    kind: type[battle.Plot], ships: Ships, members: list[KnownShip], matched: Matched
) -> tuple[tuple[Order, ...], str]:
    """One order if the move is the same for all, as "speed 12" may not be."""
    moves = {
        ship.id: move_for(ship, matched["plot"])
        for ship in members or [KnownShip(ShipId(str(ships)))]
    }
    objection = next((why for _, why in moves.values() if why), "")
    if len(alike := {move for move, _ in moves.values()}) == 1:
        return (kind(ships, alike.pop()),), objection
    return tuple(kind((id,), move) for id, (move, _) in moves.items()), objection


def _for_no_ships(
    before: Reading, kind: type[Order], matched: Matched, context: Context
) -> Iterator[Reading]:
    if "signing_off" in matched:
        kind, matched = SignOff, {}
    if "verbless" in matched:
        if not _may_be_built(matched.pop("verbless"), before, context):
            return
        # In "a Lancer and a Vedette at Sol", the place is for the whole list.
        if "place" in matched and before.orders and context.topic(before).any_yard:
            before = before._replace(objection=before.objection or _WHICH_YARD)
    if kind is standing.StopBuilding and _is_another_built(matched, context.lexicon):
        before = before._replace(objection=before.objection or _NOT_STANDING)
    is_rally = kind in (standing.Rally, standing.RallyOn) and "place" not in matched
    if is_rally and before.topic and isinstance(before.topic.last, campaign.Build):
        before = before._replace(objection=before.objection or _ONLY_THESE)
    is_open = kind is campaign.Build and "place" not in matched
    is_open = is_open and len(_yards(matched, context.lexicon)) > 1
    if kind is campaign.Build and not ("place" in matched or context.lexicon.yards):
        why = "you have no yard to build at"
        yield from [before._replace(objection=why)] * context.lexicon.in_game
    for fields in _with_faction(kind, matched, before, context):
        faction = next((fields[name] for name in _FACTION_FIELDS if name in fields), "")
        for orders in _orders(kind, fields, context.lexicon):
            tag = Tag(faction) if faction in context.lexicon.factions else NO_TAG
            topic = Topic((), tag, orders[-1], any_yard=is_open)
            yield before._replace(orders=_ready_once(before.orders + orders), topic=topic)


def _ready_once(orders: tuple[Order, ...]) -> tuple[Order, ...]:
    """For "That's all, end my turn"."""
    if len(orders) > 1 and all(isinstance(order, immediate.Ready) for order in orders[-2:]):
        return (*orders[:-2], immediate.Ready())
    return orders


def _may_be_built(is_joined: bool, before: Reading, context: Context) -> bool:
    """ "2 Lancers" is an order by itself, but "and 2 Lancers" goes with what came before."""
    if is_joined or before.orders:
        return isinstance(context.topic(before).last, campaign.Build | campaign.BuildYard)
    return context.lexicon.in_game and not context.listing


def _with_faction(
    kind: type[Order], matched: Matched, before: Reading, context: Context
) -> list[Matched]:
    """With "them" as a tag, and with whoever made an offer that is being answered."""
    if matched.pop("offered", False):
        named = matched.get("faction", THEM)
        return [{"faction": tag} for tag in context.lexicon.suitors if named in (tag, THEM)]
    if kind in (immediate.Truce, immediate.BreakTruce) and "faction" not in matched:
        return []
    for name in _FACTION_FIELDS:
        if matched.get(name) == THEM:
            tag = context.topic(before).faction
            return [matched | {name: tag}] if tag else []
    return [matched]


def _orders(kind: type[Order], matched: Matched, lexicon: Lexicon) -> Iterator[tuple[Order, ...]]:
    lots = matched.pop("lots", ())
    if kind is campaign.Reinforce:
        yield (campaign.Reinforce(matched["place"], tuple(map(tuple, lots))),)
    elif kind is campaign.Build:
        for yard in [matched.pop("place")] if "place" in matched else _yards(matched, lexicon):
            yield tuple(campaign.Build(count=n, design=d, place=yard, **matched) for n, d in lots)
    elif kind is standing.StopBuilding and (stops := _stopped(kind, matched, lexicon)):
        yield stops
    elif kind is standing.StopRallying and "place" not in matched:
        yield from ((stop,) for stop in _stopped(kind, matched, lexicon))
    elif kind in (standing.Rally, standing.RallyOn) and "place" not in matched:
        yards = list(map(lexicon.place_name, lexicon.yards))
        for yard in [yard for yard in yards if yard != matched.get("goal")] or yards:
            yield (kind(**matched | {"place": yard}),)
    elif kind in (standing.AlwaysBuild, standing.StopBuilding):
        for yard in [matched.pop("place")] if "place" in matched else _yards(matched, lexicon):
            each = [{"count": n, "design": d} for n, d in lots] or [{}]
            yield tuple(kind(**lot, **matched | {"place": yard}) for lot in each)
    else:
        yield (kind(**matched),)


def _stopped(kind: type[Order], matched: Matched, lexicon: Lexicon) -> tuple[Order, ...]:
    """The STOPs of this kind that would end something, and agree with all that is said."""
    stops = (stop for stop in map(standing.ending, lexicon.standing) if isinstance(stop, kind))
    return tuple(stop for stop in stops if matched.items() <= asdict(stop).items())


def _is_another_built(matched: Matched, lexicon: Lexicon) -> bool:
    """ "Stop building frigates" means the design that is being built, of all those of its class."""
    built = {order.design for order in lexicon.standing if isinstance(order, standing.AlwaysBuild)}
    return bool(built) and matched["design"] not in built


def _yards(matched: Matched, lexicon: Lexicon) -> list[str]:
    """Any yard, unless the new ships are for a fleet that is at one."""
    berth = lexicon.fleets.get(matched.get("fleet", ""))
    yards = [berth] if berth and berth in lexicon.yards else lexicon.yards
    return [lexicon.place_name(hex) for hex in yards]
