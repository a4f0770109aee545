"""Telling a writer's own lines from the history and signature that a mail program adds.

History is known by its shape (labels, dates, addresses), since its words come in every language.
"""

import re

# Our letters open with this, so that history is known even where a program leaves no other mark.
REPLY_ABOVE = "## Write your reply above this line ##"

_ADDRESS = r"[^\s<>@]@[^\s<>@]"
_YEAR = r"(?<!\d)(?:19|20|25)\d\d(?!\d)"
_TIME = r"(?<!\d)\d{1,2}[:h.]\d\d(?!\d)"
_WROTE = (
    r"(?<!\bI )\b(?:wrote|writes|écrit|schrieb|escribió|escreveu|scritto|schreef|skrev|kirjoitti"
    r"|napisał|napsal|írta|scris|yazdı|έγραψε|пишет|писал|написал)|写道|寫道|書きました|작성"
)
_HEADER = re.compile(r"\**[^\W\d][^:：\"#]{0,24}[:：]\**\s*\S")
_END_OF_TEXT = re.compile(rf"(- )?--|-----BEGIN PGP SIGNATURE-----|{REPLY_ABOVE}")
_ARMOUR = re.compile(r"-----BEGIN PGP SIGNED MESSAGE-----|Hash: SHA\w+")
_RULE = re.compile(r"[-_=—]{5,}.{0,60}")

Numbered = tuple[int, str]


def own_lines(lines: list[Numbered]) -> list[Numbered]:
    """Of lines that are tidy and not blank, those that the writer typed this time."""
    texts = [text for _, text in lines]
    own: list[Numbered] = []
    for index, (number, text) in enumerate(lines):
        if text.startswith(">") or _ARMOUR.fullmatch(text) or _RULE.fullmatch(text):
            if _END_OF_TEXT.fullmatch(text):
                break
        elif _END_OF_TEXT.fullmatch(text) or _opens_headers(texts[index : index + 6]):
            break
        elif _is_attribution(texts[max(0, index - 1)] if index else "", text):
            # Where history is marked, the writer may answer between and below it.
            if not "".join(texts[index + 1 : index + 2]).startswith(">"):
                break
        else:
            own.append((number, text))
    return own


def _opens_headers(texts: list[str]) -> bool:
    """From, Sent, To and Subject, any of which may be wrapped."""
    headers = [text for text in texts if _HEADER.match(text)]
    if len(headers) < 3 or not _HEADER.match(texts[0]) or not any(map(_HEADER.match, texts[1:3])):
        return False
    return any(re.search(f"{_ADDRESS}|{_TIME}", text[:300]) for text in texts[:3])


def _is_attribution(previous: str, text: str) -> bool:
    """Such as "On Monday, Admiralty wrote:", which may have been wrapped before `text`."""
    if not text.endswith((":", "：")) or "#" in text or len(text) > 300:
        return False
    if re.search(f"{_ADDRESS}|{_WROTE}", text, re.IGNORECASE):
        return True
    whole = f"{previous[-200:]} {text}" if len(previous) > 50 and "#" not in previous else text
    return bool(re.search(_YEAR, whole) and re.search(_TIME, whole))
