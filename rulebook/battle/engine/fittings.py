"""Turning a design's systems into a ship's fittings."""

from collections import Counter
from collections.abc import Callable
from enum import auto
from string import ascii_lowercase

from rulebook.battle.engine.hooks import Hook
from rulebook.battle.engine.kinds import KINDS
from rulebook.battle.model.options import BattleOptions
from rulebook.battle.model.pieces import Fitting
from rulebook.battle.sequence import Slot
from rulebook.ships.design import ARCS, Design, System


class BuiltIn(Slot):
    """The order in which a ship lists them, which is that of their threshold dice."""

    DRIVES = auto()
    POWER_PLANT = auto()
    CORE_SYSTEMS = auto()


BUILT_IN: Hook[Callable[[Design, BattleOptions], list[System]]] = Hook(BuiltIn)
"""Each gives systems that a ship has without listing them, such as its drives."""


def fittings(design: Design, options: BattleOptions) -> list[Fitting]:
    """A design's systems, named by their stem, with a letter if there are several: beam3-a."""
    entries = [*(each for give in BUILT_IN for each in give(design, options)), *design.systems]
    parts = [
        (KINDS[entry.type].stem(fields), entry, fields)
        for entry in entries
        for fields in KINDS[entry.type].parts(entry) * entry.count
    ]
    totals, named = Counter(stem for stem, *_ in parts), Counter[str]()
    result = []
    for stem, entry, fields in parts:
        name = f"{stem}-{_letters(named[stem])}" if totals[stem] > 1 else stem
        named[stem] += 1
        kind = KINDS[entry.type]
        arcs = tuple(arc for arc in ARCS if arc in kind.arcs(entry))
        result.append(Fitting(name, entry.type, arcs, fields, acts_as=kind.acts_as))
    return result


def _letters(index: int) -> str:
    laps, letter = divmod(index, len(ascii_lowercase))
    return (_letters(laps - 1) if laps else "") + ascii_lowercase[letter]
