"""What there is to say of a ship beyond its boxes and systems, on its sheet and in mail."""

from collections.abc import Callable, Iterable

from rulebook.battle.engine.hooks import Pool
from rulebook.battle.model.pieces import Known, Ship

NOTES: Pool[Callable[[Ship], Iterable[str]]] = Pool()
"""Each says more of a ship that is fully known, in phrases that follow its name."""

DETAILS: Pool[Callable[[Ship], Iterable[str]]] = Pool()
"""The same, for what is too long for a letter's list of a whole fleet. These come first."""

IN_BRIEF: Pool[Callable[[Ship], Iterable[str]]] = Pool()
"""What that list says in their place."""


def notes(ship: Ship, brief: bool = False) -> list[str]:
    sayers = [*(IN_BRIEF if brief else DETAILS), *NOTES]
    return [note for say in sayers for note in say(ship)] if ship.known == Known.EVERYTHING else []
