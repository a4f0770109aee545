"""A reply with a good token, from an address that is not yet its player's: work, or an alias."""

from datetime import timedelta
from textwrap import shorten

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.urls import reverse
from django.utils import timezone

from backbone.errors import Refused
from mailroom.addresses import MAX_ADDRESSES
from mailroom.inbound import questions
from mailroom.inbound.answers import Answer, plain_answer
from mailroom.inbound.receiving import queue_handling
from mailroom.inbound.tokens import ANSWER_WITHIN, first_sent_to
from mailroom.letters import layout
from mailroom.letters.layout import Block
from mailroom.models import IncomingMail, Question
from mailroom.reading.letter import own_words
from mailroom.reading.mime import open_mail
from mailroom.reading.parts import body_text
from players import outbox
from players.accounts import owner_of
from players.models import EmailAddress, ReplyToken
from rulebook.errors import BadInput

Fate = IncomingMail.Fate

# Whoever has seen one letter can send these, from any number of addresses.
MAX_QUESTIONS_PER_DAY, MAX_KEPT = 3, 20
_MAX_QUOTED = 12  # lines


def keep(incoming: IncomingMail, token: ReplyToken, sender: str) -> str:
    """Keep the mail, and ask its player whether the address is theirs."""
    player, home = token.user, _home(token)
    if not home or not _is_an_address(sender):
        return Fate.STRANGER
    today = player.questions.filter(asked_at__gt=timezone.now() - timedelta(days=1))
    asked = set(today.exclude(address="").filter(answered=False).values_list("address", flat=True))
    if (
        owner_of(sender) not in (None, player)
        or len(asked | {sender}) > MAX_QUESTIONS_PER_DAY
        or player.incoming_mail.filter(fate=Fate.KEPT).count() >= MAX_KEPT
    ):
        _say_it_was_not_read(token, sender, home)
        return Fate.STRANGER
    if sender not in asked:
        question = player.questions.create(incoming=incoming, address=sender)
        questions.ask(question, home, "Did you write from another address?", _asking(question))
    incoming.sender = sender
    return Fate.KEPT


def adopt(question: Question) -> Answer:
    """Its From may be forged, so the address is not proved: it only gives orders."""
    player, address = question.player, question.address
    known = player.addresses.filter(address=address).first()
    if known is None and player.addresses.count() >= MAX_ADDRESSES:
        raise Refused(
            f"You may have {MAX_ADDRESSES} addresses. Remove one under Account, Mail on the site,"
            " and then confirm again."
        )
    player.addresses.update_or_create(address=address, defaults={"adopted": True})
    words = (
        f"Orders are now taken from {address} too. The mail that came from there is being read,"
        " and its receipt goes there. To undo this, remove the address under Account, Mail."
    )
    return plain_answer(Fate.ACCEPTED, words)


def release(address: EmailAddress) -> None:
    """The address now gives orders, so the mail that was kept from it is read."""
    kept = address.user.incoming_mail.filter(fate=Fate.KEPT, sender=address.address)
    if kept.update(fate=Fate.WAITING, sender=""):
        queue_handling()


def discard_unclaimed() -> None:
    # A day longer than its question lasts, which may have been asked of a later mail.
    long_ago = timezone.now() - ANSWER_WITHIN - timedelta(days=1)
    unclaimed = IncomingMail.objects.filter(fate=Fate.KEPT, received_at__lt=long_ago)
    unclaimed.update(fate=Fate.STRANGER, raw=b"", sender="")


def _home(token: ReplyToken) -> str:
    """Someone who was invited, or has just signed up, has only the address that we wrote to."""
    if token.kind in ("address", "invitation"):
        written_to = first_sent_to(token)
        if token.user.addresses.filter(address=written_to).exists():
            return written_to
    return questions.home_address(token.user)


def _is_an_address(sender: str) -> bool:
    try:
        validate_email(sender)
    except ValidationError:
        return False
    return len(sender) <= 254


def _say_it_was_not_read(token: ReplyToken, sender: str, home: str) -> None:
    paragraphs = [
        f"A reply to one of your letters came from {sender}, and was not read. That address"
        f" does not give orders for {token.user.username}. If the mail was yours, send it again"
        f" from {home}.",
        "If it was not, someone has seen one of your letters, so revoke your reply addresses.",
    ]
    alert = outbox.Alert(
        subject="A reply came from another address",
        paragraphs=paragraphs,
        link=("Your mail settings", reverse("mailroom:settings")),
        address=home,
    )
    outbox.post(token.user, alert, key=f"foreign:{token.user_id}:{timezone.now():%F %H}")


def _asking(question: Question) -> list[Block]:
    came = (
        f"A reply to one of your letters came from {question.address}, which is not one of your"
        " confirmed addresses. It is kept, and nothing in it has been acted on."
    )
    how = (
        "If that address is yours, reply to this letter with the word CONFIRM. That mail is then"
        " read, and orders are taken from the address from now on. Never confirm an address that"
        " is someone else's: they could then play your faction."
    )
    opening = _opening(question.incoming)
    quoted = [layout.heading("How it begins"), Block("quote", opening)] if opening else []
    return [layout.paragraph(came), layout.paragraph(how), *quoted]


def _opening(incoming: IncomingMail) -> list[str]:
    try:
        lines = own_words(body_text(open_mail(bytes(incoming.raw)))).split("\n")
    except BadInput:
        return []
    return [shorten(line[:400], 200, placeholder="…") for line in lines if line][:_MAX_QUOTED]
