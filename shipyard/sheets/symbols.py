"""Our own symbol for each system, drawn about the origin, with the bow at the top."""

import re
from math import cos, radians, sin
from typing import NamedTuple

from rulebook.battle.display import SystemDisplay
from rulebook.ships.design import Arc
from shipyard.sheets.pen import Pen


class Symbol(NamedTuple):
    outline: str
    solid: str = ""
    letters: str = ""


def _ring(radius: float) -> str:
    half = f"A{radius} {radius} 0 1 0"
    return f"M{-radius} 0{half} {radius} 0{half} {-radius} 0Z"


_BOX = "M-9-9H9V9H-9Z"
_MISSILE = "M0-8 3-3V4L5 7H-5L-3 4V-3Z"

SYMBOLS = {
    "beam": Symbol(_ring(9)),
    "pulse_torpedo": Symbol("M0-10 8 0 0 10-8 0Z", _ring(3)),
    "needle_beam": Symbol(_ring(9), "M0-8 2 6H-2Z"),
    "submunition": Symbol("M0 9-8-4Q0-11 8-4Z", "M-4-4h3v3h-3ZM1-4h3v3h-3ZM-1.5 1h3v3h-3Z"),
    "salvo_launcher": Symbol(_ring(10), _MISSILE),
    "salvo_rack": Symbol("M-7-9V9H7V-9", _MISSILE),
    "mt_missile": Symbol(_MISSILE),
    "magazine": Symbol("M-12-8H12V8H-12Z"),
    "nova_cannon": Symbol(_ring(10), "M0-9 2-2 9 0 2 2 0 9-2 2-9 0-2-2Z"),
    "wave_gun": Symbol("M-9-3Q0-12 9-3M-6 2Q0-5 6 2", "M0 3 4 9H-4Z"),
    "pds": Symbol(f"{_ring(7)}M-9-9-5-5M9-9 5-5M9 9 5 5M-9 9-5 5", _ring(2.5)),
    "fire_control": Symbol(f"{_BOX}{_ring(4.5)}M0-9V9M-9 0H9"),
    "adfc": Symbol(f"{_BOX}M-6-1Q0-9 6-1", "M0-1 4 6H-4Z"),
    "screen": Symbol("M0-10 9-6V1Q8 7 0 11-8 7-9 1V-6ZM-5-2Q0-7 5-2"),
    "hangar": Symbol("M0-11 11 9H-11Z", "M0-3 4 6 0 4-4 6Z"),
    "drive": Symbol("M-10 9V-3L0-11 10-3V9Z"),
    "ftl": Symbol(_BOX, "M2-7-5 1H-1L-2 7 5-1H1Z"),
    "minelayer": Symbol(f"{_BOX}M0-7V7M-7 0H7", _ring(4)),
    "minesweeper": Symbol(f"{_BOX}{_ring(4)}M-9 9 9-9"),
}

_BEARINGS: dict[Arc, int] = {"F": 0, "FS": 60, "AS": 120, "A": 180, "AP": 240, "FP": 300}
_ARC_RADIUS = 15


def draw_system(pen: Pen, system: SystemDisplay, thrust: int) -> None:
    """A system with no symbol of its own is a box with its initials."""
    palette = pen.palette
    ink = palette.ink if system.state in ("working", "damaged") else palette.faint
    symbol = SYMBOLS.get(system.type) or Symbol(_BOX, letters=system.name[:2].upper())
    pen.add("title", f"{system.label}: {system.state}")
    for arc, bearing in _BEARINGS.items() if system.arcs else ():
        bears = arc in system.arcs
        pen.line(_arc(bearing), palette.accent if bears else palette.rule, 3.6 if bears else 0.8)
    pen.line(symbol.outline, ink, fill=palette.paper)
    if symbol.solid:
        pen.add("path", d=symbol.solid, fill=ink)
    if figure := symbol.letters or _figure(system, thrust):
        size = 9 if symbol.letters else 12
        pen.write(figure, 0, size * 0.36, size, ink, "middle")
    if strike := _STRIKES.get(system.state):
        pen.line(strike, palette.faint if system.state == "spent" else palette.lost, 2.2)


_STRIKES = {
    "damaged": "M-13 13 13-13",
    "out": "M-13 13 13-13M-13-13 13 13",
    "wrecked": "M-13 13 13-13M-13-13 13 13M-16 0H16",
    "spent": "M-16 0H16",
}


def _figure(system: SystemDisplay, thrust: int) -> str:
    match system.type:
        case "drive":
            return str(thrust)
        case "magazine":
            return str(system.ammunition)
        case "beam":
            return "".join(re.findall("[0-9]", system.name))
    return ""


def _arc(bearing: int) -> str:
    start, end = (
        f"{_ARC_RADIUS * sin(radians(edge)):.2f} {-_ARC_RADIUS * cos(radians(edge)):.2f}"
        for edge in (bearing - 26, bearing + 26)
    )
    return f"M{start}A{_ARC_RADIUS} {_ARC_RADIUS} 0 0 1 {end}"
