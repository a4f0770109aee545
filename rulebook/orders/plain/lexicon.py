"""What a writer can name. It is drawn from their own view, so a reading reveals nothing."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple

from rulebook.orders.campaign import SetTactics
from rulebook.orders.grammar import EVERY_ORDER, Kinds
from rulebook.orders.plain.english import FLEET_WORDS, ORDINALS, SMALL_WORDS, plurals
from rulebook.orders.plain.tokens import spellings, words_in
from rulebook.orders.standing import StandingOrder
from rulebook.ships.classes import CLASS_NAMES
from rulebook.terms import NO_TAG, ShipId, Tag

Noun = Literal["fleet", "ship", "enemy", "design", "class", "place", "faction"]

_OWNERS = ("fleet", "ship", "faction")  # as in "Wyvern's name", and "the Boreals"
_SHORTEST_NICKNAME = 4

# Looser words for classes, which count only where no class has that very name.
_CLASS_FAMILIES = {
    "cruiser": ("CL", "CE", "CH"),
    "carrier": ("CVE", "CVL", "CVA"),
    "dreadnought": ("BDN", "SDN"),
    "destroyer": ("DDH",),
    "auxiliary": ("AOE",),
    "supply ship": ("AOE",),
    "freighter": ("MER",),
    "station": ("BASE",),
    "starbase": ("BASE",),
}


class KnownShip(NamedTuple):
    id: ShipId
    name: str = ""
    design: str = ""
    ship_class: str = ""
    fleet: str = ""
    hex: str = ""
    worn: bool = False  # damaged or short of stores, so not the same as its sisters
    speed: int | None = None
    vector: bool = False  # it moves by the vector rules
    picket: bool = False  # a lone escort, which reports list by its system

    @property
    def can_move(self) -> bool:
        return self.ship_class != "BASE"

    @property
    def is_namesake(self) -> bool:
        """Whether its fleet is called after it, as Lynx Group is after Lynx."""
        return self.fleet.startswith(f"{self.name} ")


class Name(NamedTuple):
    noun: Noun
    key: str  # a ship's id, a hex, a class's code, a faction's tag, or else the name itself
    plural: bool = False
    short: bool = False  # only a part of the name, as "Vesper" is of "Vesper Group"


@dataclass(frozen=True)
class Lexicon:
    kinds: Kinds = EVERY_ORDER  # the orders and commands of the writer's game
    tag: Tag = NO_TAG
    turn: int | None = None
    ships: tuple[KnownShip, ...] = ()
    enemies: tuple[KnownShip, ...] = ()  # any ship on the table that is not the writer's
    fleets: dict[str, str] = field(default_factory=dict)  # the hex of each, if it has one
    catalogue: dict[str, str] = field(default_factory=dict)  # each design's class
    places: dict[str, str] = field(default_factory=dict)  # systems' names, by hex
    yards: tuple[str, ...] = ()
    berths: tuple[str, ...] = ()  # the fleets that new ships join
    home: str = ""
    factions: dict[Tag, str] = field(default_factory=dict)  # names, by tag
    suitors: tuple[str, ...] = ()  # the factions whose offer of a truce is open
    offers: tuple[tuple[int, Tag], ...] = ()  # the bargains that await an answer: number and maker
    tactics: dict[str, SetTactics] = field(default_factory=dict)  # each fleet's, as they stand
    standing: tuple[StandingOrder, ...] = ()  # those in force, with places by name

    @property
    def in_game(self) -> bool:
        return bool(self.tag)

    def with_fleets(self, names: Iterable[str]) -> "Lexicon":
        """With fleets that the same set of orders makes or renames."""
        new = {name: "" for name in names if not self.named(name, "fleet")}
        return replace(self, fleets=self.fleets | new) if new and self.in_game else self

    def place_name(self, hex: str) -> str:
        return self.places.get(hex, hex)

    def ship(self, id: str) -> KnownShip:
        """Nothing but its id, if the writer knows of no such ship."""
        return self.ship_by_id.get(id, KnownShip(ShipId(id)))

    def named(self, typed: str, noun: Noun) -> list[str]:
        """The keys of all that go by this name."""
        found = [name for words in spellings(typed) for name in self.index.get(words, ())]
        return list(dict.fromkeys(n.key for n in found if n.noun == noun and not n.short))

    @cached_property
    def ship_by_id(self) -> dict[str, KnownShip]:
        return {ship.id: ship for ship in (*self.enemies, *self.ships)}

    @cached_property
    def index(self) -> dict[tuple[str, ...], list[Name]]:
        """Everything that can be named, by each run of words that names it."""
        index: dict[tuple[str, ...], list[Name]] = defaultdict(list)
        for typed, name in self._names():
            for words in spellings(typed):
                index[words].append(name)
                if words[0] in ORDINALS and len(words) > 1:
                    index[(*ORDINALS[words[0]], *words[1:])].append(name)
                if name.noun in ("design", "class"):
                    for last in plurals(words[-1]):
                        index[(*words[:-1], last)].append(name._replace(plural=True))
        whole = {words: {name.noun for name in names} for words, names in index.items()}
        for words, name in self._short_names():
            # A fleet is often called after one of its ships, so that one clash is kept.
            if whole.get(words, {"ship"}) == {"ship"} and name not in index[words]:
                index[words].append(name)
        for words, names in list(index.items()):
            if owners := [n._replace(short=True) for n in names if n.noun in _OWNERS]:
                index.setdefault((*words[:-1], f"{words[-1]}s"), owners)
        return dict(index)

    @cached_property
    def lengths(self) -> dict[str, list[int]]:
        """For each word, how many words the names that begin with it have."""
        lengths: dict[str, set[int]] = defaultdict(set)
        for words in self.index:
            lengths[words[0]].add(len(words))
        return {word: sorted(found, reverse=True) for word, found in lengths.items()}

    @cached_property
    def words(self) -> frozenset[str]:
        """Those of which a slip may have been made."""
        whole = (words for words, names in self.index.items() if not all(n.short for n in names))
        return frozenset(word for words in whole for word in words)

    def _short_names(self) -> Iterator[tuple[tuple[str, ...], Name]]:
        for fleet in self.fleets:
            words = words_in(fleet) or [""]
            numbered = words[-1:] if words[-1].isdigit() and words[1:] else []  # "Lynx Group 2"
            *rest, last = words[: len(words) - len(numbered)]
            if last in FLEET_WORDS and rest and rest[0] not in {*ORDINALS, *SMALL_WORDS, "home"}:
                yield (*rest, *numbered), Name("fleet", fleet, short=True)
        for tag, faction in self.factions.items():
            for word in words_in(faction):
                if len(word) >= _SHORTEST_NICKNAME and word not in SMALL_WORDS:
                    yield (word,), Name("faction", tag, short=True)

    def _names(self) -> Iterator[tuple[str, Name]]:
        for fleet in self.fleets:
            yield fleet, Name("fleet", fleet)
        sides: dict[Noun, tuple[KnownShip, ...]] = {"ship": self.ships, "enemy": self.enemies}
        for noun, ships in sides.items():
            for ship in ships:
                yield from ((typed, Name(noun, ship.id)) for typed in (ship.id, ship.name))
        for hex, system in self.places.items():
            yield system, Name("place", hex)
        for tag, faction in self.factions.items():
            for typed in {tag, faction, faction.removeprefix("The ")}:
                yield typed, Name("faction", tag)
        everyone = (*self.enemies, *self.ships)
        for design in dict.fromkeys([*self.catalogue, *(ship.design for ship in everyone)]):
            yield design, Name("design", design)
        codes = {*self.catalogue.values(), *(ship.ship_class for ship in everyone)}
        yield from _class_names(codes - {""})


def _class_names(codes: set[str]) -> Iterator[tuple[str, Name]]:
    exact = {CLASS_NAMES[code] for code in codes}
    for code in sorted(codes):
        spaced = CLASS_NAMES[code].replace("cruiser", " cruiser").replace("dread", " dread")
        looser = [word for word, family in _CLASS_FAMILIES.items() if code in family]
        for typed in {code.lower(), CLASS_NAMES[code], " ".join(spaced.split()), *looser}:
            if typed not in exact or typed not in looser:
                yield typed, Name("class", code)


NO_GAME = Lexicon()
