"""The battle plot as standalone SVG."""

import math
from collections.abc import Iterable

from backbone.plots import BRIGHT, DIM, GRID, faction_colours, label, night_sky, trace
from backbone.svg import Pen
from rulebook.battle.model import state as battle
from rulebook.battle.model.events import Event, Moved
from rulebook.battle.model.geometry import Point
from rulebook.battle.model.pieces import NEUTRAL
from tactical.pictures.terrain import draw_terrain

_PLOT = 900
_IN_VIEW = 16
_ARROWHEAD = ((0, -13), (8, 9), (0, 4), (-8, 9))


def battle_plot(view: battle.View, events: Iterable[Event], seats: Iterable[str] = ()) -> str:
    """The table now, with the paths flown in these events. `seats` fix the sides' colours."""
    colours = faction_colours(seats or view.tags) | {NEUTRAL: DIM}
    moves = [event for event in events if isinstance(event, Moved)]
    ships, groups = view.active_ships(), view.flying_groups()
    points = [piece.at for piece in (*ships, *groups, *view.markers)]  # type: ignore[attr-defined]
    points += [end for move in moves for leg in move.legs for end in (leg.start, leg.end)]
    deploying = any(ship.status == "undeployed" for ship in view.ships)
    zones = {tag: _half_circle(zone) for tag, zone in view.zones.items() if deploying}
    points += [point for outline in zones.values() for point in outline]
    points += _landmarks(view, points)
    xs, ys = zip(*(points or [(0.0, 0.0)]), strict=True)
    span = max(max(xs) - min(xs), max(ys) - min(ys), 24) * 1.25
    scale, middle = _PLOT / span, ((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2)

    def at(point: Point) -> Point:
        return _PLOT / 2 + (point[0] - middle[0]) * scale, _PLOT / 2 - (
            point[1] - middle[1]
        ) * scale

    pen = night_sky(_PLOT, _PLOT)
    _draw_graticule(pen, middle, span, scale)
    draw_terrain(pen.at(*at((0, 0)), scale), view.terrain, 15 / scale)
    for tag, outline in zones.items():
        trace(pen, map(at, outline), colours[tag])
    for move in (move for move in moves if move.ship in view.ship_by_id and move.legs):
        path = [move.legs[0].start, *(leg.end for leg in move.legs)]
        trace(pen, map(at, path), colours[view.ship_by_id[move.ship].side])
    for marker in view.markers:
        label(pen, at(marker.at), "×", colours[marker.side], 20)
    for group in groups:
        label(pen, at(group.at), f"∴{group.strength}", colours[group.side], 16)
    for ship in ships:
        pen.add("path", d=_arrowhead(at(ship.at), ship.facing), fill=colours[ship.side])
    _draw_labels(pen, [(ship.id.split("-")[1], at(ship.at)) for ship in ships])
    for row, tag in enumerate(view.tags):
        label(pen, (_PLOT - 40, 30 + 24 * row), tag, colours[tag], 18)
    return pen.markup()


def _arrowhead(at: Point, facing: int) -> str:
    (x, y), angle = map(round, at), math.radians(30 * facing)
    cos, sin = math.cos(angle), math.sin(angle)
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


def _draw_labels(pen: Pen, wanted: list[tuple[str, Point]]) -> None:
    """Each under its ship, or lower if that would overwrite another."""
    placed: list[Point] = []
    for words, (x, y) in wanted:
        y += 27
        while any(abs(x - other_x) < 32 and abs(y - other_y) < 16 for other_x, other_y in placed):
            y += 4
        placed.append((x, y))
        label(pen, (x, y), words, BRIGHT, 16)


def _draw_graticule(pen: Pen, middle: Point, span: float, scale: float) -> None:
    """Lines with their coordinates, since orders name points."""
    step = 12 * math.ceil(span / 120)
    for index in range(-6, 7):
        east, north = ((round(value / step) + index) * step for value in middle)
        x, y = _PLOT / 2 + (east - middle[0]) * scale, _PLOT / 2 - (north - middle[1]) * scale
        if 0 <= x <= _PLOT:
            pen.line(f"M{x:.0f} 0 {x:.0f} {_PLOT}", GRID, width=1)
            label(pen, (x, _PLOT - 8), f"x {east}", DIM, 14)
        if 0 <= y <= _PLOT:
            pen.line(f"M0 {y:.0f} {_PLOT} {y:.0f}", GRID, width=1)
            label(pen, (28, y - 4), f"y {north}", DIM, 14)
