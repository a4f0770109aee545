"""Telling a writer's own lines from the history and signature that a mail program adds.

History is known by its shape (labels, dates, addresses), since its words come in every language.
"""

import re
from typing import Literal, NamedTuple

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
_MESSAGE = (
    r"mess|mail|nachricht|mensa|bericht|medd|melding|viesti|wiadom|zpráva|üzenet|сообщ|письм"
    r"|邮件|郵件|メッセージ|메시지|메일"
)
_OWN_HEADING = re.compile(r"\borders(?::| \w)|\b(?:turn \d|due|deadline)", re.IGNORECASE)
_OWN_LABEL = re.compile(
    r"\**(?:player|name|faction|game|campaign|turn|orders|e-?mail|admiral)\b", re.IGNORECASE
)
# As in "2027-03-08 09:12 GMT+01:00 Wick" and "On Mon, 8 Mar 2027 at 09:12 Wick".
_DATE_AND_NAME = re.compile(
    rf"(?:\d|\w{{2,3}} )(?=.{{0,24}}{_YEAR}|\d{{3}}\b).{{0,40}}{_TIME}.* \w"
)
_HEADER = re.compile(r"\**[^\W\d][^:：\"#]{0,24}[:：]")
_FROM_AND_SENT = re.compile(
    r"\**(?:from|von|de|da|van|från|fra|od|от|发件人|寄件者|差出人) ?[:：].*"
    r"\n\**(?:sent|date|datum|gesendet|envoyé|enviad[oa]|inviato|发送时间|送信日時) ?[:：]",
    re.IGNORECASE | re.DOTALL,
)
# A bar quotes too, unless it draws a table's row.
_QUOTED = re.compile(r"[>＞]|\|(?!.*\|$)")
_SIGNATURE = re.compile(r"(- )?--")
_END_OF_TEXT = re.compile(r"-----BEGIN PGP SIGNATURE-----|.*## Write your reply above.*")
_ARMOUR = re.compile(r"-----BEGIN PGP SIGNED MESSAGE-----|Hash: SHA\w+")
_RULE = re.compile(r"[-_=—]{5,}.{0,60}")

_MAX_UNDER = 200  # lines that are searched for orders

Numbered = tuple[int, str]
Certainty = Literal["sure", "maybe"]


class Divided(NamedTuple):
    own: list[Numbered]  # what the writer typed this time
    mark: str  # a line that may begin history or a signature, and may be the writer's own
    under: list[Numbered]  # what lies below it, down to anything that is surely history


def divide(lines: list[Numbered]) -> Divided:
    """The lines must be tidy, and none may be blank."""
    texts = [text for _, text in lines]
    own: list[Numbered] = []
    under: list[Numbered] = []
    mark = ""
    for index, (number, text) in enumerate(lines):
        if _END_OF_TEXT.fullmatch(text) and not is_quoted(text):
            break
        if is_quoted(text) or _ARMOUR.fullmatch(text):
            continue
        ahead = [line[:300] for line in texts[index : index + 6]]
        certainty = _opens_history(texts[index - 1] if index else "", text, ahead)
        if certainty is None:
            if not _RULE.fullmatch(text):
                (under if mark else own).append((number, text))
        elif _heads_quotation(ahead):
            continue  # Where history is marked, the writer may answer between and below it.
        elif certainty == "sure" and own:
            break
        else:
            # With nothing written above it, even a sure mark may be the writer's own heading.
            mark = mark or text
            under.append((number, text))
    return Divided(own, mark, [(number, text[:1000]) for number, text in under[:_MAX_UNDER]])


def is_signature_mark(line: str) -> bool:
    return _SIGNATURE.fullmatch(line) is not None


def is_quoted(line: str) -> bool:
    return _QUOTED.match(line) is not None


def _opens_history(previous: str, text: str, ahead: list[str]) -> Certainty | None:
    if is_signature_mark(text):
        return "maybe"
    return _headers(ahead) or _banner(ahead[0]) or _attribution(previous, text)


def _heads_quotation(ahead: list[str]) -> bool:
    if is_signature_mark(ahead[0]) or _headers(ahead):
        return False
    return any(map(is_quoted, ahead[1 : 3 if _banner(ahead[0]) else 2]))


def _headers(texts: list[str]) -> Certainty | None:
    """From, Sent, To and Subject, any of which may be wrapped. A player's own heading is not."""
    opening = "\n".join(texts[:3])
    # Lotus Notes gives the sender and the date no labels.
    if re.match(rf"[^\n\"#]*{_ADDRESS}\S*\n[\d/.-]{{8,10}} {_TIME}", opening):
        return "sure"
    if not _HEADER.match(texts[0]) or not any(map(_HEADER.match, texts[1:3])):
        return None
    if _FROM_AND_SENT.match(opening):
        return "sure"
    if _OWN_LABEL.match(texts[0]):
        return None
    signs = sum(bool(re.search(sign, "\n".join(texts))) for sign in (_ADDRESS, _YEAR, _TIME))
    if sum(bool(_HEADER.match(text)) for text in texts) < 3:
        return None
    if signs == 3 or re.search(rf"<\S*{_ADDRESS}", opening):
        return "sure"
    return "maybe" if signs == 2 else None


def _banner(text: str) -> Certainty | None:
    """Such as "-----Original Message-----" or "---- On Monday, Admiralty wrote ----"."""
    if text.lower() == "begin forwarded message:":
        return "sure"
    if not re.match(r"\**[-_=—]{3}", text):
        return None
    if re.search(f"{_WROTE}|{_ADDRESS}", text, re.IGNORECASE):
        return "sure"
    if not re.search(_ORIGINAL, text, re.IGNORECASE):
        return None
    if re.search(_MESSAGE, text, re.IGNORECASE):
        return "sure"
    # A program's banner is a word or two, and "back to the original plan" is a player's.
    return "maybe" if len(re.findall(r"\w+", text)) <= 2 else None


def _attribution(previous: str, text: str) -> Certainty | None:
    """Such as "On Monday, Admiralty wrote:", which may have been wrapped before `text`."""
    if "#" in text or len(text) > 300:
        return None
    whole = f"{previous[-200:]} {text}" if len(previous) > 50 and "#" not in previous else text
    dated = bool(re.search(_YEAR, whole) and re.search(_TIME, whole))
    addressed = re.search(_ADDRESS, whole) is not None
    if re.search(rf"(?:{_WROTE}) ?[:：]$", text, re.IGNORECASE):
        return "sure" if dated or addressed else "maybe"
    if dated and re.search(rf"(?:{_WROTE})$", text, re.IGNORECASE):
        return "sure"
    # "Turn 7, due 9 March 2026, 18:00:" is the player's own.
    if _OWN_HEADING.search(text) and "<" not in text:
        return None
    if not text.endswith((":", "：")):
        return "maybe" if _DATE_AND_NAME.match(text) else None
    if dated and addressed:
        return "sure"
    if dated or re.search(f"{_ADDRESS}|{_WROTE}|^Quoting ", text, re.IGNORECASE):
        return "maybe"
    return None
