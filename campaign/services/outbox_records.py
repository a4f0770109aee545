"""What a campaign tells people. A faction, message or campaign is given by its row's key."""

from players.outbox import Record


class AboutFaction(Record, frozen=True):
    faction: int


class AboutTurn(AboutFaction, frozen=True):
    turn: int


class TurnOpened(AboutTurn, frozen=True):
    kind = "report"


class BattlesOpened(AboutTurn, frozen=True):
    kind = "provisional report"


class CampaignEnded(AboutTurn, frozen=True):
    kind = "result"


class Reminder(AboutTurn, frozen=True):
    kind = "reminder"
    last: bool  # everyone else is ready


class LastAwaited(Reminder, frozen=True):
    """Posted as soon as the others are ready, however long is left."""

    kind = "last"


class News(AboutFaction, frozen=True):
    kind = "news"
    news: list[str]


class MessageSent(Record, frozen=True):
    kind = "message"
    message: int


class Unseated(Record, frozen=True):
    kind = "unseated"
    campaign: str  # its name
    tag: str


class TurnFailed(Record, frozen=True):
    kind = "fault"
    campaign: int
    turn: int


class GazettePrinted(Record, frozen=True):
    kind = "gazette"
    campaign: int
    turn: int


class WarClosed(Record, frozen=True):
    kind = "review"
    campaign: int
    topic: str  # for its subject


class JudgeNeeded(Record, frozen=True):
    kind = "dispute"
    battle: str  # its slug
    version: int
    stage: str
