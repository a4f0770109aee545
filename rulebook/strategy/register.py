"""The gate for designs, as `view` is for the map: a faction's own, and those that it has met."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rulebook.ships.design import Design
from rulebook.ships.doctrine import Doctrine
from rulebook.strategy.drawing_office import doctrine_of
from rulebook.strategy.state import PendingBattle, State
from rulebook.terms import Tag

Source = Literal["own", "waiting", "refused", "ruled out", "stock", "moderator", "rival"]


class Entry(Struct, frozen=True):
    faction: Tag
    source: Source
    design: Design
    built: bool = False
    reason: str = ""  # why it was refused or ruled out

    @property
    def is_unapproved(self) -> bool:
        return self.source in ("waiting", "refused", "ruled out")

    @property
    def is_changeable(self) -> bool:
        return self.is_unapproved or (self.source == "own" and not self.built)


class Register(Struct, frozen=True):
    doctrine: Doctrine | None
    entries: list[Entry]


def register(state: State, tag: Tag) -> Register:
    faction, designs = state.factions[tag], state.designs_of(tag)
    office = faction.office
    entries = [Entry(tag, "waiting", design) for design in office.pending.values()]
    entries += [
        Entry(tag, "refused" if kept.refused else "ruled out", kept.design, reason=kept.reason)
        for kept in office.set_aside.values()
    ]
    for name in faction.catalogue:
        added: Source = "moderator" if name in office.issued else "stock"
        source: Source = "own" if name in office.own else added
        entries.append(Entry(tag, source, designs[name], name in office.built))
    for rival, names in office.met.items():
        theirs = state.designs_of(rival)
        seen = (replace(theirs[name], notes="", fighters=()) for name in names)
        entries += [Entry(rival, "rival", design, built=True) for design in seen]
    return Register(doctrine_of(faction), entries)


def awaiting_approval(state: State) -> list[Entry]:
    """For a moderator with no faction, and nobody else."""
    return [
        Entry(tag, "waiting", design)
        for tag, faction in state.factions.items()
        for design in faction.office.pending.values()
    ]


def issued_to_one(state: State) -> list[Entry]:
    """As `awaiting_approval`: what a faction was given beyond the list for everyone."""
    return [
        Entry(tag, "moderator", design, name in faction.office.built)
        for tag, faction in state.factions.items()
        for name, design in faction.office.issued.items()
        if state.issued.get(name) != design
    ]


def note_designs_met(state: State, battle: PendingBattle, fought: set[str]) -> None:
    """C25. Under the sensor rules a battle may end with a ship unscanned, so none is noted."""
    if state.options.battle.sensors:
        return
    sides = [force.tag for force in battle.engagement.forces]
    for engagement in battle.engagements().values():
        for force in engagement.forces:
            names = {ship.design.name for ship in force.ships if ship.id in fought}
            for met in (state.factions[tag].office.met for tag in sides if tag != force.tag):
                met[force.tag] = sorted({*met.get(force.tag, ()), *names})
