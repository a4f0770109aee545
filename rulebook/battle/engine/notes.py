"""What there is to say of a ship beyond its boxes and systems, on its sheet and in mail."""

from collections.abc import Callable, Iterable

from rulebook.battle.engine.hooks import Pool
from rulebook.battle.model.pieces import Known, Ship

NOTES: Pool[Callable[[Ship], Iterable[str]]] = Pool()
"""Each says more of a ship that is fully known, in phrases that follow its name."""


def notes(ship: Ship) -> list[str]:
    return [note for say in NOTES for note in say(ship)] if ship.known == Known.EVERYTHING else []
