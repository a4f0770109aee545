"""Deciding what a stored mail is and who sent it. Its effect and its receipt commit together."""

import logging
from datetime import timedelta
from email.message import Message

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from backbone import lanes
from backbone.errors import BeingPlayed, Conflict, ServiceError
from backbone.store import STORE_FAILURES
from mailroom.bouncing import clear_bouncing
from mailroom.inbound import adoption, tokens
from mailroom.inbound.answers import Answer, Reply, plain_answer, send_receipt
from mailroom.inbound.bounces import take_bounce
from mailroom.inbound.preparing import Prepared, prepare
from mailroom.inbound.queue import in_turn
from mailroom.inbound.replies import answer
from mailroom.inbound.senders import senders_address
from mailroom.models import IncomingMail, Trial
from mailroom.reading import headers
from mailroom.reading.letter import is_automatic
from mailroom.reading.mime import OVERSIZED, headers_of
from players.models import EmailAddress, ReplyToken, User
from players.replies import find_token, target_of, tokens_in
from rulebook.errors import BadInput

logger = logging.getLogger(__name__)
Fate = IncomingMail.Fate

MAX_PER_HOUR = 120
# Anyone can forge a player's address, so mail that proves nothing earns them only a few answers.
MAX_UNPROVED = 3

_UNPROVED = (Fate.NO_TOKEN, Fate.EXPIRED, Fate.FORGED)
# No other mail is read again. Replies often quote their reports, and would fill the disk.
_CONTENT_KEPT = (Fate.KEPT, Fate.FAULT)

_NO_TOKEN = (
    "Your mail was not read, because it has no code that says which game and turn it is for."
    " Codes also stop working when you change your password or revoke them, and when the host"
    " restores a backup. Send it again as a reply to the game's newest letter, and leave the reply"
    " address and the code in the subject line as they are."
)
_EXPIRED = "Your mail was not read, because the letter that it answers is too old."
_FORGED = (
    "A mail in your name was not read, because it failed DMARC, the check that it really came"
    " from your mail provider. If it was yours, send it again through your provider's own app or"
    " webmail, or give your orders on the site. If it was not, someone has seen one of your"
    " letters: revoke your reply addresses under Account, Mail."
)


def handle_waiting() -> None:
    put_off = set[int]()
    for mail_id in in_turn(put_off):
        if lanes.stopping.is_set():
            return
        try:
            _handle(mail_id)
        except BeingPlayed:
            put_off.add(mail_id)  # The sweeper finds it again, once the step has been played.


def _handle(mail_id: int) -> None:
    waiting = IncomingMail.objects.filter(pk=mail_id, fate=Fate.WAITING)
    try:
        prepared = _prepared(waiting.first())
        with transaction.atomic():
            if incoming := waiting.select_for_update().first():
                incoming.fate = _fate(incoming, prepared)
                if incoming.fate not in _CONTENT_KEPT:
                    incoming.raw = b""
                incoming.handled_at = timezone.now()
                incoming.save()
    except (*STORE_FAILURES, BeingPlayed):
        raise  # The sweeper will try again.
    except Exception:
        logger.exception("A mail could not be handled", extra={"mail": mail_id})
        waiting.update(fate=Fate.FAULT)
    else:
        if incoming:
            game = {"campaign": incoming.campaign.slug} if incoming.campaign else {}
            logger.info("Mail handled: %s", incoming.fate, extra={"mail": mail_id, **game})


def _prepared(incoming: IncomingMail | None) -> Prepared | None:
    """Only of a mail that looks set to be answered, so that a stranger's costs nothing."""
    if incoming is None or incoming.oversized:
        return None
    raw = bytes(incoming.raw)
    head = headers_of(raw)
    token = find_token(incoming.recipients, *headers.token_places(head))
    if not token or is_automatic(head) or not senders_address(headers.sender(head), token):
        return None
    try:
        return None if headers.fails_dmarc(head) or _flood(token) else prepare(raw, token)
    except STORE_FAILURES:
        raise
    except Exception:
        return None  # `_answer` meets the same refusal or fault, and tells the player.


def _fate(incoming: IncomingMail, prepared: Prepared | None) -> str:
    raw = bytes(incoming.raw)
    mail = headers_of(raw)
    places = [incoming.recipients, *headers.token_places(mail)]
    token = find_token(*places)
    if token:
        incoming.player, incoming.game = token.user, token.game
        incoming.campaign = tokens.campaign_of(token)
    if is_automatic(mail):
        return Fate.BOUNCE if not headers.fails_dmarc(mail) and take_bounce(raw) else Fate.AUTOMATIC
    if Trial.objects.filter(token__in=tokens_in(*places)).update(returned_at=incoming.received_at):
        return Fate.AUTOMATIC
    doubt, sender = _doubt(mail, token), headers.sender(mail)
    address = senders_address(sender, token)
    if address is None:
        return adoption.keep(incoming, token, sender) if token and not doubt else Fate.STRANGER
    incoming.player = address.user
    if doubt:
        if _recent(address.user).filter(fate__in=_UNPROVED).count() < MAX_UNPROVED:
            send_receipt(incoming, mail, address, doubt)
        return doubt.fate
    assert token
    result = _flood(token) or _answer(incoming, mail, address, token, prepared)
    send_receipt(incoming, mail, address, result)
    return result.fate


def _doubt(mail: Message, token: ReplyToken | None) -> Answer | None:
    """Why the mail may not be its player's. A fresh token is safe, as only they get the answer."""
    if headers.fails_dmarc(mail):
        if token is None:
            return Answer(Fate.STRANGER, [], None)
        return plain_answer(Fate.FORGED, _FORGED, tokens.current_target(token))
    if token is None:
        return plain_answer(Fate.NO_TOKEN, _NO_TOKEN)
    if not tokens.is_expired(token):
        return None
    now = tokens.current_target(token)
    advice = (
        f"To give orders for the {now.kind} as it now stands, reply to this one." if now else ""
    )
    return plain_answer(Fate.EXPIRED, f"{_EXPIRED} {advice}".strip(), now)


def _recent(player: User) -> QuerySet[IncomingMail]:
    handled = player.incoming_mail.exclude(fate=Fate.WAITING)
    return handled.filter(received_at__gt=timezone.now() - timedelta(hours=1))


def _flood(token: ReplyToken) -> Answer | None:
    unanswered = [*_UNPROVED, Fate.STRANGER, Fate.KEPT, Fate.AUTOMATIC, Fate.BOUNCE]
    answered = _recent(token.user).exclude(fate__in=unanswered)
    if answered.count() < MAX_PER_HOUR:
        return None
    if answered.filter(fate=Fate.TOO_MANY).exists():
        return Answer(Fate.TOO_MANY, [], None)
    words = f"You may send {MAX_PER_HOUR} mails an hour. Until then, more are not read."
    return plain_answer(Fate.TOO_MANY, words, target_of(token))


def _answer(
    incoming: IncomingMail,
    head: Message,
    address: EmailAddress,
    token: ReplyToken,
    prepared: Prepared | None,
) -> Answer:
    if address.bounced_at:
        clear_bouncing(address)
    written = min(headers.date(head) or incoming.received_at, incoming.received_at)
    try:
        if incoming.oversized:
            raise BadInput([OVERSIZED])
        with transaction.atomic():
            mail, designs = prepared or prepare(bytes(incoming.raw), token)
            return answer(Reply(incoming, mail, address, token, written, designs))
    except BeingPlayed:
        raise
    except BadInput as error:
        fate, cause = Fate.REFUSED, f"{error}."
    except ServiceError as error:
        fate, cause = Fate.LATE if isinstance(error, Conflict) else Fate.REFUSED, error.message
    except STORE_FAILURES:
        raise
    except Exception:
        # Silence would leave the player thinking that their orders were in.
        logger.exception("A mail could not be acted on", extra={"mail": incoming.pk})
        fate, cause = Fate.FAULT, "The fault is the server's: please tell your moderator."
    words = f"Your mail was refused, and nothing has changed. {cause}"
    return plain_answer(fate, words, target_of(token))
