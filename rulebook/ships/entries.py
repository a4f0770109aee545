"""Reading the `systems` list of a design file (D10, D11, D21)."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from rulebook.errors import until_too_many
from rulebook.files.fields import BadValue, Choice, Number, read_fields, shown, suggestion
from rulebook.ships.design import ARCS, Arc, System
from rulebook.ships.parts import Part, Race

MAX_ENTRIES = 1000  # every entry weighs something, and no ship weighs more
LONE_MAGAZINE = "main"


def read_systems(written: object, race: Race) -> tuple[tuple[System, ...], list[str]]:
    """The entries that could be read, and the problems of all."""
    if not isinstance(written, list):
        return (), [f"systems must be a list of entries, not {shown(written)} (D20)"]
    if len(written) > MAX_ENTRIES:
        return (), [f"systems has {len(written)} entries; the limit is {MAX_ENTRIES} (D3)"]
    systems: dict[str, System] = {}  # by its place in the file, for messages
    problems: list[str] = []
    for number, entry in until_too_many(problems, enumerate(written, 1)):
        try:
            part = _part_for(entry, race)
        except BadValue as error:
            problems.append(f"system {number}: {error}")
            continue
        place = f"system {number} ({part.type})"
        system, faults = read_entry(entry, part)
        problems += [f"{place}: {fault}" for fault in faults]
        if not faults:
            systems[place] = system
    if problems:  # an unreadable magazine would make its launchers look wrong too
        return tuple(systems.values()), problems + list(_magazine_problems(systems, whole=False))
    systems = _name_lone_magazine(systems)
    return tuple(systems.values()), list(_magazine_problems(systems, whole=True))


def _part_for(entry: object, race: Race) -> Part:
    if not isinstance(entry, Mapping):
        raise BadValue(f'must be a table such as {{ type = "pds" }}, not {shown(entry)} (D21)')
    if "type" not in entry:
        raise BadValue("type is missing (D21)")
    written = entry["type"]
    if isinstance(written, str) and (part := race.parts.get(written.strip().lower())):
        return part
    hint = suggestion(written, race.parts)
    raise BadValue(f"{shown(written)} is not a type of {race.name} system{hint} (D17)")


def read_entry(entry: Mapping[str, object], part: Part) -> tuple[System, list[str]]:
    fields = {**part.fields, "count": Number(1, default=1)}
    values, faults = read_fields(entry, fields, ("type", "arcs") if part.arc_counts else ("type",))
    problems = [f"{fault} (D21)" for fault in faults]
    count = int(values.pop("count", 1))
    system = System(part.type, count, fields=values)
    if part.arc_counts:
        try:
            system = replace(system, arcs=_read_arcs(entry.get("arcs"), system, part))
        except BadValue as error:
            problems.append(str(error))
    return system, problems


def _read_arcs(written: object, system: System, part: Part) -> tuple[Arc, ...]:
    # How many arcs are allowed depends on the other fields, so it is judged only if they read.
    sound = len(system.fields) == len(part.fields)
    allowed = part.arc_counts(system) if part.arc_counts and sound else None
    if written is None:
        if allowed in (None, (6,)):
            return ARCS
        raise BadValue('arcs is missing: give a list such as ["FP", "F", "FS"] (D21)')
    arcs = _clockwise(written)
    if allowed and len(arcs) not in allowed:
        counts = " or ".join(map(str, allowed))
        noun = "arc" if allowed == (1,) else "arcs"
        raise BadValue(f"a {part.label(system)} covers {counts} {noun}, not {len(arcs)} (D8)")
    return arcs


def _clockwise(written: object) -> tuple[Arc, ...]:
    """The arcs from the anticlockwise end of their run: FP F FS. All six start at F."""
    if isinstance(written, str) and written.strip().lower() == "all":
        return ARCS
    if not isinstance(written, list):
        raise BadValue(f'arcs must be a list such as ["F"], or "all", not {shown(written)} (D21)')
    try:
        names = [Choice(ARCS).read(name) for name in written]
    except BadValue as error:
        raise BadValue(f"each arc {error} (D10)") from None
    if not names:
        raise BadValue("arcs is empty (D10)")
    if len(set(names)) < len(names):
        raise BadValue("an arc is listed twice (D10)")
    for start in range(len(ARCS)):
        run = (ARCS + ARCS)[start : start + len(names)]
        if set(run) == set(names):
            return run
    raise BadValue(f"arcs {' '.join(names)} are not one unbroken run of {' '.join(ARCS)} (D10)")


def _name_lone_magazine(systems: dict[str, System]) -> dict[str, System]:
    """Fill in the ids that a ship with one magazine may leave out."""
    magazines = [system for system in systems.values() if system.type == "magazine"]
    if len(magazines) != 1:
        return systems
    keys = {"magazine": "id", "salvo_launcher": "magazine"}
    named = [s.fields[keys[s.type]] for s in (*magazines, *systems.values()) if s.type in keys]
    name = next(filter(None, named), LONE_MAGAZINE)
    return {
        place: replace(system, fields={**system.fields, keys[system.type]: name})
        if system.type in keys and not system.fields[keys[system.type]]
        else system
        for place, system in systems.items()
    }


def _magazine_problems(systems: dict[str, System], *, whole: bool) -> Iterator[str]:
    magazines = {place: system for place, system in systems.items() if system.type == "magazine"}
    ids = [magazine.fields["id"] for magazine in magazines.values()]
    for place, magazine in magazines.items():
        name = magazine.fields["id"]
        if not magazine.number("salvos") + magazine.number("er_salvos"):
            yield f"{place}: a magazine holds at least one salvo: give salvos or er_salvos (D11)"
        if magazine.count > 1 or (len(ids) > 1 and (not name or ids.count(name) > 1)):
            yield f"{place}: each of several magazines needs an entry and id of its own (D11)"
    for place, launcher in systems.items():
        if not whole or launcher.type != "salvo_launcher":
            continue
        name = launcher.fields["magazine"]
        if not ids:
            yield f"{place}: a launcher needs a magazine, and the ship has none (D11)"
        elif not name:
            yield f"{place}: the ship has several magazines, so name one with magazine (D11)"
        elif name not in ids:
            yield f"{place}: no magazine has the id {shown(name)} (D11)"
