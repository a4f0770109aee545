"""How a battle is run, as against the rules that it is fought under."""

from datetime import datetime
from typing import Literal, NamedTuple

from msgspec import Struct

from rulebook.terms import HowFought, Place, Tag


class Terms(Struct, frozen=True, kw_only=True):
    mode: Literal["choice", "command", "auto", "tabletop"] = "command"
    choice_minutes: int = 0
    turn_minutes: int = 24 * 60
    limit_days: int | None = None
    points: int | None = None  # if each side picks its own fleet, what it may spend
    factions: tuple[Tag, ...] = ()  # its campaign's tags in seat order, which fixes their colours
    left_to_computer: tuple[Tag, ...] = ()  # sides that may not fight it by hand (C43)
    last_turn: int | None = None  # of its campaign, after which it is cut short (C42)
    ends_at: datetime | None = None  # once it has been

    @property
    def cut_off(self) -> str:
        """A sentence that warns of `last_turn`, if there is one."""
        if self.last_turn is None or self.ends_at:
            return ""
        return (
            f"The campaign goes on meanwhile. If this is not over when its turn {self.last_turn} is"
            " played, which may be sooner, the computer finishes it then."
        )

    def lets_command(self, tag: Tag) -> bool:
        return self.mode != "auto" and tag not in self.left_to_computer


class Answer(NamedTuple):
    """What a side has said beforehand, by its standing tactics."""

    fight: HowFought | None = None
    defend_at: Place | None = None
    is_asked: bool = True  # or else the computer fights for it, whatever the terms
