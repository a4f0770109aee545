"""Markers on the table, and what each kind is to the rules that meet it."""

from dataclasses import dataclass

from rulebook.battle.engine.effects import can
from rulebook.battle.engine.flight import MODES
from rulebook.battle.engine.sight import body_between
from rulebook.battle.engine.step import Step
from rulebook.battle.model.events import MarkerPlaced, MarkerRemoved
from rulebook.battle.model.geometry import Point, distance, within
from rulebook.battle.model.pieces import Marker, Ship


@dataclass(frozen=True)
class MarkerKind:
    missiles: int = 0  # how many point defence must kill
    only_on_six: bool = False  # whatever shoots at it
    solid: bool = True
    blast: bool = False  # it hits every ship in its radius, unless its strength is shot away
    worth: float = 0  # the mean damage of each missile
    radius: float = 0  # of the area that it covers
    alive: bool = False  # it flies as fighters do; terrain thins it out, but no blast (Z7)
    explosive: bool = True  # so that it endangers the fighters that kill it (B66)


MARKERS: dict[str, MarkerKind] = {}


def marker_kind(name: str, kind: MarkerKind) -> str:
    MARKERS[name] = kind
    return name


def markers_of(step: Step, kind: str) -> list[Marker]:
    return [marker for marker in step.battle.markers if marker.kind == kind]


def place_marker(step: Step, kind: str, ship: Ship, at: Point) -> Marker:
    battle = step.battle
    battle.markers_placed += 1
    marker = Marker(
        id=f"{kind} {battle.markers_placed}",
        kind=kind,
        side=ship.side,
        source=ship.id,
        at=at,
        placed=battle.turn,
        facing=ship.facing,
        radius=float(MARKERS[kind].radius),
    )
    battle.markers.append(marker)
    step.tell(MarkerPlaced(marker.id, kind, ship.id, ship.at, at, marker.radius), ship)
    return marker


def remove_marker(step: Step, marker: Marker, how: str) -> None:
    step.battle.markers.remove(marker)
    step.tell_of(MarkerRemoved(marker.id, how), marker.side)


def within_homing(step: Step, marker: Marker) -> list[Ship]:
    """The enemy ships that a missile can find from where it is (B48, B54)."""
    return [
        ship
        for ship in step.battle.enemies_of(marker.side)
        if can(ship, "draw missiles")
        and within(distance(marker.at, ship.at), MODES[ship.movement].homing_radius)
        and not body_between(step.battle, marker.at, ship.at)
    ]
