"""Lists and sentences, as reports write them."""

from collections import Counter
from collections.abc import Iterable

from rulebook.ships.classes import WARSHIP_CLASSES


def class_list(counts: dict[str, int]) -> str:
    """As "BB, BC, 2× CE, 4× DD": warships from the largest down, then the rest."""
    codes = [code for code in reversed(WARSHIP_CLASSES) if code in counts]
    codes += [code for code in counts if code not in WARSHIP_CLASSES]
    return ", ".join(f"{counts[code]}× {code}" if counts[code] > 1 else code for code in codes)


def counted(names: Iterable[str]) -> str:
    """As "Castellan and 2× Lancer"."""
    return listed(f"{n}× {name}" if n > 1 else name for name, n in Counter(names).items())


def listed(items: Iterable[str]) -> str:
    *most, last = list(items) or [""]
    return f"{', '.join(most)} and {last}" if most else last


def sentence(reason: str) -> str:
    return reason if reason.endswith("?") else reason + "."
