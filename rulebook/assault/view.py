"""The gate for an assault's secrets: a side sees only what its squads have a clear line to (K3)."""

from collections.abc import Iterable

from msgspec.structs import replace

from rulebook.assault.deck import Square
from rulebook.assault.events import DeckEvent
from rulebook.assault.state import Assault, DeckView, Role


def view(assault: Assault, role: Role) -> DeckView:
    eyes, sees = assault.places_of(role), assault.deck.sees
    return DeckView(
        own=assault.commands[role],
        layout=assault.layout,
        zeno=assault.zeno,
        strength=assault.strength,
        dead=assault.dead,
        squads=[
            squad
            for squad in assault.squads
            if squad.role == role or (squad.at and any(sees(eye, squad.at) for eye in eyes))
        ],
        turn=assault.turn,
        breaches=assault.breaches,
        held=assault.held,
        result=assault.result,
    )


def squares_in_sight(known: DeckView) -> list[Square]:
    eyes = known.places_of(known.role)
    return sorted({square for eye in eyes for square in known.deck.seen_from(eye)})


def events_for(events: Iterable[DeckEvent], role: Role) -> list[DeckEvent]:
    """Whether the enemy saw it too is a secret, so each comes addressed to this side alone."""
    return [replace(event, audience=(role,)) for event in events if role in event.audience]
