"""What a battle is started from and what it hands back: all that a campaign knows of battles."""

from typing import Literal

from msgspec import Struct

from rulebook.assault.state import Setup
from rulebook.battle.model.features import Ground
from rulebook.battle.model.options import BattleOptions, Movement
from rulebook.ships.condition import Condition
from rulebook.ships.design import Design
from rulebook.terms import Place, ShipId, Stance, Tag

MAX_SHIPS = 200
MAX_SIDES = 32


# destroyed: gone.
# holding: still there, on a side that holds the field.
# retreating: jumped, charged its FTL drive, or was beaten with that drive working (C29, C30).
# stranded: beaten, and without a working FTL drive (C21, C30).
# surrendered: struck or taken, and now its captor's prize (X16, X18).
# deserted: its crew has mutinied, and taken it away (Z5).
Fate = Literal["destroyed", "holding", "retreating", "stranded", "surrendered", "deserted"]


class Tactics(Struct, frozen=True, omit_defaults=True):
    """How the computer fights a ship for its owner."""

    stance: Stance = "balanced"
    flee_at: int | None = None  # percent of hull lost


class Placement(Struct, frozen=True):
    """Where a scenario puts a ship. `course` is a clock direction, and also the facing."""

    x: float
    y: float
    course: int = 12
    speed: int = 0


class Combatant(Struct, frozen=True, omit_defaults=True):
    id: ShipId
    name: str
    design: Design
    condition: Condition = Condition()
    tactics: Tactics = Tactics()
    fleet: str | None = None  # a name by which orders can address it with its companions
    placement: Placement | None = None  # without one, the ship is deployed by C27
    arrives: int | None = None  # the turn on which it drops out of FTL at its placement (X4)
    aboard: ShipId | None = None  # the tender in whose bay it starts (X6)
    movement: Movement | None = None  # if not the battle's own
    dummy: bool = False  # a false contact (X30)


class Force(Struct, frozen=True, omit_defaults=True):
    tag: Tag
    ships: tuple[Combatant, ...]
    allies: tuple[Tag, ...] = ()
    cornered: bool = False  # it has no refuge to flee to (C35), which only it may know


class Engagement(Struct, frozen=True, omit_defaults=True):
    forces: tuple[Force, ...]
    defender: Tag | None = None  # the system's owner, who wins a tie for the field (C30)
    place: Place = "space"
    options: BattleOptions = BattleOptions()
    ground: Ground = Ground()
    assault: Setup | None = None  # played by itself: two sides with no ships, the attacker first


class ShipOutcome(Struct, frozen=True):
    id: ShipId
    fate: Fate
    condition: Condition
    captor: Tag | None = None  # of one that surrendered


class Outcome(Struct, frozen=True):
    holders: tuple[Tag, ...]  # the sides that hold the field; none if all were destroyed
    turns: int  # 0 if the result was entered by hand
    ships: tuple[ShipOutcome, ...]
    salvage: int = 0  # RP, for the holders (H1)
