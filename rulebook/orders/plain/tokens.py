"""Cutting text into words, numbers and marks, in a form in which names can be compared."""

import re
from functools import lru_cache
from typing import NamedTuple

from rulebook.orders.names import fold
from rulebook.orders.terms import QUOTED

# Letters and digits part, so that "AUR419", "AUR 419" and "x2" need no rules of their own.
_UNQUOTED = r"[^\W\d_]+(?:['’][^\W\d_]+)*|[0-9]+|[-=]+>|\.{2,}|\S"
_TOKEN = re.compile(rf"(?P<quoted>{QUOTED})|{_UNQUOTED}", re.IGNORECASE)
_SIGNS = {"->": "to", "-->": "to", "=>": "to", "→": "to", "&": "and", "×": "x", "。": "."}

QUOTE = '""'  # the word that stands for anything in quotes


class Token(NamedTuple):
    word: str  # folded, and without apostrophes
    start: int
    end: int


def tokenise(text: str) -> list[Token]:
    return [
        Token(QUOTE if found.lastgroup else _word(found[0]), found.start(), found.end())
        for found in _TOKEN.finditer(text)
    ]


def words_in(text: str) -> list[str]:
    """Its words and marks, with those between quotes."""
    return [_word(typed) for typed in re.findall(_UNQUOTED, text)]


@lru_cache(maxsize=8192)
def spellings(name: str) -> frozenset[tuple[str, ...]]:
    """The name as words, with its punctuation, without it, and with hyphens."""
    words = tuple(token.word for token in tokenise(re.sub(r'["“”„«»]', "", name)))
    bare = tuple(word for word in words if word.isalnum())
    hyphenated = tuple(piece for word in bare for piece in ("-", word))[1:]
    return frozenset(spelling for spelling in (words, bare, hyphenated) if spelling)


@lru_cache(maxsize=8192)
def _word(typed: str) -> str:
    if typed in _SIGNS:
        return _SIGNS[typed]
    word = fold(typed)
    return "." if word.startswith("..") else word.replace("'", "") or word
