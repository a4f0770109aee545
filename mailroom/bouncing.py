"""Which address a player's mail goes to, and what happens while it is bouncing."""

from datetime import timedelta

from celery import signature
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from backbone.jobs import enqueue
from campaign.models import Campaign
from mailroom.models import Bounce, Letter
from mailroom.outbox_records import Bounced
from players import notices
from players.models import EmailAddress, User
from players.notices import Notice

MARK_LASTS = timedelta(days=3)
# An address that bounces again within this time has not come back, so nobody is told anew.
REMEMBERED = timedelta(days=30)
# Older letters, and more than these, stay in the inbox on the site.
HELD_FOR, MAX_RELEASED = timedelta(days=30), 30
# A mailbox that has bounced twice gets one letter first, and this long to send it back.
TRIAL = timedelta(minutes=30)

# By name, because sending calls this module.
_SEND = signature("mailroom.tasks.send")


def address_for(user: User) -> str:
    """Where their mail goes: the account's own address if it is sound, or else another."""
    sound = user.addresses.filter(verified=True, bounced_at=None).order_by("pk")
    found = list(sound.values_list("address", flat=True))
    return user.email.lower() if user.email.lower() in found else next(iter(found), "")


def is_bouncing(user: User) -> bool:
    return user.addresses.filter(verified=True, bounced_at__isnull=False).exists()


def bounced_lately(address: str) -> bool:
    lately = Bounce.objects.filter(at__gt=timezone.now() - REMEMBERED)
    return lately.filter(address__address=address.lower()).exists()


@transaction.atomic
def clear_bouncing(address: EmailAddress) -> None:
    """Write to it again, beginning with the letters that were held."""
    marked = EmailAddress.objects.filter(pk=address.pk, bounced_at__isnull=False)
    if marked.update(bounced_at=None):
        _release(address.user)
        enqueue(_SEND)


@transaction.atomic
def mark_bouncing(address: str) -> None:
    """Stop writing to it, and tell its player and the moderators of their campaigns."""
    same = EmailAddress.objects.filter(address__in=[address, address.lower()])
    sound = same.filter(verified=True, bounced_at=None)
    for found in sound.select_for_update():
        now, repeated = timezone.now(), bounced_lately(address)
        sound.filter(pk=found.pk).update(bounced_at=now)
        Bounce.objects.update_or_create(address=found, defaults={"at": now, "repeated": repeated})
        if not address_for(found.user):
            waiting = Letter.objects.filter(state=Letter.State.QUEUED, entry__recipient=found.user)
            waiting.filter(pinned=False).update(state=Letter.State.STOPPED)
        if repeated:
            continue
        playing = Campaign.objects.filter(factions__seat__user=found.user).exclude(phase="ended")
        for reader in {found.user, *User.objects.filter(moderated__in=playing)}:
            shown = found.address if reader == found.user else ""
            key = f"bounce:{found.pk}:{now.timestamp()}:{reader.pk}"
            notice = Notice(
                topic="address",
                headline=f"Mail to {shown or found.user.username} is bouncing.",
                path=reverse("mailroom:settings") if shown else "",
            )
            letter = Bounced(found.user.username, shown)
            notices.post([notices.entry(reader, notice, letter=letter, key=key)])


def sweep() -> None:
    """Let old marks lapse, and release the letters of whoever has an address that is sound."""
    lapsed = EmailAddress.objects.filter(bounced_at__lte=timezone.now() - MARK_LASTS)
    if lapsed.exists():
        lapsed.update(bounced_at=None)
    held = Letter.objects.filter(state=Letter.State.STOPPED)
    stale = held.filter(written_at__lte=timezone.now() - HELD_FOR)
    if stale.exists():
        stale.update(state=Letter.State.KEPT, html="", picture="")
    for reader in User.objects.filter(pk__in=held.values("entry__recipient")):
        if address := address_for(reader):
            doubted = Bounce.objects.filter(address__address=address, repeated=True)
            _release(reader, on_trial=doubted.exists() and bounced_lately(address))


@transaction.atomic
def _release(reader: User, on_trial: bool = False) -> None:
    now = timezone.now()
    held = Letter.objects.filter(state=Letter.State.STOPPED, entry__recipient=reader)
    latest = held.order_by("-entry_id")[:MAX_RELEASED]
    for place, pk in enumerate(reversed(list(latest.values_list("pk", flat=True)))):
        held.filter(pk=pk).update(
            state=Letter.State.QUEUED,
            due_at=now + TRIAL if on_trial and place else now,
            failing_since=None,
            host_at_fault=False,
            refusal="",
        )
    held.update(state=Letter.State.KEPT, html="", picture="")
