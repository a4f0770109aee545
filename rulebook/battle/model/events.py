"""What happened, in the order that it did. Animation, logs and reports are drawn from these."""

import re
from collections.abc import Callable

from msgspec import Struct

from rulebook.battle.model.geometry import Leg, Point, shown
from rulebook.battle.model.state import Ending
from rulebook.terms import ShipId, Tag

Namer = Callable[[str], str]


def _json_tag(class_name: str) -> str:
    return re.sub("(?<=.)(?=[A-Z])", "_", class_name).lower()


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def of_one_force(piece: str, other: str) -> bool:
    """An id begins with the tag of the side that brought the piece."""
    return piece.partition("-")[0] == other.partition("-")[0]


class BaseEvent(Struct, kw_only=True, omit_defaults=True, tag_field="event", tag=_json_tag):
    turn: int = 0
    phase: str = ""
    audience: tuple[Tag, ...] = ()  # the sides that may know of it
    dice: tuple[int, ...] = ()  # in the order rolled

    def words(self, name: Namer) -> str:
        raise NotImplementedError


class BattleBegan(BaseEvent):
    separation: float

    def words(self, name: Namer) -> str:
        return f"The fleets meet {self.separation:.0f} MU apart"


class TurnBegan(BaseEvent):
    def words(self, name: Namer) -> str:
        return f"Turn {self.turn} begins"


class InitiativeRolled(BaseEvent):
    rollers: tuple[Tag, ...]  # the side that rolled each die
    order: tuple[Tag, ...]

    def words(self, name: Namer) -> str:
        return f"{self.order[0]} wins the initiative"


class OrderRefused(BaseEvent):
    text: str
    reason: str

    def words(self, name: Namer) -> str:
        return f"{self.text} was not carried out: {self.reason}"


class Appeared(BaseEvent):
    ship: ShipId
    how: str
    at: Point
    facing: int
    speed: int

    def words(self, name: Namer) -> str:
        place = f"at {shown(self.at)}, facing {self.facing}, speed {self.speed}"
        return f"{name(self.ship)} {self.how} {place}"


class Moved(BaseEvent):
    ship: ShipId
    legs: tuple[Leg, ...]
    facing: int
    speed: int
    plot: str = ""
    how: str = ""  # its verb, if it did not simply coast or fly its plot

    def words(self, name: Namer) -> str:
        still = self.legs[0].start == self.legs[-1].end
        verb = f"flies {self.plot} to" if self.plot else "stays at" if still else "coasts to"
        end = shown(self.legs[-1].end)
        return (
            f"{name(self.ship)} {self.how or verb} {end}, facing {self.facing}, speed {self.speed}"
        )


class Left(BaseEvent):
    """A ship is off the table, and not destroyed."""

    ship: ShipId
    how: str

    def words(self, name: Namer) -> str:
        return f"{name(self.ship)} {self.how}"


class Fired(BaseEvent):
    """An attack on a ship, by a ship, a group or a marker."""

    source: str
    target: str
    weapon: str  # its type, for drawing
    label: str
    origin: Point
    distance: float
    damage: int
    system: str = ""

    @property
    def is_mishap(self) -> bool:
        """Something that was not aimed at the ship, and came from its own side."""
        return not self.system and of_one_force(self.source, self.target)

    def words(self, name: Namer) -> str:
        result = f"{self.damage} damage" if self.damage else "no damage"
        if self.is_mishap:
            whose = f"{self.label} from {name(self.source)}"
            whose = f"its own {self.label}" if self.source == self.target else whose
            return f"{name(self.target)} is caught by {whose}: {result}"
        shot = f"attacks {name(self.target)} with {self.label} at {self.distance:.1f} MU"
        return f"{name(self.source)} {shot}: {result}"


class Intercepted(BaseEvent):
    """Fire at fighters or missiles."""

    source: str
    target: str
    label: str
    kills: int

    def words(self, name: Namer) -> str:
        result = counted(self.kills, "kill") if self.kills else "no kills"
        return f"{name(self.source)} engages {name(self.target)} with {self.label}: {result}"


class Damaged(BaseEvent):
    ship: ShipId
    source: str
    armour: int
    hull: int
    hull_left: int

    def words(self, name: Namer) -> str:
        boxes = (("armour", self.armour), ("hull", self.hull))
        lost = " and ".join(f"{count} {kind}" for kind, count in boxes if count)
        return f"{name(self.ship)} loses {lost}, and has {self.hull_left} hull left"


class ThresholdChecked(BaseEvent):
    ship: ShipId
    needed: int
    systems: tuple[str, ...]  # one for each die
    lost: tuple[str, ...]

    def words(self, name: Namer) -> str:
        needed = f"{self.needed}+" if self.needed < 6 else "6"
        result = f"{', '.join(self.lost)} hit" if self.lost else "all hold"
        return f"{name(self.ship)} checks its systems, failing on {needed}: {result}"


class SystemLost(BaseEvent):
    """Other than in a threshold check."""

    ship: ShipId
    system: str

    def words(self, name: Namer) -> str:
        return f"{name(self.ship)} takes a hit on its {self.system}"


class RepairTried(BaseEvent):
    ship: ShipId
    system: str
    parties: int
    repaired: bool

    def words(self, name: Namer) -> str:
        verb = "repairs" if self.repaired else "fails to repair"
        parties = counted(self.parties, "party", "parties")
        return f"{name(self.ship)} {verb} its {self.system} with {parties}"


class Destroyed(BaseEvent):
    ship: ShipId
    source: str
    at: Point

    def words(self, name: Namer) -> str:
        return f"{name(self.ship)} is destroyed"


class GroupLaunched(BaseEvent):
    group: str
    carrier: ShipId
    at: Point
    strength: int

    def words(self, name: Namer) -> str:
        return f"{name(self.carrier)} launches {name(self.group)}"


class GroupMoved(BaseEvent):
    group: str
    start: Point
    end: Point
    legs: tuple[Leg, ...] | None = None  # if a body made it leave the straight line

    def words(self, name: Namer) -> str:
        return f"{name(self.group)} flies {'round ' if self.legs else ''}to {shown(self.end)}"


class GroupLanded(BaseEvent):
    group: str
    carrier: ShipId

    def words(self, name: Namer) -> str:
        return f"{name(self.group)} lands on {name(self.carrier)}"


class FightersLost(BaseEvent):
    group: str
    lost: int
    left: int

    def words(self, name: Namer) -> str:
        if not self.left:
            return f"{name(self.group)} is wiped out"
        return f"{name(self.group)} loses {counted(self.lost, 'fighter')}, and has {self.left} left"


class MarkerPlaced(BaseEvent):
    marker: str
    kind: str
    source: str
    origin: Point
    at: Point
    radius: float = 0

    def words(self, name: Namer) -> str:
        return f"{name(self.source)} places {self.marker} at {shown(self.at)}"


class MarkerMoved(BaseEvent):
    marker: str
    legs: tuple[Leg, ...]

    def words(self, name: Namer) -> str:
        return f"{self.marker} flies to {shown(self.legs[-1].end)}"


class MarkerRemoved(BaseEvent):
    marker: str
    how: str

    def words(self, name: Namer) -> str:
        return f"{self.marker} {self.how}"


class Swept(BaseEvent):
    """A template passes along a line."""

    source: str
    label: str
    start: Point
    end: Point
    radius: float

    def words(self, name: Namer) -> str:
        line = f"from {shown(self.start)} to {shown(self.end)}"
        return f"The {self.label} of {name(self.source)} sweeps {line}"


class Noted(BaseEvent):
    """Anything else that a rule has to say of a ship, group or side. `note` may name `{other}`."""

    subject: str
    rule: str
    note: str
    other: str = ""

    def words(self, name: Namer) -> str:
        return f"{name(self.subject)} {self.note.replace('{other}', name(self.other))}"


class Displaced(BaseEvent):
    """A ship is moved by something other than its drive."""

    ship: ShipId
    how: str
    start: Point
    end: Point
    speed: int

    def words(self, name: Namer) -> str:
        return f"{name(self.ship)} {self.how} to {shown(self.end)}"


class TerrainActed(BaseEvent):
    feature: str
    subject: str  # a ship or group
    rule: str
    note: str

    def words(self, name: Namer) -> str:
        return f"{name(self.subject)} {self.note}"


class TerrainChanged(BaseEvent):
    feature: str
    rule: str
    note: str

    def words(self, name: Namer) -> str:
        return self.note


class BattleEnded(BaseEvent):
    ending: Ending
    holders: tuple[Tag, ...]

    def words(self, name: Namer) -> str:
        if not self.holders:
            return "The battle is over, and nobody holds the field"
        how = {
            "victory": "is over",
            "ceasefire": "ends in a ceasefire",
            "stalemate": "ends in stalemate",
            "turn limit": "reaches its turn limit",
        }[self.ending]
        verb = "holds" if len(self.holders) == 1 else "hold"
        return f"The battle {how}: {' and '.join(self.holders)} {verb} the field"


Event = (
    BattleBegan
    | TurnBegan
    | InitiativeRolled
    | OrderRefused
    | Appeared
    | Moved
    | Left
    | Fired
    | Intercepted
    | Damaged
    | ThresholdChecked
    | SystemLost
    | RepairTried
    | Destroyed
    | GroupLaunched
    | GroupMoved
    | GroupLanded
    | FightersLost
    | MarkerPlaced
    | MarkerMoved
    | MarkerRemoved
    | Swept
    | Noted
    | Displaced
    | TerrainActed
    | TerrainChanged
    | BattleEnded
)
