"""Text without what cannot be seen, and normalised in time that is in proportion to it."""

import re
import unicodedata
from typing import Literal

# Every mark is among these: neither ASCII nor a letter, or else a half-width voicing mark.
_PILE_OF_MARKS = re.compile(r"((?:[^\w\x00-\x7f]|[\uff9e\uff9f]){100})")
# Joiners stay, because some scripts spell with them.
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|"  # a terminal's colours
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f"
    "\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff]"
)


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text)


def normalised(text: str, form: Literal["NFC", "NFKD"] = "NFC") -> str:
    """Python sorts a letter's accents in quadratic time, so a great pile is done in pieces."""
    if text.isascii():
        return text
    return "".join(unicodedata.normalize(form, piece) for piece in _PILE_OF_MARKS.split(text))
