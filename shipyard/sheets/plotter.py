"""Drawing a ship's sheet straight onto a PDF page.

fpdf2's own SVG reader copies a style for every element, which is most of the cost of a pack. A
sheet has only groups, paths, rectangles and text, and the same few paths over and over.
"""

import re
from functools import lru_cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

from fontTools.pens.basePen import BasePen
from fontTools.svgLib.path import parse_path
from fpdf import FPDF
from fpdf.drawing_primitives import color_from_hex_string

from backbone.svg import Pen, xml_safe

_TRANSFORM = re.compile(r"translate\((\S+) (\S+)\) scale\((\S+)\)")  # as `Pen.at` writes it
_ANCHORS = {"start": 0, "middle": 0.5, "end": 1}
_PAINTS = {(True, True): "B", (True, False): "f", (False, True): "S", (False, False): "n"}


class _Frame(NamedTuple):
    """Where a group's origin is on the page, and the size of its unit, in millimetres."""

    x: float
    y: float
    scale: float


def plot(pdf: FPDF, sheet: Pen, x: float, y: float, height: float) -> None:
    """Its text is set in the PDF's present font."""
    _group(pdf, sheet.element, _Frame(x, y, height / float(sheet.element.attrib["height"])))


def _group(pdf: FPDF, group: Element, frame: _Frame) -> None:
    if moved := _TRANSFORM.fullmatch(group.get("transform", "")):
        x, y, scale = map(float, moved.groups())
        frame = _Frame(frame.x + x * frame.scale, frame.y + y * frame.scale, frame.scale * scale)
    k, unit = pdf.k, frame.scale * pdf.k
    placed = f"{unit:.4f} 0 0 {-unit:.4f} {frame.x * k:.2f} {(pdf.h - frame.y) * k:.2f} cm"
    for element in group:
        if element.tag == "g":
            _group(pdf, element, frame)
        elif element.tag == "text":
            _text(pdf, element, frame)
        elif element.tag != "title":
            pdf._out(f"q {placed} {_shape(element.tag, *element.attrib.items())} Q")


def _text(pdf: FPDF, text: Element, frame: _Frame) -> None:
    words, given = xml_safe(text.text or ""), text.attrib
    pdf.set_font_size(float(given["font-size"]) * frame.scale * pdf.k)
    pdf.set_text_color(color_from_hex_string(given["fill"]))
    assert pdf.current_font
    width = pdf.current_font.get_text_width(words, pdf.font_size_pt, None)[1] / pdf.k
    x = frame.x + float(given["x"]) * frame.scale - width * _ANCHORS[given["text-anchor"]]
    pdf.text(x, frame.y + float(given["y"]) * frame.scale, words)


@lru_cache(maxsize=1024)
def _shape(tag: str, *attributes: tuple[str, str]) -> str:
    """The PDF operators that paint it, in its group's units."""
    given = dict(attributes)
    outline = _Outline()
    parse_path(_rectangle(given) if tag == "rect" else given["d"], outline)
    fill, stroke = _colour(given.get("fill", "#000")), _colour(given.get("stroke", "none"))
    style = [f"{given.get('stroke-width', 1)} w 0 J 4 M [{given.get('stroke-dasharray', '')}] 0 d"]
    if fill:
        style.append(f"{fill} rg")
    if stroke:
        style.append(f"{stroke} RG")
    return " ".join([*style, *outline.operators, _PAINTS[bool(fill), bool(stroke)]])


def _colour(written: str) -> str:
    if written == "none":
        return ""
    return " ".join(f"{part:.3g}" for part in color_from_hex_string(written).colors)


def _rectangle(given: dict[str, str]) -> str:
    x, y, width, height, r = (float(given[name]) for name in ("x", "y", "width", "height", "rx"))
    across, down, corner = width - 2 * r, height - 2 * r, f"a{r} {r} 0 0 1"
    return (
        f"M{x + r} {y}h{across}{corner} {r} {r}v{down}{corner} {-r} {r}"
        f"h{-across}{corner} {-r} {-r}v{-down}{corner} {r} {-r}Z"
    )


class _Outline(BasePen):  # type: ignore[misc]
    """fontTools turns a path's arcs and quadratic curves into the cubic ones that PDF has."""

    def __init__(self) -> None:
        super().__init__()
        self.operators: list[str] = []

    def _add(self, operator: str, *points: tuple[float, float]) -> None:
        self.operators += [*(f"{x:.2f} {y:.2f}" for x, y in points), operator]

    def _moveTo(self, point: tuple[float, float]) -> None:
        self._add("m", point)

    def _lineTo(self, point: tuple[float, float]) -> None:
        self._add("l", point)

    def _curveToOne(self, *points: tuple[float, float]) -> None:
        self._add("c", *points)

    def _closePath(self) -> None:
        self._add("h")
