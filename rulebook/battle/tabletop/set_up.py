"""A battle for miniatures: its set-up, and each ship as it comes to the table (C26, C27)."""

from typing import get_args

from msgspec import Struct

from rulebook.battle import machine
from rulebook.battle.boarding.factors import factors
from rulebook.battle.engine.kinds import KINDS
from rulebook.battle.model.engagement import Engagement
from rulebook.battle.model.events import BattleBegan
from rulebook.battle.model.features import Feature
from rulebook.battle.model.geometry import Point
from rulebook.battle.model.pieces import DRIVE, FTL, Ship
from rulebook.battle.model.state import Zone
from rulebook.battle.muster import muster
from rulebook.dice import Dice
from rulebook.orders.tabletop import DriveState, ShipResult
from rulebook.ships.condition import Condition
from rulebook.terms import ShipId, Tag

DRIVE_STATES: tuple[DriveState, ...] = get_args(DriveState)  # by the number of hits


class SetUp(Struct, frozen=True):
    separation: int  # in MU; each side starts half of this from the centre
    table: int | None  # the side of a fixed table
    zones: dict[Tag, Zone]
    terrain: list[Feature]
    stations: dict[ShipId, Point]  # where bases in orbit, and neutral ships, start


class Stock(Struct, frozen=True):
    """A fighter group, or a store of ammunition."""

    name: str
    label: str
    full: int

    @property
    def title(self) -> str:
        """Its name for people. A magazine counts its extended-range salvos under NAME/er."""
        return self.name.replace("/er", " (extended range)")


class Entrant(Struct, frozen=True):
    side: Tag
    name: str
    design: str
    full_hull: int
    groups: tuple[Stock, ...]
    stores: tuple[Stock, ...]
    systems: tuple[str, ...]  # those that stay knocked out after a battle
    before: ShipResult  # its result if nothing happens to it
    race: str = "human"


def set_up(engagement: Engagement, dice: Dice) -> SetUp:
    """The same roll that the computer would fight from."""
    battle, events = machine.start(engagement, dice)
    separation = next(event.separation for event in events if isinstance(event, BattleBegan))
    side = round(battle.table.side) if battle.table else None
    stations = {ship.id: ship.at for ship in battle.ships if ship.orbit or ship.neutral}
    return SetUp(round(separation), side, battle.zones, battle.terrain, stations)


def entrants(engagement: Engagement) -> dict[str, Entrant]:
    conditions = {ship.id: ship.condition for force in engagement.forces for ship in force.ships}
    return {ship.id: _entrant(ship, conditions[ship.id]) for ship in muster(engagement).ships}


def _entrant(ship: Ship, condition: Condition) -> Entrant:
    groups = tuple(
        Stock(f"{ship.id}{chr(ord('A') + bay)}", group.kind.replace("_", " "), group.strength)
        for bay, group in enumerate(condition.fighters)
    )
    stores = tuple(
        Stock(key, KINDS[fitting.type].label(fitting), full)
        for fitting in ship.systems
        for key, full in KINDS[fitting.type].loads(fitting).items()
        if full
    )
    systems = [
        fitting
        for fitting in ship.systems
        if KINDS[fitting.type].hits_outlast_battle and fitting.name not in (DRIVE, FTL)
    ]
    drive, ftl = ship.fitting(DRIVE), ship.fitting(FTL)
    before = ShipResult(
        ship.id,
        hull=ship.hull,
        consumed=ship.consumed if ship.design.power else None,
        armour=sum(ship.armour) if ship.design.armour else None,
        drive=DRIVE_STATES[min(drive.hits, 2)] if drive else None,
        ftl=("out" if ftl.hits else "ok") if ftl else None,
        fighters=tuple(group.full for group in groups),
        ammunition=tuple(max(0, store.full - ship.spent.get(store.name, 0)) for store in stores),
        systems_lost=tuple(fitting.name for fitting in systems if fitting.hits),
        boarders=factors(ship) if ship.crewed else None,
    )
    names = tuple(fitting.name for fitting in systems)
    design = ship.design
    return Entrant(
        ship.side, ship.name, design.name, design.hull, groups, stores, names, before, design.race
    )
