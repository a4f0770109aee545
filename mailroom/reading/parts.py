"""Walking a mail's MIME structure for the text that its writer saw, and what they attached."""

import re
from collections.abc import Iterator
from email.message import Message
from itertools import pairwise
from typing import NamedTuple
from weakref import WeakKeyDictionary

from backbone.limits import MB
from mailroom.reading.charsets import DEFAULT_CHARSET, decoded
from mailroom.reading.markup import displayed
from rulebook.errors import BadInput

_PICTURE = re.compile(rb";base64,[A-Za-z0-9+/=]*+")
_MAX_HTML = 2 * MB
_MAX_LINES = 100_000  # The rest count as one, and are too far down to be read for orders.

# Laying out HTML can take seconds, so it is done once for each mail that is open.
_texts: WeakKeyDictionary[Message, str] = WeakKeyDictionary()


class Attachment(NamedTuple):
    name: str
    content_type: str
    data: bytes
    charset: str | None


def body_text(mail: Message) -> str:
    """Every piece of the body once: of alternatives, the plain one unless it is spoilt."""
    if mail not in _texts:
        _texts[mail] = _body_text(mail)
    return _texts[mail]


def _body_text(mail: Message) -> str:
    pages = (part for part in _leaves(mail) if _is_html(part) and not _is_attachment(part))
    if sum(len(_PICTURE.sub(b"", _payload(page))) for page in pages) > _MAX_HTML:
        raise BadInput(["oversized: a mail may have at most 2 MB of HTML, apart from pictures"])
    return _text(mail)


def _text(part: Message) -> str:
    if part.get_content_maintype() == "multipart":
        texts = [(_is_html(child), _text(child)) for child in _children(part)]
        if part.get_content_subtype() != "alternative":
            return "\n".join(text for _, text in texts if text)
        plain = next((text for is_html, text in texts if not is_html), "")
        html = next((text for is_html, text in texts if is_html), "")
        return html if _is_spoilt(plain, html) else plain
    if _is_attachment(part) or part.get_content_type() not in ("text/plain", "text/html"):
        return ""
    text = decoded(_payload(part), part.get_content_charset(DEFAULT_CHARSET))
    if part.get_content_subtype() == "html":
        return displayed(text)
    if str(part.get_param("format", "")).lower() == "flowed":
        return _unflowed(text, str(part.get_param("delsp", "")).lower() == "yes")
    return text


def _leaves(part: Message) -> Iterator[Message]:
    """Forwarded mails are history, and are not opened."""
    if part.get_content_maintype() == "multipart":
        for child in _children(part):
            yield from _leaves(child)
    elif not part.is_multipart():
        yield part


def attachments(mail: Message) -> Iterator[Attachment]:
    for part in filter(_is_attachment, _leaves(mail)):
        name, charset = part.get_filename() or "", part.get_content_charset()
        yield Attachment(name, part.get_content_type(), _payload(part), charset)


def _children(part: Message) -> list[Message]:
    payload = part.get_payload()
    return [c for c in payload if isinstance(c, Message)] if isinstance(payload, list) else []


def _payload(part: Message) -> bytes:
    payload = part.get_payload(decode=True)
    return payload if isinstance(payload, bytes) else b""


def _is_attachment(part: Message) -> bool:
    return part.get_content_disposition() == "attachment" or bool(part.get_filename())


def _is_html(part: Message) -> bool:
    return any(piece.get_content_type() == "text/html" for piece in part.walk())


def _line_count(text: str) -> int:
    return sum(bool(line.strip()) for line in text.split("\n", _MAX_LINES))


def _is_spoilt(plain: str, html: str) -> bool:
    """Empty, or with its line breaks lost. A sound plain part marks history the more surely."""
    lines, shown = plain.split("\n", 200)[:200], html.split("\n", 10)[:10]
    # Where only the writer's own lines were run together, the history below hides it from a count.
    pairs = [one + two for one, two in pairwise(shown) if not one.startswith(">")]
    if any(pair in line for pair in pairs for line in lines):
        return True
    marks_history = re.search("(?m)^>", plain)
    return 2 * _line_count(plain) <= _line_count(html) and not marks_history


def _unflowed(text: str, delete_space: bool) -> str:
    """RFC 3676: a line that ends in a space goes on in the next, at the same depth of quoting."""
    lines: list[list[str]] = []
    open_marks = None
    for line in text.split("\n", _MAX_LINES):
        marks, content = re.split("(?!>) ?", line, maxsplit=1)
        soft = content.endswith(" ") and content not in ("-- ", "- -- ")
        if marks != open_marks or content == "-- ":
            lines.append([f"{marks} " if marks else ""])
        lines[-1].append(content[:-1] if soft and delete_space else content)
        open_marks = marks if soft else None
    return "\n".join("".join(pieces) for pieces in lines)
