"""The templates in which phrasings are written, and finding every way that one matches.

    move/send {ships:ships} [over] to {place:place} [via {via:place,} | {quiet=yes} quietly]*

A word stands for itself, and `/` parts words that will do as well. `{field:kind}` fills a field
with a phrase, `{field:kind,}` with a list of them, and `{field=value}` with that value. Round
brackets hold choices, square ones optional choices, and `*` lets those repeat.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple, Protocol

from rulebook.orders.plain.passage import Disputed, Found, Passage, Reader

OBJECTION = "objection"  # the field that says why a match cannot be taken as it stands
LIST_SEPARATORS = (",", "and", "plus")

# A list of names that each mean several things has more matches than are worth telling apart.
_MOST_MATCHES = 24
_MOST_LISTED = 100
_MOST_REPEATS = 12
_PIECE = re.compile(r"\{[^}]+\}|[][()|*]|[^][()|*{\s]+")


class Match(NamedTuple):
    end: int
    fields: tuple[tuple[str, Any], ...] = ()


class Pattern(Protocol):
    def advance(self, passage: Passage, matches: list[Match]) -> list[Match]:
        """Each way in which these matches can go on through the pattern."""


@dataclass(frozen=True)
class Word:
    choices: frozenset[str]

    def advance(self, passage: Passage, matches: list[Match]) -> list[Match]:
        words = passage.words
        return [Match(end + 1, fields) for end, fields in matches if words[end] in self.choices]


@dataclass(frozen=True)
class Field:
    name: str
    reader: Reader

    def advance(self, passage: Passage, matches: list[Match]) -> list[Match]:
        return [
            Match(end, self._filled(fields, value))
            for start, fields in matches
            if all(name != self.name for name, _ in fields)
            for end, value in passage.read(self.reader, start)
        ][:_MOST_MATCHES]

    def _filled(self, fields: tuple[tuple[str, Any], ...], value: Any) -> Any:
        if isinstance(value, Disputed):
            return (*fields, (self.name, value.value), (OBJECTION, value.why))
        return fields if self.name == "_" else (*fields, (self.name, value))


@dataclass(frozen=True)
class Sequence:
    parts: tuple[Pattern, ...]

    def advance(self, passage: Passage, matches: list[Match]) -> list[Match]:
        for part in self.parts:
            if not (matches := part.advance(passage, matches)):
                break
        return matches


@dataclass(frozen=True)
class Choice:
    options: tuple[Pattern, ...]
    optional: bool
    repeats: bool

    @cached_property
    def _by_first_word(self) -> dict[str | None, list[Pattern]]:
        """The options worth trying at each word. Those under None may begin with any."""
        starts = {option: first_words(option) for option in self.options}
        return {
            word: [option for option, own in starts.items() if own is None or word in own]
            for word in (None, *(word for own in starts.values() for word in own or ()))
        }

    def advance(self, passage: Passage, matches: list[Match]) -> list[Match]:
        found = list(matches) if self.optional else []
        options, words = self._by_first_word, passage.words
        for _ in range(_MOST_REPEATS if self.repeats else 1):
            matches = [
                further
                for match in matches
                for option in options.get(words[match.end], options[None])
                for further in option.advance(passage, [match])
            ]
            if not matches:
                break
            matches = list(dict.fromkeys(matches))[:_MOST_MATCHES]
            found += matches
        return found


def compile_pattern(template: str, reader_for: Callable[[str, str], Reader]) -> Sequence:
    """`reader_for` is given each field's name and kind."""
    return _sequence(_PIECE.findall(template)[::-1], reader_for)


def first_words(pattern: Pattern) -> frozenset[str] | None:
    """The words that a match of one or more tokens can begin with, or None for any."""
    if isinstance(pattern, Word):
        return pattern.choices
    parts: tuple[Pattern, ...] = ()
    if isinstance(pattern, Choice):
        parts = pattern.options
    elif isinstance(pattern, Sequence):
        needed = [n for n, p in enumerate(pattern.parts) if not getattr(p, "optional", False)]
        parts = pattern.parts[: needed[0] + 1] if needed else ()
    each = [first_words(part) for part in parts]
    return frozenset().union(*filter(None, each)) if each and all(each) else None


def ends(pattern: Pattern, passage: Passage, at: int) -> list[int]:
    """The tokens at which the pattern may stop, the furthest first."""
    return sorted({match.end for match in pattern.advance(passage, [Match(at)])}, reverse=True)


@cache
def listed(reader: Reader) -> Reader:
    """A reader of one or more such phrases, with commas or "and" between."""

    def read_list(passage: Passage, at: int) -> Iterator[Found]:
        lists: list[tuple[int, tuple[Any, ...]]] = [(at, ())]
        for _ in range(_MOST_LISTED):
            lists = [
                (end, (*items, item))
                for start, items in lists
                for end, item in passage.read(reader, start)
            ][:_MOST_MATCHES]
            yield from ((end, _undisputed(items)) for end, items in lists)
            lists = [
                (passage.past(end + 1, ["and"]), items)
                for end, items in lists
                if passage.words[end] in LIST_SEPARATORS
            ]
            if not lists:
                break

    # The longest lists come first, so that the limit on matches never cuts them off.
    return lambda passage, at: sorted(read_list(passage, at), key=lambda found: -found[0])


def _undisputed(items: tuple[Any, ...]) -> Any:
    values = tuple(item.value if isinstance(item, Disputed) else item for item in items)
    why = next((item.why for item in items if isinstance(item, Disputed)), "")
    return Disputed(values, why) if why else values


def _sequence(pieces: list[str], reader_for: Callable[[str, str], Reader]) -> Sequence:
    """Takes pieces off the end of the list, up to a bar or a closing bracket."""
    parts: list[Pattern] = []
    while pieces and pieces[-1] not in ("|", ")", "]"):
        piece = pieces.pop()
        if piece in ("(", "["):
            options = [_sequence(pieces, reader_for)]
            while pieces.pop() == "|":
                options.append(_sequence(pieces, reader_for))
            repeats = pieces[-1:] == ["*"] and bool(pieces.pop())
            parts.append(Choice(tuple(map(_simplest, options)), piece == "[", repeats))
        elif piece.startswith("{"):
            parts.append(_field(piece[1:-1], reader_for))
        else:
            parts.append(Word(frozenset(piece.lower().split("/"))))
    return Sequence(tuple(parts))


def _simplest(sequence: Sequence) -> Pattern:
    return sequence.parts[0] if len(sequence.parts) == 1 else sequence


def _field(text: str, reader_for: Callable[[str, str], Reader]) -> Field:
    if "=" in text:
        name, value = text.split("=")
        return Field(name, lambda _, at: [(at, int(value) if value.isdigit() else value)])
    name, kind = text.split(":")
    reader = reader_for(name, kind.rstrip(","))
    return Field(name, listed(reader) if kind.endswith(",") else reader)
