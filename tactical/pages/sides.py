"""How a battle's sides are shown."""

from players.liveries import Livery, liveries
from tactical.models import Battle

# In the order of the faction colours, so that RED is red.
_NAMED_FOR_COLOURS = ("BLU", "RED", "GLD", "GRN")


def colour_order(battle: Battle) -> list[str]:
    """In a campaign's battle, that of the star map."""
    tags = [force.tag for force in battle.engagement.forces]
    named = _NAMED_FOR_COLOURS if set(tags) & set(_NAMED_FOR_COLOURS) else ()
    return list(dict.fromkeys([*battle.terms.factions, *named, *tags]))


def side_liveries(battle: Battle) -> dict[str, Livery]:
    every = liveries(colour_order(battle))
    return {force.tag: every[force.tag] for force in battle.engagement.forces}
