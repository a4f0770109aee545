"""The whole truth about a campaign. Nothing outside the rulebook shows it: see `view`."""

from collections.abc import Collection, Iterable
from typing import Literal

from msgspec import UNSET, Struct, UnsetType, field, msgpack
from msgspec.structs import replace

from rulebook.battle.model.engagement import Combatant, Engagement
from rulebook.battle.model.features import Ground
from rulebook.orders.names import fold
from rulebook.orders.standing import StandingOrder
from rulebook.ships.design import Design
from rulebook.ships.doctrine import Doctrine
from rulebook.ships.navy import Navy
from rulebook.strategy.chart import BODY_PLACES, Body
from rulebook.strategy.fleets import Designs, Fleet, Reinforcement
from rulebook.strategy.hexes import Hex
from rulebook.strategy.offers import Offer
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.roster import Roster
from rulebook.strategy.stock_lists import StockList, first_list, list_of
from rulebook.terms import Place, ShipId, Tag
from rulebook.versions import RULES_VERSION

# Stamped on each stored state, so that a later version can tell which shape it has to convert.
FORMAT_VERSION = 1

Phase = Literal["orders", "battles", "ended"]


class System(Struct):
    hex: Hex
    name: str
    bodies: tuple[Body, ...]
    owner: Tag | None = None
    yard: bool = False


class Sighting(Struct, frozen=True):
    """A system as a faction last saw it (C4)."""

    turn: int
    owner: Tag | None
    yard: bool
    forces: dict[Tag, dict[str, int]]  # foreign ships: counts by tag, then by class
    lost: bool = False  # it was the faction's, and who has it now is not known
    battle: bool = False  # one was going on, and had locked it (C42)


class SetAside(Struct, frozen=True):
    """A design that waited for approval and did not get it. It is kept, to be mended (C22)."""

    design: Design
    refused: bool  # by the moderator. If not, the rules have ruled it out
    reason: str


class DrawingOffice(Struct, omit_defaults=True):
    """A faction's designs beyond the stock ones, by name. A rival may use the same names (C22)."""

    doctrine: Doctrine | None = None  # until it declares one, that of its navy
    navy: Navy | None = None  # its copy of one that is not stock, with what was lent to it (C38)
    stock: StockList | None = None  # of one that is stock, unless it is the first edition's (C22)
    exempt: list[str] = []  # those designs of the copied navy which C23 and C24 leave alone
    own: dict[str, Design] = {}
    pending: dict[str, Design] = {}  # awaiting the moderator's approval
    set_aside: dict[str, SetAside] = {}
    issued: dict[str, Design] = {}  # from the moderator
    prizes: dict[str, Design] = {}  # of captured ships, which it cannot build (C21)
    built: list[str] = []  # and so frozen
    met: dict[Tag, list[str]] = {}  # rivals' designs seen in battle, by tag


class Dealings(Struct, frozen=True):
    """What has passed between a faction and one rival, which both of them know (C25)."""

    agreed: int | None = None  # the turn in which their latest truce began
    parted: int | None = None  # the last turn in which a truce or an offer came to an end
    betrayed: tuple[int, ...] = ()  # each turn in which the rival broke a truce
    offers: int = 0  # how many bargains the faction has offered it (C46)


class Faction(Struct):
    tag: Tag
    name: str
    race: str
    navy: str
    home: Hex
    treasury: int
    catalogue: list[str]  # the designs that it may build
    fleets: list[Fleet] = []
    salvage: int = 0  # points from scrapping, paid with the next income (C14)
    sightings: dict[Hex, Sighting] = {}
    numbers_used: list[int] = []
    out: bool = False  # it has no ship and no system (C11)
    resigned: bool = False
    team: str = ""
    peace_with: list[Tag] = []  # those it has offered a truce; one holds when both have (C25)
    breaking: dict[Tag, int] = {}  # truces that it is ending or has set a term to, by last turn
    office: DrawingOffice = field(default_factory=DrawingOffice)
    reinforcements: list[Reinforcement] = []  # the newest first (C33)
    area: tuple[Hex, ...] = ()  # the systems that it may start at (C32)
    standing: list[StandingOrder] = []  # C37
    shows_maps_to: list[Tag] = []  # C46
    offers_sent: int = 0  # this turn
    acquired: list[Hex] = []  # every system that has ever been ceded to it
    ceded: int = 0  # the worth of those that it has ceded, less that of those it has acquired
    arrears: int = 0  # the income that it has gone without since its last relief (C47)
    # Unset until there are any, so that a state with none has the digest that it always had.
    dealings: dict[Tag, Dealings] | UnsetType = UNSET

    def stock_list(self) -> StockList:
        """Its navy's, as it was at the founding."""
        office = self.office
        return list_of(office.navy) if office.navy else office.stock or first_list(self.navy)


class PendingBattle(Struct, frozen=True):
    key: str
    hex: Hex
    body: Body | None  # set when it is an assault on the bases there (C16)
    engagement: Engagement
    bases: dict[Place, tuple[Combatant, ...]] = {}  # at each body that the defender may pick (C27)
    world: Ground = Ground()  # the dense world that it would be fought at
    last_turn: int | None = None  # once it locks its system: the computer ends it after that (C42)

    def engagements(self) -> dict[Place, Engagement]:
        """The battle as it would be at each place where it might be fought."""
        offered: dict[Place, Engagement] = {}
        first: Place = BODY_PLACES[self.body] if self.body else "space"
        for place, bases in {first: (), **self.bases}.items():
            forces = tuple(
                replace(f, ships=f.ships + bases) if f.tag == self.engagement.defender else f
                for f in self.engagement.forces
            )
            ground = self.world if place == "world" else Ground()
            offered[place] = replace(self.engagement, forces=forces, place=place, ground=ground)
        return offered


class Retreat(Struct, frozen=True):
    """Ships that will leave once all of the turn's battles are over (C29)."""

    tag: Tag
    hex: Hex
    ships: tuple[ShipId, ...]


class Standing(Struct, frozen=True):
    tag: Tag
    income: int
    planets: int
    points: int
    systems: int
    out: bool
    resigned: bool = False


class Dominion(Struct, frozen=True):
    """A faction or team that holds the winning share of the galaxy (C48)."""

    tags: tuple[Tag, ...]
    wins_on: int  # if it still does as that turn opens


Reason = Literal["conquest", "last standing", "share", "income", "planets", "points", "draw"]


class Result(Struct, frozen=True):
    winner: Tag | None  # None is a draw
    reason: Reason
    standings: tuple[Standing, ...]
    allies: tuple[Tag, ...] = ()  # the winner's team, who win with it
    resource_free: bool = False  # so that income is only a count of system points (C36)

    @property
    def may_be_extended(self) -> bool:
        return self.winner is None and sum(not row.out for row in self.standings) >= 2


class State(Struct, kw_only=True):
    options: CampaignOptions
    width: int
    height: int
    systems: dict[Hex, System]
    designs: dict[str, Design]  # its copies of the stock ones
    factions: dict[Tag, Faction]
    issued: dict[str, Design] = {}  # the moderator's list
    moderated: bool = True  # by someone who does not play (C9, C33)
    turn: int = 0
    phase: Phase = "orders"
    battles: list[PendingBattle] = []
    retreats: list[Retreat] = []
    offers: list[Offer] = []
    dominion: Dominion | None = None
    result: Result | None = None
    format_version: int = FORMAT_VERSION
    rules_version: int = RULES_VERSION  # at the founding; each step records its own

    def copy(self) -> "State":
        """Just as it would be read back from storage, so that a replay has the server's digests."""
        return msgpack.decode(msgpack.encode(self), type=State)

    def roster_of(self, tag: Tag) -> Roster:
        faction = self.factions[tag]
        names = faction.stock_list().ship_names
        return Roster(tag, self.turn, faction.fleets, faction.numbers_used, names)

    def designs_of(self, tag: Tag) -> Designs:
        """What each name means to that faction."""
        office = self.factions[tag].office
        brought = {design.name: design for design in office.navy.designs} if office.navy else {}
        added = brought | office.issued | office.own | office.prizes
        return self.designs | added if added else self.designs

    def navy_designs(self, faction: Faction) -> tuple[Design, ...]:
        if faction.office.navy:
            return faction.office.navy.designs
        return tuple(self.designs[name] for name in faction.stock_list().designs)

    def regulated(self, faction: Faction) -> list[Design]:
        """Those of its navy's designs that count toward the limits on its own (C23)."""
        return [d for d in self.navy_designs(faction) if d.name not in faction.office.exempt]

    def built_stock(self, faction: Faction) -> list[Design]:
        return [design for design in self.regulated(faction) if design.name in faction.office.built]

    def settled_designs(self, faction: Faction) -> list[Design]:
        """Those that the limits count (C23), less any of which a new version awaits approval."""
        revised = set(map(fold, faction.office.pending))
        own = [design for design in faction.office.own.values() if fold(design.name) not in revised]
        return [*self.built_stock(faction), *own]

    def systems_of(self, tag: Tag) -> list[System]:
        return [system for system in self.systems.values() if system.owner == tag]

    def income_from(self, systems: Iterable[System]) -> int:
        return self.options.yields.of(body for system in systems for body in system.bodies)

    @property
    def locked(self) -> set[Hex]:
        """The systems whose battles go on while the turns do (C42)."""
        return {battle.hex for battle in self.battles if battle.last_turn is not None}

    def working(self, systems: Iterable[System]) -> list[System]:
        """Those that yield and build."""
        locked = self.locked
        return [system for system in systems if system.hex not in locked]

    def holdings(self) -> dict[Tag, list[System]]:
        """Every faction's systems, from one survey of the galaxy."""
        held: dict[Tag, list[System]] = {tag: [] for tag in self.factions}
        for system in self.systems.values():
            if system.owner:
                held[system.owner].append(system)
        return held

    def allies_of(self, tag: Tag) -> list[Tag]:
        """The rest of its team."""
        if not (team := self.factions[tag].team):
            return []
        return [f.tag for f in self.factions.values() if f.team == team and f.tag != tag]

    def sharing_sight_of(self, tag: Tag) -> list[Tag]:
        """It, and those who see whatever it sees (C25, C46)."""
        return [tag, *self.allies_of(tag), *self.factions[tag].shows_maps_to]

    def partners_of(self, tag: Tag) -> list[Tag]:
        """Those that it does not fight: its allies, and any with which it has a truce."""
        offered = self.factions[tag].peace_with
        truces = [other for other in offered if tag in self.factions[other].peace_with]
        return sorted({*self.allies_of(tag), *truces})

    def enemies_among(self, tag: Tag, others: Iterable[Tag]) -> list[Tag]:
        rivals = [other for other in others if other != tag]
        partners = self.partners_of(tag) if rivals else []
        return [rival for rival in rivals if rival not in partners]

    def belligerents(self, tags: Collection[Tag]) -> list[Tag]:
        """Those of the factions that have an enemy among the rest."""
        return [tag for tag in tags if len(tags) > 1 and self.enemies_among(tag, tags)]

    def presence(self) -> dict[Hex, dict[Tag, list[Fleet]]]:
        """The fleets in each system that has any, by tag. Ships that are retreating have left."""
        present: dict[Hex, dict[Tag, list[Fleet]]] = {}
        leaving = {ship for retreat in self.retreats for ship in retreat.ships}
        for tag, faction in self.factions.items():
            for fleet in faction.fleets:
                if fleet.hex in self.systems and fleet.ships[0].id not in leaving:
                    present.setdefault(fleet.hex, {}).setdefault(tag, []).append(fleet)
        return dict(sorted(present.items()))
