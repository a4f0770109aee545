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
_ORIGINAL = (
    r"origin|oryginal|forwarded|urspr|oorspronk|opp?rin|alkuper|původní|eredeti|weitergeleit"
    r"|transféré|исходн|пересы?ла|原始|原邮件|元の|원본"
)
_HEADER = re.compile(r"\**[^\W\d][^:：\"#]{0,24}[:：]")
_FROM_AND_SENT = re.compile(
    r"\**(?:from|von|de|da|van|från|fra|od|от|发件人|寄件者|差出人) ?[:：].*"
    r"\n\**(?:sent|date|datum|gesendet|envoyé|enviad[oa]|inviato|发送时间|送信日時) ?[:：]",
    re.IGNORECASE | re.DOTALL,
)
# A bar quotes too, unless it draws a table's row.
_QUOTED = re.compile(r"[>＞]|\|(?!.*\|$)")
_END_OF_TEXT = re.compile(r"(- )?--|-----BEGIN PGP SIGNATURE-----|.*## Write your reply above.*")
_ARMOUR = re.compile(r"-----BEGIN PGP SIGNED MESSAGE-----|Hash: SHA\w+")
_RULE = re.compile(r"[-_=—]{5,}.{0,60}")

Numbered = tuple[int, str]


def own_lines(lines: list[Numbered]) -> list[Numbered]:
    """Of lines that are tidy and not blank, those that the writer typed this time."""
    texts = [text for _, text in lines]
    own: list[Numbered] = []
    for index, (number, text) in enumerate(lines):
        if is_quoted(text) or _ARMOUR.fullmatch(text):
            continue
        ahead = [line[:300] for line in texts[index : index + 6]]
        if _END_OF_TEXT.fullmatch(text) or _opens_headers(ahead):
            break
        if _is_banner(ahead[0]) or _is_attribution(texts[index - 1] if index else "", text):
            # Where history is marked, the writer may answer between and below it.
            if not any(map(is_quoted, ahead[1 : 3 if _is_banner(ahead[0]) else 2])):
                break
        elif not _RULE.fullmatch(text):
            own.append((number, text))
    return own


def is_quoted(line: str) -> bool:
    return _QUOTED.match(line) is not None


def _opens_headers(texts: list[str]) -> bool:
    """From, Sent, To and Subject, any of which may be wrapped. A player's own heading is not."""
    opening = "\n".join(texts[:3])
    # Lotus Notes gives the sender and the date no labels.
    if re.match(rf"[^\n\"#]*{_ADDRESS}\S*\n[\d/.-]{{8,10}} {_TIME}", opening):
        return True
    if not _HEADER.match(texts[0]) or not any(map(_HEADER.match, texts[1:3])):
        return False
    if _FROM_AND_SENT.match(opening):
        return True
    signs = sum(bool(re.search(sign, "\n".join(texts))) for sign in (_ADDRESS, _YEAR, _TIME))
    headers = sum(bool(_HEADER.match(text)) for text in texts)
    return headers >= 3 and (signs >= 2 or re.search(rf"<\S*{_ADDRESS}", opening) is not None)


def _is_banner(text: str) -> bool:
    """Such as "-----Original Message-----" or "---- On Monday, Admiralty wrote ----"."""
    found = re.match(rf"[-_=—]{{3}}.*(?:{_ORIGINAL}|{_WROTE}|{_ADDRESS})", text, re.IGNORECASE)
    return found is not None or text.lower() == "begin forwarded message:"


def _is_attribution(previous: str, text: str) -> bool:
    """Such as "On Monday, Admiralty wrote:", which may have been wrapped before `text`."""
    if "#" in text or len(text) > 300:
        return False
    whole = f"{previous[-200:]} {text}" if len(previous) > 50 and "#" not in previous else text
    dated = bool(re.search(_YEAR, whole) and re.search(_TIME, whole))
    if re.search(rf"(?:{_WROTE}) ?[:：]$", text, re.IGNORECASE):
        return True
    if not text.endswith((":", "：")):
        return dated and re.search(rf"(?:{_WROTE})$", text, re.IGNORECASE) is not None
    # "My orders for 9 March 2026, 18:00:" is the player's own.
    if re.search(r"\borders(?::| \w)", text, re.IGNORECASE) and "<" not in text:
        return False
    return dated or re.search(f"{_ADDRESS}|{_WROTE}|^Quoting ", text, re.IGNORECASE) is not None
