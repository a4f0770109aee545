"""Telling a player of a change to their account or games, which may not be their doing."""

import secrets

from players import notices, outbox
from players.models import User
from players.notices import Notice


def tell(user: User, alert: outbox.Alert) -> None:
    outbox.post(user, alert, key=f"account:{user.pk}:{secrets.token_hex(8)}")


def tell_every_address(
    user: User, subject: str, paragraphs: list[str], link: tuple[str, str]
) -> None:
    """Not the account's own address alone, which an intruder may have made theirs."""
    sound = user.addresses.filter(verified=True, bounced_at=None).order_by("pk")
    for address in list(sound.values_list("address", flat=True)) or [""]:
        tell(user, outbox.Alert(subject=subject, paragraphs=paragraphs, link=link, address=address))


def flag(user: User, alert: outbox.Alert, *, key: str = "", about: str = "") -> None:
    """For trouble with the server, which pages must show too, since mail may be what has failed."""
    notice = Notice(
        topic="server",
        headline=f"{alert.subject}.",
        lines=tuple(alert.paragraphs),
        path=alert.link[1] if alert.link else "",
        about=about,
    )
    notices.post([notices.entry(user, notice, letter=alert, key=key)])
