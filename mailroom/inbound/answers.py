"""A player's reply, and the letter that answers it."""

from datetime import datetime
from email.message import Message
from typing import NamedTuple

from mailroom.letters import layout
from mailroom.letters.layout import Block
from mailroom.models import Arrival
from mailroom.outbox_records import Receipt
from mailroom.reading import headers
from players import outbox
from players.models import EmailAddress, ReplyToken
from players.replies import Occasion


class Reply(NamedTuple):
    arrival: Arrival
    mail: Message
    address: EmailAddress
    token: ReplyToken
    written: datetime


class Answer(NamedTuple):
    fate: str
    blocks: list[Block]  # With none, no receipt is sent.
    occasion: Occasion | None  # what a reply to the receipt would be about
    picture: str = ""


def plain_answer(fate: str, words: str, occasion: Occasion | None = None) -> Answer:
    return Answer(fate, [layout.paragraph(words)], occasion)


def send_receipt(arrival: Arrival, mail: Message, address: EmailAddress, result: Answer) -> None:
    if not result.blocks:
        return
    receipt = Receipt(
        subject=f"Re: {headers.bare_subject(mail) or 'your mail'}",
        blocks=result.blocks,
        address=address.address,
        answers=headers.message_id(mail),
        occasion=result.occasion,
        picture=result.picture,
        campaign=arrival.campaign_id,
    )
    outbox.post(address.user, receipt, key=f"receipt:{arrival.pk}")
