"""The text of a mail's bytes, in the character set that the mail declares."""

import codecs

from rulebook.files.encoding import decode_text, standardised

DEFAULT_CHARSET = "us-ascii"  # of a body or a header that declares none (RFC 2045)

# Mail programs give these labels to text in the wider set.
_WIDER = {"ascii": "utf-8", "iso8859-1": "cp1252", "gb2312": "gb18030", "shift_jis": "cp932"}
# Python has codecs by these names, and some of them take quadratic time.
_NOT_CHARSETS = ("punycode", "idna", "unicode-escape", "raw-unicode-escape")


def decoded(data: bytes, label: str | None) -> str:
    """Bytes with no label, or with one that cannot be true of them, are read as a file is."""
    try:
        text = data.decode(_codec(label or ""))
    except (LookupError, ValueError):
        return decode_text(data)
    # UTF-7 can spell half a character, which no database will store.
    return standardised(text.encode(errors="replace").decode())


def _codec(label: str) -> str:
    name = codecs.lookup(label).name
    if name in _NOT_CHARSETS:
        raise LookupError(name)
    return _WIDER.get(name, name)
