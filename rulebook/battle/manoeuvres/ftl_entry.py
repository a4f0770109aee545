"""Dropping out of FTL into a battle (X4)."""

from rulebook.battle.events import Appeared, Left
from rulebook.battle.geometry import CLOCK, along
from rulebook.battle.manoeuvres.ftl_exit import DANGER_RADIUS, ftl_damage, ships_near, shock_wave
from rulebook.battle.manoeuvres.leaving import GONE
from rulebook.battle.pieces import Ship
from rulebook.battle.terrain.sight import body_near
from rulebook.battle.turn import Phase, Turn, during


def _wild_d6(turn: Turn) -> int:
    """A 6 becomes 6 × d6."""
    face = turn.roll()
    return face * turn.roll() if face == 6 else face


@during(Phase.MOVEMENT, 35)
def arrive(turn: Turn) -> None:
    for ship in turn.battle.ships:
        if (
            ship.status == "inbound"
            and turn.battle.sides[ship.side].arrivals[ship.id] <= turn.battle.turn
        ):
            _drop_out(turn, ship)


def _drop_out(turn: Turn, ship: Ship) -> None:
    scatter = _wild_d6(turn)
    ship.at = along(ship.at, CLOCK[turn.roll(12)], scatter)
    if turn.battle.table and not turn.battle.table.holds(ship.at):
        ship.status, ship.effects[GONE] = "disengaged", 0
        turn.tell(Left(ship.id, "drops out of FTL too far away, and misses the battle"), ship)
        return
    near = ships_near(turn, ship.at)
    ship.status = "active"
    turn.tell(Appeared(ship.id, "drops out of FTL", ship.at, ship.facing, ship.speed), ship)
    if near or body_near(turn.battle, ship.at, DANGER_RADIUS):
        ftl_damage(turn, ship, _wild_d6(turn), ship)
    shock_wave(turn, ship, near)
