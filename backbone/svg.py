"""The one SVG builder: a pen that adds elements. Whatever it writes is text, never markup."""

import re
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring


class Palette(NamedTuple):
    paper: str
    ink: str
    faint: str
    rule: str
    accent: str
    lost: str
    lost_fill: str


DARK = Palette("#080e1c", "#e4ebf8", "#9aaac6", "#33466b", "#f2c261", "#ff8585", "#3d1820")
PRINT = Palette("#fff", "#000", "#000", "#bbb", "#000", "#000", "#ddd")

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def xml_safe(text: str) -> str:
    """Without the characters that XML forbids, which include all that UTF-8 and SQL forbid."""
    return _NOT_XML.sub("", text)


class Pen(NamedTuple):
    element: Element
    palette: Palette

    def add(self, tag: str, words: str | None = None, **attributes: str | float) -> "Pen":
        """An underscore in an attribute's name is a hyphen, and `class_` is `class`."""
        named = {
            name.strip("_").replace("_", "-"): value if isinstance(value, str) else f"{value:.5g}"
            for name, value in attributes.items()
        }
        child = SubElement(self.element, tag, named)
        child.text = words
        return Pen(child, self.palette)

    def at(self, x: float, y: float, scale: float = 1, **attributes: str | float) -> "Pen":
        return self.add(
            "g", None, transform=f"translate({x:g} {y:g}) scale({scale:g})", **attributes
        )

    def write(
        self, words: str, x: float, y: float, size: float, fill: str, anchor: str = "start"
    ) -> None:
        self.add("text", words, x=x, y=y, font_size=size, fill=fill, text_anchor=anchor)

    def line(self, path: str, stroke: str, width: float = 1.3, fill: str = "none") -> None:
        self.add("path", d=path, stroke=stroke, stroke_width=width, fill=fill)

    def sized(self, width: float, height: float) -> "Pen":
        box = f"0 0 {width:g} {height:g}"
        self.element.attrib.update(viewBox=box, width=f"{width:g}", height=f"{height:g}")
        return self

    def markup(self) -> str:
        return xml_safe(tostring(self.element, encoding="unicode"))


def canvas(title: str, palette: Palette) -> Pen:
    """A new picture. Mail and print have only the second of its fonts."""
    root = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img")
    root.set("font-family", "Oxanium, DejaVu Sans, Helvetica, Arial, sans-serif")
    pen = Pen(root, palette)
    pen.add("title", title)
    return pen
