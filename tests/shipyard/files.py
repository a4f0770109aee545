"""Design files as a player would send them."""

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.navies import builder_carrier, builder_ship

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


# Mass, hull, drive, FTL drive, fire control and beam.
PICKET, PICKET_POINTS = builder_ship("Picket"), 20 + 12 + 12 + 4 + 4 + 6
ARK = builder_carrier("Ark", 4, 140, **{"class": "Light Carrier"})
MODERN = builder_ship("Modern", weapon="graser")
