"""Reports by mail that one of our letters could not be delivered."""

import logging
import re
from email import message_from_bytes
from email.message import Message

from django.db.models import Q
from django.utils import timezone
from flufl.bounce import all_failures

from mailroom import refusals, retries
from mailroom.models import Letter
from mailroom.refusals import Cause, Refusal

logger = logging.getLogger(__name__)

# A report and the headers that it quotes come first, and the rest is our own letter.
_MAX_READ, _MAX_IDS, _MAX_WORDS = 128 * 1024, 50, 16 * 1024
# A shorter id, such as a provider's serial number, could be guessed.
_QUOTED_ID = re.compile(
    r"<(([\w.=+-]{20,200})@[\w.-]{1,100})>|^x-admiralty-letter:\s*([0-9a-f]{32})", re.I | re.M
)
_FIELD = re.compile(r"^([\w-]+):[ \t]*(.*(?:\n[ \t]+.*)*)", re.M)
_ADDRESS = r"[^\s<>@;:]{1,100}@[\w-]+(?:\.[\w-]+)*"
# What follows is our letter, whose words a player may have chosen.
_COPY_STARTS = re.compile(
    r"^\W{0,20}(this is a copy|below this line|original message|enclosed is)"
    r"|^(> ?)?(return-path|received|message-id|mime-version|dkim-signature|subject):",
    re.I | re.M,
)
# Exim, qmail, OpenSMTPD and Yahoo start a paragraph for each recipient with the address.
_RECIPIENT_LINE = re.compile(rf"^[ \t]{{0,4}}<?({_ADDRESS})>?(?=:|[ \t]*$| \()", re.M)
_GIVEN_UP = re.compile(
    r"permanent (error|failure)|could not be delivered to|unable to deliver", re.I
)
_TRYING = re.compile(r"warning|delayed|not yet|will (be retried|continue|keep trying|retry)", re.I)


def take_bounce(raw: bytes) -> bool:
    """Whether it reports the failure of a letter, and quotes an id that nobody else could know."""
    try:
        report = message_from_bytes(raw[:_MAX_READ])
        parts = _own_parts(report)
        letter = _quoted_letter("\n".join([_decoded(raw[:_MAX_READ]), *map(_text, parts)]))
        refusal = _refusal(report, parts, letter.address.lower()) if letter else None
    except RecursionError:  # parts within parts
        return False
    if letter is None or refusal is None:
        return False
    logger.warning("Letter returned: %s", refusal.summary, extra={"letter": letter.pk})
    retries.returned(letter, refusal)
    return True


def _quoted_letter(text: str) -> Letter | None:
    """The latest that it names, since a letter's headers name the earlier ones of its thread."""
    ids = {name for match in _QUOTED_ID.findall(text)[:_MAX_IDS] for name in match if name}
    # No server reports later than this, and whoever has seen an old letter could forge a report.
    lately = Letter.objects.filter(sent_at__gt=timezone.now() - retries.KEPT_WHOLE_FOR)
    return lately.filter(Q(key__in=ids) | Q(provider_id__in=ids)).order_by("pk").last()


def _own_parts(part: Message) -> list[Message]:
    """Without those inside the letter that it encloses."""
    if part.get_content_maintype() == "multipart" and part.is_multipart():
        children = [child for child in part.get_payload() if isinstance(child, Message)]
        return [leaf for child in children for leaf in _own_parts(child)]
    return [part]


def _text(part: Message) -> str:
    if part.is_multipart():  # Python reads each group of a report's fields as a mail's headers.
        groups = [group for group in part.get_payload() if isinstance(group, Message)]
        return "\n\n".join(map(_fields_of, groups))
    body = part.get_payload(decode=True)
    return _decoded(body) if isinstance(body, bytes) else ""


def _fields_of(group: Message) -> str:
    lines = (f"{name}: {' '.join(str(value).split())}" for name, value in group.items())
    return "\n".join(lines)


def _decoded(data: bytes) -> str:
    """Codes, addresses and the phrases that are looked for are all ASCII."""
    return data.decode(errors="replace").replace("\r", "")


def _refusal(report: Message, parts: list[Message], address: str) -> Refusal | None:
    plain = next((_text(part) for part in parts if part.get_content_type() == "text/plain"), "")
    words = _COPY_STARTS.split(plain[:_MAX_WORDS], maxsplit=1)[0]
    statuses = [part for part in parts if part.get_content_type().endswith("delivery-status")]
    fields = _text(statuses[0]) if statuses else words
    if re.search(r"(?im)^action:", fields):
        return _from_fields(fields, words, address)
    failed = _failed_addresses(report, words)
    if address not in failed:
        return None
    on_this_one = words if len(failed) == 1 else ""
    return refusals.of_reply(_paragraph_on(address, words) or on_this_one, address)


def _failed_addresses(report: Message, words: str) -> set[str]:
    """flufl.bounce knows many servers' own forms. It tells who failed, but not why."""
    without_copy = Message()
    without_copy["From"] = "mailer-daemon@localhost"  # It raises for a mail with none.
    for name in ("Subject", "X-Mailer", "X-Failed-Recipients"):
        if name in report:
            without_copy[name] = str(report[name])
    without_copy.set_payload(words.encode("ascii", "replace").decode())
    delayed, failed = all_failures(without_copy)
    named = [address.decode() for address in failed - delayed]
    if _GIVEN_UP.search(" ".join(words.split())) and not _TRYING.search(words):
        named += _RECIPIENT_LINE.findall(words)
    return {address.lower() for address in named}


def _from_fields(fields: str, words: str, address: str) -> Refusal | None:
    """RFC 3464: a group of fields for each recipient."""
    for text in re.split(r"\n\s*\n", fields):
        group = {name.lower(): value for name, value in _FIELD.findall(text)}
        final, original = (
            re.findall(_ADDRESS, group.get(name, "").lower())
            for name in ("final-recipient", "original-recipient")
        )
        has_failed = group.get("action", "").lower().startswith("fail")
        if not has_failed or address not in final + original:
            continue
        diagnosis = group.get("diagnostic-code", "").split(";", 1)[-1]
        reply = f"{group.get('status', '')} {diagnosis or _paragraph_on(address, words)}"
        if final and address not in final:
            return refusals.refusal(Cause.RECIPIENT, "The mailbox could not forward it", reply)
        return refusals.of_reply(reply, address)
    return None


def _paragraph_on(address: str, words: str) -> str:
    """A reply that is wrapped may start a line with the address again."""
    _, *pieces = _RECIPIENT_LINE.split(words)
    pairs = zip(pieces[::2], pieces[1::2], strict=True)
    texts = [text.lstrip(": \n") for named, text in pairs if named.lower() == address]
    return " ".join(re.split(r"\n\s*\n", text, maxsplit=1)[0] for text in texts)
