"""Finding the passages that hold the most of the words asked for."""

import re
from typing import NamedTuple

from manual.book import SHELVES, Passage, book

MAX_FOUND, _MAX_WORDS, _EXCERPT = 40, 8, 260
# People type questions, and these words of theirs would find nothing or everything.
_ASKING = re.compile(
    r"an?|are|can|do|does|for|how|i|i[nst]|me|means?|my|o[fn]|should|the|to|wh(at|en|ere|y)|works?|s"
)
_SPELT_HERE = {"armor": "armour", "color": "colour", "defense": "defence", "maneuver": "manoeuvre"}
_ENDING = r"(?:e?s|(?<=e)d|\w?(?:ing|ed|ers?))?\b"
_FOR_PLAYERS = f"{SHELVES['Playing']} {SHELVES['The rules']}".split()


class Found(NamedTuple):
    passage: Passage
    excerpt: list[str]  # plain text and matches, by turns


def search(query: str) -> list[Found]:
    """The best first. A word matches any that it begins, and a plural its singular."""
    stems = _stems(query)
    if not stems:
        return []
    each = [re.compile(rf"\b{stem}", re.IGNORECASE) for stem in stems]
    whole = [re.compile(rf"\b{stem}{_ENDING}", re.IGNORECASE) for stem in stems]
    any_word = re.compile(rf"\b((?:{'|'.join(stems)})\w*)", re.IGNORECASE)

    def merit(passage: Passage) -> tuple[int, int]:
        """The words themselves come first, so that "win" finds winning before Windward."""
        meant = sum(bool(word.search(f"{passage.heading} {passage.text}")) for word in whole)
        early = sum(bool(word.search(passage.text[:40])) for word in each)
        headed = sum(bool(word.search(passage.heading)) for word in each)
        is_rule = passage.anchor in passage.page.rules
        defines = passage.page.name == "glossary" and all(w.match(passage.text) for w in each)
        often = min(3, len(any_word.findall(passage.text)))
        for_players = passage.page.name in _FOR_PLAYERS
        return meant, 4 * early + 2 * headed + 3 * is_rule + 7 * defines + 5 * for_players + often

    counted = [
        (sum(bool(word.search(f"{passage.heading} {passage.text}")) for word in each), passage)
        for page in book().pages.values()
        for passage in page.passages
        if any_word.search(passage.text)
    ]
    most = max((count for count, _ in counted), default=0)
    found = [passage for count, passage in counted if count == most]
    best: dict[str, Passage] = {}
    for passage in sorted(found, key=merit, reverse=True)[:MAX_FOUND]:
        best.setdefault(_shown(passage), passage)
    return [Found(best[text], any_word.split(_around(text, any_word))) for text in best]


def _shown(passage: Passage) -> str:
    """A heading is in the link already, so it shows how its section begins."""
    if passage.text != passage.heading:
        return passage.text
    under = (p.text for p in passage.page.passages if p.heading == passage.heading != p.text)
    return next(under, passage.text)


def _stems(query: str) -> list[str]:
    words = re.findall(r"\w+", query[:200].lower())
    telling = [word for word in words if not _ASKING.fullmatch(word)] or words
    stems = [word.removesuffix("s") if len(word) > 3 else word for word in telling[:_MAX_WORDS]]
    return [_SPELT_HERE.get(stem, stem) for stem in stems]


def _around(text: str, wanted: re.Pattern[str]) -> str:
    first = wanted.search(text)
    start = text.rfind(" ", 0, max(0, first.start() - _EXCERPT // 3) if first else 0) + 1
    end = text.find(" ", start + _EXCERPT)
    return "…" * bool(start) + (text[start:] if end < 0 else text[start:end] + "…")
