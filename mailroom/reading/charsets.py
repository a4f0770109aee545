"""The text of a mail's bytes, in the character set that the mail declares."""

import codecs

from rulebook.files.encoding import best_reading, decode_text, standardised

DEFAULT_CHARSET = "us-ascii"  # of a body or a header that declares none (RFC 2045)

# Mail programs give these labels to text in the wider set.
_WIDER = {"ascii": "utf-8", "iso8859-1": "cp1252", "gb2312": "gb18030", "shift_jis": "cp932"}
# These are valid UTF-8 too, so only their label can tell them apart from it.
_SEVEN_BIT = ("iso2022", "utf-7", "hz")


def decoded(data: bytes, label: str | None) -> str:
    """Bytes with no label, or with one that cannot be true of them, are read as a file is."""
    text = best_reading(data, _meanings(label)) if label else None
    if text is None:
        return decode_text(data)
    # UTF-7 can spell half a character, which no database will store.
    return standardised(text.encode(errors="replace").decode())


def _meanings(label: str) -> list[str]:
    """UTF-8 is often sent under an old label."""
    try:
        name = codecs.lookup(label).name
    except (LookupError, ValueError):
        return ["utf-8"]
    return [name] if name.startswith(_SEVEN_BIT) else ["utf-8", _WIDER.get(name, name)]
