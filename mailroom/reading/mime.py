"""Parsing a stranger's bytes as a mail, within bounds that the standard parser does not have."""

import re
from email.message import Message
from email.parser import BytesHeaderParser, BytesParser
from email.policy import Compat32
from itertools import count
from typing import Any

from backbone.limits import KB, MB
from rulebook.errors import BadInput

MAX_MAIL = 10 * MB
OVERSIZED = "oversized: a mail may be at most 10 MB"
_MAX_PARTS, _DEEPEST, _MAX_LINES = 500, 30, 500_000
MAX_HEAD, _LONGEST_HEADER, _MAX_PARAMETERS = 256 * KB, 8 * KB, 50
_MARK = b"\xef\xbb\xbf"


class _ShortHeaders(Compat32):
    """Taking a header apart costs time in the square of its length."""

    def header_source_parse(self, sourcelines: list[str]) -> tuple[str, str]:
        name, value = super().header_source_parse(sourcelines)
        if name.lower().startswith("content-"):
            value = ";".join(value.split(";", _MAX_PARAMETERS)[:_MAX_PARAMETERS])
        return name, value[:_LONGEST_HEADER]


class _Part(Message):
    """The parser tries each line against the boundary of every part that it lies within."""

    depth = 0

    def attach(self, payload: Any) -> None:
        payload.depth = self.depth + 1
        if payload.depth > _DEEPEST:
            raise BadInput(["undecodable: its parts are nested too deeply"])
        super().attach(payload)


def headers_of(raw: bytes) -> Message:
    head = re.split(rb"\r?\n\r?\n", raw[:MAX_HEAD].removeprefix(_MARK), maxsplit=1)[0]
    return BytesHeaderParser(policy=_ShortHeaders()).parsebytes(head)


def open_mail(raw: bytes) -> Message:
    if len(raw) > MAX_MAIL:
        raise BadInput([OVERSIZED])
    if raw.count(b"\n") + raw.count(b"\r") - raw.count(b"\r\n") > _MAX_LINES:
        raise BadInput([f"oversized: a mail may have at most {_MAX_LINES:,} lines"])
    made = count()

    def new_part(policy: Any = None) -> Message:
        if next(made) > _MAX_PARTS:
            raise BadInput([f"oversized: a mail may have at most {_MAX_PARTS} parts"])
        return _Part(policy)

    try:
        mail = BytesParser(new_part, policy=_ShortHeaders()).parsebytes(raw.removeprefix(_MARK))
        for part in mail.walk():  # Parameters are decoded only when asked for, so ask now.
            part.get_filename()
            part.get_content_charset()
    except BadInput:
        raise
    except (ValueError, TypeError):
        raise BadInput(["undecodable: a part's file name or character set is garbled"]) from None
    return mail
