"""Changing how much mail a player gets by the link in a letter, which may have been forwarded.

Each change by a link is told to the player. Asking for more mail after one ends all links sent so
far, so whoever holds one can neither silence the player twice nor make many such letters.
"""

from typing import NamedTuple

from django.core import signing
from django.db import transaction
from django.urls import reverse

from backbone.errors import Conflict, NotFound
from campaign.models import Campaign
from mailroom import preferences
from mailroom.models import MailPreference
from players import alerts, outbox
from players.accounts import lock_account
from players.models import User


class Subscription(NamedTuple):
    user: User
    campaign: Campaign | None
    link_version: int

    @property
    def is_outdated(self) -> bool:
        current = preferences.link_version(
            self.user.pk, self.campaign.pk if self.campaign else None
        )
        return self.link_version != current


def subscription(token: str) -> Subscription:
    try:
        user_id, campaign_id, version = preferences.read_unsubscribe_token(token)
        campaign = Campaign.objects.get(pk=campaign_id) if campaign_id else None
        return Subscription(User.objects.get(pk=user_id), campaign, version)
    except (signing.BadSignature, User.DoesNotExist, Campaign.DoesNotExist):
        raise NotFound("This link is incomplete, or its account or campaign is gone.") from None


@transaction.atomic
def change_by_link(link: Subscription, level: str) -> None:
    user, campaign = link.user, link.campaign
    lock_account(user)
    if level == preferences.level_for(user, campaign):
        return
    if link.is_outdated:
        raise Conflict("This link has been replaced. Use the one in a newer letter.")
    preferences.set_level(user, campaign, level, by_link=True)
    games = campaign.name if campaign else "skirmishes and invitations"
    paragraphs = [
        f"The link at the foot of one of your letters has been used. Your mail about {games} is"
        f" now set to: {MailPreference.Level(level).label.lower()}. Turns go on whatever you are"
        " sent.",
        "If that was not you, a letter of yours has been passed on. Choose more mail at the link"
        " below, and the links in earlier letters stop working.",
    ]
    token = preferences.unsubscribe_token(user.pk, campaign.pk if campaign else None)
    way_back = ("Choose how much mail you get", reverse("mailroom:unsubscribe", args=[token]))
    subject = f"Your mail about {games} has been changed"
    alerts.tell(user, outbox.Alert(subject=subject, paragraphs=paragraphs, link=way_back))
