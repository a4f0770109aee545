"""Unicode normalisation that takes time in proportion to the text."""

import re
import unicodedata
from typing import Literal

# Every mark is among these: neither ASCII nor a letter, or else a half-width voicing mark.
_PILE_OF_MARKS = re.compile(r"((?:[^\w\x00-\x7f]|[\uff9e\uff9f]){100})")


def normalised(text: str, form: Literal["NFC", "NFKD"] = "NFC") -> str:
    """Python sorts a letter's accents in quadratic time, so a great pile is done in pieces."""
    if text.isascii():
        return text
    return "".join(unicodedata.normalize(form, piece) for piece in _PILE_OF_MARKS.split(text))
