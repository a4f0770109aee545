"""Structure and systems that several races build alike (D4, D8)."""

from collections.abc import Iterator

from rulebook.files.fields import Choice, Number
from rulebook.ships.design import Design
from rulebook.ships.parts import BillLine, Part, by_mass, fixed, pct

FIGHTER_COSTS = {
    "standard": 18,
    "interceptor": 18,
    "attack": 24,
    "fast": 24,
    "long_range": 24,
    "heavy": 30,
    "torpedo": 36,
}


def hull(design: Design) -> BillLine:
    return BillLine("hull boxes", *by_mass(design.hull, 2))


def armour(design: Design) -> BillLine:
    return BillLine("armour", *by_mass(sum(design.armour), 2))


def main_drive(design: Design, points_per_mass: int = 2, name: str = "main drive") -> BillLine:
    mass = pct(design.mass, 5 * design.thrust) if design.thrust else 0
    return BillLine(f"{name}, thrust {design.thrust}", *by_mass(mass, points_per_mass))


def ftl_drive(design: Design) -> BillLine:
    return BillLine("FTL drive", *by_mass(pct(design.mass, 10) if design.ftl else 0, 2))


FIRE_CONTROL = Part("fire_control", "fire control", fixed(1, 4), fire_control=True)
ADFC = Part("adfc", "ADFC", fixed(2, 8), defence=True)
HANGAR = Part("hangar", "fighter bay", fixed(9, 27))
TENDER_BAY = Part(
    "tender_bay",
    "tender bay",
    lambda bay, _: by_mass(pct(bay.number("capacity"), 150), 3),
    {"capacity": Number(1)},
    title=lambda bay: f"tender bay for mass {bay.number('capacity')}",
)
HOLD = Part(
    "hold",
    "hold",
    lambda hold, _: by_mass(hold.number("mass"), 0),
    {"mass": Number(1), "kind": Choice(("cargo", "passenger", "troop", "lab"), "cargo")},
    title=lambda hold: f"{hold.fields['kind']} hold",
)
TUG = Part(
    "tug",
    "tug drive",
    lambda tug, _: by_mass(pct(tug.number("tow"), 20), 2),
    {"tow": Number(1, 5000)},
    title=lambda tug: f"tug drive for mass {tug.number('tow')}",
)
BAYS = (HANGAR, TENDER_BAY, HOLD, TUG)


def tugs_have_ftl(design: Design) -> Iterator[str]:
    if not design.ftl and design.fitted("tug"):
        yield "a tug adds to the ship's own FTL drive, so it needs ftl = true (D15)"


def at_least(what: str, fitted: int, least: int) -> Iterator[str]:
    if fitted < least:
        yield f"{what} must come to at least {least}, and it has {fitted}: add {least - fitted}"


def at_most(what: str, fitted: int, most: int) -> Iterator[str]:
    if fitted > most:
        yield f"{what} may come to at most {most}, and it has {fitted}: remove {fitted - most}"


def must_carry(design: Design, *parts: Part) -> Iterator[str]:
    return (f"it must carry a {part.name}: add 1" for part in parts if not design.fitted(part.type))
