"""Ending a player's reply tokens, without costing them a turn."""

import secrets
from collections.abc import Iterator

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.dispatch import receiver

from campaign.models import Campaign
from campaign.services.access import campaigns_of
from campaign.services.outbox_records import JudgeNeeded, TurnOpened
from mailroom.models import Letter, MailPreference
from mailroom.outbox_records import Invitation, OnLeave, Replacement
from players import outbox
from players.accounts import lock_account
from players.models import User
from players.passwords import access_ending, access_reviewed
from players.replies import revoke_reply_tokens
from tactical.services.access import sides_played_by
from tactical.services.outbox_records import BattleMovedOn, TabletopMovedOn


@transaction.atomic
def revoke_and_replace(user: User) -> bool:
    """False if they had no token."""
    lock_account(user)  # A double click must not replace each token twice.
    old = list(user.reply_tokens.order_by("pk"))
    if not old:
        return False
    revoke_reply_tokens(user)
    # A letter that has been sent may yet come back, and be sent again.
    finished = Q(state__in=["dropped", "kept", "failed"]) | Q(state="sent", due_at=None)
    unsent = Letter.objects.filter(entry__recipient=user).exclude(finished)
    # An address that only gives orders may be an intruder's, so its receipts get no new token.
    adopted = user.addresses.filter(adopted=True, verified=False).values("address")
    unsent.filter(address__in=adopted).update(token="")
    wanted = set(unsent.values_list("token", flat=True))
    for each in old:
        if each.token in wanted:
            new = user.reply_tokens.create(kind=each.kind, game=each.game, number=each.number)
            unsent.filter(token=each.token).update(token=new.token)
    if settings.MAIL_IS_SET_UP:
        for record in _answerable(user):
            key = f"replacement:{user.pk}:{secrets.token_hex(8)}"
            outbox.post(user, Replacement.of(record), key=key)
    return True


def _answerable(user: User) -> Iterator[outbox.Record]:
    """The letters that may still want a reply. Their writers drop any that does not."""
    running = campaigns_of(user).filter(phase__in=Campaign.UNDER_WAY)
    for campaign in running:
        for faction in campaign.factions.filter(seat__user=user, seat__computer="", out=False):
            yield TurnOpened(faction.pk, campaign.turn)
        for faction in campaign.factions.filter(absentee=user).exclude(seat__user=user):
            yield OnLeave(faction.pk)
    for side in sides_played_by(user).filter(battle__outcome__isnull=True):
        battle = side.battle
        if battle.is_by_hand:
            yield TabletopMovedOn(side.pk, battle.version, battle.stage)
        else:
            yield BattleMovedOn(side.pk, battle.step)
    asked = user.outbox.filter(kind__in=[JudgeNeeded.kind, Invitation.kind])
    yield from outbox.records(asked, JudgeNeeded, Invitation)


@receiver(access_ending)
def end_reply_tokens(user: User, **_: object) -> list[str]:
    if not revoke_and_replace(user):
        return []
    return [revoked_words()]


def revoked_words() -> str:
    words = "Replies to the mail sent so far will no longer be read."
    if settings.MAIL_IS_SET_UP:
        words += " Each game that you can answer is sending you a fresh letter."
    return words


@receiver(access_reviewed)
def list_mail_settings(user: User, **_: object) -> list[str]:
    said = []
    held = list(user.addresses.order_by("pk").values_list("address", flat=True))
    if len(held) > 1:
        said.append(
            f"Your addresses are {', '.join(held)}, and the account's own is {user.email}. Each"
            " may be able to give orders, or to reset your password. If one is not yours,"
            " remove it under Account, Mail, and then revoke your reply addresses there."
        )
    for silenced in user.mail_preferences.filter(level=MailPreference.Level.NONE).exclude(
        campaign__phase="ended"
    ):
        games = silenced.campaign.name if silenced.campaign else "skirmishes and invitations"
        said.append(f"You get no mail about {games}. See Account, Mail.")
    return said
