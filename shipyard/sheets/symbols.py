"""Drawing a system: its symbol, its arcs and its damage."""

import re
from math import cos, radians, sin

from backbone.svg import Pen
from rulebook.battle.engine.kinds import KINDS
from rulebook.battle.engine.looks import BOX, Symbol
from rulebook.battle.views.display import SystemDisplay
from rulebook.ships.design import Arc

BEARINGS: dict[Arc, int] = {"F": 0, "FS": 60, "AS": 120, "A": 180, "AP": 240, "FP": 300}
_ARC_RADIUS = 15


def draw_system(pen: Pen, system: SystemDisplay, thrust: int) -> None:
    """A system with no symbol of its own is a box with its initials."""
    palette = pen.palette
    ink = palette.ink if system.state in ("working", "damaged") else palette.faint
    symbol = KINDS[system.type].symbol
    pen.add("title", f"{system.label}: {system.state}")
    for arc, bearing in BEARINGS.items() if system.arcs else ():
        bears = arc in system.arcs
        pen.line(_arc(bearing), palette.accent if bears else palette.rule, 3.6 if bears else 0.8)
    pen.line(symbol.outline if symbol else BOX, ink, fill=palette.paper)
    if symbol and symbol.solid:
        pen.add("path", d=symbol.solid, fill=ink)
    if figure := _figure(symbol, system, thrust) if symbol else system.name[:2].upper():
        size = 12 if symbol else 9
        pen.write(figure, 0, size * 0.36, size, ink, "middle")
    if strike := _STRIKES.get(system.state):
        pen.line(strike, palette.faint if system.state == "spent" else palette.lost, 2.2)


_STRIKES = {
    "damaged": "M-13 13 13-13",
    "out": "M-13 13 13-13M-13-13 13 13",
    "wrecked": "M-13 13 13-13M-13-13 13 13M-16 0H16",
    "spent": "M-16 0H16",
}


def _figure(symbol: Symbol, system: SystemDisplay, thrust: int) -> str:
    match symbol.figure:
        case "thrust":
            return str(thrust)
        case "ammunition":
            return str(system.ammunition)
        case "rating":
            return "".join(re.findall(r"^\w+-(\w+)", system.label))  # class-3, mode-L, power-6
    return ""


def _arc(bearing: int) -> str:
    start, end = (
        f"{_ARC_RADIUS * sin(radians(edge)):.2f} {-_ARC_RADIUS * cos(radians(edge)):.2f}"
        for edge in (bearing - 26, bearing + 26)
    )
    return f"M{start}A{_ARC_RADIUS} {_ARC_RADIUS} 0 0 1 {end}"
