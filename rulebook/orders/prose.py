"""Orders as people and their programs write them: in lists, with markup, wrapped, among chat."""

import difflib
import re

from rulebook.orders.grammar import forms, parse_order, stops_short, verb_of
from rulebook.orders.history import Numbered
from rulebook.orders.names import Refusal
from rulebook.orders.terms import DASHES, QUOTES

# A line this long may have been broken by a mail program rather than by its writer.
_WRAPPED_AT = 55
_MOST_WRAPS = 60

_NAME = rf"[{QUOTES}][^{QUOTES}]*[{QUOTES}]"
_SUBJECT = rf"[{QUOTES}]|[A-Za-z]{{2,4}}[{DASHES}]\d"
_BULLET = re.compile(rf"(?:[{DASHES}*+o] |[•◦▪▫‣·●○■§\uf0b7]\s?|\(?(?:\d{{1,3}}|[a-z])[.)] )+")
# Before a verb, these need no space after them.
_LEAD_IN = re.compile(rf"(?:[\d{DASHES}+.)、・ \u2190-\u27bf]|\[[ x]?\]){{1,12}}")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_COURTESY = re.compile(
    r"(?:hi|hello|hey|dear|good \w+|greetings|thanks|thank you|cheers|(?:\w+ )?regards|best|yours"
    r"|sent from|hallo|liebe\w?|(?:\w+ ){0,2}gr[uü](?:ß|ss)\w*|danke|bonjour|salut|merci"
    r"|cordialement|hola|saludos|gracias|ciao|saluti|olá|hej|groet\w*|привет|спасибо|你好|谢谢"
    r"|こんにちは)\b[^\"]*",
    re.IGNORECASE,
)
_MARKUP = re.compile(
    rf"({_NAME})"  # Names stay as they were typed.
    r"| ?[<(\[](?:tel|https?|mailto|x-apple[\w-]*):[^\s<>()\[\]]*[>)\]]"
    r"|[*`]+|(?<![^\s,])[_/]+|[_/]+(?![^\s,])"
    r"|\[(?=[^\[\]]{1,60}\]\((?:tel|https?):)|\](?=\((?:tel|https?):)"
)
# After a verb, these words make a sentence ("Hold on", "Scrap that") and not a fleet's name.
_SMALL_WORDS = """a ahead along an and away back everything fast fire firm for her him in it me my
needed now of off on our out over please still that the them then these this those tight to up us
wanted your""".split()  # noqa: SIM905


def undecorated(line: str) -> str:
    """Without its list number or bullet, emphasis marks and link targets."""
    if line.startswith("//"):  # A programmer's comment, and not italics.
        return ""
    row = line.startswith("|")
    line = " ".join(line.replace("|", " ").split()) if row else line
    pieces = re.split(f"({_NAME}|[{QUOTES}].*)", line)
    line = "".join(p if n % 2 else p.translate(_FULL_WIDTH) for n, p in enumerate(pieces))
    bullet = _BULLET.match(line)
    plain = _MARKUP.sub(lambda found: found[1] or "", line[bullet.end() if bullet else 0 :]).strip()
    lead_in = _LEAD_IN.match(plain)
    if lead_in and _parses(plain[lead_in.end() :]) and " " in plain[lead_in.end() :]:
        return plain[lead_in.end() :]
    return plain


def unpunctuated(line: str) -> str:
    """Without the full stop that a phone or a habit puts after an order."""
    bare = line.rstrip(".;!。").rstrip()
    is_order = bare != line and bare.upper() != "CLEAR" and (bare.upper() == "END" or _parses(bare))
    return bare if is_order else line


def is_courtesy(line: str) -> bool:
    """A greeting or a sign-off, which shows that the text around it is a letter."""
    return _COURTESY.fullmatch(line) is not None


def unwrapped(lines: list[Numbered]) -> list[Numbered]:
    """Each order on one line again, under the number of the line that it began on."""
    texts = [text for _, text in lines]
    whole, index = [], 0
    while index < len(lines):
        span = _span(texts[index : index + _MOST_WRAPS])
        whole.append((lines[index][0], " ".join(texts[index : index + span])))
        index += span
    return whole


def is_meant_as_order(line: str) -> bool:
    """True of a good order and of a broken one, and false of chat that opens with a verb."""
    verb = verb_of(line)
    rest = line[len(verb) :].strip()
    if verb.upper() not in forms():
        return _has_mistyped_verb(verb, rest)
    if re.match(rf"(?:\d+ ?[x×]? )?(?:{_SUBJECT})", rest):
        return True
    first = verb_of(rest)
    if _parses(line):
        small = first.strip(".!?") in _SMALL_WORDS and first.upper() not in _keywords(line)
        return verb.isupper() or not small
    if not rest:
        return verb.isupper()
    if verb.isupper() and (stops_short(line) or not line.isupper() or _has_keyword(line)):
        return not re.search(r"[!?]$", line) and first not in _SMALL_WORDS
    if _is_shaped_as_order(line, rest.split()):
        return True
    named = first not in _SMALL_WORDS and not re.search(r"[,.!?]$", line)
    return named and bool(re.search(rf"{_SUBJECT}|\b\d{{4}}$|^\d", rest)) and len(rest) < 60


def _is_shaped_as_order(line: str, words: list[str]) -> bool:
    """Short, with the verb's own keywords or a faction's tag, as "Move First Fleet to Vega" is."""
    if len(words) > 10 or line.endswith(("?", "!", ",", ":")):
        return False
    bare, keywords = [word.strip(".,") for word in words], _keywords(line)
    ends_in_name = not bare[-1].islower()
    if bare[0].lower() in _SMALL_WORDS and not ends_in_name:
        return False
    if line.endswith(".") and not ends_in_name:
        return False
    if re.fullmatch("[A-Z]{2,4}", bare[0]) and not line.isupper():
        return True
    keywords.add("FLEET")
    return any(difflib.get_close_matches(word.upper(), keywords, cutoff=0.85) for word in bare)


def _parses(line: str) -> bool:
    try:
        parse_order(line)
    except Refusal:
        return False
    return True


def _keywords(line: str) -> set[str]:
    templates = " ".join(form.syntax for form in forms().get(verb_of(line).upper(), ()))
    return set(re.findall("[A-Z]+", templates)) - {verb_of(line).upper()}


def _has_keyword(line: str) -> bool:
    return not _keywords(line).isdisjoint(line.split())


def _has_mistyped_verb(word: str, rest: str) -> bool:
    has_subject = re.search(_SUBJECT, rest) is not None
    if word.endswith(":"):  # as in "Move: …" and "Orders: Move …"
        return has_subject and (_parses(rest) or _parses(f"{word[:-1]} {rest}"))
    if not word.isalpha() or len(word) > 15:
        return False
    close = difflib.get_close_matches(word.upper(), forms(), cutoff=0.7)
    if any(_parses(f"{verb} {rest}") for verb in close):
        return has_subject or word.isupper() or len(rest.split()) > 2
    return has_subject and len(rest.split()) > 2 and any(_parses(f"{v} {rest}") for v in forms())


def _span(texts: list[str]) -> int:
    """How many of these lines the first one's order takes up."""
    span, order = 1, texts[0]
    if verb_of(order).upper() not in forms():
        return span
    for count, (previous, text) in enumerate(zip(texts, texts[1:], strict=False), 2):  # noqa: RUF007
        if not _goes_on(order, previous, text):
            break
        order += " " + text
        if _parses(unpunctuated(order)):
            span = count
    return span


def _goes_on(order: str, previous: str, text: str) -> bool:
    if text.startswith("#") or text.upper() in ("ORDERS", "END"):
        return False
    wrapped = len(previous) + len(text.split()[0]) >= _WRAPPED_AT
    bare = re.sub(_NAME, "", order)
    if "#" in bare:
        unfinished = wrapped
    elif re.search(f"[{QUOTES}]", bare):
        # A line of a message may read as an order. It is joined only if the quote does close.
        return not (re.search(f"[{QUOTES}]", text) and _parses(text))
    elif order.endswith(","):
        return verb_of(text).upper() not in forms() or not is_meant_as_order(text)
    elif stops_short(order):
        unfinished = wrapped or verb_of(text).upper() in _keywords(order)
        unfinished = unfinished or re.match(rf"{_SUBJECT}|\S*\d", text) is not None
    else:
        clause = verb_of(text).upper() in _keywords(order) and (wrapped or verb_of(text).isupper())
        unfinished = clause or text.startswith(",")
    return unfinished and not (_parses(text) and is_meant_as_order(text))
