"""Our own symbol for each system, drawn about the origin, with the bow at the top."""

import re
from math import cos, radians, sin
from typing import NamedTuple

from backbone.svg import Pen
from rulebook.battle.views.display import SystemDisplay
from rulebook.ships.design import Arc


class Symbol(NamedTuple):
    outline: str
    solid: str = ""
    letters: str = ""


def _ring(radius: float) -> str:
    half = f"A{radius} {radius} 0 1 0"
    return f"M{-radius} 0{half} {radius} 0{half} {-radius} 0Z"


_BOX = "M-9-9H9V9H-9Z"
_MISSILE = "M0-8 3-3V4L5 7H-5L-3 4V-3Z"

_HUMAN = {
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

# Kra'Vak parts are all blades and corners.
_KRAVAK = {
    "kgun": Symbol("M0-11 9-5V6L4 9H-4L-9 6V-5Z"),
    "mkp": Symbol("M0-11 8 8 0 4-8 8Z", "M0-5 3 2H-3Z"),
    "scattergun": Symbol("M0-11 11 0 0 11-11 0Z", "M0 6-5-2-2-1 0-6 2-1 5-2Z"),
    "advanced_drive": Symbol("M0-12 11-3 8 2 12 11 0 7-12 11-8 2-11-3Z"),
}
# Phalon parts are shells.
_PHALON = {
    "pulser": Symbol("M0 10-9 1Q-11-9 0-10 11-9 9 1Z"),
    "plasma_bolt": Symbol("M0-12Q12-2 9 5 6 11 0 11-6 11-9 5-12-2 0-12Z"),
    "shroud": Symbol("M-11 6Q-11-10 0-10 11-10 11 6M-7 7Q-7-5 0-5 7-5 7 7", "M-3 8Q0-7 3 8Z"),
}
# Sa'Vasku parts are cells and thorns.
_CELL = "M0-10Q7-11 9-4 12 3 6 8 0 12-6 8-12 3-9-4-7-11 0-10Z"
_SAVASKU = {
    "stinger": Symbol(_CELL, "M0-9Q1 1 5 6 0 3-5 6-1 1 0-9Z"),
    "pod_launcher": Symbol("M-5-9Q-13 9 0 10 13 9 5-9", "M0-7Q7 5 0 6-7 5 0-7Z"),
    "spicule": Symbol("M0-11Q1-1 10 6 0 2-10 6-1-1 0-11Z", _ring(1.5)),
    "cortex": Symbol(f"{_CELL}M-7 0Q0-8 7 0 0 8-7 0Z", _ring(2)),
    "screen_node": Symbol(f"{_CELL}M-6-1Q0-9 6-1M-4 4Q0-2 4 4"),
    "drone_womb": Symbol("M0-12Q13 2 8 8 0 14-8 8-13 2 0-12Z", "M0-3Q1 3 4 7 0 4-4 7-1 3 0-3Z"),
    "drive_node": Symbol("M0-11Q11-8 9 3L10 11Q5 6 0 11-5 6-10 11L-9 3Q-11-8 0-11Z"),
    "generator": Symbol(_CELL),
}
# Splaarg parts are saucers, and what drips from them.
_SAUCER = "M-12 0Q0-11 12 0 0 11-12 0Z"
_CLOUD = "M-7 7Q-14 2-8-2-7-10 0-8 7-11 8-2 14 2 7 7Z"
_SPLAARG = {
    "acid_cloud": Symbol(_CLOUD, "M-4-1H4V1H-4ZM-1-4H1V-1H-1ZM-1 1H1V4H-1Z"),
    "alkaline_cloud": Symbol(_CLOUD, "M-4-1H4V1H-4Z"),
    "electro_leeches": Symbol(f"{_ring(11)}M-7-4Q-3-9 0-4 3 1 7-4M-7 4Q-3-1 0 4 3 9 7 4"),
    "nova_disc": Symbol(f"{_ring(11)}{_SAUCER}", _ring(3.5)),
    "retro_rocket": Symbol(_ring(11), "M0 8 3 3V-4L5-7H-5L-3-4V3Z"),
    "electromagnomine": Symbol(f"{_ring(11)}M-5-6V1Q0 10 5 1V-6", "M-7-7h4v4h-4ZM3-7h4v4h-4Z"),
    "infraball": Symbol("M-10 10-3 3M-2-3A6 6 0 1 1 3 2", "M0-4A4 4 0 1 1 8-4 4 4 0 1 1 0-4Z"),
    "spinning_nova": _HUMAN["nova_cannon"],
    "spin_drive": Symbol(f"{_ring(8.5)}M-12 0A12 12 0 0 1 0-12M12 0A12 12 0 0 1 0 12"),
}
SYMBOLS = _HUMAN | _KRAVAK | _PHALON | _SAVASKU | _SPLAARG
MAIN_DRIVES = ("drive", "advanced_drive", "drive_node", "spin_drive")

BEARINGS: dict[Arc, int] = {"F": 0, "FS": 60, "AS": 120, "A": 180, "AP": 240, "FP": 300}
_ARC_RADIUS = 15


def draw_system(pen: Pen, system: SystemDisplay, thrust: int) -> None:
    """A system with no symbol of its own is a box with its initials."""
    palette = pen.palette
    ink = palette.ink if system.state in ("working", "damaged") else palette.faint
    symbol = SYMBOLS.get(system.type) or Symbol(_BOX, letters=system.name[:2].upper())
    pen.add("title", f"{system.label}: {system.state}")
    for arc, bearing in BEARINGS.items() if system.arcs else ():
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
        case kind if kind in MAIN_DRIVES:
            return str(thrust)
        case "magazine":
            return str(system.ammunition)
        case "beam" | "kgun" | "plasma_bolt" | "pulser" | "generator":
            return "".join(re.findall(r"^\w+-(\w+)", system.label))  # class-3, mode-L, power-6
    return ""


def _arc(bearing: int) -> str:
    start, end = (
        f"{_ARC_RADIUS * sin(radians(edge)):.2f} {-_ARC_RADIUS * cos(radians(edge)):.2f}"
        for edge in (bearing - 26, bearing + 26)
    )
    return f"M{start}A{_ARC_RADIUS} {_ARC_RADIUS} 0 0 1 {end}"
