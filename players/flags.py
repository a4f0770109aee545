"""What a page shows of its reader's unseen notices: a count for the inbox, and a few flags."""

from typing import Any

from players import notices
from players.models import User
from players.notices import Told

MAX_COUNTED, MAX_FLAGGED = 99, 3


def unseen(reader: User) -> list[Told]:
    return [notices.told(each) for each in notices.notices_of(reader, unseen=True)[:MAX_COUNTED]]


def flags_context(reader: User, game: str) -> dict[str, Any]:
    """A page flags its own game's notices, and those that belong to no game."""
    everything = unseen(reader)
    own = [each for each in everything if each.notice.game in ("", game)]
    return {
        "count": len(everything),
        "game": game,
        "shown": own[:MAX_FLAGGED],
        "more": len(own[MAX_FLAGGED:]),
        "ids": " ".join(each.id for each in own),
    }
