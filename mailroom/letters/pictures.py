"""The battle plot as standalone SVG, drawn to be read at the width of a phone."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from backbone.plots import DIM, GRID, faction_colours, label, night_sky, trace
from backbone.svg import Pen
from mailroom.letters import stencils
from mailroom.letters.spacing import Sheet
from rulebook.battle.model import state as battle
from rulebook.battle.model.field import ENEMY_RANGE
from rulebook.battle.model.geometry import Point, along
from rulebook.battle.model.pieces import NEUTRAL, Ship
from rulebook.battle.views.summary import call_sign
from tactical.pictures.terrain import anchors, draw_terrain

# In the pixels of a phone's page. The PNG has two to each of these.
WIDTH, LETTERING, _ZOOM = 366, 11, 2
_MARGIN, _SYMBOL, _ROW = 34, 16, 16
_HEIGHTS = 240, 440
_HEIGHT_A_COUNTER = 7  # so that a crowd has room
_CROWD = 60  # counters, among which the lines ahead of ships would only be clutter
_ZOOM_OF_A_CROWD = 1.25  # which keeps its mail small
_LEAST_SPAN, _IN_VIEW = 24, 16  # MU
_ARROWHEAD = ((0, -7), (4.5, 6), (0, 3), (-4.5, 6))
_SIZES = {"escort": 0.8, "cruiser": 1.0}  # of the arrowhead; larger ships have 1.2


class Counter(NamedTuple):
    name: str
    at: Point
    side: str
    ship: Ship | None = None
    symbol: str = ""  # if it is no ship


class Frame(NamedTuple):
    """The part of the table that is shown."""

    middle: Point
    scale: float
    height: int

    def at(self, point: Point) -> Point:
        east, north = (point[axis] - self.middle[axis] for axis in (0, 1))
        return WIDTH / 2 + east * self.scale, self.height / 2 - north * self.scale

    def cut_short(self, start: Point, end: Point) -> Point:
        """As far along a line from inside the picture as is still inside it."""
        shares = [1.0]
        for a, b, size in zip(start, end, (WIDTH, self.height), strict=True):
            if (edge := min(max(b, 2), size - 2)) != b:
                shares.append((edge - a) / (b - a))
        (x, y), share = start, min(shares)
        return x + (end[0] - x) * share, y + (end[1] - y) * share


def battle_plot(view: battle.View, seats: Iterable[str] = ()) -> str:
    """Each ship has a line to where it would coast. `seats` fix the sides' colours."""
    colours: dict[str, str] = faction_colours(seats or view.tags) | {NEUTRAL: DIM}
    deploying = any(ship.status == "undeployed" for ship in view.ships)
    zones = {tag: _half_circle(zone) for tag, zone in sorted(view.zones.items()) if deploying}
    counters = list(_counters(view))
    points = [*_engaged(view), *(point for outline in zones.values() for point in outline)]
    frame = _frame([*points, *_landmarks(view, points)], len(counters))
    zoom = _ZOOM if len(counters) < _CROWD else _ZOOM_OF_A_CROWD
    pen, sheet = night_sky(WIDTH, frame.height, zoom), Sheet(WIDTH, frame.height)
    _draw_graticule(pen, frame, sheet)
    draw_terrain(pen.at(*frame.at((0, 0)), frame.scale), view.terrain, lettering=None)
    for tag, outline in zones.items():
        trace(pen, map(frame.at, outline), colours[tag])
        zone = view.zones[tag]
        inside = along(zone.centre, zone.inward, -zone.radius / 2)
        label(pen, frame.at(inside), f"{tag}'s zone", colours[tag], LETTERING)
    _draw_counters(pen, frame, sheet, [*counters, *_features(view, frame, sheet)], colours)
    return pen.markup()


def _counters(view: battle.View) -> Iterator[Counter]:
    for ship in sorted(view.ships_on_table(), key=lambda ship: -ship.design.mass):
        yield Counter(call_sign(ship), ship.at, ship.side, ship)
    for group in view.flying_groups():
        yield Counter(group.id, group.at, group.side, symbol="∴")
    for marker in view.markers:
        if not marker.host:
            yield Counter(marker.id, marker.at, marker.side, symbol="×")


def _features(view: battle.View, frame: Frame, sheet: Sheet) -> Iterator[Counter]:
    """Those in the picture, under the ids by which the letter lists them."""
    places = anchors(view.terrain)
    for feature in view.terrain:
        (east, north), radius, symbol = places[feature.id], feature.shape.radius, "·"
        # A name would be lost on the face of a world, so a small feature is kept clear.
        if (across := 2 * radius * frame.scale) < WIDTH / 3:
            sheet.take(*frame.at((east - radius, north + radius)), across, across)
            north, symbol = north - radius - (_ROW / 2 + 1) / frame.scale, "↑"
        x, y = frame.at((east, north))
        if 0 < x < WIDTH and 0 < y < frame.height:
            yield Counter(feature.id, (east, north), NEUTRAL, symbol=symbol)


def _engaged(view: battle.View) -> list[Point]:
    """Where the fight is. A ship that has run far off must not shrink the rest to a blot."""
    gaps = [
        (min((math.dist(ship.at, foe.at) for foe in view.enemies_of(ship.side)), default=0), ship)
        for ship in view.active_ships()
    ]
    least = min((gap for gap, _ in gaps), default=0)
    return [ship.at for gap, ship in gaps if gap <= least + ENEMY_RANGE]


def _frame(points: list[Point], counters: int) -> Frame:
    xs, ys = zip(*(points or [(0.0, 0.0)]), strict=True)
    across, down = (max(max(each) - min(each), _LEAST_SPAN) for each in (xs, ys))
    least, most = (max(height, counters * _HEIGHT_A_COUNTER) for height in _HEIGHTS)
    scale = min((WIDTH - 2 * _MARGIN) / across, (most - 2 * _MARGIN) / down)
    middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    return Frame(middle, scale, max(least, round(down * scale) + 2 * _MARGIN))


def _draw_counters(
    pen: Pen, frame: Frame, sheet: Sheet, counters: list[Counter], colours: dict[str, str]
) -> None:
    """One that has no room where it is stands apart, on a line to a dot at its true place."""
    centre = WIDTH / 2, frame.height / 2
    spots = [frame.cut_short(centre, frame.at(counter.at)) for counter in counters]
    sheet.keep_clear(spots)
    placed = []
    for counter, spot in zip(counters, spots, strict=True):
        colour, name = colours[counter.side], counter.name
        if math.dist(spot, frame.at(counter.at)) > 1:
            name += f" at {round(counter.at[0])},{round(counter.at[1])}"
        elif counter.ship and counter.ship.speed and len(counters) < _CROWD:
            ahead = frame.cut_short(spot, frame.at(counter.ship.coasted()))
            pen.add(
                "path", d=_line(spot, ahead), fill="none", stroke=colour, stroke_dasharray="1 3"
            )
        width = stencils.words(name, LETTERING * _ZOOM).mask.width / _ZOOM
        room = sheet.place(spot, _SYMBOL, width + 3, _ROW)
        if room is None or room.symbol != spot:
            pen.add("circle", cx=round(spot[0]), cy=round(spot[1]), r=2, fill=colour)
        if room:
            if room.symbol != spot:
                pen.add(
                    "path", d=_line(spot, room.symbol), fill="none", stroke=DIM, stroke_width=0.5
                )
            placed.append((counter, name, room))
    for counter, name, room in placed:
        colour, (x, y) = colours[counter.side], room.symbol
        if counter.ship:
            size = _SIZES.get(counter.ship.size, 1.2)
            pen.add("path", d=_arrowhead(room.symbol, counter.ship.facing, size), fill=colour)
        else:
            label(pen, (x, y + 4), counter.symbol, colour, 14)
        label(pen, (room.words, y + 4), name, colour, LETTERING)


def _line(start: Point, end: Point) -> str:
    return "M" + " ".join(f"{x:.0f} {y:.0f}" for x, y in (start, end))


def _arrowhead(at: Point, facing: int, size: float = 1) -> str:
    (x, y), angle = map(round, at), math.radians(30 * facing)
    cos, sin = size * math.cos(angle), size * math.sin(angle)
    corners = (f"{x + a * cos - b * sin:.1f} {y + a * sin + b * cos:.1f}" for a, b in _ARROWHEAD)
    return f"M{' '.join(corners)}z"


def _landmarks(view: battle.View, points: list[Point]) -> list[Point]:
    """Enough of the terrain near the ships to bring it into the picture."""
    pairs = ((f.shape.nearest(point), point) for f in view.terrain for point in points)
    return [edge for edge, point in pairs if 0 < math.dist(edge, point) < _IN_VIEW]


def _half_circle(zone: battle.Zone) -> list[Point]:
    """The half circle in which a side may deploy."""
    (x, y), behind = zone.centre, math.atan2(-zone.inward[1], -zone.inward[0])
    last = 270 if zone.all_round else 90
    angles = [behind + math.radians(degrees) for degrees in (*range(-90, last + 1, 10), -90)]
    return [(x + zone.radius * math.cos(a), y + zone.radius * math.sin(a)) for a in angles]


def _draw_graticule(pen: Pen, frame: Frame, sheet: Sheet) -> None:
    """Lines with their coordinates, since orders name points."""
    step = 12 * math.ceil(44 / (12 * frame.scale))
    lines = math.ceil(max(WIDTH, frame.height) / 2 / (step * frame.scale))
    for index in range(-lines, lines + 1):
        east, north = ((round(value / step) + index) * step for value in frame.middle)
        x, y = frame.at((east, north))
        if 16 <= x <= WIDTH - 16:
            pen.line(f"M{x:.0f} 0 {x:.0f} {frame.height}", GRID, width=1)
            label(pen, (x, frame.height - 3), f"x {east}", DIM, 10)
        if 14 <= y <= frame.height - 16:
            pen.line(f"M0 {y:.0f} {WIDTH} {y:.0f}", GRID, width=1)
            label(pen, (18, y - 2), f"y {north}", DIM, 10)
            sheet.take(0, y - 11, 34, 10)
    sheet.take(0, frame.height - 12, WIDTH, 12)
