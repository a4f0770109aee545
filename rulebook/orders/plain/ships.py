"""Readers of the phrases that say whom an order is for: fleets, lists, counts and the rest."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from rulebook.orders.plain.english import ARTICLES, FLEET_WORDS, NUMBERS, ORDINALS, words_of
from rulebook.orders.plain.lexicon import KnownShip, Lexicon
from rulebook.orders.plain.one_ship import ID, SHIP_WORDS, identified_ship, pools_named
from rulebook.orders.plain.passage import Disputed, Found, Passage
from rulebook.orders.plain.patterns import listed
from rulebook.orders.plain.phrases import count, design, hexes
from rulebook.orders.plain.phrases import fleet as named_fleet
from rulebook.orders.plain.tokens import QUOTE
from rulebook.orders.terms import ALL, TERMS

_EVERYTHING = ("all", "everything", "everyone", "everybody")
_WHOLE_FORCE = (*SHIP_WORDS, "fleets", "groups", "forces", "units", "fighters", "weapons", "guns")
_PRONOUNS = words_of("it its them they theyre their she her") | {
    *("that fleet", "this fleet", "that group", "that ship", "that pair", "both of them"),
    *("those two", "these two", "those ships"),
    *("the lot", "that lot", "the whole lot", "the whole thing"),
    *("the combined fleet", "the new fleet"),
}
# Most words cannot begin a phrase about ships, and it is quickest to say so at once.
_OPENERS = words_of(
    """a an new another both each every entire whole main big biggest largest home other others
    remaining last rest remainder whats picket pickets"""
).union(_EVERYTHING, _WHOLE_FORCE, ARTICLES, FLEET_WORDS, NUMBERS, ORDINALS)


class Selection(NamedTuple):
    """A fleet or `ALL`, or else some ships: every one of `ships`, or `quantity` of them."""

    fleet: str = ""
    ships: tuple[KnownShip, ...] = ()
    quantity: int | None = None
    described: bool = False  # by design or class, so that more words can narrow it
    entire: bool = False  # they are whole fleets, as with "everything at Sol"
    namesake: bool = False  # a fleet that was called by a ship's name: "Lynx" for Lynx Group
    new: bool = False  # they were called new
    unbuilt: str = ""  # the design, if they are ships that this turn's orders build
    kin: tuple[KnownShip, ...] = ()  # those that a count chose from, and so would "another"


IT = Selection()  # the ships of the order before
UNSAID = Selection(quantity=0)  # the same, where not even "it" was written

# In place of a count: the one ship or fleet, or all the fleets, that no other order names.
THE_OTHER, THE_OTHERS = -3, -4


def subject(passage: Passage, at: int) -> Iterator[Found]:
    """The ships that an order is for, which may be left to be understood."""
    yield from passage.read(stated_subject, at)
    yield at, (UNSAID,)


def stated_subject(passage: Passage, at: int) -> Iterator[Found]:
    words, found = passage.words, passage.read(listed(_selection), at)
    said = (n for n in (1, 2, 3) if " ".join(words[at : at + n]) in _PRONOUNS)
    found = found + [(at + length, (IT,)) for length in said]
    yield from found
    yield from ((end + 1, ships) for end, ships in found if words[end] in ("all", "both"))


def only_one_named(passage: Passage, start: int, end: int) -> tuple[Selection, ...]:
    """The fleet or ship that these words are about, as in "Wyvern is battered", if there is one."""
    named = {n for at in range(start, end) for _, n in passage.names(at) if not n.short}
    if len(own := [name for name in named if name.noun in ("fleet", "ship")]) != 1:
        return ()
    noun, key, *_ = own[0]
    return (
        Selection(key) if noun == "fleet" else Selection(ships=(passage.lexicon.ship_by_id[key],)),
    )


def narrowed(selection: Selection, lexicon: Lexicon, hex: str = "", fleet: str = "") -> object:
    """Those of the selection that are in this hex or fleet, or a dispute if that is not so."""
    where = f"in {fleet}" if fleet else f"at {lexicon.place_name(hex)}"

    def is_there(ship: KnownShip) -> bool:
        return ship.fleet == fleet if fleet else ship.hex == hex

    if selection.described:
        if there := tuple(filter(is_there, selection.ships)):
            return selection._replace(ships=there)
        return Disputed(selection, f"you have no such ship {where}")
    if selection.fleet == ALL:
        there = tuple(ship for ship in lexicon.ships if is_there(ship) and ship.can_move)
        if fleet or not there:
            return Selection(fleet) if fleet else Disputed(selection, f"you have no ships {where}")
        return Selection(ships=there, described=True, entire=True)
    if not fleet and (stands := lexicon.fleets.get(selection.fleet)) and stands != hex:
        return Disputed(
            selection, f"{selection.fleet} is at {lexicon.place_name(stands)}, not {where}"
        )
    for ship in selection.ships:
        if ship.fleet and not is_there(ship):
            return Disputed(selection, f"{ship.id} is not {where}")
    return selection


def _selection(passage: Passage, at: int) -> Iterator[Found]:
    """A phrase such as "two Lancers from First Fleet at Sol"."""
    word = passage.words[at]
    may_begin = word in _OPENERS or word.isdigit() or word == QUOTE or passage.names(at)
    if not (may_begin or ID.match(passage.text, passage.offset(at))) or passage.is_inside_name(at):
        return
    found: list[Found] = list(_heads(passage, at))
    while found:
        yield from ((end, each) for end, value in found for each in _settled(value))
        found = [
            narrower
            for end, value in found
            if isinstance(value, Selection)
            for narrower in _qualified(passage, end, value)
        ][:8]


def _settled(value: object) -> Iterator[object]:
    """ "The scout" means one ship, so each scout is a reading. So is each fleet for "the fleet"."""
    if isinstance(value, Disputed):
        yield from (value._replace(value=each) for each in _settled(value.value))
    elif not isinstance(value, Selection) or value.quantity not in (_THE_SHIP, _THE_FLEET):
        yield value
    elif value.quantity == _THE_SHIP:
        yield from (
            Selection(ships=(ship,), new=value.new, kin=value.ships) for ship in value.ships
        )
    else:
        yield from map(Selection, dict.fromkeys(ship.fleet for ship in value.ships))


# While a phrase is being narrowed, these counts mean "the only one".
_THE_SHIP, _THE_FLEET = -1, -2


def _qualified(passage: Passage, at: int, selection: Selection) -> Iterator[Found]:
    lexicon, words = passage.lexicon, passage.words
    bracketed = words[at] == "("
    start = passage.past(at + bracketed, ("currently", "now"))
    start += words[start : start + 2] in (["out", "of"], ["off", "from"])
    is_open = (selection.quantity or selection.unbuilt) and not selection.ships
    if words[start] not in ("from", "of", "off", "in", "at") or is_open:
        return
    found = [(end, narrowed(selection, lexicon, hex=hex)) for end, hex in hexes(passage, start + 1)]
    for end, places in passage.read(listed(hexes), start + 1) if selection.described else ():
        there = tuple(ship for ship in selection.ships if ship.hex in places)
        if places[1:] and selection.quantity is None and {ship.hex for ship in there} == {*places}:
            found.append((end, selection._replace(ships=there)))
    if selection.fleet in ("", ALL):
        fleets = passage.read(named_fleet, start + 1)
        found += [(end, narrowed(selection, lexicon, fleet=fleet)) for end, fleet in fleets]
    yield from (
        (end + bracketed, each) for end, each in found if not bracketed or words[end] == ")"
    )


def _heads(passage: Passage, at: int) -> Iterator[Found]:
    lexicon = passage.lexicon
    fleets = passage.read(named_fleet, at)
    ships = list(identified_ship(passage, at, "ship"))
    start = passage.past(at, ARTICLES)
    short = {end for end, name in passage.names(start) if name.short}
    for end, fleet in fleets:
        namesakes = [lexicon.ship_by_id.get(str(id)) for last, id in ships if last == end]
        if end not in short or not namesakes:
            yield end, Selection(fleet)
        elif all(ship and ship.fleet == fleet for ship in namesakes):
            yield end, Selection(fleet, namesake=True)
    taken = {end for end, _ in fleets} - short
    yield from ((end, _as_selection(lexicon, value)) for end, value in ships if end not in taken)
    if passage.quotation(at) and not passage.names(at):
        yield at + 1, Selection(TERMS["ships"].read(passage.typed(at, at + 1)))
    yield from _everything(passage, at)
    yield from _the_rest(passage, at)
    yield from (found for found in _owned(passage, at) if found[0] not in taken)
    yield from _unbuilt(passage, at)
    yield from (found for found in _described(passage, at) if found[0] not in taken)
    yield from (found for found in _described_fleet(passage, start) if found[0] not in taken)


def _owned(passage: Passage, at: int) -> Iterator[Found]:
    """Such as "First Fleet's scout" or "the Vega scout"."""
    for after, hex in passage.named(at, "place"):
        for end, ships in _described(passage, after):
            if ships.quantity in (None, _THE_SHIP):
                yield end, narrowed(ships, passage.lexicon, hex=hex)
    for after, fleet in passage.read(named_fleet, at):
        if passage.typed(at, after).endswith(("'s", "’s")):
            for end, ships in _described(passage, after):
                yield end, narrowed(ships, passage.lexicon, fleet=fleet)


def _unbuilt(passage: Passage, at: int) -> Iterator[Found]:
    """Such as "the new Lancers" or "one of the new scouts"."""
    words = passage.words
    for after, how_many in _counts(passage, at):
        after = passage.past(passage.past(after, ["of"]), ARTICLES)
        after = passage.past(after, ["new"])
        if "new" not in words[at:after] or (how_many or 0) < 0:
            continue
        is_plural = any(name.plural for _, name in passage.names(after))
        wanted = how_many or (None if is_plural or how_many == 0 else 1)
        for end, name in passage.read(design, after):
            if isinstance(name, str):
                yield end, Selection(quantity=wanted, described=True, unbuilt=name)


def _described_fleet(passage: Passage, at: int) -> Iterator[Found]:
    """Such as "fleet", "main fleet", "Sol fleet" or "whole First Fleet"."""
    words = passage.words
    ships = tuple(ship for ship in passage.lexicon.ships if ship.can_move)
    at += words[at : at + 2] == ["whats", "left"]
    if words[at] in ("rest", "remainder", "whole", "entire", "all") or words[at - 1] == "whats":
        fleets = passage.read(named_fleet, passage.past(at + 1, ["of"]))
        yield from ((end, Selection(fleet)) for end, fleet in fleets)
        at += words[at] in ("whole", "entire")
    if words[at] in ("main", "big", "biggest", "largest") and ships:
        sizes = Counter(ship.fleet for ship in ships)
        ships = tuple(ship for ship in ships if 3 * sizes[ship.fleet] > 2 * max(sizes.values()))
        at += 1
    elif words[at].isalpha() and (found := next(hexes(passage, at), None)):
        at, ships = found[0], tuple(ship for ship in ships if ship.hex == found[1])
    if words[at] in ("fleet", "group") and ships:
        yield at + 1, Selection(ships=ships, quantity=_THE_FLEET, described=True)


def _the_rest(passage: Passage, at: int) -> Iterator[Found]:
    words = passage.words
    if words[at] in _EVERYTHING and words[at + 1] == "else":
        yield at + 2, Selection(ALL, quantity=THE_OTHERS)
    start = passage.past(passage.past(at, ["all"]), ARTICLES)
    if words[start] in ("other", "remaining") and words[start + 1] in _WHOLE_FORCE[1:]:
        yield start + 2, Selection(ALL, quantity=THE_OTHERS)
    elif words[start] in ("rest", "others"):
        yield start + 1, Selection(ALL, quantity=THE_OTHERS if words[at] == "all" else THE_OTHER)


def _as_selection(lexicon: Lexicon, value: object) -> object:
    if isinstance(value, Disputed):
        return value._replace(value=_as_selection(lexicon, value.value))
    return Selection(ships=(lexicon.ship(str(value)),))


def _everything(passage: Passage, at: int) -> Iterator[Found]:
    words = passage.words
    if words[at] in _EVERYTHING:
        yield at + 1, Selection(ALL)
    start = at + 1 if words[at] in ("all", "every", "both") else at
    start = passage.past(passage.past(start, ["of"]), ARTICLES)
    if words[at] == "every":
        whole = words[start] in ("ship", "fleet")
    else:
        whole = words[start] in _WHOLE_FORCE[1:] and words[start] != "vessel"
    if whole and (words[at] != "both" or len({s.fleet for s in passage.lexicon.ships}) == 2):
        yield start + 1, Selection(ALL)


def _counts(passage: Passage, at: int) -> list[tuple[int, int | None]]:
    """How many are meant, with the token of their noun: 0 for all, and None if it is not said."""
    words, start = passage.words, passage.past(at, ARTICLES)
    if words[at] in ("all", "both", "every", "each"):
        start = passage.past(passage.past(at + 1, ["of"]), ARTICLES)
        return [(start, 2 if words[at] == "both" else 0), *count(passage, start)]
    if words[start] in ("other", "remaining", "last"):
        return [(start + 1, THE_OTHER), *count(passage, start + 1)]
    return [(passage.past(start, ["new"]), None), *count(passage, start)]


def _nth(passage: Passage, at: int) -> Iterator[Found]:
    """Such as "second scout"."""
    if passage.words[at] in ORDINALS:
        nth = list(ORDINALS).index(passage.words[at])
        for end, pool, _ in pools_named(passage, at + 1, passage.lexicon.ships):
            yield from ((end, Selection(ships=(ship,), kin=pool)) for ship in pool[nth : nth + 1])


def _pickets(passage: Passage, at: int) -> Iterator[tuple[int, tuple[KnownShip, ...], bool]]:
    """Only with their system, since "leave a picket" speaks of one that there is not yet."""
    words = passage.words
    if words[at] not in ("picket", "pickets") or words[at - 2 : at] == ["leave", "a"]:
        return
    is_placed = words[at + 1] in ("at", "in", "from") and any(hexes(passage, at + 2))
    starts = range(max(0, at - 4), at)
    is_owned = any(end == at for start in starts for end, _ in passage.named(start, "place"))
    pool = tuple(ship for ship in passage.lexicon.ships if ship.picket)
    if pool and (is_placed or is_owned):
        yield at + 1, pool, words[at] == "pickets"


def _described(passage: Passage, at: int) -> Iterator[Found]:
    """Such as "the scout", "both Lancers", "2 DD" or "one of my destroyers"."""
    words, own = passage.words, passage.lexicon.ships
    yield from _nth(passage, passage.past(at, ARTICLES))
    for after, how_many in _counts(passage, at):
        if how_many and words[after - 1] in (*NUMBERS, "another", "other"):
            # With no noun, as in "and another to Vega", they are like those of the order before.
            yield passage.past(after, ["one"]), Selection(quantity=how_many)
        if how_many and words[after] == "of":
            after = passage.past(after + 1, ARTICLES)
        pools = [*pools_named(passage, after, own), *_pickets(passage, after)]
        if how_many and words[after] in SHIP_WORDS and own:
            pools.append((after + 1, own, True))
        new = "new" in words[at:after]
        for end, pool, plural in pools:
            if new:
                pool = tuple(s for s in pool if s.fleet in passage.lexicon.berths) or pool
            if how_many is None and words[end] == "x":
                for last, n in count(passage, end + 1):
                    yield last, Selection("", pool, n, described=True)
            wanted = _THE_SHIP if how_many is None and not plural else how_many or None
            if how_many == THE_OTHER and plural:
                wanted = THE_OTHERS
            yield end, Selection("", pool, wanted, described=True, new=new)
