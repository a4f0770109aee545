"""The aliens' battle rules: a package for each race, whose modules register with the phases."""

from collections.abc import Callable

from rulebook.battle.model.pieces import Group, Ship

Outfitter = Callable[[Ship, list[Group]], None]

OUTFITTERS: dict[str, Outfitter] = {}


def outfits(race: str) -> Callable[[Outfitter], Outfitter]:
    """Have a function finish each of a race's ships at muster. It may add to the ship's groups."""

    def register(outfit: Outfitter) -> Outfitter:
        OUTFITTERS[race] = outfit
        return outfit

    return register
