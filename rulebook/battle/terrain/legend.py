"""The terrain in words, for the board, mail and the tabletop."""

from msgspec import Struct

from rulebook.battle.engine.terrain import TERRAIN
from rulebook.battle.model.features import STILL, Feature
from rulebook.battle.model.geometry import distance, nearest_clock, shown


class LegendEntry(Struct, frozen=True):
    feature: str
    label: str
    where: str  # nothing, for what is felt everywhere
    rule: str
    about: str


def legend(terrain: list[Feature]) -> list[LegendEntry]:
    return [
        LegendEntry(each.id, kind.label(each), _where(each), kind.rule, kind.about)
        for each in terrain
        for kind in [TERRAIN[each.kind]]
    ]


def legend_lines(terrain: list[Feature], with_rules: bool) -> list[str]:
    """A line for each feature. A rule is given once, however many features share it."""
    lines, explained = [], set()
    for entry in legend(terrain):
        line = f"{entry.feature} {entry.label}{', ' if entry.where else ''}{entry.where}."
        if with_rules and entry.about not in explained:
            explained.add(entry.about)
            line += f" {entry.about} ({entry.rule})"
        lines.append(line)
    return lines


def _where(feature: Feature) -> str:
    shape = feature.shape
    if not TERRAIN[feature.kind].tangible:
        return ""
    if feature.pointing != STILL:
        edge = shown(shape.nearest((0.0, 0.0)))
        return f"beyond a line through {edge}, towards {nearest_clock(feature.pointing)} o'clock"
    if shape.corners:
        place = f"with corners {', '.join(map(shown, shape.corners))}"
    elif shape.hollow:
        place = f"a ring {shape.hollow:.3g} to {shape.radius:.3g} MU from {shown(shape.centre)}"
    else:
        sized = "across" in TERRAIN[feature.kind].label(feature)
        place = (
            "" if sized else f"{2 * shape.radius:.3g} MU across "
        ) + f"at {shown(shape.centre)}"
    if feature.drift == STILL:
        return place
    speed, course = distance(STILL, feature.drift), nearest_clock(feature.drift)
    return f"{place}, moving {speed:.3g} on course {course}"
