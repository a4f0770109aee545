"""A battle's whole state, and the part of it that one side may know."""

from functools import cached_property
from typing import Literal

from msgspec import Struct

from rulebook.assault.events import DeckEvent
from rulebook.assault.state import Assault, DeckView, Role
from rulebook.battle.model.engagement import Tactics
from rulebook.battle.model.features import Feature, Ground
from rulebook.battle.model.field import FieldForecast
from rulebook.battle.model.geometry import CLOCK, Point, along, offsets, within
from rulebook.battle.model.options import BattleOptions
from rulebook.battle.model.pieces import Group, Known, Marker, Ship
from rulebook.orders.battle import BattleOrder
from rulebook.terms import Place, ShipId, Tag

Stage = Literal["deploy", "orders", "fire", "assault", "prizes"]
Ending = Literal["victory", "ceasefire", "stalemate", "turn limit"]

MOVES_REMEMBERED = 3  # in a ship's track


class Waiting(Struct, frozen=True):
    """What the next step needs, and from whom."""

    stage: Stage
    sides: tuple[Tag, ...]


class Result(Struct, frozen=True):
    ending: Ending
    holders: tuple[Tag, ...]


class Zone(Struct, frozen=True):
    """A side deploys within `radius` of `centre`, and not ahead of it along `inward`."""

    centre: Point
    inward: Point
    facing: int
    radius: float = 20.0
    all_round: bool = False  # it lies about a world, and so has no front (P4)


class Table(Struct, frozen=True):
    """A fixed table: a square, or at a gas giant an endless strip."""

    centre: Point
    side: float
    across: Point | None = None  # the direction in which a strip has its edges

    def margin(self, point: Point) -> float:
        """How far inside the nearest edge a point is; negative if it is off the table."""
        if self.across:
            return self.side / 2 - abs(offsets(self.centre, self.across, point)[0])
        return self.side / 2 - max(abs(point[0] - self.centre[0]), abs(point[1] - self.centre[1]))

    def holds(self, point: Point) -> bool:
        return within(0, self.margin(point))

    def nearest(self, point: Point) -> Point:
        for axis in (self.across,) if self.across else (CLOCK[3], CLOCK[12]):
            out = offsets(self.centre, axis, point)[0]
            point = along(point, axis, max(-self.side / 2, min(self.side / 2, out)) - out)
        return point


class Boarding(Struct, frozen=True):
    """Boarders on their way from some of a side's ships (X13)."""

    side: Tag
    ships: tuple[ShipId, ...]
    target: ShipId


class Cripple(Struct, frozen=True):
    """A beaten ship that cannot get away, and the side that may board or destroy it (C21)."""

    ship: ShipId
    captor: Tag


class DeckFight(Struct):
    """A deck assault, with the events of its latest turn."""

    number: int
    sides: dict[Role, Tag]
    boarding: Boarding | None  # none if it is played by itself
    assault: Assault
    events: list[DeckEvent] = []


class DeckFightSeen(Struct):
    """The same, as one of its two sides knows it."""

    number: int
    sides: dict[Role, Tag]
    ship: ShipId | None
    view: DeckView
    events: list[DeckEvent]


class Side(Struct, kw_only=True, omit_defaults=True):
    """What belongs to one side alone."""

    tag: Tag
    orders: list[BattleOrder] = []  # standing and this turn's, each for one ship or group
    tactics: dict[ShipId, Tactics] = {}
    fleets: dict[ShipId, str] = {}  # the name of each ship's fleet
    arrivals: dict[ShipId, int] = {}  # X4: the turn on which each inbound ship is due
    sealed_plots: dict[ShipId, list[str]] = {}  # X33: moves written with a cloak order
    scanned: dict[ShipId, Known] = {}
    blind: bool = False
    moves_watched: int = MOVES_REMEMBERED  # of the latest, since it was last blind
    cornered: bool = False  # C35


class Scene(Struct, kw_only=True, dict=True):
    """What the state and a view have in common, so that one rule can read either."""

    options: BattleOptions
    place: Place
    defender: Tag | None
    tags: tuple[Tag, ...]
    allies: dict[Tag, tuple[Tag, ...]]
    turn: int = 0
    waiting: Waiting | None = None
    result: Result | None = None
    table: Table | None = None
    zones: dict[Tag, Zone] = {}
    initiative: tuple[Tag, ...] = ()  # this turn's winner first
    offers: dict[Tag, int] = {}  # open offers of a ceasefire, by the turn on which each was made
    ships: list[Ship] = []
    groups: list[Group] = []
    markers: list[Marker] = []
    cripples: list[Cripple] = []  # while their captors are asked
    terrain: list[Feature] = []

    @cached_property
    def ship_by_id(self) -> dict[str, Ship]:
        return {ship.id: ship for ship in self.ships}

    @cached_property
    def group_by_id(self) -> dict[str, Group]:
        return {group.id: group for group in self.groups}

    def hostile(self, tag: Tag, other: Tag) -> bool:
        return tag != other and other not in self.allies.get(tag, ())

    def active_ships(self) -> list[Ship]:
        return [ship for ship in self.ships if ship.status == "active"]

    def ships_on_table(self) -> list[Ship]:
        return [ship for ship in self.ships if ship.on_table]

    def undeployed(self, tag: Tag) -> list[Ship]:
        return [ship for ship in self.ships if ship.side == tag and ship.status == "undeployed"]

    def ships_of(self, tag: Tag) -> list[Ship]:
        """The side's ships on the table."""
        return [ship for ship in self.ships if ship.side == tag and ship.status == "active"]

    def enemies_of(self, tag: Tag) -> list[Ship]:
        """Its enemies' ships on the table."""
        friends = (tag, *self.allies.get(tag, ()))
        return [s for s in self.ships if s.side not in friends and s.status == "active"]

    def with_partner(self, ship: Ship) -> list[Ship]:
        """The ship, and then any that shares its defences and crew (Z13)."""
        partner = self.ship_by_id.get(ship.partner) if ship.partner else None
        return [ship, partner] if partner else [ship]

    def flying_groups(self) -> list[Group]:
        return [group for group in self.groups if group.status == "flying"]


class BattleState(Scene, kw_only=True, dict=True):
    sides: dict[Tag, Side]
    quiet_turns: int = 0  # in a row, with no damage done and no side closing
    eventful: bool = False  # this turn
    gaps: dict[ShipId, float] = {}  # from each ship to its nearest enemy, as the turn began
    markers_placed: int = 0
    ground: Ground = Ground()
    arena: Table = Table((0.0, 0.0), 0.0)  # the square of C28, whether or not the table is fixed
    meetings: list[str] = []  # this turn's, between pieces and features
    terrain_effects: dict[str, int] = {}  # how often each place or phenomenon has acted
    boardings: list[Boarding] = []  # waiting for the deck assault in hand
    fights: list[DeckFight] = []  # one that ended in this step, and one that is under way
    assaults: int = 0  # how many have begun

    @property
    def fight(self) -> DeckFight | None:
        return next((each for each in self.fights if not each.assault.result), None)


class View(Scene, kw_only=True, dict=True):
    """All that one side may know. It shares objects with the state, so never change it."""

    own: Side
    fights: list[DeckFightSeen] = []
    field: FieldForecast | None = None  # while ships are fighting

    @property
    def fight(self) -> DeckFightSeen | None:
        """The deck assault that the side is now fighting."""
        return next((each for each in self.fights if not each.view.result), None)

    @property
    def tag(self) -> Tag:
        return self.own.tag

    def targets(self) -> list[Ship]:
        """The enemies on the table that the side knows well enough to fire at."""
        return [ship for ship in self.enemies_of(self.tag) if ship.known >= Known.REVEALED]
