"""Settling whom an order is for: what "it" means, and which ships a count takes."""

from collections import defaultdict
from collections.abc import Iterator, Set
from itertools import islice, product
from typing import Any, NamedTuple

from rulebook.orders import battle, campaign
from rulebook.orders.new_ships import NewShips
from rulebook.orders.plain.context import MAX_READINGS, PLACING, Context, Reading, Subject
from rulebook.orders.plain.lexicon import KnownShip, Lexicon
from rulebook.orders.plain.passage import Disputed
from rulebook.orders.plain.ships import IT, THE_OTHER, THE_OTHERS, UNSAID, Selection, narrowed
from rulebook.orders.syntax import Order
from rulebook.orders.terms import ALL, Ships
from rulebook.terms import ShipId

# With nobody named, as in "Fire at will", these are for every ship.
_FOR_EVERYONE = (
    battle.Fire,
    battle.FireAtWill,
    battle.Cease,
    battle.Guard,
    battle.Reserve,
    battle.Launch,
    battle.Recall,
)
_COURSES = (campaign.Move, campaign.Hold, battle.Plot)
_BY_HEX = (campaign.Move, campaign.Hold)  # whose ships must be together
_FOR_FLEETS = (*_BY_HEX, campaign.Transfer)
_EVERYONE = (Selection(ALL),)


class Choice(NamedTuple):
    ships: Subject
    objection: str = ""


def is_subject(value: object) -> bool:
    return isinstance(value, tuple) and bool(value) and isinstance(value[0], Selection)


def choices(
    written: Subject, kind: type[Order], matched: dict[str, Any], before: Reading, context: Context
) -> Iterator[Choice]:
    """Each set of fleets and ships that the words could mean."""
    lexicon = context.lexicon
    origin, means = matched.pop("origin", ""), matched.pop("means", "")
    taken = context.spoken_for | before.picked if kind in PLACING else set()
    for subject, objection in _antecedents(written, kind, before, context):
        if not _is_worth_reading(subject, kind, means, context):
            continue
        if origin:
            placed: list[Any] = [narrowed(each, lexicon, hex=origin) for each in subject]
            objection = objection or next((e.why for e in placed if isinstance(e, Disputed)), "")
            subject = tuple(each.value if isinstance(each, Disputed) else each for each in placed)
        context.counted |= any(each.quantity for each in subject)
        counted = product(*(_counted(each, taken, lexicon) for each in subject))
        for parts in islice(counted, MAX_READINGS):
            why = next(filter(None, [objection, *(part.objection for part in parts)]), "")
            yield Choice(tuple(each for part in parts for each in part.ships), why)


def addressees(chosen: Subject, context: Context, kind: type[Order]) -> list[Ships]:
    """One for each order that is needed: each fleet, and the ships, of each hex if need be."""
    by_hex: dict[str, list[str]] = defaultdict(list)
    for selection in chosen:
        for ship in selection.ships:
            by_hex[ship.hex if kind in _BY_HEX else ""].append(ship.id)
    fleets: list[Ships] = [selection.fleet for selection in chosen if selection.fleet]
    for ids in by_hex.values():
        # "Everything at Sol" means its fleets, which keep their names and tactics.
        if any(selection.entire for selection in chosen):
            fleets += dict.fromkeys(context.lexicon.ship_by_id[id].fleet for id in ids)
        else:
            fleet = _whole_fleet(ids, context) if kind in _BY_HEX else ""
            fleets.append(fleet or tuple(dict.fromkeys(ids)))
    return fleets


def members(ships: Ships, lexicon: Lexicon) -> list[KnownShip]:
    if isinstance(ships, tuple):
        return [lexicon.ship(id) for id in ships]
    return [ship for ship in lexicon.ships if ships in (ALL, ship.fleet)]


def _antecedents(
    written: Subject, kind: type[Order], before: Reading, context: Context
) -> list[Choice]:
    """With "it", "another" or nobody at all replaced by what the order before was about."""
    if written not in ((IT,), (UNSAID,)):
        subject = tuple(
            _with_kin(_launched(each, kind, before, context), before, context) for each in written
        )
        if kind not in _FOR_FLEETS and any(each.fleet and each.quantity for each in subject):
            return []  # "The rest" is whole fleets, which only a move or a transfer splits.
        return [Choice(subject)] if all(each.fleet or each.ships for each in subject) else []
    on_this_line = before.topic.ships if before.topic else ()
    if written == (UNSAID,) and not on_this_line:
        if not (context.lexicon.in_game and issubclass(kind, _FOR_EVERYONE)):
            return []
        above = context.topic(before).ships if kind is battle.Fire else ()
        return [Choice(subject) for subject in (above, _EVERYONE) if subject]
    topic, why = context.topic(before), ""
    if (
        written == (IT,)
        and kind is campaign.Move
        and before.orders
        and isinstance(topic.last, campaign.Build)
    ):
        builds = [order for order in before.orders if isinstance(order, campaign.Build)]
        lots = [_new_ships(build.count, build, context.lexicon) for build in builds]
        return [Choice((Selection(ships=tuple(ship for lot in lots for ship in lot.ships)),))]
    if written == (IT,) and any(hasattr(topic.last, field) for field in ("target", "targets")):
        return []  # "It" may be the enemy.
    courses = {type(order) for order in (*before.orders, topic.last) if isinstance(order, _COURSES)}
    if kind is campaign.Scrap:
        why = 'ships to be scrapped must be named, since "scrap it" may mean "forget it"'
    elif issubclass(kind, _COURSES) and courses and courses | {kind} != {campaign.Hold}:
        why = "it gives the same ships two moves"
    return [Choice(topic.ships, why)] if topic.ships else []


def _is_worth_reading(subject: Subject, kind: type[Order], means: str, context: Context) -> bool:
    """`means` is "ship" or "fleet", if the verb shows whether "Lynx" is the ship or Lynx Group."""
    lexicon, ships = context.lexicon, [ship for each in subject for ship in each.ships]
    if any(each.new for each in subject):
        context.leans = True
        if any(ship.design == build.design for ship in ships for build in context.builds):
            return False  # They may be the ones that are still to be built.
    if namesakes := {each.fleet for each in subject if each.namesake}:
        is_listed = any(ship.fleet in namesakes for ship in ships)
        is_lone = any(len(members(fleet, lexicon)) == 1 for fleet in namesakes)
        return kind in _FOR_FLEETS and means != "ship" and not (is_listed or is_lone)
    leaders = (ship for ship in ships if ship.is_namesake)
    return means != "fleet" or all(len(members(ship.fleet, lexicon)) == 1 for ship in leaders)


def _whole_fleet(ids: list[str], context: Context) -> str:
    """The fleet that these ships make up, if it is named after them."""
    first = context.lexicon.ship_by_id.get(ids[0])
    if not first or set(ids) != {ship.id for ship in members(first.fleet, context.lexicon)}:
        return ""
    return first.fleet if len(ids) == 1 and first.is_namesake else ""


def _launched(
    selection: Selection, kind: type[Order], before: Reading, context: Context
) -> Selection:
    """With ships that the text builds, for "the new scouts", or for "one" after a build."""
    if kind not in _FOR_FLEETS or selection.fleet or selection.ships:
        return selection
    if not (design := selection.unbuilt):
        topic = context.topic(before)
        design = next((each.unbuilt for each in topic.ships), "")
        design = topic.last.design if isinstance(topic.last, campaign.Build) else design
    context.leans = True
    own = [order for order in before.orders if isinstance(order, campaign.Build)]
    builds = [build for build in own or context.builds if build.design == design]
    if not builds or (selection.quantity or 0) < 0:
        return selection
    number = selection.quantity or sum(build.count for build in builds)
    return _new_ships(number, builds[0], context.lexicon)


def _new_ships(number: int, build: campaign.Build, lexicon: Lexicon) -> Selection:
    hex = next(iter(lexicon.named(build.place, "place")), build.place)
    lot = KnownShip(ShipId(str(NewShips(number, build.design))), design=build.design, hex=hex)
    return Selection(ships=(lot,), unbuilt=build.design)


def _with_kin(selection: Selection, before: Reading, context: Context) -> Selection:
    """A bare count, such as "another", chooses from the same ships as the order before."""
    if selection.fleet or selection.ships or selection.unbuilt:
        return selection
    kin = next((each.kin for each in context.topic(before).ships), ())
    return selection._replace(ships=kin, described=True)


def _counted(selection: Selection, taken: Set[str], lexicon: Lexicon) -> list[Choice]:
    """The ships that a count could mean. Sisters in one fleet, or on one picket, are alike."""
    pool, count = selection.ships, selection.quantity
    if count is None:
        return [Choice((selection,))]
    if selection.fleet:
        return _other_fleets(count, taken, lexicon)

    def of(ships: list[KnownShip], why: str = "") -> Choice:
        return Choice((Selection(ships=tuple(ships), described=True, kin=pool),), why)

    free = [ship for ship in pool if ship.id not in taken or count == len(pool)]
    if count in (THE_OTHER, THE_OTHERS) and free:
        return [of(free)] if count == THE_OTHERS else [of([ship]) for ship in free]
    if not 0 < count <= len(free):
        spare = "" if len(free) == len(pool) else " that no other order names"
        return [
            of(free or list(pool), f"you have {len(free)} of those{spare}, not {max(count, 1)}")
        ]
    sisters: dict[object, list[KnownShip]] = defaultdict(list)
    for ship in free:
        sisters[ship.hex if ship.picket else ship.fleet, ship.design, ship.worn and ship.id].append(
            ship
        )
    if len(sisters) == 1 or count == len(free):
        return [of(free[:count])]
    enough = [ships for ships in sisters.values() if len(ships) >= count] or [free]
    why = "" if len(enough) > 1 else "it does not say which of them"
    return [of(ships[:count], why) for ships in enough]


def _other_fleets(count: int, taken: Set[str], lexicon: Lexicon) -> list[Choice]:
    """ "Everything else" is every fleet with no order. "The rest" may be what is left of one."""
    left = [ship for ship in lexicon.ships if taken.isdisjoint((ship.id, ship.fleet, ALL))]
    fleets = tuple(map(Selection, dict.fromkeys(s.fleet for s in left if s.can_move)))
    if not fleets:
        return [Choice(_EVERYONE, "every fleet has another order")]
    split = {ship.fleet for ship in lexicon.ships if ship.id in taken}
    remnants = [Choice((each,)) for each in fleets if each.fleet in split and count == THE_OTHER]
    return [*remnants, Choice(fleets)]
