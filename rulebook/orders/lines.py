"""Cutting text into tidy lines, within the limits on its size."""

import re

from rulebook.errors import BadInput
from rulebook.text.unicode import normalised

MAX_BYTES = 64 * 1024
MAX_LINES = 1000
# A letter may be spaced out and chatty. What lies past this many lines counts as one line.
_MAX_READ = 4 * MAX_LINES

LINE_END = re.compile(r"\r\n|\r|\n")
# Joiners stay, because some scripts spell with them.
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|"  # a terminal's colours
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f"
    "\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff]"
)


def split_lines(text: str) -> list[str]:
    """The text's lines, numbered as an editor would number them, in plain spacing."""
    size = len(text.encode(errors="replace"))
    if size > MAX_BYTES:
        raise BadInput([f"orders may be at most 64 KB ({MAX_BYTES:,} bytes), not {size:,} bytes"])
    lines = LINE_END.split(text.rstrip())
    if len(lines) > MAX_LINES:
        raise BadInput([f"orders may have at most 1,000 lines, and these have {len(lines):,}"])
    return [tidy(line) for line in lines]


def letter_lines(text: str) -> list[str]:
    """A mail's lines. Its history may be of any length, so the limits are applied later."""
    lines = LINE_END.split(re.sub("[\x0b\u2028\u2029]", "\n", text), _MAX_READ)
    return [tidy(line[:MAX_BYTES]) for line in lines]


def tidy(line: str) -> str:
    return " ".join(normalised(_INVISIBLE.sub("", line)).split())
