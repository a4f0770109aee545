"""A battle that a faction is only thinking of, put together from its view."""

import re
from collections import Counter

from computer.advice.matchups import Meeting, Sighted
from rulebook.battle.model.engagement import Combatant, Engagement, Force
from rulebook.orders.names import Refusal, find_name
from rulebook.orders.terms import ALL, Ships
from rulebook.ships.classes import CLASS_NAMES
from rulebook.ships.limits import Limits
from rulebook.ships.races import RACES
from rulebook.strategy.contact import line_of_battle
from rulebook.strategy.modes import mode_of
from rulebook.strategy.view import SystemView, View
from rulebook.terms import Tag

MAX_NAMED = 24
_LOT = re.compile(r"\s*(?:([0-9]{1,4})\s*[x×]?\s*)?([^0-9]+?)\s*", re.IGNORECASE)


def against_sighting(view: View, ships: Ships, place: str) -> Meeting:
    """Raises `Refusal`, as does everything here."""
    system = find_system(view, place)
    races = {banner.tag: banner.race for banner in view.factions}
    enemies = [tag for tag, seen in system.forces.items() if seen and is_enemy(view, tag)]
    if not enemies:
        raise Refusal(f"you have seen no enemy ships at {system.name}")
    teams = {banner.tag: banner.team for banner in view.factions}
    others = [
        Sighted(
            tag,
            races[tag],
            system.forces[tag],
            tuple(ally for ally in enemies if ally != tag and teams[ally] == teams[tag] != ""),
        )
        for tag in enemies
    ]
    return _meeting(view, ships, others, system.owner, _limits(view))


def against_classes(view: View, ships: Ships, classes: dict[str, int], race: str) -> Meeting:
    wanted = Counter[str]()
    for name, count in classes.items():
        if count < 1:
            raise Refusal("the number of each class must be 1 or more")
        wanted[_class_code(name)] += count
    if not 1 <= wanted.total() <= MAX_NAMED:
        raise Refusal(f"name from 1 to {MAX_NAMED} enemy ships")
    race = find_name(race.lower().replace("'", ""), RACES, "race")
    tag = Tag("THEM" if view.faction.tag == "FOE" else "FOE")
    return _meeting(view, ships, [Sighted(tag, race, dict(sorted(wanted.items())))], None, None)


def read_classes(text: str) -> dict[str, int]:
    """Such as `2 CH, 3 destroyers, SC`."""
    counts = Counter[str]()
    for part in filter(str.strip, re.split("[,;]", text)):
        if not (lot := _LOT.fullmatch(part[:60])):
            raise Refusal(f'cannot read "{part.strip()[:30]}". Write classes as 2 CH, 3 DD')
        counts[lot[2]] += int(lot[1] or 1)
    return counts


def find_system(view: View, place: str) -> SystemView:
    systems = {system.name: system for system in view.systems}
    by_hex = [system for system in view.systems if str(system.hex) == place]
    return by_hex[0] if by_hex else systems[find_name(place, systems, "system")]


def is_enemy(view: View, tag: Tag) -> bool:
    """Anyone but an ally: a truce can be broken."""
    return tag != view.faction.tag and tag not in view.allies


def _class_code(typed: str) -> str:
    codes = {name: code for code, name in CLASS_NAMES.items()} | {c: c for c in CLASS_NAMES}
    singular = typed.lower().removesuffix("s")
    code = codes.get(typed.upper()) or codes.get(singular)
    code = code or codes[find_name(typed, codes, "class")]
    return "MER" if code == "AOE" else code


def _limits(view: View) -> Limits:
    return mode_of(view.options).largest_force(view.options)


def _meeting(
    view: View, named: Ships, others: list[Sighted], owner: Tag | None, limits: Limits | None
) -> Meeting:
    fleets = {ship.id: fleet for fleet in view.fleets for ship in fleet.ships}
    if named == ALL:
        named = tuple(fleets)
    elif isinstance(named, str):
        name = find_name(named, [fleet.name for fleet in view.fleets], "fleet")
        named = tuple(ship for ship, fleet in fleets.items() if fleet.name == name)
    if unknown := [ship for ship in named if ship not in fleets]:
        raise Refusal(f"you have no ship {unknown[0][:20]}")
    ships = [ship for fleet in view.fleets for ship in fleet.ships if ship.id in named]
    own = tuple(
        Combatant(s.id, s.name, view.designs[s.design], s.condition, fleets[s.id].tactics)
        for s in line_of_battle(view.designs, ships, _limits(view))
    )
    if not own:
        raise Refusal("choose at least one of your ships")
    tag = view.faction.tag
    defender = owner if owner in (tag, *(side.tag for side in others)) else None
    engagement = Engagement((Force(tag, own),), defender, options=view.options.battle)
    return Meeting(engagement, others, limits)
