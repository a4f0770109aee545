"""Terrain in a ship's way, as it deploys or moves (H2, H4)."""

from msgspec.structs import replace

from rulebook.battle.engine.flight import Flight
from rulebook.battle.engine.terrain import each_feature
from rulebook.battle.model.geometry import Point, first_part
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.state import Scene

_CLEARANCE = 0.5


def exposed(ship: Ship) -> bool:
    """Bases and landed ships ignore features (H2), and neutral ships go their own way."""
    on_the_ground = ship.orbit is not None and ship.orbit.landed
    return ship.on_table and not (ship.neutral or on_the_ground or ship.design.role == "base")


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


def inside_a_feature(scene: Scene, point: Point) -> str | None:
    for feature, kind in each_feature(scene):
        if kind.tangible and feature.shape.gap(point) < kind.reach + _CLEARANCE * kind.solid + 1e-3:
            return f"is {'too near' if kind.solid else 'inside'} {kind.name(feature)}"
    return None
