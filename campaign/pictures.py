"""Still pictures of a campaign: a faction's map, the whole map, a map being made, and charts."""

import math
from collections.abc import Container, Iterable, Mapping
from functools import cache

from backbone.plots import BRIGHT, DIM, GRID, SKY, Point, faction_colours, label, night_sky, trace
from backbone.svg import Pen
from rulebook.strategy.chart import Chart
from rulebook.strategy.fleets import Fleet, ships_of
from rulebook.strategy.hexes import Hex, column_row, hex_at, is_hex, on_chart
from rulebook.strategy.modes import mode_of
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.state import State
from rulebook.strategy.view import SystemView, View

_RADIUS = 36
_COLUMN, _ROW = _RADIUS * 1.5, _RADIUS * math.sqrt(3)
# In pixels. A map grows past that side only where its names could not otherwise be read.
_LONGEST_SIDE, _NARROWEST_COLUMN = 1800, 22
_LONGEST_NAME = 14


def star_map(view: View) -> str:
    colours = faction_colours(banner.tag for banner in view.factions)
    pen = _empty_map(view.width, view.height)
    for system in view.systems:
        _draw_system(pen, system, system.seen != view.turn, colours, view.options)
    _draw_fleets(pen, {view.faction.tag: view.fleets}, colours)
    return pen.markup()


def whole_map(state: State) -> str:
    colours = faction_colours(state.factions)
    pen = _empty_map(state.width, state.height)
    for s in state.systems.values():
        rp = state.options.yields.of(s.bodies)
        seen = SystemView(s.hex, s.name, s.bodies, rp, s.owner, s.yard, None, {})
        _draw_system(pen, seen, False, colours, state.options)
    _draw_fleets(pen, {tag: faction.fleets for tag, faction in state.factions.items()}, colours)
    return pen.markup()


def chart_to_edit(
    chart: Chart, chosen: str, starting_at: Mapping[str, str], options: CampaignOptions
) -> str:
    """Each hex is a link that chooses it. The page's style sizes the names, and hides details."""
    [home_colour] = faction_colours(["home"]).values()
    unit = mode_of(options).words.short_unit
    pen = _empty_map(chart.width, chart.height)
    # The page pans the picture and lays the sky behind it. A drawn one would move with the view.
    pen.element.remove(pen.element[0])
    for home in chart.homes:
        pen.add("path", d=_outline(home), fill=home_colour, fill_opacity=0.25, stroke=home_colour)
    for hex in _hexes(chart.width, chart.height):
        x, y = centre_of(hex)
        link = pen.add("a", href=f"?hex={hex}#map", tabindex=-1, aria_label=hex, data_hex=hex)
        link.add("path", d=_outline(hex), fill_opacity=0)
        pen.add("text", hex, x=x, y=y - 19, fill=DIM, font_size=11, class_="detail")
    if is_hex(chosen) and on_chart(chosen, chart.width, chart.height):
        outline = _outline(chosen)
        pen.add("path", d=outline, fill="none", stroke="#f2c661", stroke_width=4, class_="chosen")
    for star in chart.stars:
        (x, y), rp = centre_of(star.hex), options.yields.of(star.bodies)
        size = 3 + min(rp, 100) / 25
        pen.add("circle", cx=x, cy=y - 8, r=size, fill="#ffe9b0", pointer_events="none")
        whose = starting_at.get(star.hex, "Home")
        words = f"{whose} {rp}" if star.hex in chart.homes else f"{rp} {unit}"
        pen.add("text", words, x=x, y=y + 26, fill=DIM, font_size=11, class_="detail")
    for star in chart.stars:
        x, y = centre_of(star.hex)
        name = star.name if len(star.name) <= _LONGEST_NAME else f"{star.name[:_LONGEST_NAME]}…"
        pen.add("text", name, x=x, y=y, dy="0.95em", fill=BRIGHT, class_="name")
    return pen.markup()


def graph(series: Mapping[str, list[int]], tags: Iterable[str], dashed: Container[str] = ()) -> str:
    """A line for each faction, turn by turn. `tags` are all of them, which gives their colours."""
    width, height, margin = 440, max(240, 15 * len(series) + 40), 48
    turns = max([2, *map(len, series.values())]) - 1
    highest = max([4, *(value for values in series.values() for value in values)])
    unit = 10 ** int(math.log10(highest / 4))
    rung = unit * math.ceil(highest / 4 / unit)

    def at(turn: float, value: float) -> Point:
        across = margin + (width - 2 * margin) * turn / turns
        return across, height - 28 - (height - 44) * value / (4 * rung)

    pen = night_sky(width, height)
    for value in range(0, 4 * rung + 1, rung):
        trace(pen, [at(0, value), at(turns, value)], GRID, "none", 1)
        label(pen, (margin / 2, at(0, value)[1] + 4), str(value), DIM, 13)
    for turn in range(0, turns + 1, math.ceil(turns / 8)):
        label(pen, (at(turn, 0)[0], height - 8), str(turn), DIM, 13)
    colours, by_height = faction_colours(tags), sorted(series, key=lambda tag: series[tag][-1])
    below = math.inf
    for place, tag in enumerate(by_height):
        points = [at(*point) for point in enumerate(series[tag])]
        trace(pen, points, colours[tag], "5 3" if tag in dashed else "none")
        # Each label is beside its line's end, unless that would crowd those below or above it.
        below = max(min(below - 15, points[-1][1] + 4), 15 * (len(by_height) - place))
        label(pen, (width - margin / 2, below), tag, colours[tag], 13)
    return pen.markup()


def _empty_map(columns: int, rows: int) -> Pen:
    width, height = _COLUMN * (columns + 1), _ROW * (rows + 1)
    # With a whole number of pixels to a column, the grid repeats exactly and so compresses well.
    pixels = math.ceil(_COLUMN * min(1, _LONGEST_SIDE / max(width, height)))
    pen = night_sky(width, height, zoom=max(pixels, _NARROWEST_COLUMN) / _COLUMN)
    shapes = pen.add("defs")
    for column in (1, 2):
        hexes = "".join(_outline(hex_at(column, row + 1)) for row in range(rows))
        shapes.add("path", id=f"column-{column}", d=hexes, stroke=GRID, fill="none")
    for index in range(columns):
        pen.add("use", href=f"#column-{index % 2 + 1}", x=_COLUMN * (index - index % 2))
    return pen


def _draw_system(
    pen: Pen, system: SystemView, stale: bool, colours: dict[str, str], options: CampaignOptions
) -> None:
    x, y = centre_of(system.hex)
    if system.owner:
        colour = colours[system.owner]
        dashes, tint = ("5 4", 0.1) if stale else ("none", 0.25)
        pen.add(
            "path",
            d=_outline(system.hex),
            fill=colour,
            fill_opacity=tint,
            stroke=colour,
            stroke_width=2,
            stroke_dasharray=dashes,
        )
        label(pen, (x - 22, y - 4), system.owner, colour, 10)
    label(pen, (x, y - 19), system.hex, DIM, 11)
    size = 3 + min(system.rp or 40, 100) / 25
    pen.add("circle", cx=round(x), cy=round(y - 7), r=size, fill="#ffe9b0")
    label(pen, (x, y + 14), system.name, BRIGHT, 14)
    unit = mode_of(options).words.short_unit
    anchor = " ⚓" if system.yard else ""
    label(pen, (x, y + 27), f"{system.rp or '?'} {unit}{anchor}", DIM, 11)


def _draw_fleets(pen: Pen, fleets: Mapping[str, list[Fleet]], colours: dict[str, str]) -> None:
    crowd: dict[Hex, int] = {}
    for tag, own in fleets.items():
        for fleet in (fleet for fleet in own if fleet.route):
            trace(pen, map(centre_of, (fleet.hex, *fleet.route)), colours[tag])
        for hex in sorted({fleet.hex for fleet in own}):
            crowd[hex] = crowd.get(hex, -1) + 1
            x, y = centre_of(hex)
            x, y = x + 24 + 20 * crowd[hex], y - 8
            pen.add("circle", cx=round(x), cy=round(y), r=11, fill=colours[tag])
            label(pen, (x, y + 5), str(len(list(ships_of(own, hex)))), SKY, 13)


def _hexes(columns: int, rows: int) -> Iterable[Hex]:
    return (hex_at(column + 1, row + 1) for column in range(columns) for row in range(rows))


def centre_of(hex: Hex) -> Point:
    column, row = column_row(hex)
    return _COLUMN * column, _ROW * (row - 0.25 + (column % 2 == 0) / 2)


@cache
def _outline(hex: Hex) -> str:
    x, y = centre_of(hex)
    angles = (math.radians(60 * corner) for corner in range(6))
    corners = (f"{x + _RADIUS * math.cos(a):.0f} {y + _RADIUS * math.sin(a):.0f}" for a in angles)
    return f"M{' '.join(corners)}z"
