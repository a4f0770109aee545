"""Tender bays and tug drives, and the ships that they carry through a jump (X6)."""

from rulebook.battle.engine.kinds import Kind, system
from rulebook.battle.model.pieces import FTL, Fitting, Ship
from rulebook.battle.model.state import Scene

TENDER_BAY, TUG = "tender_bay", "tug"


@system(TENDER_BAY)
class TenderBay(Kind):
    short = "tender"

    def label(self, fitting: Fitting) -> str:
        return f"tender bay (mass {fitting.number('capacity')})"


@system(TUG)
class TugDrive(Kind):
    short = TUG

    def label(self, fitting: Fitting) -> str:
        return f"tug drive (mass {fitting.number('tow')})"


def berths(tender: Ship) -> int:
    """The mass that its working bays can hold."""
    return sum(bay.number("capacity") for bay in tender.working(TENDER_BAY))


def guests(scene: Scene, host: Ship, status: str) -> list[Ship]:
    return [ship for ship in scene.ships if ship.host == host.id and ship.status == status]


def carried(scene: Scene, host: Ship) -> list[Ship]:
    """All in its bays, and those docked that its tug drives can lift."""
    ships, spare = guests(scene, host, "stowed"), sum(t.number("tow") for t in host.working(TUG))
    for ship in guests(scene, host, "active"):
        if ship.id == host.partner and ship.working(FTL):  # Z13
            ships.append(ship)
        elif ship.design.mass <= spare:
            spare -= ship.design.mass
            ships.append(ship)
    return ships
