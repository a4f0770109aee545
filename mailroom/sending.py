"""Sending the letters that are due, in rounds, each over one connection."""

import logging
from datetime import datetime, timedelta
from email.utils import parseaddr

from anymail.message import attach_inline_image
from django.conf import settings
from django.core import mail
from django.db.models import F, Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html

from backbone import lanes
from backbone.children import in_child
from backbone.leases import unleased
from backbone.links import absolute_url
from backbone.store import STORE_FAILURES
from campaign.models import Message
from mailroom import bouncing, retries
from mailroom.letters.layout import is_too_large, with_reply_links, without_pictures
from mailroom.letters.raster import as_png
from mailroom.models import Dispatch, Letter
from mailroom.preferences import unsubscribe_token
from mailroom.reading.headers import button_mark
from mailroom.refusals import Cause, Refusal, with_words
from mailroom.transport import Accepted, Transport, of_error
from players.models import ReplyToken
from players.replies import reply_address

logger = logging.getLogger(__name__)

# While a letter is being sent it is not due, so no other worker takes it.
LEASE = timedelta(minutes=5)
# One worker sends at a time, in whatever process, so that letters keep their order and share a
# connection. The lease is short, since a worker may die holding it.
ROUND_LEASE = timedelta(minutes=1)
# A report of failure quotes this header even if a relay has replaced our Message-ID.
KEY_HEADER = "X-Admiralty-Letter"


def due_letters() -> QuerySet[Letter]:
    return Letter.objects.filter(state=Letter.State.QUEUED, due_at__lte=timezone.now())


def deliver(message: mail.EmailMultiAlternatives) -> str:
    """Send one mail that is no letter. Gives nothing, or for an administrator why it failed."""
    with Transport() as transport:
        answer = transport.send(message)
    return str(answer) if isinstance(answer, Refusal) else ""


def trouble() -> str:
    """Nothing, or for an administrator why letters are failing through a fault of the host's."""
    latest = retries.failing_letters().order_by("refused_at").last()
    return with_words(latest.refusal, latest.server_said) if latest else ""


def send_due() -> None:
    # A letter that was written as a round ended found it still going on, so look again.
    while due_letters().exists():
        Dispatch.objects.get_or_create(pk=1)
        lease = _lease(unleased())
        if lease is None or not _send_round(lease):
            return


def _lease(condition: Q) -> datetime | None:
    until = timezone.now() + ROUND_LEASE
    return until if Dispatch.objects.filter(condition).update(leased_until=until) else None


def _send_round(first_lease: datetime) -> bool:
    """Whether it came to the end of the letters."""
    lease: datetime | None = first_lease
    try:
        retries.bring_forward(due_letters())
        with Transport() as transport:
            while lease and (letter := _next_letter()):
                if lanes.stopping.is_set() or (_claim(letter) and not _send(letter, transport)):
                    return False
                if timezone.now() > lease - ROUND_LEASE * 0.9:
                    lease = _lease(Q(leased_until=lease))
        return lease is not None
    finally:
        Dispatch.objects.filter(leased_until=lease).update(leased_until=None)


def _next_letter() -> Letter | None:
    """The oldest. One that a server choked on goes last, so that it holds up no others."""
    ordered = due_letters().order_by(F("broke_at").asc(nulls_first=True), "entry_id")
    return ordered.select_related("entry__recipient").first()


def _claim(letter: Letter) -> bool:
    """The address is chosen now, since the one it was written for may have bounced or gone."""
    this, reader = due_letters().filter(pk=letter.pk), letter.entry.recipient
    if not letter.pinned:
        letter.address = bouncing.address_for(reader)
    if letter.address:
        return bool(this.update(address=letter.address, due_at=timezone.now() + LEASE))
    this.update(state=Letter.State.STOPPED if bouncing.is_bouncing(reader) else Letter.State.KEPT)
    return False


def _send(letter: Letter, transport: Transport) -> bool:
    """Whether the round can go on."""
    try:
        answer = transport.send(message(letter))
    except STORE_FAILURES:
        raise
    except Exception as error:
        answer = of_error(error, letter.address)
    if isinstance(answer, Accepted):
        logger.info("Letter sent", extra={"letter": letter.pk})
        retries.sent(letter, answer)
        return True
    logger.warning("Letter not sent: %s", answer.summary, extra={"letter": letter.pk})
    if answer.cause in (Cause.SERVER, Cause.BROKEN):
        retries.server_failed(letter, answer)
        return False
    retries.refused(letter, answer)
    return True


def message(letter: Letter) -> mail.EmailMultiAlternatives:
    token = unsubscribe_token(letter.entry.recipient_id, letter.campaign_id)
    leave = absolute_url(reverse("mailroom:unsubscribe", args=[token]))
    made = mail.EmailMultiAlternatives(
        subject=letter.subject + f" [{letter.token}]" * bool(letter.token),
        body=f"{letter.text}\n-- \nTo get less mail, or none:\n{leave}\n",
        to=[letter.address],
        reply_to=[reply_address(letter.token)] if letter.token else None,
        headers={
            **_threading(letter),
            "Auto-Submitted": "auto-replied" if letter.answers else "auto-generated",
            "X-Auto-Response-Suppress": "OOF, AutoReply",
            "List-Unsubscribe": f"<{leave}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
    )
    footer = format_html('<p style="font-size:12px"><a href="{}">Get less mail</a></p>', leave)
    html = letter.html.replace("<!-- footer -->", footer)
    html = with_reply_links(html, (made.reply_to or [""])[0], _reply_subject(letter))
    png = _rasterised(letter)
    if png is None:
        html = without_pictures(html, "could not be drawn")
    elif is_too_large(letter.text, html, png):
        made.attach("picture.png", png, "image/png")
        return made
    else:
        cid = attach_inline_image(made, png, "picture.png", "png", domain="inline")
        html = html.replace('src="cid:picture"', f'src="cid:{cid}"')
        made.mixed_subtype = "related"  # type: ignore[attr-defined]
    if html:
        made.attach_alternative(html, "text/html")
    return made


def _reply_subject(letter: Letter) -> str:
    mark = button_mark(letter.written_at)
    return f"Re: {letter.subject.removeprefix('Re: ')} [{letter.token}] {mark}"


def _rasterised(letter: Letter) -> bytes | None:
    try:
        return in_child(as_png, letter.picture) if letter.picture else None
    except Exception:
        logger.exception("A letter goes without its picture", extra={"letter": letter.pk})
        return None


def _thread_tokens(token: str) -> list[str]:
    """A message has a token of its own, and still belongs in the thread of its turn."""
    own = ReplyToken.objects.filter(token=token, kind="message").first()
    if own is None:
        return [token]
    turn = Message.objects.filter(pk=own.number).values("turn")
    of_turn = own.user.reply_tokens.filter(kind="campaign", game=own.game, number__in=turn)
    return [token, *of_turn.values_list("token", flat=True)]


def _threading(letter: Letter) -> dict[str, str]:
    """Letters about one turn share a thread, and a receipt follows the mail that it answers."""
    domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]
    headers = {"Message-ID": f"<{letter.key}@{domain}>", KEY_HEADER: letter.key}
    root, parents = [], []
    if letter.token:
        sent = Letter.objects.filter(entry__recipient=letter.entry.recipient_id, state="sent")
        thread = sent.filter(token__in=_thread_tokens(letter.token))
        first = thread.order_by("pk").only("key", "message_id").first()
        # All refer to a root that is never sent, in case the first gets a Message-ID unknown to us.
        root.append(f"<thread.{(first or letter).key}@{domain}>")
        if first:
            parents.append(first.message_id or f"<{first.key}@{domain}>")
    if letter.answers:
        parents.append(letter.answers)
    if parents:
        headers["In-Reply-To"] = parents[-1]
    if root or parents:
        headers["References"] = " ".join(root + parents)
    return headers
