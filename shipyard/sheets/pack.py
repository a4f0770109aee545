"""A fleet pack: the same sheets as on screen, laid out in black and white as a PDF."""

from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from typing import cast

from fpdf import FPDF
from fpdf.fonts import TTFFont
from msgspec.structs import replace

from backbone.svg import PRINT, Pen
from rulebook.battle.views.display import ShipDisplay
from shipyard.sheets import reference
from shipyard.sheets.lettering import printable
from shipyard.sheets.plotter import plot
from shipyard.sheets.sheet import draw_sheet

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}

_FAMILY = "dejavu"
_MARGIN, _TOP, _GAP = 11, 19, 4  # millimetres
_MM_AN_INCH = 25.4


def fleet_pack(
    title: str, ships: Sequence[ShipDisplay], paper: str, font: Path, covers: Sequence[Pen] = ()
) -> bytes:
    """Each of the `covers` starts a page. After them, so do each side's ships in a battle."""
    pdf = FPDF(format=PAPERS[paper])
    pdf.set_title(title)
    pdf.set_auto_page_break(False)
    for style in ("", "B"):
        pdf.add_font(_FAMILY, style, font)
    glyphs = cast(TTFFont, pdf.fonts[_FAMILY]).cmap
    title = printable(title, glyphs)
    width = (pdf.w - 2 * _MARGIN - _GAP) / 2
    bottom = pdf.h - _MARGIN
    columns = [bottom, bottom]
    for cover in covers:
        _new_page(pdf, title)
        for text in cover.element.iter("text"):
            text.text = printable(text.text or "", glyphs)
            if room := text.get("data-room"):
                size = _fitted(pdf, text.text, float(text.attrib["font-size"]), float(room))
                text.set("font-size", f"{size:.2f}")
        height = min((pdf.w - 2 * _MARGIN) * _aspect(cover), bottom - _TOP)
        _place(pdf, cover, _MARGIN, _TOP, height)
        columns = [_TOP + height + _GAP] * 2
    side = ""
    for ship in ships:
        before, side = side, ship.id.rpartition("-")[0]
        name, design = printable(ship.name, glyphs), printable(ship.design, glyphs)
        sheet = draw_sheet(replace(ship, name=name, design=design), PRINT, tabletop=True)
        height = min(width * _aspect(sheet), bottom - _TOP)
        if min(columns) + height > bottom or (covers and side != before):
            _new_page(pdf, title)
            columns = [_TOP, _TOP]
        column = columns.index(min(columns))
        plot(pdf, sheet, _MARGIN + column * (width + _GAP), columns[column], height)
        columns[column] += height + _GAP
    _new_page(pdf, title)
    # A long key shrinks to fit, but the template keeps its size, since it has a ruler.
    y, true_width = float(_TOP), reference.WIDTH / reference.INCH * _MM_AN_INCH
    for picture in (reference.template(), reference.key(ships)):
        height = min(true_width * _aspect(picture), bottom - y)
        _place(pdf, picture, _MARGIN, y, height)
        y += height + _GAP
    return bytes(pdf.output())


def _new_page(pdf: FPDF, title: str) -> None:
    pdf.add_page()
    heading = f"{title}  ·  page {pdf.page}"
    pdf.set_font(_FAMILY, size=_fitted(pdf, heading, 10, (pdf.w - 2 * _MARGIN) * pdf.k))
    pdf.text(_MARGIN, _TOP - 4, heading)


def _fitted(pdf: FPDF, words: str, size: float, room: float) -> float:
    """The font size, or a smaller one if the words would not fit. Both are in one unit."""
    width = pdf.fonts[_FAMILY].get_text_width(words, size, None)[1]
    return size * room / width if width > room else size


def _aspect(picture: Pen) -> float:
    size = picture.element.attrib
    return float(size["height"]) / float(size["width"])


def _place(pdf: FPDF, picture: Pen, x: float, y: float, height: float) -> None:
    # fpdf2 warns of each <title>, and lets no text inherit its font.
    for element in list(picture.element.iter()):
        element[:] = [child for child in element if child.tag != "title"]
        if element.tag == "text":
            element.set("font-family", _FAMILY)
    svg = BytesIO(picture.markup().encode())
    pdf.image(svg, x, y, w=height / _aspect(picture), h=height)
