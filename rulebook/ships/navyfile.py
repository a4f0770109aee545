"""The navy file (D27): a design file with a name beside its ships."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import Any, get_args

from msgspec import Struct
from msgspec.structs import replace

from rulebook.errors import BadInput
from rulebook.files.documents import read_document
from rulebook.files.fields import (
    BadValue,
    Choice,
    Field,
    Flag,
    Items,
    Name,
    Table,
    Text,
    read_fields,
    shown,
)
from rulebook.ships.classes import CLASS_NAMES, class_of
from rulebook.ships.classifying import classified, reclassed
from rulebook.ships.construction import construction_problems
from rulebook.ships.design import Design
from rulebook.ships.designfile import NAVY_KEYS, read_each, wrong_kind_of_file
from rulebook.ships.doctrine import Doctrine, Family, HullGrade
from rulebook.ships.navy import (
    MAX_DESCRIPTION,
    MAX_MOTTO,
    MAX_NAVY_DESIGNS,
    MAX_QUANTITY,
    MAX_SHIP_NAMES,
    Navy,
)
from rulebook.ships.races import RACES
from rulebook.ships.shiptable import Reading
from rulebook.text.unicode import normalised

MAX_ENTRIES = 500  # in a file's list, where a design may stand many times
MAX_NOTES = 2000  # characters, since a campaign stores its designs with every step
MAX_SYSTEMS, MAX_NAVY_SYSTEMS = 200, 3000  # entries of one design and of all, for the same reason

_HEADING: dict[str, Field] = {
    "name": Name(),
    "race": Choice(tuple(RACES)),
    "motto": Text(0, MAX_MOTTO),
    "description": Text(0, MAX_DESCRIPTION),
    "doctrine": Table(),
    "ship_names": Items(Name()),
}
_DOCTRINE: dict[str, Field] = {
    "hull": Choice(get_args(HullGrade)),
    "screens": Flag(),
    "armour": Flag(),
    "primary": Items(Choice(get_args(Family))),
}


class NavyDraft(Struct, frozen=True):
    """A file as it was read, to be looked over before it becomes a navy."""

    heading: Navy  # with no designs
    ships: list[Reading]
    problems: list[str]  # of the heading, which leaving ships out does not mend

    @property
    def faulty(self) -> list[Reading]:
        return [ship for ship in self.ships if ship.design is None]

    def navy(
        self,
        *,
        classes: Mapping[str, str] | None = None,
        without: Collection[str] = (),
        without_faulty: bool = False,
    ) -> Navy:
        """`classes` has keys of CLASS_NAMES by design. Raises `BadInput` with every problem."""
        classes, names = classes or {}, {ship.name for ship in self.ships}
        left_out = {name.casefold() for name in without}
        known = {name.casefold() for name in names if name}
        unknown = [name for name in classes if name not in names]
        unknown += [name for name in without if name.casefold() not in known]
        problems = self.problems + [f"the file has no ship called {shown(n)}" for n in unknown]
        designs, quantities = [], {}
        for ship in self.ships:
            if (ship.name or "").casefold() in left_out or (ship.design is None and without_faulty):
                continue
            problems += ship.problems
            if design := ship.design:
                try:
                    designs.append(with_class(design, classes.get(design.name, class_of(design))))
                except BadInput as error:
                    problems += error.problems
                if ship.quantity > 1:
                    quantities[design.name] = ship.quantity
        navy = replace(self.heading, designs=tuple(designs), quantities=quantities)
        if problems := problems + list(navy_problems(navy, whole=not problems)):
            raise BadInput(problems)
        return navy


def read_navy(data: bytes, called: str = "Unnamed") -> Navy:
    """Raises `BadInput` with all the problems of all its ships."""
    return inspect_navy(read_document(data), called).navy()


def inspect_navy(
    document: Mapping[str, object], called: str = "Unnamed", race: str | None = None
) -> NavyDraft:
    """Any design file will do: one with no name of its own is `called` that.

    `race` is for a file that names none. Without it, most of the ships decide.
    """
    heading = document if "ships" in document else {}
    given = {key: field for key, field in _HEADING.items() if key in heading}
    values, faults = read_fields(heading, given, also=NAVY_KEYS)
    if "doctrine" in values:
        values["doctrine"] = _read_doctrine(values["doctrine"], faults)
    values["ship_names"] = tuple(dict.fromkeys(values.get("ship_names", ())))
    values |= {key: normalised(values[key]) for key in ("motto", "description") if key in values}
    tables = document.get("ships", [document])
    if isinstance(tables, list) and len(tables) > MAX_ENTRIES:
        raise BadInput(f"a navy file may list {MAX_ENTRIES} ships, and this has {len(tables):,}")
    listed = {"name": called, "ships": tables}
    race = values.get("race", race)
    ships = read_each(listed | ({"race": race} if race else {}))
    races = Counter(ship.design.race for ship in ships if ship.design)
    if race is None and len(races) > 1:
        ships = read_each(listed, races.most_common(1)[0][0])
    race = race or max(races, key=races.__getitem__, default="human")
    navy = Navy(**{"name": called, **values, "race": race}, designs=())
    problems = wrong_kind_of_file(document) + [f"the navy: {fault} (D27)" for fault in faults]
    return NavyDraft(navy, [_in_navy(ship, race) for ship in ships], problems)


def with_class(design: Design, code: str) -> Design:
    """As its owner corrects it. Raises `BadInput` if it cannot be of that class."""
    try:
        code = Choice(tuple(CLASS_NAMES)).read(code)
    except BadValue as error:
        raise BadInput(f"{design.name}: its class {error} (C12)") from None
    if code == class_of(design):
        return design
    changed = reclassed(design, code)
    problems = list(construction_problems(changed))
    if class_of(changed) != code:
        problems.append("it is too well armed to be a civilian (C12)")
    if problems:
        raise BadInput(f"{design.name}: as a {CLASS_NAMES[code]}, {each}" for each in problems)
    return changed


def navy_problems(navy: Navy, *, whole: bool = True) -> Iterator[str]:
    """What makes it no navy, whether it was read from a file or put together by hand.

    Unless it is `whole`, some designs may have been unreadable and be missing from it.
    """
    written = {"name": navy.name, "motto": navy.motto, "description": navy.description}
    fields = {key: _HEADING[key] for key in (*written, "ship_names")}
    faults = read_fields(written | {"ship_names": list(navy.ship_names)}, fields)[1]
    if len(navy.designs) > MAX_NAVY_DESIGNS or (whole and not navy.designs):
        faults.append(f"it may have 1 to {MAX_NAVY_DESIGNS} designs, and has {len(navy.designs)}")
    if (entries := sum(len(design.systems) for design in navy.designs)) > MAX_NAVY_SYSTEMS:
        faults.append(f"its systems may have {MAX_NAVY_SYSTEMS:,} entries, and have {entries:,}")
    if len(navy.ship_names) > MAX_SHIP_NAMES:
        faults.append(f"it may have {MAX_SHIP_NAMES} ship names, and has {len(navy.ship_names)}")
    if navy.doctrine and (inborn := RACES[navy.race].doctrine):
        faults.append(f"its race has a doctrine of its own ({inborn.rule}): leave out doctrine")
    yield from (f"the navy: {fault} (D27)" for fault in faults)
    names = Counter(design.name.casefold() for design in navy.designs)
    for design in navy.designs:
        yield from _ship_problems(design, navy.race, navy.quantity(design))
        if names.pop(design.name.casefold(), 1) > 1:
            yield f"{design.name}: two designs have that name (D20)"


def _in_navy(ship: Reading, race: str) -> Reading:
    if ship.design is None:
        return ship
    if problems := list(_ship_problems(ship.design, race, ship.quantity)):
        return replace(ship, design=None, problems=problems)
    return replace(ship, design=classified(ship.design))


def _ship_problems(design: Design, race: str, quantity: int) -> Iterator[str]:
    if design.race != race:
        ours, theirs = RACES[race].name, RACES[design.race].name
        yield f"{design.name}: it is a {theirs} ship, in a {ours} navy (D27)"
    if (length := len(design.notes)) > MAX_NOTES:
        yield f"{design.name}: notes may have {MAX_NOTES} characters, and these have {length}"
    if (entries := len(design.systems)) > MAX_SYSTEMS:
        yield f"{design.name}: systems may have {MAX_SYSTEMS} entries, and it has {entries} (D27)"
    if not 1 <= quantity <= MAX_QUANTITY:
        yield f"{design.name}: its quantity must be from 1 to {MAX_QUANTITY}, not {quantity} (D27)"


def _read_doctrine(table: Mapping[str, Any], faults: list[str]) -> Doctrine | None:
    values, problems = read_fields(table, _DOCTRINE)
    faults += [f"doctrine: {problem}" for problem in problems]
    try:
        return None if problems else Doctrine(**values | {"primary": tuple(values["primary"])})
    except ValueError as error:
        faults.append(str(error))
        return None
