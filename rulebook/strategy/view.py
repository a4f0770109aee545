"""The one gate for secrets (C4). A view is built from what is known, never by deleting."""

from functools import cached_property
from typing import TypeVar

import msgspec
from msgspec import Struct

from rulebook.ships.design import Design
from rulebook.strategy.chart import Body, worth
from rulebook.strategy.fleets import Fleet, Reinforcement, ships_of
from rulebook.strategy.hexes import Hex, within
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.state import Faction, Phase, Result, Sighting, State, System
from rulebook.terms import Tag

T = TypeVar("T")

_UNSEEN = Sighting(turn=0, owner=None, yard=False, forces={})


class SystemView(Struct, frozen=True):
    hex: Hex
    name: str
    bodies: tuple[Body, ...] | None  # None until visited, in an uncharted galaxy
    rp: int | None
    owner: Tag | None
    yard: bool
    seen: int | None  # the turn that owner, yard and forces date from
    forces: dict[Tag, dict[str, int]]
    lost: bool = False  # with no ship there to see to whom, so it may have an owner after all


class OwnFaction(Struct, frozen=True):
    tag: Tag
    name: str
    navy: str
    home: Hex
    treasury: int
    income: int
    salvage: int
    out: bool
    catalogue: tuple[str, ...]
    partners: tuple[Tag, ...] = ()  # allies, and those with which it has a truce (C25)
    offers_made: tuple[Tag, ...] = ()
    offers_received: tuple[Tag, ...] = ()
    truces_ending: tuple[Tag, ...] = ()
    reinforcements: tuple[Reinforcement, ...] = ()  # this turn's, then those waiting (C33)
    area: tuple[Hex, ...] = ()  # where it may start (C32)
    waiting: tuple[Design, ...] = ()  # its designs that await approval (C22)
    settled: tuple[Design, ...] = ()  # while any waits, the designs that it must stand beside


class Banner(Struct, frozen=True):
    """What everyone knows of a faction."""

    tag: Tag
    name: str
    race: str
    team: str = ""
    resigned: bool = False


class BattleNotice(Struct, frozen=True):
    key: str
    hex: Hex


class View(Struct, frozen=True, kw_only=True, dict=True):
    turn: int
    phase: Phase
    options: CampaignOptions
    width: int
    height: int
    faction: OwnFaction
    factions: tuple[Banner, ...]
    systems: tuple[SystemView, ...]
    fleets: list[Fleet]
    designs: dict[str, Design]
    battles: tuple[BattleNotice, ...]
    result: Result | None
    moderated: bool = True

    @property
    def race(self) -> str:
        return next(banner.race for banner in self.factions if banner.tag == self.faction.tag)

    @cached_property
    def system_at(self) -> dict[Hex, SystemView]:
        return {system.hex: system for system in self.systems}

    @cached_property
    def neighbours(self) -> dict[Hex, list[Hex]]:
        """The systems one jump from each system."""
        reach, systems = self.options.jump_range, self.system_at
        return {
            hex: [near for near in within(hex, reach) if near != hex and near in systems]
            for hex in systems
        }

    @cached_property
    def motherships(self) -> set[Hex]:
        return {
            fleet.hex
            for fleet in self.fleets
            if any(self.designs[ship.design].role == "mothership" for ship in fleet.ships)
        }

    @cached_property
    def workshops(self) -> list[Hex]:
        """Where it can build this turn: its yards and motherships, or its home on turn 0."""
        if self.options.resource_free:
            return []
        if self.turn == 0:
            return [self.faction.home]
        yards = {system.hex for system in self.systems if system.yard and self.holds(system.hex)}
        return sorted(yards | self.motherships)

    @cached_property
    def allies(self) -> list[Tag]:
        """The rest of its team."""
        own = next(banner for banner in self.factions if banner.tag == self.faction.tag)
        return [b.tag for b in self.factions if own.team and b.team == own.team and b is not own]

    def holds(self, hex: Hex) -> bool:
        return hex in self.system_at and self.system_at[hex].owner == self.faction.tag

    def place_name(self, hex: Hex) -> str:
        return self.system_at[hex].name if hex in self.system_at else f"hex {hex}"


def view(state: State, tag: Tag) -> View:
    faction = state.factions[tag]
    designs = state.designs_of(tag)
    in_service = [ship.design for ship in ships_of(faction.fleets)]
    in_service += [name for due in faction.reinforcements for name in due.ships or ()]
    return View(
        turn=state.turn,
        phase=state.phase,
        options=state.options,
        width=state.width,
        height=state.height,
        faction=_own(state, faction),
        factions=tuple(
            Banner(f.tag, f.name, f.race, f.team, f.resigned) for f in state.factions.values()
        ),
        systems=tuple(_system(state, system, faction) for system in state.systems.values()),
        fleets=copied(faction.fleets, list[Fleet]),
        designs={name: designs[name] for name in (*faction.catalogue, *in_service)},
        battles=tuple(
            BattleNotice(battle.key, battle.hex)
            for battle in state.battles
            if any(force.tag == tag for force in battle.engagement.forces)
        ),
        result=state.result,
        moderated=state.moderated,
    )


def copied(value: T, kind: type[T]) -> T:
    """A deep copy, some ten times quicker than the standard library's."""
    return msgspec.msgpack.decode(msgspec.msgpack.encode(value), type=kind)


def _own(state: State, faction: Faction) -> OwnFaction:
    tag, partners = faction.tag, state.partners_of(faction.tag)
    suitors = [other.tag for other in state.factions.values() if tag in other.peace_with]
    return OwnFaction(
        tag=faction.tag,
        name=faction.name,
        navy=faction.navy,
        home=faction.home,
        treasury=faction.treasury,
        income=state.income_of(faction.tag),
        salvage=faction.salvage,
        out=faction.out,
        catalogue=tuple(faction.catalogue),
        reinforcements=tuple(faction.reinforcements),
        area=faction.area,
        waiting=tuple(faction.office.pending.values()),
        settled=tuple(faction.settled_designs()) if faction.office.pending else (),
        partners=tuple(partners),
        offers_made=tuple(state.enemies_among(tag, faction.peace_with)),
        offers_received=tuple(state.enemies_among(tag, suitors)),
        truces_ending=tuple(
            other
            for other in partners
            if other in faction.breaking or tag in state.factions[other].breaking
        ),
    )


def _system(state: State, system: System, faction: Faction) -> SystemView:
    sighting = faction.sightings.get(system.hex, _UNSEEN)
    visited = sighting is not _UNSEEN
    charted = state.options.charted or visited
    return SystemView(
        hex=system.hex,
        name=system.name,
        bodies=system.bodies if charted else None,
        rp=worth(system.bodies) if charted else None,
        owner=sighting.owner,
        yard=sighting.yard,
        seen=sighting.turn if visited else None,
        forces=sighting.forces,
        lost=sighting.lost,
    )
