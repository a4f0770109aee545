"""The whole map, turn by turn, as one picture. Its frames are shown by `static/js/film.js`."""

import math
from collections import Counter
from collections.abc import Iterable

from backbone.plots import BRIGHT, DIM, faction_colours, night_sky
from backbone.svg import Pen
from campaign.history.gate import FleetMark, Reader
from campaign.history.review import require_closed
from campaign.pictures import centre_of
from rulebook.strategy.hexes import Hex

_MARGIN = 80
_TERRITORY = 150  # across, so that systems a jump apart nearly touch
# The points from which a force is drawn, and how large. A lone picket is left out.
_SIZES = {1500: 44, 600: 32, 150: 20}


def time_lapse(reader: Reader) -> str:
    require_closed(reader.campaign)
    colours = faction_colours(reader.factions)
    pen = _sky(map(Hex, reader.places))
    battles: dict[int, set[Hex]] = {}
    for turn, hex in reader.entries().filter(kind="fought").values_list("turn", "hex"):
        battles.setdefault(turn, set()).add(Hex(hex))
    below, stars, above = (pen.add("g", stroke_linecap="round", fill="none") for _ in range(3))
    _draw_stars(stars, reader)
    turns = reader.turn_by_turn()
    for turn, (owners, fleets) in enumerate(turns):
        shown = {"data_frame": str(turn)} | ({} if turn == len(turns) - 1 else {"hidden": "hidden"})
        ground, sky = below.add("g", None, **shown), above.add("g", None, **shown)
        for tag, colour in colours.items():
            held = (hex for hex, owner in owners.items() if owner == tag)
            _dots(ground, held, stroke=colour, stroke_width=_TERRITORY, opacity=0.3)
            _draw_fleets(sky, [fleet for fleet in fleets if fleet.tag == tag], colour)
        for hex in sorted(battles.get(turn, ())):
            x, y = centre_of(hex)
            cross = f"M{x - 48:.0f} {y - 42:.0f}l26 26m0-26-26 26"
            sky.add("path", d=cross, stroke="#fff", stroke_width=7)
    return pen.markup()


def _sky(hexes: Iterable[Hex]) -> Pen:
    xs, ys = zip(*map(centre_of, hexes), strict=True)
    left, top = min(xs) - _MARGIN, min(ys) - _MARGIN
    width, height = max(xs) + _MARGIN - left, max(ys) + _MARGIN - top
    pen = night_sky(width, height)
    pen.element.remove(pen.element[0])  # The page lays the sky behind it.
    pen.element.set("viewBox", f"{left:.0f} {top:.0f} {width:.0f} {height:.0f}")
    return pen


def _draw_stars(pen: Pen, reader: Reader) -> None:
    """A phone has room for the names of the homes alone, which the page's style picks out."""
    changes = reader.entries().filter(kind="held").values_list("hex", "fact")
    homes = {hex for hex, change in changes if change.home_of}
    _dots(pen, map(Hex, reader.places), stroke="#ffe9b0", stroke_width=12)
    size = 24 * math.sqrt(max(1, len(reader.places) / 40))
    for hex, name in reader.places.items():
        (x, y), is_home = centre_of(Hex(hex)), hex in homes
        look = {"class_": "home" if is_home else "star", "fill": BRIGHT if is_home else DIM}
        pen.add("text", name, x=x, y=y, dy="1.5em", font_size=size, **look)


def _draw_fleets(pen: Pen, fleets: list[FleetMark], colour: str) -> None:
    forces: Counter[Hex] = Counter()
    jumps = set()
    for _, hex, came_from, points in fleets:
        forces[hex] += points
        if came_from and points >= min(_SIZES):
            (x, y), (to_x, to_y) = centre_of(came_from), centre_of(hex)
            jumps.add(f"M{x:.0f} {y:.0f} {to_x:.0f} {to_y:.0f}")
    if jumps:
        pen.add("path", d="".join(sorted(jumps)), stroke=colour, stroke_width=5, opacity=0.7)
    for least, size in _SIZES.items():
        drawn = [hex for hex, points in forces.items() if points >= least]
        _dots(pen, drawn, stroke=colour, stroke_width=size)
        forces = Counter({hex: points for hex, points in forces.items() if points < least})


def _dots(pen: Pen, hexes: Iterable[Hex], **look: str | float) -> None:
    """As the round ends of lines with no length, which is a fifth of the size of circles."""
    if path := "".join("M{:.0f} {:.0f}h0".format(*centre_of(hex)) for hex in sorted(hexes)):
        pen.add("path", None, d=path, **look)
