"""The text of a mail's bytes, in the character set that the mail declares."""

import codecs
from math import inf

from charset_normalizer import from_bytes

from rulebook.files.encoding import decode_text, standardised

DEFAULT_CHARSET = "us-ascii"  # of a body or a header that declares none (RFC 2045)

# Mail programs give these labels to text in the wider set.
_WIDER = {"ascii": "utf-8", "iso8859-1": "cp1252", "gb2312": "gb18030", "shift_jis": "cp932"}


def decoded(data: bytes, label: str | None) -> str:
    """Bytes with no label, or with one that cannot be true of them, are read as a file is."""
    # With no threshold, text that fits its label is never refused for how odd it looks.
    match = from_bytes(data, cp_isolation=_meanings(label), threshold=inf).best() if label else None
    if match is None:
        return decode_text(data)
    # UTF-7 can spell half a character, which no database will store.
    return standardised(str(match).encode(errors="replace").decode())


def _meanings(label: str) -> list[str]:
    """UTF-8 is often sent under an old label. UTF-7 cannot be told from it but by the label."""
    try:
        name = codecs.lookup(label).name
    except (LookupError, ValueError):
        return ["utf-8"]
    return [name] if name == "utf-7" else ["utf-8", _WIDER.get(name, name)]
