"""Smooth-edged masks of words and plain shapes, in pixels. Those that recur are cut only once."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import cycle, pairwise
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from PIL import Image, ImageDraw, ImageFont

from backbone.plots import Point

# Shapes are cut this many times too large and then reduced, which smooths their edges.
_FINE = 4
# Letters that are fitted to whole pixels are sharper, but below this size they are deformed.
_SMALLEST_HINTED = 10
# Edges have only a few shades, since a PNG pays for each.
_LETTER_SHADES, _SHAPE_SHADES = (
    [round(round(cover / 255 * steps) * 255 / steps) for cover in range(256)] for steps in (5, 3)
)

# Lines of points in fine pixels, from a corner at (0, 0). A closed line ends where it began.
Figure = tuple[tuple[Point, ...], ...]


class Stencil(NamedTuple):
    mask: Image.Image
    left: int
    top: int


def font_file() -> Path:
    return Path(settings.ASSETS_DIR, "static", "fonts", "dejavu-sans.ttf")


@lru_cache(2048)
def words(text: str, size: float) -> Stencil:
    """Centred, and standing on the origin."""
    scale = _FINE if size < _SMALLEST_HINTED else 1
    font = _font(size * scale)
    box = [edge / scale for edge in font.getbbox(text, anchor="ms")]
    (left, top), (right, bottom) = map(math.floor, box[:2]), map(math.ceil, box[2:])
    mask = Image.new("L", ((right - left) * scale, (bottom - top) * scale))
    ImageDraw.Draw(mask).text((-left * scale, -top * scale), text, 255, font, anchor="ms")
    return Stencil(mask.reduce(scale).point(_LETTER_SHADES), left, top)


@lru_cache(64)
def disc(radius: float) -> Stencil:
    reach = math.ceil(radius)
    fine = Image.new("L", (2 * reach * _FINE,) * 2)
    near, far = round((reach - radius) * _FINE), round((reach + radius) * _FINE) - 1
    ImageDraw.Draw(fine).ellipse((near, near, far, far), fill=255)
    return Stencil(_reduced(fine), -reach, -reach)


@lru_cache(256)
def figure(path: str, zoom: float) -> tuple[Point, Figure]:
    """Where the corner of an SVG path of straight lines is, and its figure from there."""
    lines = []
    for line in path.split("M")[1:]:
        numbers = [float(number) * zoom for number in line.removesuffix("z").split()]
        points = list(zip(numbers[::2], numbers[1::2], strict=True))
        lines.append([*points, points[0]] if line.endswith("z") else points)
    left, top = (min(point[axis] for line in lines for point in line) for axis in (0, 1))
    return (left, top), tuple(
        tuple((round((x - left) * _FINE), round((y - top) * _FINE)) for x, y in line)
        for line in lines
    )


@lru_cache(64)
def inside(lines: Figure, opacity: float) -> Stencil:
    fine = _blank(lines, 0)
    for line in lines:
        ImageDraw.Draw(fine).polygon(line, fill=255)
    return Stencil(_reduced(fine).point(lambda cover: cover * opacity), 0, 0)


@lru_cache(64)
def outline(lines: Figure, width: float, dashes: tuple[float, ...]) -> Stencil:
    return track(lines, width, dashes)


def track(lines: Figure, width: float, dashes: tuple[float, ...]) -> Stencil:
    """Not kept, since a route seldom recurs and may span the whole picture."""
    margin = math.ceil(width / 2)
    fine = _blank(lines, margin)
    draw = ImageDraw.Draw(fine)
    # A thin line runs through the middle of its pixels, and so is sharp.
    shift = margin * _FINE + (_FINE // 2 if round(width) < 2 else 0) - 0.5
    for line in lines:
        moved = [(x + shift, y + shift) for x, y in line]
        for stroke in _dashed(moved, dashes) if dashes else [moved]:
            draw.line(stroke, fill=255, width=math.ceil(width * _FINE))
    return Stencil(_reduced(fine), -margin, -margin)


@lru_cache(32)
def _font(size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_file(), size, layout_engine=ImageFont.Layout.BASIC)


def _blank(lines: Figure, margin: int) -> Image.Image:
    width, height = (max(point[axis] for line in lines for point in line) for axis in (0, 1))
    across, down = (math.ceil(length / _FINE) + 2 * margin + 1 for length in (width, height))
    return Image.new("L", (across * _FINE, down * _FINE))


def _reduced(fine: Image.Image) -> Image.Image:
    return fine.reduce(_FINE).point(_SHAPE_SHADES)


def _dashed(line: list[Point], dashes: tuple[float, ...]) -> Iterator[list[Point]]:
    """`dashes` are the lengths of a dash and a gap. The pattern goes on round corners."""
    pattern = cycle((length * _FINE, index % 2 == 0) for index, length in enumerate(dashes))
    remaining, is_dash = next(pattern)
    for start, end in pairwise(line):
        while (distance := math.dist(start, end)) > 0:
            step = min(remaining, distance)
            (x, y), share = start, step / distance
            stop = end if step == distance else (x + (end[0] - x) * share, y + (end[1] - y) * share)
            if is_dash:
                yield [start, stop]
            start, remaining = stop, remaining - step
            if remaining <= 0:
                remaining, is_dash = next(pattern)
