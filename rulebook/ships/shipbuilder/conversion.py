"""A builder's ship as a table of ours, which is then checked and priced like any other (D23)."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from rulebook.files.fields import BadValue, shown
from rulebook.ships.classes import WARSHIP_CLASSES
from rulebook.ships.entries import MAX_ENTRIES, read_entry
from rulebook.ships.races import RACES
from rulebook.ships.shipbuilder import items
from rulebook.ships.shipbuilder.items import COUNTERPARTS, Entry, Item

_ONE_ARC = {"submunition": "submunition pack", "needle_beam": "needle beam"}
_BEARINGS = {
    "F": "forward",
    "FS": "to fore starboard",
    "AS": "to aft starboard",
    "A": "aft",
    "AP": "to aft port",
    "FP": "to fore port",
}


def is_builder_file(table: Mapping[str, object]) -> bool:
    return isinstance(table.get("hull"), Mapping)


class Conversion:
    """`table` holds whatever could be converted. It is a ship only if there are no `problems`."""

    def __init__(self, ship: Item, race: str | None) -> None:
        self.problems: list[str] = []
        self.warnings: list[str] = []
        self.table: Entry = {key: ship[key] for key in ("name", "mass") if key in ship}
        fitted = [p for key in ("systems", "weapons", "ordnance") for p in self._items(ship, key)]
        layers = self._layers(ship)
        self.race = RACES[race or _likely_race([item for _, item in fitted], layers)]
        self._entries: list[Entry] = []
        self.table |= {"race": self.race.id, "ftl": False}
        if self.race.id == "savasku":
            self.problems = ["a Ship Builder file cannot describe a Sa'Vasku ship (D23)"]
            return
        self._hull(ship, layers)
        self._fit(fitted)
        self._craft(ship)
        self.table["systems"] = _merged(self._entries)

    @contextmanager
    def _reading(self, place: str) -> Iterator[None]:
        try:
            yield
        except BadValue as error:
            self.problems.append(f"{place}: {error} (D26)")

    def _list(self, ship: Item, key: str) -> list[object]:
        written = ship.get(key) or []
        if isinstance(written, list) and len(written) <= MAX_ENTRIES:
            return written
        self.problems.append(f"{key} must be a list of at most {MAX_ENTRIES} entries (D24)")
        return []

    def _items(self, ship: Item, key: str) -> Iterator[tuple[str, Item]]:
        for position, item in enumerate(self._list(ship, key), 1):
            if isinstance(item, Mapping) and isinstance(item.get("name"), str):
                yield f"{key} {position} ({shown(item['name'])[1:-1]})", item
            else:
                self.problems.append(f"{key} {position}: must be an object with a name (D24)")

    def _layers(self, ship: Item) -> list[int]:
        layers = []
        for position, layer in enumerate(self._list(ship, "armour"), 1):
            with self._reading(f"armour {position}"):
                if not isinstance(layer, list) or len(layer) != 2:
                    raise BadValue(f"must be a pair of numbers, not {shown(layer)}")
                layers.append(items.number({"boxes": layer[0]}, "boxes"))
                if layer[1]:
                    raise BadValue("regenerative armour belongs to a later edition")
        while layers and not layers[-1]:
            layers.pop()
        return layers

    def _hull(self, ship: Item, layers: list[int]) -> None:
        hull, table = ship["hull"], self.table
        table["hull"] = hull.get("points")
        if hull.get("streamlining", "none") != "none":
            table["streamlining"] = hull["streamlining"]
        if (code := str(ship.get("class")).strip().upper()) in (*WARSHIP_CLASSES, "AOE"):
            table["class"] = code
        if ship.get("civilian"):
            table["role"] = "merchant"
        table["armour"] = layers if self.race.id == "phalon" else sum(layers)
        if len(layers) > 1 and self.race.id != "phalon":
            self._foreign("armour", "layered armour")
        later = {
            f"a hull of {shown(hull.get('rows'))} rows": hull.get("rows", 4) != 4,
            "a stealth hull": str(hull.get("stealth", "0")) != "0",
            "a flawed design": ship.get("flawed"),
            'the "beta" orientation': ship.get("orientation") == "beta",
        }
        self.problems += [f"{w} belongs to a later edition (D26)" for w, on in later.items() if on]

    def _fit(self, fitted: list[tuple[str, Item]]) -> None:
        seen = set()
        for place, item in fitted:
            name = item["name"]
            self.problems += [f"{place}: {fault} (D26)" for fault in items.later_variants(item)]
            with self._reading(place):
                if name in ("drive", "ftl") and name in seen:
                    raise BadValue(f"a ship has only one {name}")
                seen.add(name)
                {"drive": self._drive, "ftl": self._ftl}.get(name, self._system)(place, item)

    def _drive(self, place: str, item: Item) -> None:
        self.table["thrust"] = items.number(item, "thrust", 0)
        if bool(item.get("advanced")) != (self.race.drive == "advanced_drive"):
            self._foreign(place, f"the {'advanced' if item.get('advanced') else 'standard'} drive")

    def _ftl(self, place: str, item: Item) -> None:
        self.table["ftl"] = True
        if tow := items.number(item, "transferMass", 0):
            self._add(place, "tug", {"type": "tug", "tow": tow})

    def _system(self, place: str, item: Item) -> None:
        if not (counterpart := COUNTERPARTS.get(item["name"])):
            raise BadValue("the Fleet Books have no such part; it is unknown or of a later edition")
        entry = {"type": counterpart.type, **counterpart.fields(item)}
        if counterpart.type in _ONE_ARC and (arcs := len(items.arcs(item))) > 1:
            self.warnings.append(
                f"the file gives a {_ONE_ARC[counterpart.type]} {arcs} arcs, but the Fleet Books"
                f" allow it only one, so it now fires only {_BEARINGS[entry['arcs'][0]]} (D24)"
            )
        self._add(place, item["name"], entry)

    def _add(self, place: str, name: str, entry: Entry) -> None:
        if not (part := self.race.parts.get(entry["type"])):
            self._foreign(place, name)
        elif entry["type"] != "screen" and (faults := read_entry(entry, part)[1]):
            self.problems += [f"{place}: {fault}" for fault in faults]
        else:
            self._entries.append(entry)

    def _foreign(self, place: str, what: str) -> None:
        self.problems.append(f"{place}: {what} is not {self.race.name} technology (D17)")

    def _craft(self, ship: Item) -> None:
        self.table["fighters"] = []
        for position, group in enumerate(self._list(ship, "fighters"), 1):
            with self._reading(f"fighters {position}"):
                if not isinstance(group, Mapping):
                    raise BadValue(f"must be an object, not {shown(group)}")
                self.table["fighters"].append(items.fighter_type(group))
        for key in ("gunboatSquadrons", "extras"):
            for position, extra in enumerate(self._list(ship, key), 1):
                name = shown(extra.get("name", key)) if isinstance(extra, Mapping) else "it"
                self.problems.append(f"{key} {position}: {name} belongs to a later edition (D26)")


def _likely_race(fitted: list[Item], layers: list[int]) -> str:
    names = {item["name"] for item in fitted}
    advanced = any(item["name"] == "drive" and item.get("advanced") for item in fitted)
    if advanced or names & {"kgun", "mkp", "scatterGun"}:
        return "kravak"
    return "phalon" if len(layers) > 1 or names & {"pulser", "pbl", "shroud"} else "human"


def _merged(entries: list[Entry]) -> list[Entry]:
    """Like entries become one with a count, holds one of each kind, and screens one in all."""
    counted: dict[str, Entry] = {}
    holds: dict[str, int] = {}
    generators = 0
    for position, entry in enumerate(entries):
        if entry["type"] == "screen":
            generators += entry["level"]
        elif entry["type"] == "hold":
            holds[entry["kind"]] = holds.get(entry["kind"], 0) + entry["mass"]
        else:
            likeness = str(position) if entry["type"] == "magazine" else repr(entry)
            counted.setdefault(likeness, {**entry, "count": 0})["count"] += 1
    screen = {"type": "screen", "level": min(2, generators), "backups": max(0, generators - 2)}
    return [
        *counted.values(),
        *([screen] if generators else []),
        *({"type": "hold", "kind": kind, "mass": mass} for kind, mass in holds.items()),
    ]
