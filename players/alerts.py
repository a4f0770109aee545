"""Telling a player of a change to their account or games, which may not be their doing."""

import secrets

from players import outbox
from players.models import User


def tell(user: User, alert: outbox.Alert) -> None:
    outbox.post(user, alert, key=f"account:{user.pk}:{secrets.token_hex(8)}")


def tell_every_address(
    user: User, subject: str, paragraphs: list[str], link: tuple[str, str]
) -> None:
    """Not the account's own address alone, which an intruder may have made theirs."""
    sound = user.addresses.filter(verified=True, bounced_at=None).order_by("pk")
    for address in list(sound.values_list("address", flat=True)) or [""]:
        tell(user, outbox.Alert(subject=subject, paragraphs=paragraphs, link=link, address=address))
