"""What the star map draws beside the view: foreign forces, threats and the last turn's moves."""

from collections.abc import Sequence

from msgspec import Struct

from rulebook.strategy.events import (
    Contact,
    Event,
    Fought,
    Moved,
    Retreated,
    SystemGained,
    SystemLost,
)
from rulebook.strategy.hexes import Hex
from rulebook.strategy.report.threats import is_lone_escort, threats
from rulebook.strategy.view import View
from rulebook.strategy.wording import class_list
from rulebook.terms import Tag


class Sighted(Struct, frozen=True):
    text: str
    picket: bool


class ThreatMark(Struct, frozen=True):
    hex: Hex
    points: int
    reaches: tuple[Hex, ...]
    picket: bool


class Playback(Struct, frozen=True):
    """No sensor tells where foreign ships came from, so they appear where they were met."""

    jumps: list[tuple[Hex, Hex]]
    retreats: list[tuple[Hex, Hex]]
    met: list[tuple[Hex, Tag]]
    battles: list[Hex]
    taken: list[Hex]
    lost: list[Hex]


def sightings(view: View) -> dict[Hex, dict[Tag, Sighted]]:
    return {
        system.hex: {
            tag: Sighted(class_list(force), is_lone_escort(force))
            for tag, force in system.forces.items()
        }
        for system in view.systems
        if system.forces
    }


def threat_marks(view: View) -> list[ThreatMark]:
    return [ThreatMark(t.hex, t.points, t.reaches, t.is_picket) for t in threats(view)]


def playback(view: View, events: Sequence[Event]) -> Playback:
    """`events` are those of the view's own report."""

    def places(kind: type[Event]) -> list[Hex]:
        return sorted({event.hex for event in events if isinstance(event, kind) and event.hex})

    def jumps(kind: type[Moved | Retreated]) -> list[tuple[Hex, Hex]]:
        return sorted({(e.origin, e.hex) for e in events if isinstance(e, kind) and e.hex})

    met = {(e.hex, tag) for e in events if isinstance(e, Contact) and e.hex for tag in e.forces}
    met |= {(s.hex, tag) for s in view.systems if s.seen == view.turn for tag in s.forces}
    return Playback(
        jumps=jumps(Moved),
        retreats=jumps(Retreated),
        met=sorted(met),
        battles=places(Fought),
        taken=places(SystemGained),
        lost=places(SystemLost),
    )
