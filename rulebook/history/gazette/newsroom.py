"""What the gazette's writers work from, and the words that they share."""

from collections.abc import Iterable, Sequence
from typing import TypeVar
from zlib import crc32

from msgspec import Struct

from rulebook.history.facts import Entry, Fact, Vessel
from rulebook.history.figures import Figures
from rulebook.history.gazette.memory import Memory
from rulebook.strategy.hexes import Hex
from rulebook.strategy.state import State
from rulebook.strategy.wording import listed
from rulebook.terms import Tag

F = TypeVar("F", bound=Fact)

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905

FILLER = 1  # the weight of a story that is printed last, and is never a headline elsewhere


class Story(Struct, frozen=True, omit_defaults=True):
    headline: str
    text: str
    weight: int  # about as many points of ships as would matter as much
    battle: str = ""  # the key of the one that it tells of. A key has a hex, so no rumour has one
    is_turning_point: bool = False


class Newsroom:
    """It gives a writer of rumours no place, and no exact figure."""

    def __init__(
        self,
        state: State,
        entries: Sequence[Entry],
        figures: Sequence[Figures],
        memory: Memory,
        as_rumours: bool,
    ) -> None:
        self._state, self._entries = state, entries
        self.turn, self.options, self.systems = state.turn, state.options, len(state.systems)
        self.memory, self.as_rumours = memory, as_rumours
        self.figures = {each.tag: each.rumoured() if as_rumours else each for each in figures}
        # A rumour must not tell a side more of an enemy's ships than its own sensors did.
        self.names_ships = not (as_rumours and state.options.battle.sensors)
        self._uses: dict[str, int] = {}

    def those(self, kind: type[F]) -> list[tuple[Entry, F]]:
        return [(entry, entry.fact) for entry in self._entries if isinstance(entry.fact, kind)]

    def may_name(self, ship: Vessel) -> bool:
        """A base never moves, so its name is as good as its place."""
        return self.names_ships and ship.ship_class != "BASE"

    def name(self, tag: Tag | None) -> str:
        assert tag
        return self._state.factions[tag].name

    def names(self, tags: Iterable[Tag]) -> str:
        return listed(map(self.name, tags))

    def team_of(self, tag: Tag) -> list[Tag]:
        return [tag, *self._state.allies_of(tag)]

    def place(self, hex: Hex | None) -> str:
        assert hex
        assert not self.as_rumours
        return self._state.systems[hex].name

    def at(self, hex: Hex | None) -> str:
        return "" if self.as_rumours else f" at {self.place(hex)}"

    def one_of(self, *wordings: str, topic: str) -> str:
        """They come round in turn, from a start that changes with the edition."""
        self._uses[topic] = self._uses.get(topic, crc32(topic.encode()) + self.turn) + 1
        return wordings[self._uses[topic] % len(wordings)]


def in_words(number: int, noun: str = "") -> str:
    """As "three ships"."""
    figure = _NUMBERS[number] if number < len(_NUMBERS) else str(number)
    return f"{figure} {noun}{'' if number == 1 else 's'}" if noun else figure


def ordinal(number: int) -> str:
    if number <= len(_ORDINALS):
        return _ORDINALS[number - 1]
    is_teen = number % 100 in (11, 12, 13)
    return f"{number}{'th' if is_teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def prose(*sentences: str) -> str:
    """Those that are not empty, each with a capital."""
    return " ".join(each[0].upper() + each[1:] for each in sentences if each)
