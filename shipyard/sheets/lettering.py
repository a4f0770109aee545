"""Names as a printed pack can show them."""

import re
from collections.abc import Container

from anyascii import anyascii

# The font has Hebrew and Arabic, but a pack would set their letters unjoined and backwards.
_RIGHT_TO_LEFT = re.compile(r"[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufeff]")


def printable(words: str, glyphs: Container[int]) -> str:
    """Whatever the font cannot set is spelt out in Latin letters."""
    return "".join(
        letter if ord(letter) in glyphs and not _RIGHT_TO_LEFT.match(letter) else anyascii(letter)
        for letter in words
    )
