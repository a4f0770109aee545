"""Asking a player, in a fresh letter, to confirm what a mail alone cannot be trusted to do.

Anyone who has seen one letter can forge a reply to it. Only its player gets the next one.
"""

import re
from email.message import Message
from itertools import islice

from mailroom.bouncing import address_for
from mailroom.inbound.tokens import ANSWER_WITHIN
from mailroom.letters import layout
from mailroom.letters.layout import Block
from mailroom.models import Question
from mailroom.outbox_records import Receipt
from mailroom.reading.letter import own_words
from mailroom.reading.parts import body_text
from players import outbox
from players.models import User
from players.replies import ReplyTarget
from rulebook.text.greetings import is_courtesy

_MAX_LINES, _LONGEST_LINE = 20, 200
_YES = re.compile(
    r"(yes|(yes )?(i )?confirm(ed)?)( (it|that) ?(s|is|was) me)?( please| thanks| thank you)?"
)


def ask(question: Question, address: str, subject: str, blocks: list[Block]) -> None:
    lapse = (
        f"Otherwise do nothing: this letter can be answered for {ANSWER_WITHIN.days} days. If you"
        " did not send that mail, someone has seen one of your letters. Revoke your reply"
        " addresses under Account, Mail on the site."
    )
    letter = Receipt(
        subject=subject,
        blocks=[*blocks, layout.paragraph(lapse)],
        address=address,
        answers="",
        reply_target=ReplyTarget("question", number=question.pk),
        campaign=question.incoming.campaign_id,
    )
    outbox.post(question.player, letter, key=f"question:{question.pk}")


def home_address(player: User) -> str:
    """A confirmed address, even if it has bounced."""
    confirmed = player.addresses.filter(verified=True).values_list("address", flat=True)
    return address_for(player) or confirmed.first() or ""


def says_yes(mail: Message) -> bool:
    """On one of its first lines, and alone there: "Yes, that was forged" must confirm nothing."""
    return any(map(_is_yes, _lines(mail)[:3]))


def besides_the_yes(mail: Message) -> list[str]:
    return [line for line in _lines(mail) if not _is_yes(line) and not is_courtesy(line)]


def _lines(mail: Message) -> list[str]:
    lines = filter(None, own_words(body_text(mail)).split("\n"))
    return [line[:_LONGEST_LINE] for line in islice(lines, _MAX_LINES)]


def _is_yes(line: str) -> bool:
    return bool(_YES.fullmatch(" ".join(re.findall(r"[\w?]+", line.lower()))))
