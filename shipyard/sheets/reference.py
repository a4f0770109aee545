"""A fleet pack's last page: the arc and turning template, and a key to the pack's symbols."""

from collections.abc import Sequence
from math import cos, radians, sin
from textwrap import wrap

from msgspec.structs import replace

from backbone.svg import PRINT, Pen, canvas
from rulebook.battle.engine.kinds import KINDS
from rulebook.battle.views.display import ShipDisplay
from shipyard.sheets.symbols import BEARINGS, draw_system

INCH = 96
WIDTH = 7.25 * INCH
_RADIUS = 1.75 * INCH
_RULER = 6

_MOVING = (
    "Cut out the dial, and set it on a ship with 12 at the bow. The six arcs are between the heavy"
    " lines, and the twelve points are its courses.",
    "Write each order as P2+3: two points to port, and 3 more speed. Both come out of thrust, and"
    " at most half of thrust may go on turning.",
    "Turn half the points, rounded down, and move half the new speed. Then turn the rest, and move"
    " the rest.",
    "A beam die does 1 on a 4 or 5. A 6 does 2, and rolls again past screens and armour. One"
    " screen stops the 4s; two also cut a 6 to 1.",
    "Cross off armour (circles), then hull (boxes) from the top left. A star is a damage control"
    " party: one, two or three of them mend a system on 6, 5+ or 4+.",
)


def template() -> Pen:
    """It is drawn at 96 units to the inch, so that the ruler is true."""
    pen = canvas("Arc and turning template", PRINT)
    _dial(pen.at(_RADIUS + 4, _RADIUS + 4))
    y = 4.0
    for paragraph in _MOVING:
        y = _paragraph(pen, paragraph, 2 * _RADIUS + 28, y, 56) + 9
    _ruler(pen.at(4, 2 * _RADIUS + 22))
    return pen.sized(WIDTH, 2 * _RADIUS + 60)


def _point(bearing: float, radius: float) -> tuple[float, float]:
    return round(radius * sin(radians(bearing)), 2), round(-radius * cos(radians(bearing)), 2)


def _spoke(pen: Pen, bearing: float, start: float, end: float, width: float) -> None:
    pen.line("M{} {}L{} {}".format(*_point(bearing, start), *_point(bearing, end)), "#000", width)


def _dial(pen: Pen) -> None:
    for radius in (_RADIUS, _RADIUS - 40):
        pen.add("circle", r=radius, fill="none", stroke="#000")
    for hour in range(1, 13):
        _spoke(pen, 30 * hour, _RADIUS - 14, _RADIUS, 1.5)
        x, y = _point(30 * hour, _RADIUS - 27)
        pen.write(str(hour), x, y + 5, 14, "#000", "middle")
    for arc, bearing in BEARINGS.items():
        _spoke(pen, bearing + 30, 22, _RADIUS - 40, 2.5)
        x, y = _point(bearing, _RADIUS / 2)
        pen.write(arc, x, y + 7, 20, "#000", "middle")
    pen.add("path", d="M0-16 10 12 0 6-10 12Z", fill="#000")


def _ruler(pen: Pen) -> None:
    pen.line(f"M0 0H{_RULER * INCH}V30H0Z", "#000", 1)
    for half in range(1, 2 * _RULER):
        pen.line(f"M{half * INCH / 2} 0V{7 if half % 2 else 13}", "#000", 1)
    for inch in range(1, _RULER):
        pen.write(f"{inch}″", inch * INCH, 25, 10, "#000", "middle")
    pen.write("Print at 100%", _RULER * INCH + 12, 19, 10.5, "#000")


def key(ships: Sequence[ShipDisplay]) -> Pen:
    pen = canvas("Key to the symbols", PRINT)
    systems = {system.type: system for ship in ships for system in ship.systems}
    thrust = {system.type: ship.full_thrust for ship in ships for system in ship.systems}
    columns = [2.0, 2.0]
    for kind, system in systems.items():
        column = columns.index(min(columns))
        x, y = column * WIDTH / 2, columns[column]
        draw_system(pen.at(x + 14, y + 12), replace(system, state="working", arcs=()), thrust[kind])
        words = KINDS[kind].reminder or f"{system.label[0].upper()}{system.label[1:]}."
        columns[column] = max(y + 24, _paragraph(pen, words, x + 34, y, 52)) + 6
    return pen.sized(WIDTH, max(columns))


def _paragraph(pen: Pen, words: str, x: float, y: float, letters: int) -> float:
    for line in wrap(words, letters):
        y += 13.5
        pen.write(line, x, y - 2, 10.5, "#000")
    return y
