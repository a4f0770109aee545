"""Bytes to text, however an editor saved them."""

from collections.abc import Sequence
from math import inf

from charset_normalizer import from_bytes

from rulebook.errors import BadInput
from rulebook.text.unicode import normalised

# With more to choose from, a short text is often taken for a rare encoding.
_ENCODINGS = ("utf_8", "utf_16", "cp1252")
# Almost any bytes fit UTF-16 with no byte order mark, and so would be read as Chinese.
_IF_ZERO_BYTES = (*_ENCODINGS, "utf_16_le", "utf_16_be")


def best_reading(data: bytes, encodings: Sequence[str]) -> str | None:
    """None if the bytes fit no encoding. Text is not judged by how odd it is, or what it says."""
    matches = from_bytes(
        data, cp_isolation=list(encodings), threshold=inf, preemptive_behaviour=False
    )
    # The library ranks rare characters below mojibake, but text is hardly ever UTF-8 by chance.
    best = max(matches, key=lambda match: match.encoding == "utf_8" and 0 not in data, default=None)
    return None if best is None else str(best)


def exact_text(data: bytes) -> str:
    """Character for character, for a file whose digests cover its text."""
    text = best_reading(data, _IF_ZERO_BYTES if 0 in data else _ENCODINGS)
    if text is None:
        raise BadInput("undecodable: it is not text in UTF-8, UTF-16 or Windows-1252")
    return text


def decode_text(data: bytes) -> str:
    return standardised(exact_text(data))


def standardised(text: str) -> str:
    """With \\n line ends and no byte order mark, in NFC."""
    return normalised(text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))
