"""What the mailroom itself tells people."""

import msgspec

from mailroom.letters.layout import Block
from players.outbox import Record
from players.replies import ReplyTarget


class Receipt(Record, frozen=True):
    """Worked out as the mail is acted on, so that it tells how things stood at that moment."""

    kind = "receipt"
    subject: str
    blocks: list[Block]
    address: str
    answers: str
    reply_target: ReplyTarget | None = msgspec.field(name="occasion", default=None)
    campaign: int | None = None
    picture: str = ""


class Invitation(Record, frozen=True):
    kind = "invitation"
    faction: int
    address: str
    token: str = ""  # the seat's. It changes with each new player, which withdraws the invitation


class Verification(Record, frozen=True):
    kind = "verification"
    address: int  # the key of its row


class Bounced(Record, frozen=True):
    kind = "bounce"
    player: str
    address: str  # empty for anyone but that player


class Digest(Record, frozen=True):
    kind = "digest"
    letters: list[int]


class OnLeave(Record, frozen=True):
    """Only ever inside a `Replacement`."""

    kind = "leave"
    faction: int


class Replacement(Record, frozen=True):
    """Another record's letter, sent afresh since its reply address has been revoked."""

    kind = "replacement"
    of_kind: str = msgspec.field(name="kind")
    record: msgspec.Raw

    @classmethod
    def of(cls, record: Record) -> "Replacement":
        return cls(record.kind, msgspec.Raw(msgspec.json.encode(record)))
