"""Dropping out of FTL into a battle (X4)."""

from rulebook.battle.engine.sight import body_near
from rulebook.battle.engine.step import Step, during
from rulebook.battle.manoeuvres.ftl_exit import DANGER_RADIUS, ftl_damage, ships_near, shock_wave
from rulebook.battle.manoeuvres.leaving import GONE
from rulebook.battle.model.events import Appeared, Left
from rulebook.battle.model.geometry import CLOCK, along
from rulebook.battle.model.pieces import Ship
from rulebook.battle.sequence import MovementPhase


def _wild_d6(step: Step) -> int:
    """A 6 becomes 6 × d6."""
    face = step.roll()
    return face * step.roll() if face == 6 else face


@during(MovementPhase.SHIPS_JUMP_IN)
def arrive(step: Step) -> None:
    for ship in step.battle.ships:
        if (
            ship.status == "inbound"
            and step.battle.sides[ship.side].arrivals[ship.id] <= step.battle.turn
        ):
            _drop_out(step, ship)


def _drop_out(step: Step, ship: Ship) -> None:
    scatter = _wild_d6(step)
    ship.at = along(ship.at, CLOCK[step.roll(12)], scatter)
    if step.battle.table and not step.battle.table.holds(ship.at):
        ship.status, ship.effects[GONE] = "disengaged", 0
        step.tell(Left(ship.id, "drops out of FTL too far away, and misses the battle"), ship)
        return
    near = ships_near(step, ship.at)
    ship.status = "active"
    step.tell(Appeared(ship.id, "drops out of FTL", ship.at, ship.facing, ship.speed), ship)
    if near or body_near(step.battle, ship.at, DANGER_RADIUS):
        ftl_damage(step, ship, _wild_d6(step), ship)
    shock_wave(step, ship, near)
