"""Writing designs and navies as the files that they are read from (D20, D21, D27)."""

import json
import re
from collections.abc import Sequence
from typing import Any

import msgspec

from rulebook.ships.design import ARCS, Design, System
from rulebook.ships.navy import Navy
from rulebook.ships.parts import Part
from rulebook.ships.races import fitted_parts

Table = dict[str, Any]


def as_table(design: Design) -> Table:
    """Whatever holds its default is left out, save the race."""
    optional = {
        "class": design.ship_class,
        "role": design.role != "warship" and design.role,
        "splaarg_rules": design.edition != "amended" and design.edition,
        "notes": design.notes,
        "mass": design.mass,
        "hull": design.hull,
        "armour": list(design.armour) if len(design.armour) > 1 else sum(design.armour),
        "thrust": design.thrust,
        "power": design.power,
        "streamlining": design.streamlining != "none" and design.streamlining,
        "fighters": list(design.fighters),
    }
    return {
        "name": design.name,
        "race": design.race,
        **{key: value for key, value in optional.items() if value},
        "ftl": design.ftl,
        "systems": [_entry(system, part) for system, part in fitted_parts(design)],
    }


def as_json(designs: Sequence[Design]) -> str:
    tables = [as_table(design) for design in designs]
    document = tables[0] if len(tables) == 1 else {"ships": tables}
    return json.dumps(document, indent=2, ensure_ascii=False) + "\n"


def as_toml(designs: Sequence[Design]) -> str:
    heading = "" if len(designs) == 1 else "[[ships]]\n"
    return "\n".join(heading + _toml_table(as_table(design)) for design in designs)


def navy_table(navy: Navy) -> Table:
    """A navy file's content (D27)."""
    optional = {
        "motto": navy.motto,
        "description": navy.description,
        "doctrine": navy.doctrine and msgspec.to_builtins(navy.doctrine),
        "ship_names": list(navy.ship_names),
    }
    ships = [
        as_table(design) | ({"quantity": n} if (n := navy.quantity(design)) > 1 else {})
        for design in navy.designs
    ]
    given = {key: value for key, value in optional.items() if value}
    return {"name": navy.name, "race": navy.race, **given, "ships": ships}


def navy_as_json(navy: Navy) -> str:
    return json.dumps(navy_table(navy), indent=2, ensure_ascii=False) + "\n"


def navy_as_toml(navy: Navy) -> str:
    table = navy_table(navy)
    ships = ["[[ships]]\n" + _toml_table(ship) for ship in table.pop("ships")]
    heading = "".join(f"{key} = {_toml(value)}\n" for key, value in table.items())
    return "\n".join([heading, *ships])


def _entry(system: System, part: Part) -> Table:
    entry: Table = {"type": system.type}
    entry |= {key: v for key, v in system.fields.items() if v != part.fields[key].default}
    if system.arcs:
        entry["arcs"] = "all" if system.arcs == ARCS else list(system.arcs)
    return entry | ({"count": system.count} if system.count > 1 else {})


def _toml_table(table: Table) -> str:
    # By hand, because the TOML writers cannot be made to keep each system on one line.
    lines = [f"{key} = {_toml(value)}" for key, value in table.items() if key != "systems"]
    entries = [f"  {_toml(entry)}," for entry in table["systems"]]
    return "\n".join([*lines, "systems = [", *entries, "]", ""])


def _toml(value: object) -> str:
    """JSON's numbers, flags, lists and strings are TOML's too, once DEL is escaped."""
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_toml(each)}" for key, each in value.items()) + " }"
    return re.sub("\x7f", r"\\u007f", json.dumps(value, ensure_ascii=False))
