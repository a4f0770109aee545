"""Cutting text into words, numbers and marks, in a form in which names can be compared."""

import re
from functools import lru_cache
from typing import NamedTuple

from rulebook.orders.names import fold
from rulebook.orders.terms import QUOTED

# Letters and digits part, so that "AUR419", "AUR 419" and "x2" need no rules of their own.
_UNQUOTED = r"[^\W\d_]+(?:['’][^\W\d_]+)*|[0-9]+|[-=]+>|\.{2,}|[wW]/|\S\ufe0f?"
_TOKEN = re.compile(rf"(?P<quoted>{QUOTED})|{_UNQUOTED}", re.IGNORECASE)
_SHORTHAND = {
    **dict.fromkeys(("->", "-->", "=>", "→", "⇒", "➡"), "to"),
    **dict.fromkeys(("–", "—"), "-"),
    **{
        "&": "and",
        "×": "x",
        "。": ".",
        "w": "with",
        "w/": "with",
        "em": "them",
        "flt": "fleet",
        "grp": "group",
        ">": "to",
    },
    "we'll": "ill",  # which means the same here, and without its apostrophe would be "well"
}

QUOTE = '""'  # the word that stands for anything in quotes


class Token(NamedTuple):
    word: str  # folded, and without apostrophes
    start: int
    end: int


@lru_cache(maxsize=16)
def tokenise(text: str) -> tuple[Token, ...]:
    return tuple(
        Token(QUOTE if found.lastgroup else _word(found[0]), found.start(), found.end())
        for found in _TOKEN.finditer(text)
    )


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
    typed = typed.removesuffix("\ufe0f") or typed  # which asks for a sign to be drawn in colour
    word = _SHORTHAND.get(typed) or _SHORTHAND.get(fold(typed), fold(typed))
    return "." if word.startswith("..") else word.replace("'", "") or word
