"""Ship classes, and what a design counts as in a campaign (C12)."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

from rulebook.ships.design import Design, once_per_design
from rulebook.ships.pricing import npv, weapon_mass
from rulebook.ships.races import fitted_parts
from rulebook.ships.races.common import ADFC, HANGAR

SizeGroup = Literal["escort", "cruiser", "capital", "civilian", "base", "mothership"]


class WarshipClass(NamedTuple):
    name: str
    group: SizeGroup
    least: int
    most: int
    bays: int = 0

    @property
    def usual(self) -> int:
        """The points to expect of a ship of which only the class is known."""
        return (self.least + self.most) // 2


WARSHIP_CLASSES = {
    "SC": WarshipClass("scout", "escort", 15, 35),
    "CT": WarshipClass("corvette", "escort", 25, 55),
    "FF": WarshipClass("frigate", "escort", 45, 90),
    "DD": WarshipClass("destroyer", "escort", 80, 125),
    "DDH": WarshipClass("heavy destroyer", "escort", 100, 150),
    "CL": WarshipClass("light cruiser", "cruiser", 135, 205),
    "CE": WarshipClass("escort cruiser", "cruiser", 165, 240),
    "CH": WarshipClass("heavy cruiser", "cruiser", 200, 305),
    "BC": WarshipClass("battlecruiser", "capital", 270, 375),
    "BB": WarshipClass("battleship", "capital", 335, 475),
    "CVE": WarshipClass("escort carrier", "capital", 270, 475, bays=3),
    "BDN": WarshipClass("battledreadnought", "capital", 405, 610, bays=1),
    "CVL": WarshipClass("light carrier", "capital", 405, 610, bays=5),
    "SDN": WarshipClass("superdreadnought", "capital", 545, 1000, bays=2),
    "CVA": WarshipClass("attack carrier", "capital", 545, 1000, bays=8),
}
CLASS_NAMES = {code: ship_class.name for code, ship_class in WARSHIP_CLASSES.items()} | {
    "AOE": "fleet auxiliary",
    "MER": "merchant",
    "BASE": "base",
    "MS": "mothership",
}
_OTHER_GROUPS: dict[str, SizeGroup] = {
    "AOE": "civilian",
    "MER": "civilian",
    "BASE": "base",
    "MS": "mothership",
}
CIVILIAN_ARMS_PERCENT = 5


@once_per_design
def class_of(design: Design) -> str:
    """The design's key in CLASS_NAMES. An armed merchant takes the class of its points."""
    match design.role:
        case "base":
            return "BASE"
        case "mothership":
            return "MS"
        case "merchant" if not _is_armed(design):
            return "AOE" if design.ship_class == "AOE" else "MER"
        case "warship" if design.ship_class in WARSHIP_CLASSES:
            return design.ship_class
    return class_for_points(npv(design))


def class_for_points(points: int) -> str:
    """The first class whose range holds the points, or else the nearest."""

    def miss(code: str) -> int:
        return max(0, WARSHIP_CLASSES[code].least - points, points - WARSHIP_CLASSES[code].most)

    return min(WARSHIP_CLASSES, key=miss)


def class_name(design: Design) -> str:
    return CLASS_NAMES[class_of(design)]


def sensor_class(design: Design) -> str:
    """What a rival's sensors show. They cannot tell an auxiliary from any other merchant."""
    code = class_of(design)
    return "MER" if code == "AOE" else code


def class_counts(designs: Iterable[Design]) -> dict[str, int]:
    """Counts by sensor class and no more (C25). The order is by name, so that it tells nothing."""
    return dict(sorted(Counter(map(sensor_class, designs)).items()))


def size_group(design: Design) -> SizeGroup:
    code = class_of(design)
    return _OTHER_GROUPS.get(code) or WARSHIP_CLASSES[code].group


def is_auxiliary(design: Design) -> bool:
    """Whether it can resupply a fleet: a merchant of class AOE with 50 mass of cargo (D14)."""
    if design.role != "merchant" or design.ship_class != "AOE":
        return False
    holds = design.fitted("hold")
    return sum(h.number("mass") for h in holds if h.fields.get("kind", "cargo") == "cargo") >= 50


def is_fleet_auxiliary(design: Design) -> bool:
    """One that can follow a fleet, and may be given free, since it is no warship (C32)."""
    return is_auxiliary(design) and design.ftl and class_of(design) == "AOE"


def _is_armed(design: Design) -> bool:
    heavy = (part.family and not part.is_lightest_gun(each) for each, part in fitted_parts(design))
    if design.fitted(ADFC.type) or any(heavy):
        return True
    bays = sum(HANGAR.cost(bay, design.mass).mass for bay in design.fitted("hangar"))
    return 100 * (sum(weapon_mass(design).values()) + bays) > CIVILIAN_ARMS_PERCENT * design.mass
