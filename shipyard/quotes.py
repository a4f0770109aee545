"""The price of each ship in a design file, as data and as a printed bill."""

from collections.abc import Mapping

from msgspec import Struct, field

from rulebook.files.documents import read_document
from rulebook.ships.classes import CLASS_NAMES, class_of
from rulebook.ships.construction import design_warnings
from rulebook.ships.design import Design
from rulebook.ships.designfile import read_each
from rulebook.ships.doctrine_check import racial_breaches
from rulebook.ships.pricing import bill, npv, points_with_fighters
from rulebook.ships.regulations import design_breaches


class Item(Struct, frozen=True):
    part: str
    mass: int
    points: int


class Quote(Struct, frozen=True):
    file: str
    name: str
    race: str
    npv: int
    ship_class: str = field(name="class")
    mass: int
    fighter_points: int
    bill: list[Item]
    warnings: list[str]
    campaign_limits: list[str]
    problems: tuple[()] = ()


class Refusal(Struct, frozen=True):
    """A ship that cannot be built or, without a name, a file that cannot be read."""

    file: str
    name: str | None
    problems: list[str]
    npv: None = None


def quote_file(file: str, data: bytes, race: str | None = None) -> list[Quote | Refusal]:
    """One answer a ship. Raises BadInput only if no ship can be found in the file."""
    return quote_each(file, read_document(data), race)


def quote_each(
    file: str, document: Mapping[str, object], race: str | None
) -> list[Quote | Refusal]:
    return [
        quote(file, reading.design, reading.warnings)
        if reading.design
        else Refusal(file, reading.name, [f"{file}: {problem}" for problem in reading.problems])
        for reading in read_each(document, race)
    ]


def quote(file: str, design: Design, remarks: tuple[str, ...] = ()) -> Quote:
    return Quote(
        file=file,
        name=design.name,
        race=design.race,
        npv=npv(design),
        ship_class=class_of(design),
        mass=design.mass,
        fighter_points=points_with_fighters(design) - npv(design),
        bill=[Item(*line) for line in bill(design)],
        warnings=[*remarks, *design_warnings(design)],
        campaign_limits=design_breaches(design) + racial_breaches(design),
    )


def printed(quote: Quote) -> str:
    rows: list[tuple[str, object, object]] = [("Part", "Mass", "Points")]
    rows += [(item.part, item.mass or "", item.points) for item in quote.bill]
    rows.append(("Total", sum(item.mass for item in quote.bill), quote.npv))
    if quote.fighter_points:
        rows.append(("Fighters, bought apart", "", quote.fighter_points))
    width = max(len(part) for part, _, _ in rows)
    return "\n".join(
        [
            f"{quote.name} ({CLASS_NAMES[quote.ship_class]}): {quote.npv} points",
            *(f"  {part:<{width}}  {mass:>4}  {points:>6}" for part, mass, points in rows),
            *(f"  Warning: {warning}" for warning in quote.warnings),
            *(f"  Campaign limit: {breach}" for breach in quote.campaign_limits),
        ]
    )
