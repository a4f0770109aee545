"""The stock navies as they first were, for campaigns that were founded with no copy of them (C22).

Stored campaigns need first_edition.json to stay as it is for ever.
"""

from functools import cache
from importlib.resources import files

import msgspec

from rulebook.ships.navy import Navy


@cache
def first_edition() -> dict[str, Navy]:
    stored = (files("rulebook.ships") / "first_edition.json").read_bytes()
    return {navy.id: navy for navy in msgspec.json.decode(stored, type=list[Navy])}
