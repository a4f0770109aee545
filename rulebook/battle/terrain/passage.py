"""Ships meeting terrain: along their paths, or when it sweeps over them (X1, H2)."""

from collections.abc import Iterator

from msgspec.structs import replace

from rulebook.battle.engine.flight import Flight
from rulebook.battle.engine.step import Phase, Step, during
from rulebook.battle.engine.terrain import TERRAIN, each_feature
from rulebook.battle.model.features import STILL, Feature
from rulebook.battle.model.geometry import Leg, Point, first_part
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.state import Scene
from rulebook.battle.phases.ending import end_if_decided
from rulebook.battle.phases.movement import OBSTACLES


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


def encounter(step: Step, feature: Feature, ship: Ship) -> None:
    """A feature acts on a ship at most once a turn."""
    if exposed(ship) and first_meeting(step, feature, ship.id):
        TERRAIN[feature.kind].meet(step, feature, ship)


def first_meeting(step: Step, feature: Feature, piece_id: str) -> bool:
    meeting = f"{piece_id} {feature.id}"
    if meeting in step.battle.meetings:
        return False
    step.battle.meetings.append(meeting)
    return True


@during(Phase.START, 1)
def forget_meetings(step: Step) -> None:
    step.battle.meetings = []


# Again later, for a ship that flew on after a failed jump, or that arrived by FTL.
@during(Phase.MOVEMENT, 16)
@during(Phase.MOVEMENT, 39)
def meet_terrain(step: Step) -> None:
    for ship in step.battle.ships_on_table() if step.battle.terrain else ():
        legs = step.paths.get(ship.id) or (Leg(ship.at, ship.at, ship.facing),)
        for feature in met_along(ship, legs, step.battle.terrain):
            encounter(step, feature, ship)


def swept_ships(step: Step, feature: Feature, shift: Point) -> Iterator[Ship]:
    reach = TERRAIN[feature.kind].reach
    return (s for s in step.battle.ships_on_table() if feature.shape.sweeps(s.at, shift, reach))


def sweep_across(step: Step, feature: Feature, shift: Point) -> None:
    """Move a feature, which meets every ship that it passes over."""
    for ship in list(swept_ships(step, feature, shift)):
        encounter(step, feature, ship)
    feature.shape = feature.shape.moved(shift)


@during(Phase.MOVEMENT, 5)
def drift(step: Step) -> None:
    for feature, kind in each_feature(step.battle):
        if kind.moves_first and feature.drift != STILL:
            sweep_across(step, feature, feature.drift)


@during(Phase.START, 80)
def end_if_swept_away(step: Step) -> None:
    """What happens before orders may leave nobody to fight."""
    if step.battle.terrain:
        end_if_decided(step)
