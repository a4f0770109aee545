"""How much mail each player wants, and the links by which they change it."""

from django.core import signing
from django.db import transaction

from backbone.errors import Refused
from campaign.models import Campaign
from mailroom.models import MailPreference
from players.accounts import lock_account
from players.models import User

_SALT = "unsubscribe"


def level_for(user: User, campaign: Campaign | None) -> str:
    chosen = user.mail_preferences.filter(campaign=campaign).first()
    return chosen.level if chosen else MailPreference.Level.EVERYTHING


@transaction.atomic
def set_level(user: User, campaign: Campaign | None, level: str, *, by_link: bool = False) -> None:
    """See `mailroom.subscriptions` for when the links in earlier letters end."""
    lock_account(user)
    chosen = user.mail_preferences.filter(campaign=campaign).first()
    chosen = chosen or MailPreference(
        user=user, campaign=campaign, level=MailPreference.Level.EVERYTHING
    )
    if level == chosen.level:
        return
    most_first = MailPreference.Level.values
    chosen.link_used |= by_link
    if chosen.link_used and most_first.index(level) < most_first.index(chosen.level):
        chosen.link_version, chosen.link_used = chosen.link_version + 1, False
    chosen.level = level
    chosen.save()


def checked_level(level: str) -> str:
    if level not in MailPreference.Level.values:
        raise Refused(f"The level must be one of {', '.join(MailPreference.Level.values)}.")
    return level


def link_version(user_id: int, campaign_id: int | None) -> int:
    chosen = MailPreference.objects.filter(user=user_id, campaign=campaign_id).first()
    return chosen.link_version if chosen else 0


def unsubscribe_token(user_id: int, campaign_id: int | None) -> str:
    version = link_version(user_id, campaign_id)
    parts = f"{user_id}.{campaign_id or 0}" + (f".{version}" if version else "")
    return signing.Signer(salt=_SALT).sign(parts)


def read_unsubscribe_token(token: str) -> tuple[int, int, int]:
    """The player, the campaign or 0, and the link's version. Raises `BadSignature`."""
    user_id, campaign_id, *version = map(int, signing.Signer(salt=_SALT).unsign(token).split("."))
    return user_id, campaign_id, version[0] if version else 0
