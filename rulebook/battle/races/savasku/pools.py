"""The four pools of power (A21). What is left in each is the counter of a secret effect."""

from rulebook.battle.effects import effect
from rulebook.battle.pieces import Fitting, Ship
from rulebook.ships.design import System
from rulebook.ships.parts import pct
from rulebook.ships.races.savasku import SAVASKU


def _pool(name: str) -> str:
    return effect(f"{name} pool", f"has {{n}} power for {name}", one_turn=True, secret=True)


MOVEMENT, ATTACK, DEFENCE, REPAIR = map(_pool, ("movement", "attack", "defence", "repair"))


def in_pool(ship: Ship, pool: str) -> int:
    return ship.effects.get(pool, 0)


def draw(ship: Ship, pool: str, points: int) -> None:
    if points:
        ship.effects[pool] -= points


def mass_of(ship: Ship, fitting: Fitting) -> int:
    """Which is the power that it takes to mend it, or to work it if it is a screen or FTL node."""
    if part := SAVASKU.parts.get(fitting.type):
        return part.cost(System(fitting.type), ship.design.mass).mass
    return fitting.number("power") or pct(ship.design.mass, 10)
