"""What a battle tells the people of one of its sides, which is given by its row's key."""

from players.outbox import Record


class AboutSide(Record, frozen=True):
    side: int


class BattleMovedOn(AboutSide, frozen=True):
    kind = "battle"
    step: int


class BattleReminder(BattleMovedOn, frozen=True):
    kind = "battle reminder"


class TabletopMovedOn(AboutSide, frozen=True, omit_defaults=True):
    kind = "tabletop"
    version: int
    stage: str
    again: bool = False  # as a reminder
