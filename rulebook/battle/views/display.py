"""A ship's status display: the record sheet of the tabletop game, from a view."""

from typing import Literal

from msgspec import Struct

from rulebook.battle.boarding.factors import losses
from rulebook.battle.engine.damage import crew_left
from rulebook.battle.engine.effects import described
from rulebook.battle.engine.fighter_types import TYPES
from rulebook.battle.engine.gunnery import Weapon, own_screen
from rulebook.battle.engine.kinds import KINDS, Band, ammunition
from rulebook.battle.engine.notes import notes
from rulebook.battle.model.pieces import Fitting, Group, Known, Ship
from rulebook.battle.model.state import View
from rulebook.battle.phases.defence_orders import has_two_uses
from rulebook.battle.views.queries import table_arcs
from rulebook.ships.design import Arc
from rulebook.ships.races import thrust_rating
from rulebook.ships.track import crew_boxes, hull_rows
from rulebook.terms import ShipId

# damaged: a drive at half thrust.  out: damage control may mend it.  wrecked: it may not.
SystemState = Literal["working", "damaged", "out", "wrecked", "spent"]


class Box(Struct, frozen=True):
    lost: bool
    crew: int = 0  # crew factors that die with it
    consumed: bool = False  # lost to the ship's own use (A24)


class SystemDisplay(Struct, frozen=True):
    name: str  # as orders call it
    type: str
    label: str
    state: SystemState
    arcs: tuple[Arc, ...]  # as they lie on the table
    bands: list[Band]
    direct_fire: bool  # FIRE aims it
    ammunition: int | None
    charge: int
    uses: tuple[str, ...]  # what may follow `USE ship name`; none if it cannot be used now
    needle_proof: bool = False
    defends: bool = False  # it can serve as point defence
    two_uses: bool = False  # so that RESERVE can keep it for one


class ShipDisplay(Struct, frozen=True):
    """Below `Known.EVERYTHING` it shows no damage, and only the systems that sensors have found."""

    id: ShipId
    name: str
    design: str
    ship_class: str | None
    known: Known
    status: str
    notes: list[str]  # such as "is powering up its FTL drive"
    thrust: int
    full_thrust: int
    screen: int
    parties: int
    armour: list[list[Box]]  # outermost layer first
    hull: list[list[Box]]
    systems: list[SystemDisplay]
    groups: list[Group]  # aboard, or flown from it
    race: str = "human"
    particulars: list[str] = []  # more notes, for the sheet alone


def display(view: View, ship_id: ShipId) -> ShipDisplay:
    ship = view.ship_by_id[ship_id]
    design = ship.design
    layers = list(zip(design.armour, ship.armour, strict=True))[::-1]
    return ShipDisplay(
        id=ship.id,
        name=ship.name,
        design=design.name,
        ship_class=design.ship_class,
        known=ship.known,
        status=ship.status,
        notes=[*described(ship.effects), *losses(ship)],
        thrust=ship.thrust,
        full_thrust=thrust_rating(design),
        screen=own_screen(view, ship),
        parties=crew_left(ship) if design.hull else 0,
        armour=[[Box(box < full - left) for box in range(full)] for full, left in layers],
        hull=_hull(ship) if design.hull else [],
        systems=[_system(view, ship, fitting) for fitting in ship.systems],
        groups=[
            group
            for group in view.groups
            if group.carrier == ship.id and (group.strength or not TYPES[group.kind].grown)
        ],
        race=design.race,
        particulars=notes(ship),
    )


def _hull(ship: Ship) -> list[list[Box]]:
    last, crew = ship.design.hull - ship.consumed, crew_boxes(ship.design)
    boxes = (
        Box(not last - ship.hull < box <= last, crew.count(box), consumed=box > last)
        for box in range(1, ship.design.hull + 1)
    )
    return [[next(boxes) for _ in range(length)] for length in hull_rows(ship.design) if length]


def _system(view: View, ship: Ship, fitting: Fitting) -> SystemDisplay:
    kind = KINDS[fitting.type]
    too_late = view.waiting and view.waiting.stage == "fire" and "fire" not in kind.use_stages
    usable = kind.allowed(view.options) and kind.usable(fitting) and not too_late
    return SystemDisplay(
        name=fitting.name,
        type=fitting.type,
        label=kind.label(fitting),
        state=state_of(ship, fitting),
        arcs=table_arcs(ship, fitting.arcs),
        bands=kind.bands(fitting),
        direct_fire=isinstance(kind, Weapon),
        ammunition=ammunition(ship, fitting),
        charge=fitting.charge,
        uses=tuple(form.syntax for form in kind.forms(ship, fitting)) if usable else (),
        needle_proof=kind.needle_proof,
        defends=kind.defence(fitting) is not None,
        two_uses=has_two_uses(fitting),
    )


def state_of(ship: Ship, fitting: Fitting) -> SystemState:
    kind = KINDS[fitting.type]
    if not fitting.hits:
        return "spent" if ammunition(ship, fitting) == 0 else "working"
    if fitting.hits < kind.endures and kind.at_risk(ship, fitting):
        return "damaged"
    mendable = fitting.hits > fitting.lasting_hits and kind.worth_repairing(ship, fitting)
    return "out" if mendable else "wrecked"
