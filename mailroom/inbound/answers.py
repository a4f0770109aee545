"""A player's reply, and the letter that answers it."""

from datetime import datetime
from email.message import Message
from typing import NamedTuple

from mailroom.inbound.designs import Attached
from mailroom.letters import layout
from mailroom.letters.layout import Block
from mailroom.models import IncomingMail
from mailroom.outbox_records import Receipt
from mailroom.reading import headers
from players import outbox
from players.models import EmailAddress, ReplyToken
from players.replies import ReplyTarget


class Reply(NamedTuple):
    incoming: IncomingMail
    mail: Message
    address: EmailAddress
    token: ReplyToken
    written: datetime
    designs: Attached | None  # of its design files, if it has any


class Answer(NamedTuple):
    fate: str
    blocks: list[Block]  # With none, no receipt is sent.
    reply_target: ReplyTarget | None
    picture: str = ""


def plain_answer(fate: str, words: str, reply_target: ReplyTarget | None = None) -> Answer:
    return Answer(fate, [layout.paragraph(words)], reply_target)


def send_receipt(
    incoming: IncomingMail, mail: Message, address: EmailAddress, result: Answer
) -> None:
    if not result.blocks:
        return
    receipt = Receipt(
        subject=f"Re: {headers.bare_subject(mail) or 'your mail'}",
        blocks=result.blocks,
        address=address.address,
        answers=headers.message_id(mail),
        reply_target=result.reply_target,
        picture=result.picture,
        campaign=incoming.campaign_id,
    )
    outbox.post(address.user, receipt, key=f"receipt:{incoming.pk}")
