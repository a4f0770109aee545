"""Ships that are on no side, and that anyone may attack (H2)."""

from itertools import count

from rulebook.battle.engine.effects import effect
from rulebook.battle.engine.fittings import fittings
from rulebook.battle.engine.step import Step
from rulebook.battle.model.events import Appeared
from rulebook.battle.model.features import Feature
from rulebook.battle.model.geometry import Point
from rulebook.battle.model.pieces import NEUTRAL, Ship
from rulebook.ships.design import Design
from rulebook.terms import ShipId

NO_SIDE = effect(
    "neutral",
    "is on no side",
    *("move", "fire", "fight on", "board", "be boarded", "strike", "jump"),
)


def loose(step: Step, omen: Feature, design: Design, at: Point, facing: int, speed: int) -> Ship:
    """Put a neutral ship on the table. The feature that foretold it keeps its id, in `tied_to`."""
    battle = step.battle
    ids = (ShipId(f"{omen.id.split('-')[0]}-{number}") for number in count(0, 100))
    ship = Ship(
        id=next(each for each in ids if each not in battle.ship_by_id),
        side=NEUTRAL,
        name=design.name,
        design=design,
        size="cruiser",
        status="active",
        hull=design.hull,
        systems=fittings(design, step.options),
        effects={NO_SIDE: 0},
    )
    ship.set_out(at, facing, speed)
    battle.ships.append(ship)
    battle.ship_by_id[ship.id], omen.tied_to = ship, ship.id
    step.tell_all(Appeared(ship.id, "appears", at, facing, speed))
    return ship


def at_large(step: Step, omen: Feature) -> Ship | None:
    ship = step.battle.ship_by_id.get(omen.tied_to or "")
    return ship if ship and ship.active else None
