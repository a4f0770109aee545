"""The templates in which phrasings are written, and finding every way that one matches.

    move/send {ships:ships} [over] to {place:place} [via {via:place,} | {quiet=yes} quietly]*

A word stands for itself, and `/` parts words that will do as well. `{field:kind}` fills a field
with a phrase, `{field:kind,}` with a list of them, and `{field=value}` with that value. Round
brackets hold choices, square ones optional choices, and `*` lets those repeat. A bracket after
a backslash stands for itself.

    < ~scrap/sell | {ships:ships} >

`~` makes the words verbs, in any form that can give an order. Angle brackets hold parts that may
come in any order, with filler round them: "scrap Wyvern", "I want Wyvern to be scrapped".
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import takewhile
from typing import Any, NamedTuple, Protocol

from rulebook.orders.plain import english
from rulebook.orders.plain.lexicon import NO_GAME
from rulebook.orders.plain.passage import Disputed, Found, Passage, Reader

OBJECTION = "objection"  # the field that says why a match cannot be taken as it stands
LIST_SEPARATORS = (",", "and", "plus", "+")

# A list of names that each mean several things has more matches than are worth telling apart.
_MAX_MATCHES = 24
_MAX_LISTED = 100
_MAX_REPEATS = 12
_LOOK_BACK = 12  # tokens in which a participle looks for its "be" or "want"
_PIECE = re.compile(r"\{[^}]+\}|[][()<>|*]|(?:\\.|[^][()<>|*{\s])+")

# The sorts of name, as `Passage.vocabulary` has them, without which a kind of field cannot match.
_NAMED_BY = {
    **dict.fromkeys(("place", "hex"), frozenset({"<place>", "<any>", "<number>", *english.HOMES})),
    **dict.fromkeys(("lot", "counted_lot"), frozenset({"<design>", "<class>", "<any>"})),
    "fleet": frozenset({"<fleet>"}),
}

Fields = tuple[tuple[str, Any], ...]


class Match(NamedTuple):
    end: int
    fields: Fields = ()


class Pattern(Protocol):
    def advance(self, passage: Passage, matches: list[Match]) -> list[Match]:
        """Each way in which these matches can go on through the pattern."""


_Index = dict[str | None, list[tuple[int, Pattern]]]


@dataclass(frozen=True)
class Word:
    choices: frozenset[str]

    def advance(self, passage: Passage, matches: list[Match]) -> list[Match]:
        words = passage.words
        return [Match(end + 1, fields) for end, fields in matches if words[end] in self.choices]


@dataclass(frozen=True)
class Verb(Word):
    infinitives: frozenset[str]
    participles: frozenset[str]

    @classmethod
    def of(cls, verbs: frozenset[str]) -> "Verb":
        present = frozenset().union(*map(english.present_forms, verbs))
        participles = frozenset().union(*map(english.participles, verbs)) - present
        return cls(present | participles, verbs, participles)

    def advance(self, passage: Passage, matches: list[Match]) -> list[Match]:
        words = passage.words
        return [
            Match(end + 1, fields)
            for end, fields in matches
            if words[end] in self.choices
            if words[end] not in self.participles or _is_wished(words, end)
        ]


def _is_wished(words: list[str], at: int) -> bool:
    before = reversed(words[max(0, at - _LOOK_BACK) : at])
    return not english.WISHING.isdisjoint(
        takewhile(lambda w: w not in english.SENTENCE_ENDS, before)
    )


@dataclass(frozen=True)
class Field:
    name: str
    reader: Reader
    kind: str = ""

    def advance(self, passage: Passage, matches: list[Match]) -> list[Match]:
        found: list[Match] = []
        for start, fields in matches:
            phrases = passage.read(self.reader, start)
            if phrases and not (fields and any(name == self.name for name, _ in fields)):
                found += [Match(end, self._filled(fields, value)) for end, value in phrases]
        return found[:_MAX_MATCHES]

    def _filled(self, fields: Fields, value: Any) -> Any:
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
    def _at_word(self) -> _Index:
        return _by_first_word(self.options)

    def advance(self, passage: Passage, matches: list[Match]) -> list[Match]:
        found = matches if self.optional else []
        options, words = self._at_word, passage.words
        for _ in range(_MAX_REPEATS if self.repeats else 1):
            further: list[Match] = []
            for match in matches:
                for _, option in options.get(words[match.end], options[None]):
                    further += option.advance(passage, [match])
            if not further:
                break
            matches = list(dict.fromkeys(further))[:_MAX_MATCHES] if further[1:] else further
            found = found + matches
        return found


class AnyOrder:
    """Each part matches once, or not at all if it can match nothing."""

    def __init__(self, parts: tuple[Pattern, ...], filler: Reader) -> None:
        self.parts = parts
        self._filler = filler
        self._left_out = [part.advance(Passage("", NO_GAME), [Match(0)])[:1] for part in parts]
        self.needed = [part for part, empty in zip(parts, self._left_out, strict=True) if not empty]
        self._needed = sum(1 << n for n, empty in enumerate(self._left_out) if not empty)
        self._at_word = _by_first_word(parts)

    def advance(self, passage: Passage, matches: list[Match]) -> list[Match]:
        found: list[Match] = []
        tried: dict[tuple[int, int], list[Match]] = {}
        # With each match go the parts that it has used, as bits.
        paths = [(0, match) for match in matches if passage.words[match.end] not in english.ASKING]
        while paths:
            longer: dict[tuple[int, Match], None] = {}
            for used, (at, fields) in paths:
                for start, _ in passage.read(self._filler, at):
                    for end, (n, more) in self._parts_at(passage, start, used, tried):
                        if not (more and fields and _clash(fields, more)):
                            longer[used | 1 << n, Match(end, fields + more)] = None
            paths = list(longer)[: 2 * _MAX_MATCHES]
            passage.effort.spend(len(paths))
            found += [self._whole(*path) for path in paths if not self._needed & ~path[0]]
        return list(dict.fromkeys(found))

    def _parts_at(
        self, passage: Passage, at: int, used: int, tried: dict[tuple[int, int], list[Match]]
    ) -> Iterator[Found]:
        word = passage.words[at]
        for n, part in self._at_word.get(word, self._at_word[None]) if word else ():
            if not used >> n & 1:
                if (at, n) not in tried:
                    tried[at, n] = part.advance(passage, [Match(at)])
                for end, fields in tried[at, n]:
                    if end > at:
                        yield end, (n, fields)

    def _whole(self, used: int, match: Match) -> Match:
        fields = match.fields
        for n, empty in enumerate(self._left_out):
            if not used >> n & 1 and not _clash(fields, empty[0].fields):
                fields += empty[0].fields
        return Match(match.end, fields)


def _by_first_word(patterns: tuple[Pattern, ...]) -> _Index:
    """The patterns worth trying at each word, numbered. Those under None may begin with any."""
    starts = [first_words(pattern) for pattern in patterns]
    return {
        word: [(n, patterns[n]) for n, own in enumerate(starts) if own is None or word in own]
        for word in (None, *(word for own in starts for word in own or ()))
    }


def _clash(fields: Fields, more: Fields) -> bool:
    return any(name == other != OBJECTION for name, _ in more for other, _ in fields)


def compile_pattern(template: str, reader_for: Callable[[str, str], Reader]) -> Sequence:
    """`reader_for` is given each field's name and kind, and is asked for the kind "filler"."""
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
        parts = pattern.parts[: needed[0] + 1] if needed else pattern.parts
    each = [first_words(part) for part in parts]
    return frozenset().union(*filter(None, each)) if each and all(each) else None


def cues(pattern: Pattern) -> list[frozenset[str]]:
    """Sets of words, such that any match holds a word of each. A sort of name counts as a word."""
    if isinstance(pattern, Field):
        return [_NAMED_BY[pattern.kind]] if pattern.kind in _NAMED_BY else []
    if isinstance(pattern, Word):
        return [pattern.choices]
    if isinstance(pattern, Sequence | AnyOrder):
        parts = pattern.parts if isinstance(pattern, Sequence) else pattern.needed
        return [each for part in parts for each in cues(part)]
    if isinstance(pattern, Choice) and not pattern.optional:
        each = [cues(option) for option in pattern.options]
        return [frozenset().union(*(own[0] for own in each))] if all(each) else []
    return []


def within(pattern: Pattern) -> Iterator[Pattern]:
    """The pattern and all of its pieces."""
    yield pattern
    for part in (*getattr(pattern, "parts", ()), *getattr(pattern, "options", ())):
        yield from within(part)


def ends(pattern: Pattern, passage: Passage, at: int) -> list[int]:
    """The tokens at which the pattern may stop, the furthest first."""
    return sorted({match.end for match in pattern.advance(passage, [Match(at)])}, reverse=True)


@cache
def listed(reader: Reader) -> Reader:
    """A reader of one or more such phrases, with commas or "and" between."""

    def read_list(passage: Passage, at: int) -> Iterator[Found]:
        lists: list[tuple[int, tuple[Any, ...]]] = [(at, ())]
        for _ in range(_MAX_LISTED):
            lists = [
                (end, (*items, item))
                for start, items in lists
                for end, item in passage.read(reader, start)
            ][:_MAX_MATCHES]
            passage.effort.spend(sum(len(items) for _, items in lists) // 4)
            yield from ((end, _undisputed(items)) for end, items in lists)
            lists = [
                (passage.past(end + 1, ["and"]), items)
                for end, items in lists
                if passage.words[end] in LIST_SEPARATORS
            ]
            if not lists:
                break

    # The longest lists come first, so that the limit on matches never cuts them off.
    def longest_first(passage: Passage, at: int) -> list[Found]:
        found = read_list(passage, at) if passage.read(reader, at) else ()
        return sorted(found, key=lambda each: -each[0])

    return longest_first


def _undisputed(items: tuple[Any, ...]) -> Any:
    values = tuple(item.value if isinstance(item, Disputed) else item for item in items)
    why = next((item.why for item in items if isinstance(item, Disputed)), "")
    return Disputed(values, why) if why else values


def _sequence(pieces: list[str], reader_for: Callable[[str, str], Reader]) -> Sequence:
    """Takes pieces off the end of the list, up to a bar or a closing bracket."""
    parts: list[Pattern] = []
    while pieces and pieces[-1] not in ("|", ")", "]", ">"):
        piece = pieces.pop()
        if piece in ("(", "[", "<"):
            options = [_sequence(pieces, reader_for)]
            while pieces.pop() == "|":
                options.append(_sequence(pieces, reader_for))
            repeats = pieces[-1:] == ["*"] and bool(pieces.pop())
            inner = tuple(map(_simplest, options))
            if piece == "<":
                parts.append(AnyOrder(inner, reader_for("_", "filler")))
            else:
                parts.append(Choice(inner, piece == "[", repeats))
        elif piece.startswith("{"):
            parts.append(_field(piece[1:-1], reader_for))
        else:
            words = frozenset(piece.lower().removeprefix("~").replace("\\", "").split("/"))
            parts.append(Verb.of(words) if piece.startswith("~") else Word(words))
    return Sequence(tuple(parts))


def _simplest(sequence: Sequence) -> Pattern:
    return sequence.parts[0] if len(sequence.parts) == 1 else sequence


def _field(text: str, reader_for: Callable[[str, str], Reader]) -> Field:
    if "=" in text:
        name, value = text.split("=")
        return Field(name, lambda _, at: [(at, int(value) if value.isdigit() else value)])
    name, kind = text.split(":")
    reader = reader_for(name, kind.rstrip(","))
    return Field(name, listed(reader) if kind.endswith(",") else reader, kind.rstrip(","))
