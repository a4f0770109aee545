"""A pen that draws in the table's own measure, about one feature."""

from collections.abc import Iterable, Iterator
from random import Random

from backbone.svg import PRINT, Pen
from rulebook.battle.model.features import Feature
from rulebook.battle.model.geometry import CLOCK, Point, along, rotated


def path(points: Iterable[Point], closed: bool = False) -> str:
    """The table's y runs up, and a picture's down."""
    return "M" + "L".join(f"{x:.2f} {-y:.2f}" for x, y in points) + "Z" * closed


class Brush:
    def __init__(self, pen: Pen, feature: Feature, colour: str, at: Point, reach: int) -> None:
        self.pen, self.feature, self.shape, self.at = pen, feature, feature.shape, at
        self._colour, self.reach = colour, reach
        # Seeded by the feature, so that it looks the same from turn to turn.
        self.chance = Random(feature.id)

    def colour(self, wanted: str = "") -> str:
        """On paper everything is black, and is told by its pattern."""
        return PRINT.ink if self.pen.palette is PRINT else wanted or self._colour

    def fill(self, outline: str, opacity: float = 1, colour: str = "") -> None:
        opacity *= 0.55 if self.pen.palette is PRINT else 1
        self.pen.add(
            "path", d=outline, fill=self.colour(colour), fill_opacity=opacity, fill_rule="evenodd"
        )

    def stroke(
        self, line: str, width: float = 0.12, opacity: float = 1, colour: str = "", dash: str = ""
    ) -> None:
        drawn = self.pen.add(
            "path",
            d=line,
            fill="none",
            stroke=self.colour(colour),
            stroke_width=width,
            stroke_opacity=opacity,
            stroke_linecap="round",
        )
        if dash:
            drawn.element.set("stroke-dasharray", dash)

    def circle(self, radius: float, at: Point | None = None) -> str:
        x, y = at or self.at
        arc = f"a{radius:.2f} {radius:.2f} 0 1 0"
        return f"M{x - radius:.2f} {-y:.2f}{arc} {2 * radius:.2f} 0{arc} {-2 * radius:.2f} 0Z"

    def outline(self) -> str:
        shape = self.shape
        if shape.corners:
            return path(shape.corners, closed=True)
        return self.circle(shape.radius) + (self.circle(shape.hollow) if shape.hollow else "")

    def glyph(self, points: Iterable[Point], size: float, at: Point | None = None) -> str:
        return path((along(at or self.at, point, size) for point in points), closed=True)

    def star(self, tips: int, inner: float, outer: float, at: Point | None = None) -> str:
        ways = (rotated(CLOCK[12], n / tips / 2) for n in range(2 * tips))
        points = (along((0, 0), way, inner if n % 2 else outer) for n, way in enumerate(ways))
        return self.glyph(points, 1, at)

    def rock(self, size: float, at: Point | None = None) -> str:
        ways = (rotated(CLOCK[12], n / 7) for n in range(7))
        return self.glyph(
            (along((0, 0), w, self.chance.uniform(0.65, 1.1)) for w in ways), size, at
        )

    def scatter(self, spacing: float) -> Iterator[Point]:
        """Points all over the feature, about that far apart."""
        shape = self.shape
        spacing = max(spacing, shape.radius / 40)
        steps = range(-int(shape.radius / spacing) - 1, int(shape.radius / spacing) + 2)
        for column in steps:
            for row in steps:
                offset = (each + self.chance.uniform(-0.35, 0.35) for each in (column, row))
                point = along(shape.centre, (next(offset), next(offset)), spacing)
                if shape.holds(point):
                    yield point
