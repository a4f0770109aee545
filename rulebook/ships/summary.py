"""A design in a player's words, a line at a time."""

from collections import Counter
from collections.abc import Callable

from rulebook.ships.design import Design
from rulebook.ships.parts import Part
from rulebook.ships.races import fitted_parts


def armament(design: Design) -> str:
    """Such as "2× class-3 beam, salvo launcher (3 salvos), fighter bay", or "unarmed"."""
    weapons = _tally(design, lambda part: bool(part.family) and part.type != "magazine")
    salvos = sum(m.number("salvos") + m.number("er_salvos") for m in design.fitted("magazine"))
    loads = f" ({salvos} salvo{'' if salvos == 1 else 's'})"
    weapons = [name + loads if name.endswith("salvo launcher") else name for name in weapons]
    return (
        ", ".join(weapons + _tally(design, lambda part: part.type in ("hangar", "drone_womb")))
        or "unarmed"
    )


def defences(design: Design) -> str:
    """Such as "hull 24, armour 6, 3× PDS"."""
    armour = [f"armour {'/'.join(map(str, design.armour))}"] if design.armour else []
    active = _tally(design, lambda part: part.point_defence or part.defence)
    return ", ".join([f"hull {design.hull}", *armour, *active])


def _tally(design: Design, wanted: Callable[[Part], bool]) -> list[str]:
    counts: Counter[str] = Counter()
    for system, part in fitted_parts(design):
        if wanted(part):
            counts[part.label(system)] += system.count
    return [label if count == 1 else f"{count}× {label}" for label, count in counts.items()]
