"""How a battle's sides are shown."""

from collections.abc import Sequence

from players.liveries import Livery, liveries

# In the order of the faction colours, so that RED is red.
_NAMED_FOR_COLOURS = ("BLU", "RED", "GLD", "GRN")


def side_liveries(tags: Sequence[str]) -> dict[str, Livery]:
    named = _NAMED_FOR_COLOURS if set(tags) & set(_NAMED_FOR_COLOURS) else ()
    every = liveries(dict.fromkeys([*named, *tags]))
    return {tag: every[tag] for tag in tags}
