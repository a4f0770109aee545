"""Cutting text into tidy lines, within the limits on its size."""

import re

from rulebook.errors import BadInput
from rulebook.text.unicode import normalised, visible

MAX_BYTES = 64 * 1024
MAX_LINES = 1000
# A letter may be spaced out and chatty. What lies past this many lines counts as one line.
_MAX_READ = 4 * MAX_LINES

LINE_END = re.compile(r"\r\n|\r|\n")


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


def tidy_paragraphs(text: str) -> str:
    return "\n".join(map(tidy, text.splitlines())).strip()


def tidy(line: str) -> str:
    return " ".join(normalised(visible(line)).split())
