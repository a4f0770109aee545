"""The four pools of power (A21). What is left in each is the counter of a secret effect."""

from rulebook.battle.engine.effects import effect
from rulebook.battle.engine.kinds import KINDS
from rulebook.battle.model.pieces import Fitting, Ship
from rulebook.ships.parts import pct


def _pool(name: str) -> str:
    phrase = f"has {{n}} power for {name}"
    return effect(f"{name} pool", phrase, one_turn=True, secret=True, detail=True)


MOVEMENT, ATTACK, DEFENCE, REPAIR = map(_pool, ("movement", "attack", "defence", "repair"))


def in_pool(ship: Ship, pool: str) -> int:
    return ship.effects.get(pool, 0)


def draw(ship: Ship, pool: str, points: int) -> None:
    if points:
        ship.effects[pool] -= points


def mass_of(ship: Ship, fitting: Fitting) -> int:
    """Which is the power that it takes to mend it, or to work it if it is a screen or FTL node."""
    return round(KINDS[fitting.type].mass(ship, fitting)) or pct(ship.design.mass, 10)
