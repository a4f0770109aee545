"""How a battle is run, as against the rules that it is fought under."""

from typing import Literal

from msgspec import Struct

from rulebook.terms import HowFought, Place, Tag


class Terms(Struct, frozen=True, kw_only=True):
    mode: Literal["choice", "command", "auto", "tabletop"] = "command"
    choice_minutes: int = 0
    turn_minutes: int = 24 * 60
    limit_days: int | None = None
    points: int | None = None  # if each side picks its own fleet, what it may spend
    factions: tuple[Tag, ...] = ()  # its campaign's tags in seat order, which fixes their colours


class Answer(Struct, frozen=True):
    """What a side has said beforehand, by its standing tactics."""

    fight: HowFought | None = None
    defend_at: Place | None = None
