"""Seeded navies with odd gaps, made by altering the stock designs of a race."""

from collections.abc import Callable, Iterator
from random import Random

from msgspec.structs import replace

from rulebook.ships.classes import size_group
from rulebook.ships.classifying import classified
from rulebook.ships.construction import construction_problems
from rulebook.ships.design import Design, System
from rulebook.ships.limits import in_task_force
from rulebook.ships.navy import MAX_NAVY_DESIGNS, Navy
from rulebook.ships.navyfile import read_navy
from rulebook.ships.pricing import npv, snug_mass
from rulebook.ships.races import RACES, fitted_parts
from rulebook.ships.roll import navies
from rulebook.ships.writing import navy_as_json

Change = Callable[[Design], Design]


def unarmed(design: Design) -> Design:
    kept = (system for system, part in fitted_parts(design) if part.point_defence)
    return replace(design, systems=tuple(kept), fighters=())


def blind(design: Design) -> Design:
    kept = (system for system, part in fitted_parts(design) if not part.fire_control)
    return replace(design, systems=tuple(kept))


def immobile(design: Design) -> Design:
    return replace(design, thrust=0)


def without_ftl(design: Design) -> Design:
    return replace(design, ftl=False)


def as_carrier(design: Design) -> Design:
    """It lists no fighters, as published carriers do not."""
    bays = [System(kind, 4) for kind in ("hangar", "drone_womb") if kind in _parts(design)]
    return replace(design, systems=(*unarmed(design).systems, *bays), fighters=())


def doubled(design: Design) -> Design:
    guns = (system for system, part in fitted_parts(design) if part.family and system.arcs)
    return replace(design, hull=2 * design.hull, systems=(*design.systems, *guns))


def as_armed_auxiliary(design: Design) -> Design:
    if "hold" not in _parts(design):
        return design
    hold = System("hold", fields={"mass": 50, "kind": "cargo"})
    systems = (*design.systems, hold)
    return replace(design, role="merchant", ship_class="AOE", hull=design.hull + 9, systems=systems)


def _parts(design: Design) -> list[str]:
    return list(RACES[design.race].parts)


def _of(*groups: str) -> Callable[[Design], bool]:
    return lambda design: size_group(design) in groups


_JUNK = (unarmed, blind, immobile, without_ftl)
_SOUND = (replace,)
# What is done to a stock warship, which of the results are kept, and how many at most.
GAPS: dict[str, tuple[tuple[Change, ...], Callable[[Design], bool], int]] = {
    "a hundred variants": (_SOUND, in_task_force, MAX_NAVY_DESIGNS),
    "one design": (_SOUND, in_task_force, 1),
    "no escorts": (_SOUND, _of("cruiser", "capital"), 12),
    "no cruisers": (_SOUND, _of("escort", "capital"), 12),
    "no capitals": (_SOUND, _of("escort", "cruiser"), 12),
    "only capitals": (_SOUND, _of("capital"), 40),
    "only escorts": (_SOUND, _of("escort"), 40),
    "only small ships": (_SOUND, lambda design: npv(design) < 95, 6),
    "only scouts": (_SOUND, lambda design: npv(design) < 45, 3),
    "only carriers": ((as_carrier,), in_task_force, 8),
    "only huge ships": ((doubled,), lambda design: npv(design) > 800, 5),
    "half junk": ((*_JUNK, *_SOUND * len(_JUNK)), in_task_force, 40),
    "unarmed": ((unarmed,), in_task_force, 12),
    "immobile": ((immobile,), in_task_force, 12),
    "no FTL": ((without_ftl,), in_task_force, 12),
    "armed auxiliaries": ((as_armed_auxiliary, *_SOUND), in_task_force, 12),
}


def odd_navy(gap: str, seed: object, race: str | None = None) -> Navy:
    """It has been through the reader of navy files."""
    random = Random(f"{gap}/{seed}")
    race = race or random.choice(list(RACES))
    changes, is_kept, most = GAPS[gap]
    kept = (design for design in _variants(race, changes, random) if is_kept(design))
    designs = tuple(design for _, design in zip(range(most), kept, strict=False))
    navy = Navy(name=gap.capitalize(), race=race, designs=designs)
    return replace(read_navy(navy_as_json(navy).encode()), id=f"{gap}/{seed}")


def _variants(race: str, changes: tuple[Change, ...], random: Random) -> Iterator[Design]:
    stock = [design for navy in navies().values() if navy.race == race for design in navy.designs]
    warships = list(filter(in_task_force, stock))
    for number in range(1, 4 * MAX_NAVY_DESIGNS):
        model = random.choice(warships)
        hull = model.hull + random.randint(0, model.hull // 4)
        named = replace(model, name=f"{model.name} {number}", hull=hull, ship_class=None, notes="")
        design = random.choice(changes)(named)
        design = replace(design, mass=snug_mass(design) or design.mass)
        if not any(construction_problems(design)):
            yield classified(design)
