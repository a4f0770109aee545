"""Designs for tests, built through the real reader."""

import json

import pytest

from rulebook.errors import BadInput
from rulebook.ships.shiptable import design_from_table
from tests.support.needs import read_sample

FORWARD = ["FP", "F", "FS"]


def ship(*systems, **keys):
    """A roomy mass-100 hull, worth 180 points with its FTL drive and nothing else."""
    return design_from_table(
        {"name": "Trial", "mass": 100, "hull": 30, "systems": list(systems), **keys}
    )


def problems_of(*systems, **keys):
    with pytest.raises(BadInput) as refusal:
        ship(*systems, **keys)
    return refusal.value.problems


def part(system_type, **fields):
    return {"type": system_type, **fields}


def beam(beam_class, arcs="all", **fields):
    return part("beam", arcs=arcs, **{"class": beam_class}, **fields)


def published_human_ships():
    return [(design, points) for design, points in published_ships() if design.race == "human"]


def published_ships():
    ships = json.loads(read_sample("published-ships.json"))["ships"]
    return [(design_from_table(entry["design"]), entry["npv"]) for entry in ships]
