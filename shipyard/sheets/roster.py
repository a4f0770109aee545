"""The head of a fleet list's pack: its ships, its total, and what is over its limits."""

from backbone.svg import PRINT, Pen, canvas
from rulebook.battle.model.events import counted
from rulebook.ships.classes import class_of
from rulebook.ships.fleetlist import FleetList, breaches, numbered_ships
from rulebook.ships.pricing import points_with_fighters

_WIDTH, _LINE, _SIZE = 720, 18, 12
_SHIPS_A_PAGE = 42  # which leaves room for the total and every breach
_NAME, _DESIGN, _CLASS = 36, 330, 610  # where the columns begin


def roster(fleet: FleetList) -> list[Pen]:
    """A picture for each page."""
    rows = [
        (str(number), name, design.name, class_of(design), str(points_with_fighters(design)))
        for number, (design, name) in enumerate(numbered_ships(fleet), 1)
    ]
    pages = []
    for first in range(0, len(rows), _SHIPS_A_PAGE):
        pen = canvas(fleet.name, PRINT)
        _within(pen, fleet.name, 0, 26, 24, _WIDTH)
        y = _row(pen, ("No.", "Ship", "Design", "Class", "Points"), 54, PRINT.ink)
        for row in rows[first : first + _SHIPS_A_PAGE]:
            y = _row(pen, row, y, PRINT.rule)
        if first + _SHIPS_A_PAGE >= len(rows):
            y = _total(pen, fleet, y + 4)
        pages.append(pen.sized(_WIDTH, y - _SIZE + 4))
    return pages


def _row(pen: Pen, cells: tuple[str, str, str, str, str], y: float, rule: str) -> float:
    number, name, design, ship_class, points = cells
    pen.write(number, 0, y, _SIZE, PRINT.ink)
    _within(pen, name, _NAME, y, _SIZE, _DESIGN - _NAME - 8)
    _within(pen, design, _DESIGN, y, _SIZE, _CLASS - _DESIGN - 8)
    pen.write(ship_class, _CLASS, y, _SIZE, PRINT.ink)
    pen.write(points, _WIDTH, y, _SIZE, PRINT.ink, "end")
    pen.line(f"M0 {y + 5}H{_WIDTH}", rule, 0.6)
    return y + _LINE


def _total(pen: Pen, fleet: FleetList, y: float) -> float:
    limit = f" Its limit is {fleet.points_limit} points." if fleet.points_limit else ""
    ships = counted(fleet.ship_count, "ship")
    pen.write(f"{ships}, with any fighters in their points.{limit}", 0, y, _SIZE, PRINT.ink)
    pen.write(f"Total {fleet.points}", _WIDTH, y, 16, PRINT.ink, "end")
    for line in breaches(fleet) or ["It keeps to the task-force rules (C18)."]:
        y += _LINE
        pen.write(line, 0, y, _SIZE, PRINT.ink)
    return y + _LINE


def _within(pen: Pen, words: str, x: float, y: float, size: float, room: float) -> None:
    """The pack, which has the font, makes the words smaller if they are wider than their room."""
    pen.add("text", words, x=x, y=y, font_size=size, fill=PRINT.ink, data_room=room)
