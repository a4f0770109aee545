"""Turning each outbox entry into a letter, once, and deciding whether it is to be sent."""

import logging
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.db import IntegrityError
from django.utils import timezone

from advice.outbox_records import OddsReady
from backbone.store import STORE_FAILURES
from backbone.svg import xml_safe
from campaign.services.outbox_records import (
    BattlesOpened,
    CampaignEnded,
    GazettePrinted,
    JudgeNeeded,
    LastAwaited,
    MessageSent,
    News,
    Reminder,
    TurnFailed,
    TurnOpened,
    Unseated,
    WarClosed,
)
from mailroom import addresses, preferences
from mailroom.bouncing import address_for, is_bouncing
from mailroom.letters import (
    accounts,
    advice,
    battles,
    campaigns,
    ending,
    gazette,
    layout,
    personal,
    reports,
    tabletop,
)
from mailroom.letters.layout import Draft
from mailroom.letters.writers import Writer, by_kind
from mailroom.models import Letter
from mailroom.outbox_records import Bounced, Digest, Invitation, Receipt, Replacement, Verification
from players import notices, outbox
from players.models import OutboxEntry, User
from players.notices import Notice
from players.replies import reply_token
from players.resets import ResetAsked
from tactical.models import Side
from tactical.services.outbox_records import BattleMovedOn, BattleReminder, TabletopMovedOn

logger = logging.getLogger(__name__)

_WRITERS = by_kind(
    Writer(Notice, campaigns.notice),
    Writer(TurnOpened, reports.opening_report),
    Writer(BattlesOpened, reports.provisional_report),
    Writer(CampaignEnded, reports.turn_report),
    Writer(GazettePrinted, gazette.letter),
    Writer(WarClosed, ending.review_letter),
    Writer(Reminder, campaigns.reminder),
    Writer(LastAwaited, campaigns.reminder),
    Writer(MessageSent, campaigns.message),
    Writer(News, campaigns.news),
    Writer(Unseated, campaigns.unseated),
    Writer(TurnFailed, campaigns.fault),
    Writer(BattleMovedOn, battles.battle),
    Writer(BattleReminder, battles.battle_reminder),
    Writer(TabletopMovedOn, tabletop.to_side),
    Writer(JudgeNeeded, tabletop.to_judge),
    Writer(OddsReady, advice.odds),
    Writer(Receipt, personal.receipt),
    Writer(Invitation, personal.invitation),
    Writer(Verification, personal.verification),
    Writer(ResetAsked, accounts.reset),
    Writer(Replacement, accounts.replacement),
    Writer(Bounced, personal.bounce),
    Writer(outbox.Alert, personal.alert),
    Writer(Digest, personal.digest),
)

# Someone playing on the site would get a mail for every move. These wait, and so mostly lapse.
_PAUSE = timedelta(minutes=5)


def unwritten() -> list[str]:
    return list(
        OutboxEntry.objects.filter(letter=None).order_by("pk").values_list("key", flat=True)
    )


def write(*keys: str) -> bool:
    """Whether any of these letters is now to be sent."""
    entries = OutboxEntry.objects.select_related("recipient").filter(key__in=keys, letter=None)
    states = [_write(entry) for entry in entries.order_by("pk") if not _is_paused(entry)]
    return Letter.State.QUEUED in states


def _write(entry: OutboxEntry) -> str | None:
    try:
        draft = _WRITERS[entry.kind].draft(entry.recipient, entry.record)
        letter = _letter(entry, draft) if draft else Letter(entry=entry, state="dropped")
    except STORE_FAILURES:
        raise  # The sweeper will try again.
    except Exception:
        if not OutboxEntry.objects.filter(pk=entry.pk).exists():
            return None  # Its reader's account has been deleted meanwhile.
        logger.exception("Outbox entry %s could not be written", entry.pk)
        letter = Letter(entry=entry, state=Letter.State.FAILED, subject=entry.kind)
        letter.refusal = "A fault in the server kept this letter from being written."
    with suppress(IntegrityError):  # Its reader or its campaign has just been deleted.
        Letter.objects.bulk_create([letter], ignore_conflicts=True)
        _follow_up(entry, letter)
    return letter.state


def _follow_up(entry: OutboxEntry, letter: Letter) -> None:
    if entry.unseen and letter.state == Letter.State.DROPPED:
        notices.mark_seen(entry.recipient, [entry.key])  # The inbox will not list it.
    has_no_address = settings.MAIL_IS_SET_UP and not letter.address
    if entry.kind == TurnOpened.kind and letter.campaign and has_no_address:
        addresses.remind_to_confirm(entry.recipient, letter.campaign)


def _is_paused(entry: OutboxEntry) -> bool:
    return timezone.now() < entry.created_at + _PAUSE and _can_wait(entry)


def _can_wait(entry: OutboxEntry) -> bool:
    record = outbox.read(entry, BattleMovedOn)
    if record is None:
        return entry.kind in (BattlesOpened.kind, LastAwaited.kind)
    side = Side.objects.filter(pk=record.side, battle__outcome__isnull=True).first()
    if side is None or entry.recipient.incoming_mail.filter(game=side.battle.slug).exists():
        return False
    return side.order_sets.exists() or battles.campaign_of(side.battle) is None


def _letter(entry: OutboxEntry, draft: Draft) -> Letter:
    reader = entry.recipient
    address = draft.address or address_for(reader)
    # A letter waits for an address that is bouncing, unless it says just that.
    can_go = address or (entry.kind != Bounced.kind and is_bouncing(reader))
    state = _state(reader, draft) if can_go and settings.MAIL_IS_SET_UP else Letter.State.KEPT
    mailed = state == Letter.State.QUEUED
    return Letter(
        entry=entry,
        campaign=draft.campaign,
        state=state,
        address=address,
        pinned=bool(draft.address),
        subject=layout.as_subject(draft.subject),
        text=layout.as_text(draft),
        html=layout.as_html(draft) if mailed else "",
        picture=_picture(entry, draft) if mailed else "",
        token=reply_token(reader, draft.reply_target) if draft.reply_target else "",
        answers=draft.answers,
        due_at=timezone.now() if mailed else None,
    )


def _picture(entry: OutboxEntry, draft: Draft) -> str:
    try:
        return xml_safe(draft.draw())
    except STORE_FAILURES:
        raise
    except Exception:
        logger.exception("The picture of outbox entry %s could not be drawn", entry.pk)
        return ""


def _state(reader: User, draft: Draft) -> Letter.State:
    if draft.weight == "site":
        return Letter.State.KEPT
    level = preferences.level_for(reader, draft.campaign)
    if draft.weight == "answer" or level == "everything":
        return Letter.State.QUEUED
    # A battle's clock may be shorter than a day, and an invitation belongs in no digest.
    pressing = draft.reply_target is not None and draft.reply_target.kind not in (
        "campaign",
        "message",
    )
    if level == "digest" and not (pressing and draft.awaits_reply):
        return Letter.State.HELD
    return (
        Letter.State.QUEUED if level != "none" and draft.weight == "report" else Letter.State.KEPT
    )
