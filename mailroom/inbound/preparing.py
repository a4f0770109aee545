"""The slow part of reading a reply, done before its transaction holds up other writers."""

from contextlib import suppress
from email.message import Message
from typing import NamedTuple

from backbone.errors import ServiceError
from campaign.services import orders
from campaign.services.access import faction_for
from campaign.services.reports import faction_view
from mailroom.inbound.designs import Attached, inspect_attached
from mailroom.reading.letter import orders_in
from mailroom.reading.mime import open_mail
from mailroom.reading.parts import body_text
from players.models import ReplyToken
from rulebook.errors import BadInput
from rulebook.strategy.lexicon import lexicon_of


class Prepared(NamedTuple):
    mail: Message
    designs: Attached | None  # of its design files, if it has any


def prepare(raw: bytes, token: ReplyToken) -> Prepared:
    """Raises `BadInput` for a mail that cannot be opened. Any other refusal is left for later."""
    mail = open_mail(raw)
    with suppress(BadInput, ServiceError):
        body_text(mail)
        if token.kind in ("campaign", "message"):
            faction = faction_for(token.user, token.game)
            written = orders_in(mail, lexicon_of(faction_view(token.user, token.game)))
            orders.read_ahead(faction, written.text, mailed=True)
    return Prepared(mail, inspect_attached(mail, token))
