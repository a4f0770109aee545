"""The look of star maps, battle plots and graphs, which must work in mail and with no script."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element

from backbone.svg import DARK, Pen

Point = tuple[float, float]

# The site's eight faction colours.
_COLOURS = ("#4db5ff", "#ff5d5d", "#ffe14d", "#3fd47c", "#a583ff", "#ff9a3c", "#ff8fd4", "#b8f5ee")
SKY, GRID, BRIGHT, DIM = "#0b1222", "#25324f", "#eef2fb", "#94a1bf"


def faction_colours(tags: Iterable[str]) -> dict[str, str]:
    return {tag: _COLOURS[seat % len(_COLOURS)] for seat, tag in enumerate(tags)}


def night_sky(width: float, height: float, zoom: float = 1) -> Pen:
    """A new picture, on which text is centred."""
    root = Element("svg", xmlns="http://www.w3.org/2000/svg")
    pen = Pen(root, DARK).sized(round(width), round(height))
    root.attrib.update(width=f"{width * zoom:.0f}", height=f"{height * zoom:.0f}")
    root.attrib.update({"font-family": "DejaVu Sans, sans-serif", "text-anchor": "middle"})
    pen.add("rect", width="100%", height="100%", fill=SKY)
    return pen


def trace(
    pen: Pen, points: Iterable[Point], colour: str, dashes: str = "3 5", width: int = 2
) -> None:
    path = "M" + " ".join(f"{x:.0f} {y:.0f}" for x, y in points)
    pen.add("path", d=path, fill="none", stroke=colour, stroke_width=width, stroke_dasharray=dashes)


def label(pen: Pen, at: Point, words: str, colour: str, size: int) -> None:
    pen.add("text", words, x=round(at[0]), y=round(at[1]), fill=colour, font_size=size)
