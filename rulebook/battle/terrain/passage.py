"""Ships meeting terrain: along their paths, or when it sweeps over them (X1, H2)."""

from collections.abc import Iterator

from msgspec.structs import replace

from rulebook.battle.flight import Flight
from rulebook.battle.geometry import Leg, Point, first_part
from rulebook.battle.phases.ending import end_if_decided
from rulebook.battle.phases.movement import OBSTACLES
from rulebook.battle.pieces import Ship
from rulebook.battle.state import Scene
from rulebook.battle.terrain.features import STILL, Feature
from rulebook.battle.terrain.kinds import TERRAIN, each_feature
from rulebook.battle.turn import Phase, Turn, during


def exposed(ship: Ship) -> bool:
    """Bases and landed ships ignore features (H2), and neutral ships go their own way."""
    on_the_ground = ship.orbit is not None and ship.orbit.landed
    return ship.on_table and not (ship.neutral or on_the_ground or ship.design.role == "base")


def met_along(ship: Ship, legs: tuple[Leg, ...], terrain: list[Feature]) -> list[Feature]:
    """In the order met."""
    found = [(TERRAIN[f.kind].touched(f, legs, ship), index) for index, f in enumerate(terrain)]
    return [terrain[index] for _, index in sorted(pair for pair in found if pair[0] is not None)]


@OBSTACLES.add()
def stopped_short(scene: Scene, ship: Ship, flight: Flight) -> Flight:
    """A move ends where it meets a body, or anything else that holds a ship."""
    stops = [
        flown
        for feature, kind in each_feature(scene)
        if kind.stops_ships and (flown := kind.touched(feature, flight.legs, ship)) is not None
    ]
    if not (stops and exposed(ship)):
        return flight
    legs = first_part(flight.legs, min(stops))
    return replace(flight, legs=legs, end=legs[-1].end)


def encounter(turn: Turn, feature: Feature, ship: Ship) -> None:
    """A feature acts on a ship at most once a turn."""
    if exposed(ship) and first_meeting(turn, feature, ship.id):
        TERRAIN[feature.kind].meet(turn, feature, ship)


def first_meeting(turn: Turn, feature: Feature, piece_id: str) -> bool:
    meeting = f"{piece_id} {feature.id}"
    if meeting in turn.battle.meetings:
        return False
    turn.battle.meetings.append(meeting)
    return True


@during(Phase.START, 1)
def forget_meetings(turn: Turn) -> None:
    turn.battle.meetings = []


# Again later, for a ship that flew on after a failed jump, or that arrived by FTL.
@during(Phase.MOVEMENT, 16)
@during(Phase.MOVEMENT, 39)
def meet_terrain(turn: Turn) -> None:
    for ship in turn.battle.ships_on_table() if turn.battle.terrain else ():
        legs = turn.paths.get(ship.id) or (Leg(ship.at, ship.at, ship.facing),)
        for feature in met_along(ship, legs, turn.battle.terrain):
            encounter(turn, feature, ship)


def swept_ships(turn: Turn, feature: Feature, shift: Point) -> Iterator[Ship]:
    reach = TERRAIN[feature.kind].reach
    return (s for s in turn.battle.ships_on_table() if feature.shape.sweeps(s.at, shift, reach))


def sweep_across(turn: Turn, feature: Feature, shift: Point) -> None:
    """Move a feature, which meets every ship that it passes over."""
    for ship in list(swept_ships(turn, feature, shift)):
        encounter(turn, feature, ship)
    feature.shape = feature.shape.moved(shift)


@during(Phase.MOVEMENT, 5)
def drift(turn: Turn) -> None:
    for feature, kind in each_feature(turn.battle):
        if kind.moves_first and feature.drift != STILL:
            sweep_across(turn, feature, feature.drift)


@during(Phase.START, 80)
def end_if_swept_away(turn: Turn) -> None:
    """What happens before orders may leave nobody to fight."""
    if turn.battle.terrain:
        end_if_decided(turn)
