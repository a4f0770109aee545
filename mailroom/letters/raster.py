"""Turning a letter's SVG into a small PNG, cheaply.

Star maps and battle plots are mostly empty sky. resvg pays for every pixel of that, and shades no
two hexes or words alike, so they compress badly. Here the plain marks of `backbone.plots` are
stamped at whole pixels through stencils. resvg draws all else: terrain, and ship sheets.
"""

import io
import re
from collections.abc import Iterable
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring, tostring

import resvg_py
from PIL import Image, ImageColor

from backbone.plots import SKY, Point
from backbone.svg import xml_safe
from mailroom.letters import stencils
from mailroom.letters.stencils import Stencil

_NAMESPACE = 'xmlns="http://www.w3.org/2000/svg"'
_MOST_IN_A_SWATCH = 8192
_PAINT = {"fill", "fill-opacity", "stroke", "stroke-width", "stroke-dasharray"}
_PLAIN_ATTRIBUTES = {
    "text": {"x", "y", "fill", "font-size"},
    "circle": {"cx", "cy", "r", "fill"},
    "path": {"d", "id", *_PAINT},
    "use": {"href", "x"},
    "defs": set(),
}
_STRAIGHT_LINES = re.compile(r"(M[-\d. ]+z?)+")
# From Hebrew to Khmer, and Arabic's forms: Pillow neither joins letters nor writes leftward.
_NEEDS_SHAPING = re.compile("[\u0300-\u036f\u0590-\u17ff\u200c-\u200f\ufb1d-\ufeff]")


def as_png(drawing: str) -> bytes:
    drawing = xml_safe(drawing)  # It may have been stored as it was drawn by an older version.
    root = fromstring(drawing.replace(_NAMESPACE, "", 1))
    if not len(root) or root[0].attrib != {"width": "100%", "height": "100%", "fill": SKY}:
        return _by_resvg(drawing)
    plot = _Plot(root)
    marks = [mark for mark in root[1:] if mark.tag != "g" or len(mark)]
    # A layer costs as much as a whole picture, so there is one for scenery and one for words.
    scenery = [mark for mark in marks if not _is_plain(mark) and mark.tag != "text"]
    words = [mark for mark in marks if not _is_plain(mark) and mark.tag == "text"]
    for mark in marks:
        if _is_plain(mark):
            plot.stamp(mark)
        elif scenery and mark is scenery[0]:
            plot.overlay(scenery)
    if words:
        plot.overlay(words)
    png = io.BytesIO()
    _with_palette(plot.image).save(png, "PNG")
    return png.getvalue()


def _with_palette(image: Image.Image) -> Image.Image:
    """The palette is chosen from a swatch of the colours used, which is quicker than from all."""
    swatch = image
    if used := image.getcolors(_MOST_IN_A_SWATCH):
        swatch = Image.new("RGB", (len(used), 1))
        swatch.putdata([colour for _, colour in used])
    chosen = swatch.quantize(255, Image.Quantize.FASTOCTREE)
    chosen.putpalette([*ImageColor.getrgb(SKY), *(chosen.getpalette() or ())[: 3 * 255]])
    return image.quantize(palette=chosen, dither=Image.Dither.NONE)


def _by_resvg(drawing: str) -> bytes:
    fonts = [str(stencils.font_file())]
    return bytes(resvg_py.svg_to_bytes(drawing, font_files=fonts, skip_system_fonts=True))


@lru_cache(4)
def _layer(drawing: str) -> tuple[Image.Image, tuple[int, int]]:
    """The part that is not clear, and its corner. Each side of a battle gets the same terrain."""
    drawn = Image.open(io.BytesIO(_by_resvg(drawing)))
    box = drawn.getbbox() or (0, 0, 0, 0)
    return drawn.crop(box), box[:2]


def _is_plain(mark: Element) -> bool:
    if mark.tag not in _PLAIN_ATTRIBUTES or not mark.attrib.keys() <= _PLAIN_ATTRIBUTES[mark.tag]:
        return False
    if mark.tag == "path":
        return bool(_STRAIGHT_LINES.fullmatch(mark.attrib["d"]))
    return not _NEEDS_SHAPING.search(mark.text or "")


class _Plot:
    def __init__(self, root: Element) -> None:
        self.root = root
        size = int(root.attrib["width"]), int(root.attrib["height"])
        self.zoom = size[0] / float(root.attrib["viewBox"].split()[2])
        self.image = Image.new("RGB", size, SKY)

    def overlay(self, marks: Iterable[Element]) -> None:
        layer = Element("svg", self.root.attrib, xmlns="http://www.w3.org/2000/svg")
        layer.extend(marks)
        drawn, corner = _layer(tostring(layer, encoding="unicode"))
        self.image.paste(drawn, corner, drawn)

    def stamp(self, mark: Element) -> None:
        def pixels(name: str) -> float:
            return float(mark.attrib[name]) * self.zoom

        match mark.tag:
            case "text":
                words = stencils.words(" ".join((mark.text or "").split()), pixels("font-size"))
                self._paint(words, (pixels("x"), pixels("y")), mark.attrib["fill"])
            case "circle":
                disc = stencils.disc(pixels("r"))
                self._paint(disc, (pixels("cx"), pixels("cy")), mark.attrib["fill"])
            case "path":
                self._path(mark)
            case "use":
                [path] = self.root.findall(f"defs/path[@id='{mark.attrib['href'][1:]}']")
                self._path(path, pixels("x"))

    def _path(self, path: Element, shift: float = 0) -> None:
        (x, y), figure = stencils.figure(path.attrib["d"], self.zoom)
        if (fill := path.get("fill", "black")) != "none":
            inside = stencils.inside(figure, float(path.get("fill-opacity", 1)))
            self._paint(inside, (x + shift, y), fill)
        if stroke := path.get("stroke"):
            width = float(path.get("stroke-width", 1)) * self.zoom
            lengths = path.get("stroke-dasharray", "none").removeprefix("none").split()
            dashes = tuple(float(length) * self.zoom for length in lengths)
            cut = stencils.outline if path.attrib["d"].endswith("z") else stencils.track
            self._paint(cut(figure, width, dashes), (x + shift, y), stroke)

    def _paint(self, stencil: Stencil, at: Point, colour: str) -> None:
        corner = round(at[0]) + stencil.left, round(at[1]) + stencil.top
        self.image.paste(colour, corner, stencil.mask)
