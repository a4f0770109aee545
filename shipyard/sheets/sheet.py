"""A ship's status display, laid out from the bow down: weapons, other systems, armour and hull."""

from collections.abc import Sequence
from math import ceil
from textwrap import wrap
from typing import TypeVar

from backbone.svg import DARK, Palette, Pen, canvas
from rulebook.battle.model.pieces import Group, Known
from rulebook.battle.views.display import Box, ShipDisplay, SystemDisplay
from rulebook.ships.design import Design
from rulebook.ships.looks import RULE_LENGTH
from rulebook.ships.races import RACES
from shipyard.sheets.displays import design_display
from shipyard.sheets.symbols import draw_system
from shipyard.sheets.tabletop import draw_tables

T = TypeVar("T")

WIDTH = 360
_MARGIN = 12
_INNER = WIDTH - 2 * _MARGIN
_CELLS_ACROSS = 7
_MAX_BOXES_ACROSS = 30
_DRIVES = ("ftl", "generator", *(race.drive for race in RACES.values()))
_STAR = "M0-5 1.3-1.7 4.8-1.5 2.1.7 2.9 4 0 2.2-2.9 4-2.1.7-4.8-1.5-1.3-1.7Z"


def ship_sheet(ship: ShipDisplay, palette: Palette = DARK) -> str:
    return draw_sheet(ship, palette).markup()


def draw_sheet(ship: ShipDisplay, palette: Palette, *, tabletop: bool = False) -> Pen:
    """For the `tabletop` it also has the weapons' ranges and a grid for movement orders."""
    look = RACES[ship.race].look
    if look.accent and palette == DARK:
        palette = palette._replace(accent=look.accent)
    pen = canvas(f"Status display of {ship.name}", palette)
    frame = pen.add("rect", x=0.5, y=0.5, width=WIDTH - 1, rx=look.corner, fill=palette.paper)
    y = _heading(pen, ship)
    weapons = [system for system in ship.systems if system.arcs]
    others = [s for s in ship.systems if not s.arcs and s.type not in _DRIVES]
    drives = [system for system in ship.systems if system.type in _DRIVES]
    for systems in (weapons, [*others, *drives]):
        y = _systems(pen, systems, ship.thrust, y)
    y = _track(pen, ship, y + 4)
    for group in ship.groups:
        y = _group(pen, group, y)
    y = _notes(pen, ship, y)
    if tabletop:
        y += draw_tables(pen.at(_MARGIN, y), ship, _INNER)
    height = ceil(y + _MARGIN / 2)
    frame.element.attrib.update(height=str(height - 1), stroke=palette.rule)
    return pen.sized(WIDTH, height)


def design_sheet(design: Design, palette: Palette = DARK) -> str:
    """A new ship of that design, outside any battle."""
    return ship_sheet(design_display(design), palette)


def _heading(pen: Pen, ship: ShipDisplay) -> float:
    palette = pen.palette
    pen.add("g", font_weight="bold").write(_clipped(ship.name, 26), _MARGIN, 24, 16, palette.ink)
    pen.write(ship.id, WIDTH - _MARGIN, 24, 13, palette.accent, "end")
    facts = [ship.ship_class or "", _clipped(ship.design, 24) if ship.design != ship.name else ""]
    if ship.known >= Known.DRIVES:
        facts += [f"thrust {ship.thrust}", f"screen {ship.screen}" if ship.screen else ""]
    if ship.known == Known.EVERYTHING and any(box.crew for row in ship.hull for box in row):
        facts.append(f"crew {ship.parties}")
    pen.write(" · ".join(filter(None, facts)), _MARGIN, 40, 11, palette.faint)
    pen.line(
        f"M{_MARGIN} 48" + RACES[ship.race].look.rule * (_INNER // RULE_LENGTH), palette.rule, 1
    )
    return 54


def _clipped(words: str, most: int) -> str:
    return words if len(words) <= most else f"{words[: most - 1]}…"


def _in_rows(items: Sequence[T], most: int) -> list[Sequence[T]]:
    """As few rows as will hold them, and as even as may be."""
    across = ceil(len(items) / ceil(len(items) / most)) if items else 1
    return [items[start : start + across] for start in range(0, len(items), across)]


def _systems(pen: Pen, systems: list[SystemDisplay], thrust: int, y: float) -> float:
    cell = _INNER / _CELLS_ACROSS
    for row in _in_rows(systems, _CELLS_ACROSS):
        radius = 18 if row[0].arcs else 13
        for index, system in enumerate(row):
            x = WIDTH / 2 + (index - (len(row) - 1) / 2) * cell
            place = pen.at(x, y + radius, class_=f"system {system.state}")
            draw_system(place, system, thrust)
            size = min(9, 85 / len(system.name))
            place.write(system.name, 0, radius + 9, size, pen.palette.faint, "middle")
        y += 2 * radius + 15
    return y


def _track(pen: Pen, ship: ShipDisplay, y: float) -> float:
    """A row too long for the sheet runs on below."""
    longest = max(map(len, [*ship.armour, *ship.hull]), default=1)
    size = min(18, _INNER / min(longest, _MAX_BOXES_ACROSS))
    left = (WIDTH - size * min(longest, _MAX_BOXES_ACROSS)) / 2
    for kind, rows in (("armour", ship.armour), ("hull", ship.hull)):
        for row in rows:
            for index, box in enumerate(row):
                down, across = divmod(index, _MAX_BOXES_ACROSS)
                centre = left + (across + 0.5) * size, y + (down + 0.5) * size
                place = pen.at(*centre, size / 18, class_=kind + " lost" * box.lost)
                _box(place, getattr(RACES[ship.race].look, kind), box)
            y += size * ceil(len(row) / _MAX_BOXES_ACROSS) + 1
    return y + 6


def _box(pen: Pen, outline: str, box: Box) -> None:
    palette = pen.palette
    fill, ink = (palette.lost_fill, palette.lost) if box.lost else (palette.paper, palette.ink)
    if box.consumed:
        pen.add("path", d=outline, fill="none", stroke=palette.faint, stroke_dasharray="2 2")
        return
    pen.add("path", d=outline, fill=fill, stroke=ink)
    for star in range(box.crew):
        place = pen.at((star - (box.crew - 1) / 2) * 14 / box.crew, 0.4, 1.25 / box.crew)
        place.add("path", d=_STAR, fill=ink if box.lost else palette.accent, class_="crew")
    if box.lost:
        pen.line("M-6 6 6-6M-6-6 6 6", ink, 1.5)


def _group(pen: Pen, group: Group, y: float) -> float:
    palette = pen.palette
    words = [group.id, group.kind.replace("_", " "), group.status]
    if group.pilots != "regular":
        words.append(group.pilots)
    if group.flying:
        words.append(f"endurance {group.endurance}")
    pen.write(" · ".join(words), _MARGIN, y + 11, 10, palette.faint)
    for fighter in range(group.strength):
        place = pen.at(WIDTH - _MARGIN - 5 - 11 * fighter, y + 7)
        place.add("path", d="M0-5 4.5 5 0 2.5-4.5 5Z", fill=palette.ink, class_="fighter")
    return y + 16


def _notes(pen: Pen, ship: ShipDisplay, y: float) -> float:
    notes = [f"It {note}." for note in (*ship.notes, *ship.particulars)]
    if ship.status not in ("active", "undeployed"):
        notes.append(f"{ship.status.capitalize()}.")
    if ship.known < Known.EVERYTHING:
        notes.append("Sensors show no more than this.")
    for line in wrap(" ".join(notes), 54):
        pen.write(line, _MARGIN, y + 11, 11, pen.palette.accent)
        y += 15
    return y
