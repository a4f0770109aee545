"""Compressing stored text, with Zstandard and a dictionary of what such text usually says.

A battle's step is too short to compress well alone, and much like every other. A frame names its
dictionary by number, so stored rows need every file in `dictionaries/` to stay as it is for ever.
"""

from functools import cache
from pathlib import Path
from typing import Literal

import zstandard

Kind = Literal["battle", "events", "campaign", "letter", "picture"]

FOLDER = Path(__file__).parent / "dictionaries"
LEVEL = 9


def compress(text: bytes, kind: Kind) -> bytes:
    """Text that would be no shorter stays as it is. No UTF-8 begins as a frame does."""
    # A compressor cannot be shared between threads, and is cheap to make.
    compressor = zstandard.ZstdCompressor(dict_data=_newest(kind), write_checksum=True)
    return min(text, compressor.compress(text), key=len)


def decompress(stored: bytes) -> bytes:
    if not stored.startswith(zstandard.FRAME_HEADER):
        return stored
    dictionary = _numbered(zstandard.get_frame_parameters(stored).dict_id)
    return zstandard.ZstdDecompressor(dictionary).decompress(stored)


def number_of(file: Path) -> int:
    return int(file.stem.rpartition("-")[2])


@cache
def _newest(kind: Kind) -> zstandard.ZstdCompressionDict:
    newest = max(FOLDER.glob(f"{kind}-*.zdict"), key=number_of)
    dictionary = zstandard.ZstdCompressionDict(newest.read_bytes())
    dictionary.precompute_compress(level=LEVEL)
    return dictionary


@cache
def _numbered(number: int) -> zstandard.ZstdCompressionDict:
    for file in FOLDER.glob(f"*-{number}.zdict"):
        return zstandard.ZstdCompressionDict(file.read_bytes())
    raise zstandard.ZstdError(
        f"a stored value needs dictionary {number}, so it is damaged or a newer Admiralty's"
    )
