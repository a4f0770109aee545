"""Navies of our own making, as files and as the Ship Builder exports them."""

import json

from rulebook.ships.navyfile import read_navy

# 20 for the hull's mass, 12 for its boxes, 12 and 4 for its drives, 9 and 4 for its systems.
OUTRIDER_POINTS = 61
MARCHES = """name = "Outer Marches"
description = "Fast frigates, and not much else."
ship_names = ["Lively", "Sprightly"]

[[ships]]
name = "Outrider"
class = "Frigate"
quantity = 4
mass = 20
hull = 6
thrust = 6
systems = [{ type = "beam", class = 2, arcs = "all" }, { type = "fire_control" }]

[[ships]]
name = "Warden"
class = "FF"
mass = 24
hull = 8
thrust = 2
systems = [{ type = "beam", class = 2, arcs = "all", count = 2 }, { type = "fire_control" }]
"""


def marches():
    """It has two frigates, which the limits on players' designs forbid."""
    return read_navy(MARCHES.encode())


def builder_ship(name, *systems, mass=20, thrust=6, weapon="beam", **keys):
    return {
        "name": name,
        "mass": mass,
        "hull": {"points": 3 * mass // 10, "rows": 4, "stealth": "0", "streamlining": "none"},
        "armour": [],
        "systems": [
            {"name": "drive", "thrust": thrust, "advanced": False},
            {"name": "ftl"},
            {"name": "fireControl"},
            *systems,
        ],
        "weapons": [{"name": weapon, "class": 2, "leftArc": "FP", "numArcs": 3}],
        **keys,
    }


def builder_carrier(name, bays, mass, **keys):
    return builder_ship(name, *[{"name": "hangar"}] * bays, mass=mass, thrust=4, **keys)


def builder_fleet(*ships, name="Home Fleet", **keys):
    return json.dumps({"name": name, "ships": ships, **keys})
