"""Design files as a player would send them."""

import json

from django.core.files.uploadedfile import SimpleUploadedFile

CRUISER = """name = "Outrider"
class = "CL"
mass = 50
hull = 15
armour = 6
thrust = 4
systems = [
  { type = "beam", class = 3, arcs = ["FP", "F", "FS"], count = 2 },
  { type = "pds" },
  { type = "fire_control" },
]
"""
CRUISER_POINTS = 50 + 30 + 12 + 20 + 10 + 36 + 3 + 4


def upload(text, name="ship.toml", encoding="utf-8"):
    return SimpleUploadedFile(name, text.encode(encoding))


def send(client, address, text, method="post"):
    return getattr(client, method)(address, text.encode(), content_type="application/toml")


def built(name, thrust=6, *, mass=20, hull=6, weapon="beam", bays=0, **keys):
    """A ship as the Ship Builder exports it."""
    systems = [{"name": "drive", "thrust": thrust}, {"name": "ftl"}, {"name": "fireControl"}]
    return {
        "name": name,
        "mass": mass,
        "hull": {"points": hull, "rows": 4},
        "systems": systems + [{"name": "hangar", "id": f"h{bay}"} for bay in range(bays)],
        "weapons": [{"name": weapon, "class": 2, "leftArc": "FP", "numArcs": 3}],
        **keys,
    }


def fleet(*ships, name="Unnamed", **keys):
    return json.dumps({"name": name, "ships": ships, **keys})


# Mass, hull, drive, FTL drive, fire control and beam.
PICKET, PICKET_POINTS = built("Picket"), 20 + 12 + 12 + 4 + 4 + 6
ARK = built("Ark", 4, mass=140, hull=42, bays=4, **{"class": "Light Carrier"})
MODERN = built("Modern", weapon="graser")
