"""One line of text, as tokens, with the names that the writer knows in it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from rulebook.orders.names import Refusal
from rulebook.orders.plain.english import ARTICLES, SENTENCE_ENDS
from rulebook.orders.plain.lexicon import Lexicon, Name, Noun
from rulebook.orders.plain.tokens import QUOTE, tokenise
from rulebook.orders.terms import TERMS

END = ""  # the word past the last token, and at a comment

Found = tuple[int, Any]  # the token after a phrase, and what the phrase means
Reader = Callable[["Passage", int], Iterable[Found]]


class Disputed(NamedTuple):
    """What a phrase would mean, but that some of its words disagree."""

    value: Any
    why: str


class TooInvolved(Exception):
    """The text can be matched in so many ways that trying them all would hold the server up."""


@dataclass
class Effort:
    """The steps that reading one text may still take."""

    left: int = 250_000  # about twice what a thousand misspelt orders take

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise TooInvolved


class Passage:
    """Tokens are given by number. A reader finds every phrase of its kind that starts at one."""

    def __init__(self, text: str, lexicon: Lexicon, effort: Effort | None = None) -> None:
        self.text = text
        self.lexicon = lexicon
        self.effort = effort or Effort()
        self.tokens = tokenise(text)
        # Readers look a few words ahead without checking for the end.
        self.words = [token.word for token in self.tokens] + [END] * 6
        for at, token in enumerate(self.tokens):
            if token.word == "#" and not text[token.end : token.end + 1].isdigit():
                self.words[at] = END
        self._found: dict[tuple[Reader, int], list[Found]] = {}
        self._names: dict[int, list[tuple[int, Name]]] = {}
        self._token_ending_at = {token.end: n + 1 for n, token in enumerate(self.tokens)}

    def read(self, reader: Reader, at: int) -> list[Found]:
        found = self._found.get((reader, at))
        if found is None:
            found = self._found[reader, at] = list(reader(self, at))
            self.effort.left -= 1 + len(found)
        return found

    def typed(self, start: int, end: int) -> str:
        """These tokens as they were written."""
        end = min(end, len(self.tokens))
        return self.text[self.tokens[start].start : self.tokens[end - 1].end] if start < end else ""

    def offset(self, at: int) -> int:
        return self.tokens[at].start if at < len(self.tokens) else len(self.text)

    def token_after(self, offset: int) -> int | None:
        """The token that follows, if one ends at this character."""
        return self._token_ending_at.get(offset)

    def quotation(self, at: int) -> str:
        """What this token has between its quotes, if it has any."""
        try:
            return TERMS["name"].read(self.typed(at, at + 1)) if self.words[at] == QUOTE else ""
        except Refusal:
            return ""

    def ends_sentence(self, at: int) -> bool:
        """A full stop between digits is a decimal point."""
        words = self.words
        if words[at] == "." and words[at + 1].isdigit() and words[at - 1].isdigit():
            return self.tokens[at].end < self.tokens[at + 1].start
        return words[at] == END or words[at] in SENTENCE_ENDS

    def past(self, at: int, skipped: Iterable[str]) -> int:
        return at + 1 if self.words[at] in skipped else at

    def names(self, at: int) -> list[tuple[int, Name]]:
        """The known names that start at this token, the longest first."""
        if self.words[at] not in self.lexicon.lengths and self.words[at] != QUOTE:
            return []
        if at not in self._names:
            self._names[at] = list(self._names_at(at))
        return self._names[at]

    def nouns(self, start: int, end: int) -> set[str]:
        """The sorts of name that begin among these tokens."""
        return {name.noun for at in range(start, end) for _, name in self.names(at)}

    def vocabulary(self, start: int, end: int) -> set[str]:
        """The words of these tokens, and the sorts of name among them, such as "<place>"."""
        words, sorts = set(self.words[start:end]), self.nouns(start, end)
        if QUOTE in words or not self.lexicon.in_game:
            sorts.add("any")
        if any(map(str.isdigit, words)):
            sorts.add("number")
        return words.union(f"<{sort}>" for sort in sorts)

    def is_inside_name(self, at: int) -> bool:
        return any(end > at for start in range(max(0, at - 3), at) for end, _ in self.names(start))

    def named(self, at: int, noun: Noun) -> list[tuple[int, str]]:
        """The keys of what is named here, with "the" or "my" before it or not."""
        starts = [at, at + 1] if self.words[at] in ARTICLES else [at]
        return [(end, n.key) for start in starts for end, n in self.names(start) if n.noun == noun]

    def _names_at(self, at: int) -> Iterator[tuple[int, Name]]:
        index = self.lexicon.index
        if quotation := self.quotation(at):
            words = tuple(token.word for token in tokenise(quotation))
            yield from ((at + 1, name) for name in index.get(words, ()))
        for length in self.lexicon.lengths.get(self.words[at], ()):
            for name in index.get(tuple(self.words[at : at + length]), ()):
                yield at + length, name
