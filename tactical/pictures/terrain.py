"""The terrain as SVG, in MU. The board, mailed plots and the tabletop pack each scale it."""

from collections import Counter

from backbone.svg import DARK, Pen, canvas
from rulebook.battle.engine.terrain import TERRAIN
from rulebook.battle.model.features import STILL, Feature
from rulebook.battle.model.geometry import CLOCK, Point, along, starboard_of
from tactical.pictures.brush import Brush, path
from tactical.pictures.motifs import MOTIFS

_EMBLEM = 3.2
_UNLABELLED = ("asteroid", "hulk", "comet-tail", "derelict-mine")


def terrain_picture(terrain: list[Feature]) -> str:
    pen = canvas("Terrain", DARK)
    draw_terrain(pen, terrain)
    return pen.markup()


def draw_terrain(
    pen: Pen, terrain: list[Feature], lettering: float | None = 1.2, reach: int = 400
) -> None:
    """Large things first, so that small ones lie on top. An endless edge stops at `reach`."""
    places = anchors(terrain)
    for feature in sorted(terrain, key=lambda each: -each.shape.radius):
        kind, (colour, motif) = TERRAIN[feature.kind], MOTIFS[feature.kind]
        x, y = places[feature.id]
        near = min(feature.shape.radius + 0.6, 6) if kind.tangible else _EMBLEM
        # The board crops to this box for the icon in its legend.
        box = f"{x - near:.2f} {-y - near:.2f} {2 * near:.2f} {2 * near:.2f}"
        group = pen.add("g", data_feature=feature.id, data_box=box)
        group.add("title", f"{kind.label(feature)}: {kind.about}")
        brush = Brush(group, feature, colour, (x, y), reach)
        motif(brush)
        if kind.tangible and feature.drift != STILL:
            brush.stroke(path(((x, y), along((x, y), feature.drift, 1))), 0.1, 0.6, dash="0.3 0.3")
        if lettering and feature.kind not in _UNLABELLED and not feature.shape.hollow:
            low = min((corner[1] for corner in feature.shape.corners), default=y - near + 0.3)
            below = low if feature.pointing == STILL or not kind.tangible else y - near
            words = kind.title if feature.kind != "battlezone" else "sun"
            group.write(words, x, -below + lettering, lettering, brush.colour(), "middle")


def anchors(terrain: list[Feature]) -> dict[str, Point]:
    """What is felt everywhere has an emblem outside the table, by the sunward edge."""
    zone = next((f for f in terrain if f.kind == "battlezone"), None)
    places, in_row = {}, Counter[Point]()
    for feature in terrain:
        frame = feature if feature.kind == "belt" or zone is None else zone
        if TERRAIN[feature.kind].tangible:
            edge = feature.pointing != STILL
            places[feature.id] = feature.shape.nearest(STILL) if edge else feature.shape.centre
            continue
        sunlit = feature if feature.kind == "binary-star" else zone or frame
        outward = CLOCK[12] if sunlit.pointing == STILL else sunlit.pointing
        place = (in_row[outward] + 1) // 2 * (-1) ** in_row[outward]
        in_row[outward] += 1
        middle = along(frame.shape.centre, outward, frame.shape.radius + 6)
        places[feature.id] = along(middle, starboard_of(outward), 12 * place)
    return places
