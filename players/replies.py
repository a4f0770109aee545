"""Reply addresses. Each holds a token that says who is writing, and about which turn of what."""

import re
from email.utils import parseaddr
from typing import Literal, NamedTuple

from django.conf import settings

from players.models import ReplyToken, User

_TOKEN = re.compile(r"(?<![a-z0-9])[a-z2-7]{20}(?![a-z0-9])")


class ReplyTarget(NamedTuple):
    """What a reply to a letter would be about."""

    kind: Literal["campaign", "message", "battle", "dispute", "invitation", "address", "question"]
    game: str = ""  # a campaign's or a battle's slug
    number: int = 0  # the turn, step or tabletop result; or the id of the thing named


def target_of(token: ReplyToken) -> ReplyTarget:
    return ReplyTarget(token.kind, token.game, token.number)  # type: ignore[arg-type]


def reply_token(user: User, reply_target: ReplyTarget) -> str:
    return ReplyToken.objects.get_or_create(user=user, **reply_target._asdict())[0].token


def reply_address(token: str) -> str:
    mailbox = parseaddr(settings.MAIL_REPLY_TO)[1]
    local, _, domain = mailbox.rpartition("@")
    return f"{local}+{token}@{domain}" if settings.MAIL_PLUS_ADDRESSES else mailbox


def tokens_in(*places: str) -> list[str]:
    return [token for text in places for token in _TOKEN.findall(text[:2000].lower())][:20]


def find_token(*places: str) -> ReplyToken | None:
    """The first token that is still good in any of these: addresses, and then a subject line."""
    found = tokens_in(*places)
    known = ReplyToken.objects.select_related("user").in_bulk(found, field_name="token")
    return next((known[token] for token in found if token in known), None)


def revoke_reply_tokens(user: User) -> None:
    """No mail sent so far can be answered any more."""
    user.reply_tokens.all().delete()


def withdraw(reply_target: ReplyTarget) -> None:
    """Nobody can answer a letter about it any more."""
    ReplyToken.objects.filter(**reply_target._asdict()).delete()
