"""Fighters and missiles meeting terrain. They never collide (X9, H1, H2)."""

from collections.abc import Callable

from rulebook.battle.engine.damage import kill_fighters
from rulebook.battle.engine.ordnance import MARKERS, remove_marker
from rulebook.battle.engine.step import Step, during
from rulebook.battle.engine.terrain import TERRAIN, each_feature, name_of, tally
from rulebook.battle.model.events import GroupMoved, MarkerMoved, MarkerPlaced, TerrainActed
from rulebook.battle.model.features import Feature
from rulebook.battle.model.geometry import Point
from rulebook.battle.model.pieces import Group, Marker
from rulebook.battle.sequence import AllocationPhase, MovementPhase, OrdnancePhase
from rulebook.battle.terrain.passage import first_meeting

Track = list[tuple[Point, Point]]


def _tracks(step: Step) -> dict[str, Track]:
    """Every line flown so far in this step."""
    tracks: dict[str, Track] = {}
    for event in step.events:
        match event:
            case GroupMoved() if event.legs:
                tracks.setdefault(event.group, []).extend((x.start, x.end) for x in event.legs)
            case GroupMoved():
                tracks.setdefault(event.group, []).append((event.start, event.end))
            case MarkerMoved():
                tracks.setdefault(event.marker, []).extend((x.start, x.end) for x in event.legs)
            case MarkerPlaced() if event.phase == OrdnancePhase.label():
                tracks.setdefault(event.marker, []).append((event.origin, event.at))
    return tracks


@during(OrdnancePhase.SMALL_CRAFT_CROSS_TERRAIN)
@during(MovementPhase.SMALL_CRAFT_CROSS_TERRAIN)
@during(AllocationPhase.SMALL_CRAFT_CROSS_TERRAIN)
def cross_terrain(step: Step) -> None:
    if not step.battle.terrain:
        return
    tracks = _tracks(step)
    for feature, kind in each_feature(step.battle):
        if kind.tangible and (kind.lost_on or kind.stops_missiles):
            catch_small_craft(step, feature, _crossing(feature, tracks))


def _crossing(feature: Feature, tracks: dict[str, Track]) -> Callable[[Group | Marker], bool]:
    def crosses(piece: Group | Marker) -> bool:
        lines = tracks.get(piece.id, [(piece.at, piece.at)])
        if TERRAIN[feature.kind].solid:
            return any(TERRAIN[feature.kind].blocks(feature, *line) for line in lines)
        return any(feature.shape.entry(*line) is not None for line in lines)

    return crosses


def catch_small_craft(
    step: Step, feature: Feature, caught: Callable[[Group | Marker], bool]
) -> None:
    kind = TERRAIN[feature.kind]
    for group in step.battle.flying_groups() if kind.lost_on else ():
        if caught(group) and first_meeting(step, feature, group.id):
            for needed in kind.lost_on:
                _thin_out(step, feature, group, needed)
    for marker in list(step.battle.markers):
        nature = MARKERS[marker.kind]
        at_risk = bool(kind.lost_on) if nature.alive else nature.solid or nature.blast
        met = at_risk and not marker.host and caught(marker)
        if met and first_meeting(step, feature, marker.id):
            _catch_marker(step, feature, marker)


def _catch_marker(step: Step, feature: Feature, marker: Marker) -> None:
    kind, nature = TERRAIN[feature.kind], MARKERS[marker.kind]
    tally(step, feature)
    for needed in kind.lost_on if nature.alive else ():
        marker.kills += _losses(step, nature.missiles - marker.kills, needed)
    if marker.kills >= nature.missiles if nature.alive else is_lost(step, feature):
        remove_marker(step, marker, f"is lost to {name_of(feature)}")
    else:
        note = f"comes through {name_of(feature)}"
        step.tell_of(TerrainActed(feature.id, marker.id, kind.rule, note), marker.side)


def _losses(step: Step, count: int, needed: int) -> int:
    return sum(needed == 1 or step.roll() >= needed for _ in range(count))


def is_lost(step: Step, feature: Feature) -> bool:
    """Whether a missile that meets it is destroyed."""
    kind = TERRAIN[feature.kind]
    return kind.stops_missiles or any(step.roll() >= needed for needed in kind.lost_on)


def _thin_out(step: Step, feature: Feature, group: Group, needed: int) -> None:
    if not group.flying:
        return
    lost = _losses(step, group.strength, needed)
    tally(step, feature)
    note = f"is caught by {name_of(feature)}"
    step.tell_of(TerrainActed(feature.id, group.id, TERRAIN[feature.kind].rule, note), group.side)
    kill_fighters(step, group, lost)
