"""The one gate for secrets (C4). A view is built from what is known, never by deleting."""

from collections.abc import Container
from functools import cached_property

from msgspec import Struct, msgpack

from rulebook.orders.standing import StandingOrder
from rulebook.ships.design import Design
from rulebook.strategy.chart import Body
from rulebook.strategy.fleets import Fleet, Reinforcement
from rulebook.strategy.hexes import Hex, within
from rulebook.strategy.offers import Offer
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.state import (
    Dealings,
    Dominion,
    Faction,
    Phase,
    Result,
    Sighting,
    State,
    System,
)
from rulebook.terms import Tag

# A view's fleets are copied as storage would copy them, so that it is the same after a reload.
_FLEETS = msgpack.Decoder(list[Fleet])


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
    battle: bool = False  # one had locked it when it was seen (C42)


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
    regulated: tuple[str, ...] = ()  # and those of its navy's that it would, once they were built
    ship_names: tuple[str, ...] = ()  # its navy's, for new ships (C38)
    standing: tuple[StandingOrder, ...] = ()  # with places as hexes (C37)
    dealings: dict[Tag, Dealings] = {}  # its past truces and offers, by rival (C25)
    truces_until: dict[Tag, int] = {}  # the last turn of each that has one
    offers: tuple[Offer, ...] = ()  # the open bargains that it has made or been offered (C46)
    offers_sent: int = 0  # this turn
    acquired: tuple[Hex, ...] = ()  # every system that has ever been ceded to it
    maps_shown_to: tuple[Tag, ...] = ()
    maps_shown_by: tuple[Tag, ...] = ()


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
    last_turn: int | None = None  # if the turns go on meanwhile (C42)


class Neighbours(dict[Hex, list[Hex]]):
    """The systems one jump from each system, worked out when they are first looked up."""

    def __init__(self, systems: Container[Hex], jump_range: int) -> None:
        self._systems, self._range = systems, jump_range

    def __missing__(self, hex: Hex) -> list[Hex]:
        self[hex] = [h for h in within(hex, self._range) if h in self._systems and h != hex]
        return self[hex]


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
    dominion: Dominion | None = None

    @property
    def race(self) -> str:
        return next(banner.race for banner in self.factions if banner.tag == self.faction.tag)

    @property
    def has_resigned(self) -> bool:
        return any(b.resigned and b.tag == self.faction.tag for b in self.factions)

    @cached_property
    def system_at(self) -> dict[Hex, SystemView]:
        return {system.hex: system for system in self.systems}

    @cached_property
    def hex_called(self) -> dict[str, Hex]:
        return {system.name: system.hex for system in self.systems}

    @cached_property
    def neighbours(self) -> "Neighbours":
        return Neighbours(self.system_at, self.options.jump_range)

    @cached_property
    def locked(self) -> set[Hex]:
        """The systems in sight whose battles go on while the turns do (C42)."""
        return {s.hex for s in self.systems if s.battle and s.seen == self.turn}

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
        yards = {s.hex for s in self.systems if s.yard and s.owner == self.faction.tag}
        return sorted((yards | self.motherships) - self.locked)

    @cached_property
    def allies(self) -> list[Tag]:
        """The rest of its team."""
        own = next(banner for banner in self.factions if banner.tag == self.faction.tag)
        return [b.tag for b in self.factions if own.team and b.team == own.team and b is not own]

    def holds(self, hex: Hex) -> bool:
        return hex in self.system_at and self.system_at[hex].owner == self.faction.tag

    def place_name(self, hex: Hex) -> str:
        return self.system_at[hex].name if hex in self.system_at else f"hex {hex}"


class Viewer:
    """Views of one state, which share what everyone knows, so that each costs only what is its own.

    It is good until a system's owner or bodies change, or a faction's banner.
    """

    def __init__(self, state: State) -> None:
        self._state = state
        self.holdings = state.holdings()
        self._chart = {hex: _system(state, system) for hex, system in state.systems.items()}
        self._banners = tuple(
            Banner(f.tag, f.name, f.race, f.team, f.resigned) for f in state.factions.values()
        )
        self._battles: dict[Tag, list[BattleNotice]] = {}
        for battle in state.battles:
            notice = BattleNotice(battle.key, battle.hex, battle.last_turn)
            for force in battle.engagement.forces:
                self._battles.setdefault(force.tag, []).append(notice)

    def view(self, tag: Tag) -> View:
        state = self._state
        faction, designs = state.factions[tag], state.designs_of(tag)
        in_service = [ship.design for fleet in faction.fleets for ship in fleet.ships]
        in_service += [name for due in faction.reinforcements for name in due.ships or ()]
        sightings = faction.sightings.items()
        seen = {hex: _system(state, state.systems[hex], sighting) for hex, sighting in sightings}
        return View(
            turn=state.turn,
            phase=state.phase,
            options=state.options,
            width=state.width,
            height=state.height,
            faction=_own(state, faction, state.income_from(state.working(self.holdings[tag]))),
            factions=self._banners,
            systems=tuple((self._chart | seen).values()),
            fleets=_FLEETS.decode(msgpack.encode(faction.fleets)),
            designs={name: designs[name] for name in (*faction.catalogue, *in_service)},
            battles=tuple(self._battles.get(tag, ())),
            result=state.result,
            moderated=state.moderated,
            dominion=state.dominion,
        )


def view(state: State, tag: Tag) -> View:
    return Viewer(state).view(tag)


def views(state: State) -> dict[Tag, View]:
    """Every faction's, for much less than they would cost one by one."""
    viewer = Viewer(state)
    return {tag: viewer.view(tag) for tag in state.factions}


def _own(state: State, faction: Faction, income: int) -> OwnFaction:
    tag, partners = faction.tag, state.partners_of(faction.tag)
    suitors = [other.tag for other in state.factions.values() if tag in other.peace_with]
    last_turns = {
        other: last
        for other in partners
        if (last := faction.breaking.get(other, state.factions[other].breaking.get(tag)))
        is not None
    }
    return OwnFaction(
        tag=faction.tag,
        name=faction.name,
        navy=faction.navy,
        home=faction.home,
        treasury=faction.treasury,
        income=income,
        salvage=faction.salvage,
        out=faction.out,
        catalogue=tuple(faction.catalogue),
        reinforcements=tuple(faction.reinforcements),
        area=faction.area,
        standing=tuple(faction.standing),
        waiting=tuple(faction.office.pending.values()),
        settled=tuple(state.settled_designs(faction)) if faction.office.pending else (),
        regulated=tuple(d.name for d in state.regulated(faction)) if faction.office.pending else (),
        ship_names=faction.stock_list().ship_names,
        partners=tuple(partners),
        dealings=dict(faction.dealings or {}),
        offers_made=tuple(state.enemies_among(tag, faction.peace_with)),
        offers_received=tuple(state.enemies_among(tag, suitors)),
        truces_ending=tuple(other for other, last in last_turns.items() if last <= state.turn),
        truces_until=last_turns,
        offers=tuple(offer for offer in state.offers if tag in (offer.by, offer.to)),
        offers_sent=faction.offers_sent,
        acquired=tuple(faction.acquired),
        maps_shown_to=tuple(faction.shows_maps_to),
        maps_shown_by=tuple(each for each in partners if tag in state.factions[each].shows_maps_to),
    )


def _system(state: State, system: System, seen: Sighting | None = None) -> SystemView:
    charted = state.options.charted or seen
    bodies, rp = (system.bodies, state.income_from([system])) if charted else (None, None)
    if seen is None:
        return SystemView(system.hex, system.name, bodies, rp, None, False, None, {})
    news = seen.owner, seen.yard, seen.turn, seen.forces, seen.lost, seen.battle
    return SystemView(system.hex, system.name, bodies, rp, *news)
