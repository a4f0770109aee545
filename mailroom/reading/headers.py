"""What a mail's headers say, whatever state they are in."""

import re
from datetime import UTC, datetime, timedelta
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.utils import getaddresses, parsedate_to_datetime

from mailroom.reading.charsets import DEFAULT_CHARSET, decoded
from rulebook.errors import BadInput
from rulebook.orders.lines import tidy

_ADDRESSED = ("To", "Cc", "Delivered-To", "X-Original-To", "Envelope-To")
_REPLY_PREFIXES = re.compile(r"^(?:re|aw|sv|vs|antw|odp|rif|res|r) ?: ?", re.IGNORECASE)
# A button's subject ends with when its letter was written, in microseconds since 1970.
_BUTTON = re.compile(r" ?\[b([0-9a-f]{13})\]")
_EPOCH, _TICK = datetime(1970, 1, 1, tzinfo=UTC), timedelta(microseconds=1)
# One result of RFC 8601. Not a mention in a comment, as of what an earlier hop found.
_DMARC_FAILED = re.compile(r"(?:^|;)\s*dmarc\s*=\s*fail\b", re.IGNORECASE)


def senders(mail: Message) -> list[str]:
    try:
        found = getaddresses([str(value)[:1000] for value in mail.get_all("From", [])[:5]])
    except RecursionError:  # comments within comments
        return []
    return [address for _, address in found]


def sender(mail: Message) -> str:
    """The one address in From, in lower case; or nothing if there is not exactly one."""
    addresses = [address for address in senders(mail) if "@" in address]
    return tidy(addresses[0]).lower() if len(addresses) == 1 else ""


def fails_dmarc(mail: Message) -> bool:
    """By any server's account, since a forger can add a pass but cannot take away a failure."""
    return any(_DMARC_FAILED.search(str(v)) for v in mail.get_all("Authentication-Results", []))


def token_places(mail: Message) -> list[str]:
    return [*(str(v) for name in _ADDRESSED for v in mail.get_all(name, [])[:5]), subject(mail)]


def subject(mail: Message) -> str:
    value = mail.get("Subject", "")
    try:
        pieces = decode_header(value[:2000] if isinstance(value, str) else value)
        return tidy(
            "".join(
                p if isinstance(p, str) else decoded(p, label or DEFAULT_CHARSET)
                for p, label in pieces
            )
        )
    except (BadInput, HeaderParseError, ValueError):
        return tidy(str(value))


def bare_subject(mail: Message) -> str:
    """Without "Re:" or a token, to be given them afresh."""
    bare = re.sub(r" ?\[[a-z2-7]{20}\]", "", _BUTTON.sub("", subject(mail)))
    while (shorter := _REPLY_PREFIXES.sub("", bare)) != bare:
        bare = shorter
    return bare[:150]


def button_mark(offered: datetime) -> str:
    return f"[b{(offered - _EPOCH) // _TICK:013x}]"


def button_offered(mail: Message) -> datetime | None:
    """When the letter was written whose button opened this mail, if a button did."""
    mark = _BUTTON.search(subject(mail))
    return _EPOCH + int(mark[1], 16) * _TICK if mark else None


def message_id(mail: Message) -> str:
    found = re.search(r"<[!-;=?-~]{1,250}>", str(mail.get("Message-ID", "")))
    return found[0] if found else ""


def date(mail: Message) -> datetime | None:
    try:
        written = parsedate_to_datetime(str(mail.get("Date", "")))
        return written.astimezone(UTC) if written.tzinfo else written.replace(tzinfo=UTC)
    except (ValueError, OverflowError, IndexError):
        return None
