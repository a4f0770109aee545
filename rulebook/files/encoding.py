"""Bytes to text, however an editor saved them."""

from charset_normalizer import from_bytes

from rulebook.errors import BadInput
from rulebook.text.unicode import normalised

# With every encoding to choose from, a short file is often taken for a rare one.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]


def exact_text(data: bytes) -> str:
    """Character for character, for a file whose digests cover its text."""
    match = from_bytes(data, cp_isolation=_ENCODINGS).best()
    if match is None:
        raise BadInput("undecodable: it is not text in UTF-8, UTF-16 or Windows-1252")
    return str(match)


def decode_text(data: bytes) -> str:
    return standardised(exact_text(data))


def standardised(text: str) -> str:
    """With \\n line ends and no byte order mark, in NFC."""
    return normalised(text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))
