"""A design's direct fire by arc and range, as figures and as a chart."""

from collections.abc import Sequence
from math import cos, radians, sin

from backbone.svg import DARK, canvas
from rulebook.battle.engine.beam_dice import MEAN_DIE
from rulebook.battle.engine.gunnery import Weapon, weapon_of
from rulebook.battle.engine.kinds import KINDS
from rulebook.battle.model.pieces import Fitting
from rulebook.battle.races.savasku.stinger import STINGER, power_per_die
from rulebook.ships.design import ARCS, Arc, Design, System
from shipyard.sheets.symbols import BEARINGS

RANGES = (6, 12, 18, 24, 36, 48, 72)
_SIZE, _HUB, _RIM = 360, 22, 158


def firepower(design: Design) -> dict[int, dict[Arc, float]]:
    """The mean damage a turn to an unscreened ship, for each range at which there is any."""
    table = {inches: {arc: _in_arc(design, arc, inches) for arc in ARCS} for inches in RANGES}
    return {inches: arcs for inches, arcs in table.items() if any(arcs.values())}


def _in_arc(design: Design, arc: Arc, inches: int) -> float:
    bearing = [system for system in design.systems if arc in (system.arcs or ARCS)]
    # However many stingers bear, they share one pool of power (A27).
    dice = design.power // power_per_die(inches) * any(s.type == STINGER for s in bearing)
    others = (s.count * _mean(s, inches) for s in bearing if s.type != STINGER)
    return sum(others) + dice * MEAN_DIE[0]


def _mean(system: System, inches: int) -> float:
    kind, fitting = KINDS[system.type], Fitting("", system.type, system.arcs, system.fields)
    in_reach = isinstance(kind, Weapon) and inches <= kind.reach(fitting)
    return weapon_of(fitting).expected(fitting, inches, 0) if in_reach else 0


def firepower_chart(design: Design, beside: Sequence[Design] = ()) -> str:
    """Empty if it has no direct fire. Charts drawn `beside` each other share rings and shades."""
    own = firepower(design)
    if not own:
        return ""
    tables = [own, *map(firepower, beside)]
    rings = sorted({inches for each in tables for inches in each})
    table = {inches: own.get(inches) or dict.fromkeys(ARCS, 0.0) for inches in rings}
    most = max(max(arcs.values()) for each in tables for arcs in each.values())
    chart = canvas(f"Firepower of {design.name}, by arc and range", DARK)
    pen = chart.at(_SIZE / 2, _SIZE / 2)
    step = (_RIM - _HUB) / len(table)
    for ring, (inches, arcs) in enumerate(table.items()):
        inner = _HUB + ring * step
        for arc, damage in arcs.items():
            share, bearing = damage / most, BEARINGS[arc]
            cell = pen.add("g")
            cell.add("title", f"{arc} at {inches}″: {damage:.1f}")
            shape = _sector(bearing, inner, inner + step)
            cell.add("path", d=shape, fill=_shade(share), stroke=DARK.paper, stroke_width=2)
            x, y = _point(bearing, inner + step / 2)
            ink = DARK.paper if share > 0.5 else DARK.ink
            cell.write(f"{damage:.1f}" if damage else "", x, y + 4, 11, ink, "middle")
    for ring, inches in enumerate(table, 1):
        x, y = _point(150, _HUB + ring * step - 3)
        pen.add("rect", x=x - 11, y=y - 7, width=22, height=13, rx=6, fill=DARK.paper)
        pen.write(f"{inches}″", x, y + 3, 9, DARK.faint, "middle")
    for arc, bearing in BEARINGS.items():
        x, y = _point(bearing, _RIM + 13)
        pen.write(arc, x, y + 4, 12, DARK.faint, "middle")
    pen.add("path", d="M0-11 7 8 0 4-7 8Z", fill=DARK.ink)
    return chart.sized(_SIZE, _SIZE).markup()


def _point(bearing: float, radius: float) -> tuple[float, float]:
    return round(radius * sin(radians(bearing)), 1), round(-radius * cos(radians(bearing)), 1)


def _sector(bearing: int, inner: float, outer: float) -> str:
    corners = ((-30, outer), (30, outer), (30, inner), (-30, inner))
    a, b, c, d = ("{} {}".format(*_point(bearing + turn, radius)) for turn, radius in corners)
    return f"M{a}A{outer:.1f} {outer:.1f} 0 0 1 {b}L{c}A{inner:.1f} {inner:.1f} 0 0 0 {d}Z"


def _shade(share: float) -> str:
    cold, hot = (0x18, 0x23, 0x3C), (0xF2, 0xC2, 0x61)
    return "#" + "".join(
        f"{round(a + (b - a) * share):02x}" for a, b in zip(cold, hot, strict=True)
    )
