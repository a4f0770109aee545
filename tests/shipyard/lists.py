"""A navy and a fleet list to test with. A Lancer costs 117 points, and a Vedette 24."""

from msgspec.structs import replace

from rulebook.ships.fleetlist import FleetList, Squadron
from rulebook.ships.navy import Navy
from rulebook.ships.stock import stock_design

LANCER, VEDETTE = stock_design("Lancer"), stock_design("Vedette")
PIKE, DART = replace(LANCER, name="Pike", notes="Weak aft"), replace(VEDETTE, name="Dart")
MARCHES = Navy(
    name="Marches",
    race="human",
    designs=(PIKE, DART),
    quantities={"Pike": 2},
    ship_names=("Hotspur", "Lively", "Sophie", "Surprise"),
)


def patrol(**changes):
    """258 points."""
    squadrons = (Squadron(PIKE, 2, ("Ajax", "Hector")), Squadron(DART, 1))
    return FleetList(**{"name": "Patrol", "squadrons": squadrons, **changes})
