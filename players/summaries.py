"""What a game says of itself to someone who might join it."""

from collections.abc import Callable

from msgspec import Struct

from players.models import Seat, User


class GameSummary(Struct):
    """All of it is plain text. `changes` are the options that differ from the rules as written."""

    description: str
    house_rules: str
    pace: str  # with its length
    playing: str  # who is
    changes: list[str]


# Campaigns are an app above this one, which adds itself here. Each gives None for another's seat.
SUMMARISERS: list[Callable[[Seat], GameSummary | None]] = []


def summary_for(seat: Seat, reader: User | None) -> GameSummary | None:
    """For whoever has the seat's invitation, until someone else takes it."""
    if not seat.is_open_to(reader):
        return None
    return next(filter(None, (summarise(seat) for summarise in SUMMARISERS)), None)
