"""Still pictures of a campaign: a faction's map, the whole map, a map being made, and charts."""

import math
from collections.abc import Iterable, Iterator, Mapping

from backbone import svg
from backbone.svg import Point
from rulebook.strategy.chart import Chart, worth
from rulebook.strategy.fleets import Fleet, ships_of
from rulebook.strategy.hexes import Hex, column_row, hex_at
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.state import State
from rulebook.strategy.view import SystemView, View

_RADIUS = 36
_ROW = _RADIUS * math.sqrt(3)
_HOME = "HOME"


def star_map(view: View) -> str:
    colours = svg.faction_colours(banner.tag for banner in view.factions)
    marks = [
        mark
        for s in view.systems
        for mark in _system(s, s.seen != view.turn, colours, view.options)
    ]
    return _map(
        view.width, view.height, [*marks, *_fleets({view.faction.tag: view.fleets}, colours)]
    )


def whole_map(state: State) -> str:
    colours = svg.faction_colours(state.factions)
    systems = (
        SystemView(s.hex, s.name, s.bodies, worth(s.bodies), s.owner, s.yard, None, {})
        for s in state.systems.values()
    )
    marks = [mark for system in systems for mark in _system(system, False, colours, state.options)]
    marks += _fleets({tag: faction.fleets for tag, faction in state.factions.items()}, colours)
    return _map(state.width, state.height, marks)


def chart_to_edit(chart: Chart, chosen: Hex, options: CampaignOptions) -> str:
    """Each hex is a link that chooses it."""
    colours = svg.faction_colours([_HOME])
    marks: list[str] = []
    for star in chart.stars:
        owner = _HOME if star.hex in chart.homes else None
        seen = SystemView(star.hex, star.name, star.bodies, worth(star.bodies), owner, False, 0, {})
        marks += _system(seen, False, colours, options)
    for hex in _hexes(chart.width, chart.height):
        look = 'stroke="#f2c661" stroke-width="4"' * (hex == chosen)
        outline = f'<path d="{_outline(hex)}" fill-opacity="0" {look}/>'
        marks.append(f'<a href="?hex={hex}#system" tabindex="-1" aria-label="{hex}">{outline}</a>')
    return _map(chart.width, chart.height, marks)


def graph(series: Mapping[str, list[int]]) -> str:
    """A line for each faction, turn by turn."""
    width, height, margin = 560, 260, 44
    turns = max([2, *map(len, series.values())]) - 1
    highest = max([100, *(value for values in series.values() for value in values)])
    unit = 10 ** int(math.log10(highest / 4))
    rung = unit * math.ceil(highest / 4 / unit)

    def at(turn: float, value: float) -> Point:
        across = margin + (width - 2 * margin) * turn / turns
        return across, height - 28 - (height - 44) * value / (4 * rung)

    marks = []
    for value in range(0, 4 * rung + 1, rung):
        marks.append(svg.line([at(0, value), at(turns, value)], svg.GRID, "none"))
        marks.append(svg.text((margin / 2, at(0, value)[1] + 4), str(value), svg.DIM, 12))
    for turn in range(0, turns + 1, math.ceil(turns / 10)):
        marks.append(svg.text((at(turn, 0)[0], height - 8), str(turn), svg.DIM, 12))
    taken = math.inf
    colours = svg.faction_colours(series)
    for tag, values in sorted(series.items(), key=lambda item: item[1][-1]):
        marks.append(svg.line((at(*point) for point in enumerate(values)), colours[tag], "none"))
        taken = min(taken - 13, at(0, values[-1])[1] + 4)
        marks.append(svg.text((width - margin / 2, taken), tag, colours[tag], 12))
    return svg.picture(width, height, marks)


def _map(columns: int, rows: int, marks: list[str]) -> str:
    grid = "".join(map(_outline, _hexes(columns, rows)))
    width, height = _RADIUS * (1.5 * columns + 1.5), _ROW * (rows + 1)
    marks = [f'<path d="{grid}" fill="none" stroke="{svg.GRID}"/>', *marks]
    return svg.picture(width, height, marks, min(1.3, 1800 / max(width, height)))


def _system(
    system: SystemView, stale: bool, colours: dict[str, str], options: CampaignOptions
) -> Iterator[str]:
    x, y = _centre(system.hex)
    if system.owner:
        colour = colours[system.owner]
        dashes, tint = ("5 4", 0.1) if stale else ("none", 0.25)
        yield (
            f'<path d="{_outline(system.hex)}" fill="{colour}" fill-opacity="{tint}"'
            f' stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}"/>'
        )
        yield svg.text((x - 22, y - 4), system.owner, colour, 10)
    yield svg.text((x, y - 19), system.hex, svg.DIM, 11)
    size = 3 + min(system.rp or 40, 100) / 25
    yield f'<circle cx="{x:.0f}" cy="{y - 7:.0f}" r="{size}" fill="#ffe9b0"/>'
    yield svg.text((x, y + 14), system.name, svg.BRIGHT, 14)
    unit = "pts" if options.resource_free else "RP"
    yield svg.text((x, y + 27), f"{system.rp or '?'} {unit}" + " ⚓" * system.yard, svg.DIM, 11)


def _fleets(fleets: Mapping[str, list[Fleet]], colours: dict[str, str]) -> Iterator[str]:
    crowd: dict[Hex, int] = {}
    for tag, own in fleets.items():
        for fleet in (fleet for fleet in own if fleet.route):
            yield svg.line(map(_centre, (fleet.hex, *fleet.route)), colours[tag])
        for hex in sorted({fleet.hex for fleet in own}):
            crowd[hex] = crowd.get(hex, -1) + 1
            x, y = _centre(hex)
            x, y = x + 24 + 20 * crowd[hex], y - 8
            yield f'<circle cx="{x:.0f}" cy="{y:.0f}" r="11" fill="{colours[tag]}"/>'
            yield svg.text((x, y + 5), str(len(list(ships_of(own, hex)))), svg.SKY, 13)


def _hexes(columns: int, rows: int) -> Iterable[Hex]:
    return (hex_at(column + 1, row + 1) for column in range(columns) for row in range(rows))


def _centre(hex: Hex) -> Point:
    column, row = column_row(hex)
    return _RADIUS * 1.5 * column, _ROW * (row - 0.25 + (column % 2 == 0) / 2)


def _outline(hex: Hex) -> str:
    x, y = _centre(hex)
    angles = (math.radians(60 * corner) for corner in range(6))
    corners = (f"{x + _RADIUS * math.cos(a):.0f} {y + _RADIUS * math.sin(a):.0f}" for a in angles)
    return f"M{' '.join(corners)}z"
