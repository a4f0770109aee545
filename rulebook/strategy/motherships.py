"""Motherships of the moderator's design (C17)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, count

from msgspec.structs import replace

from rulebook.orders.names import MAX_NAME, fold
from rulebook.ships.condition import Condition, FighterGroup
from rulebook.ships.design import Design
from rulebook.ships.pricing import points_with_fighters
from rulebook.ships.races import RACES
from rulebook.strategy.events import Event, Ruled
from rulebook.strategy.fleets import ships_of
from rulebook.strategy.modes import mode_of
from rulebook.strategy.state import Faction, State


def mothership_problems(state: State, designs: Sequence[Design]) -> Iterator[str]:
    if designs and not mode_of(state.options).has_economy:
        yield f"{designs[0].name}: a resource-free campaign has no motherships"
    for race, number in Counter(design.race for design in designs).items():
        if number > 1:
            yield f"there are {number} {RACES[race].name} motherships: add one at a time (C17)"
    yield from (
        f"{design.name}: a mothership needs an FTL drive (C17)"
        for design in designs
        if not design.ftl
    )


def supply_mothership(state: State, factions: Sequence[Faction], design: Design) -> list[Event]:
    """On turn 0 it replaces its race's. They are all told, since nobody pays for it."""
    for faction in factions:
        if faction.race == design.race:
            _supply(state, faction, design)
    if state.turn > 0:
        return []
    whose = f"the mothership of any {RACES[design.race].name} faction that starts with one"
    whose = whose if len(factions) > 1 else "your mothership, if you start with one"
    words = f"has made {design.name}, of {points_with_fighters(design)} points, {whose}"
    return [Ruled(faction.tag, None, words) for faction in factions]


def _supply(state: State, faction: Faction, design: Design) -> None:
    office, designs = faction.office, state.designs_of(faction.tag)
    motherships = [s for s in ships_of(faction.fleets) if designs[s.design].role == "mothership"]
    refitted = motherships if state.turn == 0 else []
    replaced = {ship.design for ship in refitted}
    # A faction keeps a name that it uses, so the mothership then goes by another.
    navy = faction.stock_list().designs
    used = {
        fold(name)
        for name in (*office.own, *office.pending, *office.built, *faction.catalogue, *navy)
    }
    used -= {fold(name) for name in replaced}
    numbered = (f"{design.name[: MAX_NAME - 4].rstrip()} {number}" for number in count(2))
    name = next(each for each in chain([design.name], numbered) if fold(each) not in used)
    office.issued = {n: d for n, d in office.issued.items() if fold(n) != fold(name)}
    office.issued[name] = replace(design, name=name)
    if refitted:
        office.built = sorted({*office.built, name})
    for ship in refitted:
        ship.design = name
        ship.condition = Condition(fighters=tuple(map(FighterGroup, design.fighters)))
