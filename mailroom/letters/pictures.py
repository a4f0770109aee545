"""The star map and the battle plot as standalone SVG, and their rasterising for mail."""

import math
from collections.abc import Iterable, Iterator
from html import escape

import resvg_py
from django.conf import settings

from rulebook.battle import state as battle
from rulebook.battle.events import Event, Moved
from rulebook.battle.geometry import Point
from rulebook.strategy.fleets import ships_of
from rulebook.strategy.hexes import Hex, column_row, hex_at
from rulebook.strategy.view import SystemView, View

# The site's eight faction colours.
_COLOURS = ("#4db5ff", "#ff5d5d", "#ffe14d", "#3fd47c", "#a583ff", "#ff9a3c", "#ff8fd4", "#b8f5ee")
_SKY, _GRID, _TEXT, _DIM = "#0b1222", "#25324f", "#eef2fb", "#94a1bf"
_RADIUS = 36
_ROW = _RADIUS * math.sqrt(3)
_PLOT = 900


def as_png(svg: str) -> bytes:
    font = settings.ASSETS_DIR / "static" / "fonts" / "dejavu-sans.ttf"
    return bytes(resvg_py.svg_to_bytes(svg, font_files=[str(font)], skip_system_fonts=True))


def star_map(view: View) -> str:
    colours = _colours(banner.tag for banner in view.factions)
    own = colours[view.faction.tag]
    hexes = [hex_at(c + 1, r + 1) for c in range(view.width) for r in range(view.height)]
    grid = "".join(map(_outline, hexes))
    marks = [f'<path d="{grid}" fill="none" stroke="{_GRID}"/>']
    marks += [mark for system in view.systems for mark in _system(system, view.turn, colours)]
    for fleet in (fleet for fleet in view.fleets if fleet.route):
        marks.append(_trail(map(_centre, (fleet.hex, *fleet.route)), own))
    for hex in sorted({fleet.hex for fleet in view.fleets}):
        x, y = _centre(hex)
        count = len(list(ships_of(view.fleets, hex)))
        marks.append(f'<circle cx="{x + 24:.0f}" cy="{y - 8:.0f}" r="11" fill="{own}"/>')
        marks.append(_text((x + 24, y - 3), str(count), _SKY, 13))
    width, height = _RADIUS * (1.5 * view.width + 1.5), _ROW * (view.height + 1)
    return _svg(width, height, marks, min(1.3, 1800 / max(width, height)))


def battle_plot(view: battle.View, events: Iterable[Event]) -> str:
    """The table now, with the paths flown in these events."""
    colours, moves = _colours(view.tags), [e for e in events if isinstance(e, Moved)]
    ships, groups = view.active_ships(), view.flying_groups()
    points = [piece.at for piece in (*ships, *groups, *view.markers)]  # type: ignore[attr-defined]
    points += [end for move in moves for leg in move.legs for end in (leg.start, leg.end)]
    deploying = any(ship.status == "undeployed" for ship in view.ships)
    zones = {tag: _half_circle(zone) for tag, zone in view.zones.items() if deploying}
    points += [point for outline in zones.values() for point in outline]
    xs, ys = zip(*(points or [(0.0, 0.0)]), strict=True)
    span = max(max(xs) - min(xs), max(ys) - min(ys), 24) * 1.25
    scale, middle = _PLOT / span, ((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2)

    def at(point: Point) -> Point:
        return _PLOT / 2 + (point[0] - middle[0]) * scale, _PLOT / 2 - (
            point[1] - middle[1]
        ) * scale

    marks = list(_graticule(middle, span, scale))
    marks += [_trail(map(at, outline), colours[tag]) for tag, outline in zones.items()]
    for move in (move for move in moves if move.ship in view.ship_by_id and move.legs):
        path = [move.legs[0].start, *(leg.end for leg in move.legs)]
        marks.append(_trail(map(at, path), colours[view.ship_by_id[move.ship].side]))
    for marker in view.markers:
        marks.append(_text(at(marker.at), "×", colours[marker.side], 20))
    for group in groups:
        marks.append(_text(at(group.at), f"∴{group.strength}", colours[group.side], 16))
    for ship in ships:
        x, y = at(ship.at)
        pose = f"translate({x:.0f} {y:.0f}) rotate({30 * ship.facing})"
        marks.append(
            f'<path d="M0-13 8 9 0 4-8 9z" transform="{pose}" fill="{colours[ship.side]}"/>'
        )
    marks += _labels([(ship.id.split("-")[1], at(ship.at)) for ship in ships])
    marks += [
        _text((_PLOT - 40, 30 + 24 * n), tag, colours[tag], 18) for n, tag in enumerate(colours)
    ]
    return _svg(_PLOT, _PLOT, marks, 1)


def _half_circle(zone: battle.Zone) -> list[Point]:
    """The half circle in which a side may deploy."""
    (x, y), behind = zone.centre, math.atan2(-zone.inward[1], -zone.inward[0])
    angles = [behind + math.radians(degrees) for degrees in (*range(-90, 91, 10), -90)]
    return [(x + zone.radius * math.cos(a), y + zone.radius * math.sin(a)) for a in angles]


def _labels(wanted: list[tuple[str, Point]]) -> Iterator[str]:
    """Each under its ship, or lower if that would overwrite another."""
    placed: list[Point] = []
    for words, (x, y) in wanted:
        y += 27
        while any(abs(x - other_x) < 32 and abs(y - other_y) < 16 for other_x, other_y in placed):
            y += 4
        placed.append((x, y))
        yield _text((x, y), words, _TEXT, 16)


def _graticule(middle: Point, span: float, scale: float) -> Iterator[str]:
    """Lines with their coordinates, since orders name points."""
    step = 12 * math.ceil(span / 120)
    for index in range(-6, 7):
        east, north = ((round(value / step) + index) * step for value in middle)
        x, y = _PLOT / 2 + (east - middle[0]) * scale, _PLOT / 2 - (north - middle[1]) * scale
        yield f'<path d="M{x:.0f} 0V{_PLOT}M0 {y:.0f}H{_PLOT}" stroke="{_GRID}"/>'
        yield _text((x, _PLOT - 8), f"x {east}", _DIM, 14) + _text(
            (28, y - 4), f"y {north}", _DIM, 14
        )


def _system(system: SystemView, turn: int, colours: dict[str, str]) -> Iterator[str]:
    x, y = _centre(system.hex)
    if system.owner:
        colour, stale = colours[system.owner], system.seen != turn
        dashes, tint = (' stroke-dasharray="5 4"', 0.1) if stale else ("", 0.25)
        yield (
            f'<path d="{_outline(system.hex)}" fill="{colour}" fill-opacity="{tint}"'
            f' stroke="{colour}" stroke-width="2"{dashes}/>'
        )
        yield _text((x - 20, y - 4), system.owner, colour, 10)
    yield _text((x, y - 19), system.hex, _DIM, 11)
    yield f'<circle cx="{x:.0f}" cy="{y - 7:.0f}" r="{3 + (system.rp or 40) / 25}" fill="#ffe9b0"/>'
    yield _text((x, y + 14), system.name, _TEXT, 14)
    yield _text((x, y + 27), f"{system.rp or '?'} RP" + " ⚓" * system.yard, _DIM, 11)


def _colours(tags: Iterable[str]) -> dict[str, str]:
    return {tag: _COLOURS[seat % len(_COLOURS)] for seat, tag in enumerate(tags)}


def _centre(hex: Hex) -> Point:
    column, row = column_row(hex)
    return _RADIUS * 1.5 * column, _ROW * (row - 0.25 + (column % 2 == 0) / 2)


def _outline(hex: Hex) -> str:
    x, y = _centre(hex)
    angles = (math.radians(60 * corner) for corner in range(6))
    corners = (f"{x + _RADIUS * math.cos(a):.0f} {y + _RADIUS * math.sin(a):.0f}" for a in angles)
    return f"M{' '.join(corners)}z"


def _trail(points: Iterable[Point], colour: str) -> str:
    path = " ".join(f"{x:.0f} {y:.0f}" for x, y in points)
    return (
        f'<path d="M{path}" fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="3 5"/>'
    )


def _text(at: Point, words: str, colour: str, size: int) -> str:
    place = f'x="{at[0]:.0f}" y="{at[1]:.0f}"'
    return f'<text {place} fill="{colour}" font-size="{size}">{escape(words)}</text>'


def _svg(width: float, height: float, marks: list[str], zoom: float) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0f} {height:.0f}"'
        f' width="{width * zoom:.0f}" height="{height * zoom:.0f}"'
        ' font-family="DejaVu Sans" text-anchor="middle">'
        f'<rect width="100%" height="100%" fill="{_SKY}"/>{"".join(marks)}</svg>'
    )
