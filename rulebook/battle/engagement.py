"""What a battle is started from and what it hands back: all that a campaign knows of battles."""

from typing import Literal

from msgspec import Struct

from rulebook.battle.options import BattleOptions
from rulebook.ships.condition import Condition
from rulebook.ships.design import Design

Stance = Literal["aggressive", "balanced", "cautious", "evade"]
Place = Literal["space", "world", "giant", "belt"]

# destroyed: gone.
# holding: still there, on a side that holds the field.
# retreating: jumped, charged its FTL drive, or was beaten with that drive working (C29, C30).
# stranded: beaten, and without a working FTL drive (C21, C30).
Fate = Literal["destroyed", "holding", "retreating", "stranded"]


class Tactics(Struct, frozen=True, omit_defaults=True):
    """How the computer fights a ship for its owner."""

    stance: Stance = "balanced"
    flee_at: int | None = None  # percent of hull lost


class Combatant(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str
    design: Design
    condition: Condition = Condition()
    tactics: Tactics = Tactics()


class Force(Struct, frozen=True, omit_defaults=True):
    tag: str
    ships: tuple[Combatant, ...]
    allies: tuple[str, ...] = ()


class Engagement(Struct, frozen=True, omit_defaults=True):
    forces: tuple[Force, ...]
    defender: str | None = None  # the system's owner, who wins a tie for the field (C30)
    place: Place = "space"
    options: BattleOptions = BattleOptions()


class ShipOutcome(Struct, frozen=True):
    id: str
    fate: Fate
    condition: Condition


class Outcome(Struct, frozen=True):
    holders: tuple[str, ...]  # the sides that hold the field; none if all were destroyed
    turns: int
    ships: tuple[ShipOutcome, ...]
