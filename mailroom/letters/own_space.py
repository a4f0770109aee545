"""The map in a report: a faction's own space and its borders, drawn to be read on a phone.

The marks keep their size however much space there is to show, so there is no grid of hexes to fit
them into. A name goes wherever it has room, and one that has none is left out.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from backbone.plots import BRIGHT, DIM, SKY, Point, faction_colours, label, night_sky, trace
from backbone.svg import Pen
from mailroom.letters import stencils
from mailroom.letters.layout import clipped
from mailroom.letters.spacing import Sheet
from rulebook.strategy.events import Contact, Event, Moved, Retreated
from rulebook.strategy.fleets import is_picket
from rulebook.strategy.hexes import Hex, column_row
from rulebook.strategy.report.threats import Threat, threats
from rulebook.strategy.view import SystemView, View
from rulebook.terms import Tag

# In pixels of a picture that a phone shows at about half of its size.
_WIDTH, _TALLEST, _MARGIN, _KEY_ROW = 732, 700, 56, 34
_TEXT, _LINE, _MARK, _FLEET = 22, 24, 9, 17
_WIDEST_COLUMN = 70
_LONGEST_NAME = 14


def own_space(view: View, events: Sequence[Event]) -> str:
    dangers = threats(view)
    battles = {event.hex for event in events if isinstance(event, Contact) and event.hex}
    chart = _Chart(view, shown_around(view) | battles, battles, dangers)
    chart.draw_moves(events)
    chart.draw_systems()
    chart.draw_names()
    chart.draw_key()
    return chart.pen.markup()


def shown_around(view: View) -> set[Hex]:
    """Where it is, and the systems that are a jump from there."""
    own = {system.hex for system in view.systems if view.holds(system.hex)}
    own = own | {fleet.hex for fleet in view.fleets} or {view.faction.home}
    return own.union(*(view.neighbours[hex] for hex in own))


def _on_plane(hex: Hex) -> Point:
    """In columns."""
    column, row = column_row(hex)
    return column, (row + (0.5 if column % 2 == 0 else 0)) * 2 / math.sqrt(3)


class _Chart:
    def __init__(
        self, view: View, shown: set[Hex], battles: set[Hex], dangers: list[Threat]
    ) -> None:
        self.view, self.battles, self.dangers = view, battles, dangers
        self.colours = faction_colours(banner.tag for banner in view.factions)
        self.own = self.colours[view.faction.tag]
        xs, ys = zip(*map(_on_plane, shown), strict=True)
        across, down = max(xs) - min(xs), max(ys) - min(ys)
        self.scale = min(
            _WIDEST_COLUMN,
            (_WIDTH - 2 * _MARGIN) / (across or 1),
            (_TALLEST - 2 * _MARGIN) / (down or 1),
        )
        self.height = round(down * self.scale) + 2 * _MARGIN
        self.middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        self.systems = [system for system in view.systems if system.hex in shown]
        self.ships = Counter(
            fleet.hex
            for fleet in view.fleets
            if not is_picket(fleet, view.designs)
            for _ in fleet.ships
        )
        self.key = list(_in_rows(self._key()))
        self.pen = night_sky(_WIDTH, self.height + _KEY_ROW * len(self.key) + 8)
        self.sheet = Sheet(_WIDTH, self.height)

    def at(self, hex: Hex) -> Point:
        x, y = _on_plane(hex)
        return (
            round(_WIDTH / 2 + (x - self.middle[0]) * self.scale),
            round(self.height / 2 + (y - self.middle[1]) * self.scale),
        )

    def draw_moves(self, events: Iterable[Event]) -> None:
        """A route is drawn only to its next stop, since the rest may be far outside."""
        jumps = [(e.origin, e.hex) for e in events if isinstance(e, Moved | Retreated) and e.hex]
        for start, end in dict.fromkeys(jumps):
            self._arrow(start, end, self.own, "none")
        for start, end in dict.fromkeys((f.hex, f.route[0]) for f in self.view.fleets if f.route):
            self._arrow(start, end, self.own, "8 8")
        for threat in self.dangers:
            for hex in () if threat.is_picket else threat.reaches:
                self._arrow(threat.hex, hex, self.colours[threat.tag], "3 7")

    def _arrow(self, start: Hex, end: Hex, colour: str, dashes: str) -> None:
        (x0, y0), (x1, y1) = self.at(start), self.at(end)
        length = math.hypot(x1 - x0, y1 - y0)
        dx, dy = (x1 - x0) / length, (y1 - y0) / length
        short = self._radius(end) + 5
        tip = x1 - dx * short, y1 - dy * short
        base = tip[0] - dx * 14, tip[1] - dy * 14
        trace(self.pen, [(x0, y0), base], colour, dashes, width=3)
        wings = (base[0] - dy * 6, base[1] + dx * 6), (base[0] + dy * 6, base[1] - dx * 6)
        _polygon(self.pen, [tip, *wings], colour)

    def _radius(self, hex: Hex) -> int:
        return _FLEET if hex in self.ships or any(t.hex == hex for t in self.dangers) else _MARK

    def draw_systems(self) -> None:
        dangers = {threat.hex: threat for threat in reversed(self.dangers)}
        for system in (each for each in self.systems if each.hex not in dangers):
            size = _FLEET if system.hex in self.ships and system.yard else _MARK
            _star(self.pen, self.at(system.hex), self._colour(system), system, size)
        for hex, threat in dangers.items():
            _warning(self.pen, self.at(hex), self.colours[threat.tag], threat)
        for hex, ships in self.ships.items():
            _counter(self.pen, self.at(hex), self.own, str(ships))
        for hex in {*(system.hex for system in self.systems), *self.ships}:
            (x, y), reach = self.at(hex), self._radius(hex)
            self.sheet.take(x - reach, y - reach, 2 * reach, 2 * reach)

    def draw_names(self) -> None:
        """Those that an order is likeliest to need come first."""
        pressing = {*self.ships, *self.battles, *(threat.hex for threat in self.dangers)}
        for system in sorted(self.systems, key=lambda s: (s.hex not in pressing, -(s.rp or 0))):
            name = clipped(system.name, _LONGEST_NAME)
            words = f"{name} ⚔" if system.hex in self.battles else name
            width = _width(words) + 6
            places = self._places_for(system.hex, width)
            if corner := next((at for at in places if self.sheet.is_free(*at, width, _LINE)), None):
                self.sheet.take(*corner, width, _LINE)
                self._write(system, words, corner, width)

    def _places_for(self, hex: Hex, width: int) -> list[Point]:
        """Top left corners, the best first."""
        (x, y), gap = self.at(hex), self._radius(hex) + 2
        centred = min(max(x - width / 2, 0), _WIDTH - width)
        above, level, below = y - gap - _LINE, y - _LINE / 2, y + gap
        corners = [(centred, below), (centred, above), (x + gap, level), (x - gap - width, level)]
        return corners + [(left, top) for top in (below, above) for left in (x - 8, x + 8 - width)]

    def _write(self, system: SystemView, words: str, corner: Point, width: int) -> None:
        (left, top), (right, bottom) = corner, (corner[0] + width, corner[1] + _LINE)
        backing = [(left, top), (right, top), (right, bottom), (left, bottom)]
        _polygon(self.pen, backing, SKY, opacity=0.6)  # It dims any arrow behind the name.
        colour = BRIGHT if self.view.holds(system.hex) else self._colour(system)
        label(self.pen, (left + width / 2, bottom - 5), words, colour, _TEXT)

    def _colour(self, system: SystemView) -> str:
        return self.colours[system.owner] if system.owner else DIM

    def _key(self) -> Iterator[tuple[str, str]]:
        """Words in their colours, for only what the picture has."""
        owners: dict[Tag, None] = dict.fromkeys(s.owner for s in self.systems if s.owner)
        yield from ((f"● {tag}", self.colours[tag]) for tag in owners)
        yield "○ unvisited", DIM
        if any(system.yard for system in self.systems):
            yield "■ yard", DIM
        if self.ships:
            yield "❸ ships", self.own
        if self.dangers:
            yield "▲ enemy", DIM
        if self.battles:
            yield "⚔ battle", DIM

    def draw_key(self) -> None:
        for number, row in enumerate(self.key, 1):
            x = (_WIDTH - sum(_width(words) + _TEXT for words, _ in row) + _TEXT) / 2
            for words, colour in row:
                foot = x + _width(words) / 2, self.height + _KEY_ROW * number - 10
                label(self.pen, foot, words, colour, _TEXT)
                x += _width(words) + _TEXT


def _in_rows(key: Iterable[tuple[str, str]]) -> Iterator[list[tuple[str, str]]]:
    row: list[tuple[str, str]] = []
    for entry in key:
        if sum(_width(words) + _TEXT for words, _ in (*row, entry)) > _WIDTH:
            yield row
            row = []
        row.append(entry)
    yield row


def _width(words: str) -> int:
    return stencils.words(words, _TEXT).mask.width


def _star(pen: Pen, at: Point, colour: str, system: SystemView, size: int) -> None:
    """A yard's square is drawn large enough to show behind a counter."""
    x, y = at
    if system.yard:
        corners = (-1, -1), (1, -1), (1, 1), (-1, 1)
        _polygon(pen, [(x + a * size, y + b * size) for a, b in corners], colour)
        return
    pen.add("circle", cx=x, cy=y, r=size if system.owner else size - 2, fill=colour)
    if system.seen is None:
        pen.add("circle", cx=x, cy=y, r=size - 4, fill=SKY)


def _warning(pen: Pen, at: Point, colour: str, threat: Threat) -> None:
    (x, y), size = at, 13 if threat.is_picket else 20
    _polygon(pen, [(x, y - size), (x + size, y + size * 0.75), (x - size, y + size * 0.75)], colour)
    if not threat.is_picket:
        label(pen, (x, y + 11), "!", SKY, _TEXT)


def _counter(pen: Pen, at: Point, colour: str, ships: str) -> None:
    x, y = at
    pen.add("circle", cx=x, cy=y, r=_FLEET, fill=colour)
    label(pen, (x, y + 8), ships, SKY, _TEXT)


def _polygon(pen: Pen, corners: Iterable[Point], colour: str, opacity: float = 1) -> None:
    path = f"M{' '.join(f'{x:.0f} {y:.0f}' for x, y in corners)}z"
    pen.add("path", d=path, fill=colour, fill_opacity=opacity)
