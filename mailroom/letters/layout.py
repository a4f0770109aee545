"""The blocks that letters are made of, and their two layouts."""

import re
import textwrap
from collections.abc import Callable, Mapping, Sequence
from itertools import zip_longest
from typing import Literal
from urllib.parse import quote

from django.template.loader import render_to_string
from django.utils.html import escape
from msgspec import Struct
from msgspec.structs import replace

from backbone.svg import xml_safe
from campaign.models import Campaign
from players.replies import ReplyTarget
from rulebook.text.history import REPLY_ABOVE

WIDTH = 72
LONGEST_SUBJECT = 120  # without "Re: " or its token
LONGEST_TOPIC = 60  # the end of a subject, which says what the letter is about
LARGEST_MAIL = 300_000  # bytes

# Windows hands a mail program about 2,000 characters of a link, with its address and subject.
_LONGEST_BODY = 1600
_PICTURE = re.compile(r'<img src="cid:[^"]*" alt="([^"]*)"[^>]*>')


# Where a button's address goes. It is filled in as the letter is sent, since its token may change.
_REPLY_LINK = 'href="mailto:reply?'


class Block(Struct, frozen=True, omit_defaults=True):
    kind: Literal[
        "heading",
        "paragraph",
        "lead",
        "note",
        "bullets",
        "quote",
        "verbatim",
        "diagram",
        "table",
        "buttons",
        "shortcuts",
        "link",
        "picture",
    ]
    lines: list[str]
    rows: list[list[str]] = []  # a table's cells; or for each button, its orders

    def links(self) -> list[tuple[str, str]]:
        """Each button's label, and the body of its reply."""
        return list(zip(self.lines, map(_as_body, self.rows), strict=True))


class Draft(Struct, kw_only=True):
    subject: str
    blocks: list[Block]
    # As a notice's weight, or "answer", which is always sent.
    weight: Literal["site", "notice", "report", "answer"] = "notice"
    campaign: Campaign | None = None
    reply_target: ReplyTarget | None = None
    awaits_reply: bool = True  # if not, a reply is taken but nothing waits for one
    draw: Callable[[], str] = str  # its picture as SVG, which is wanted only if it is sent
    address: str = ""  # if it must go to one address, verified or not
    answers: str = ""


def heading(text: str) -> Block:
    return Block("heading", [text])


def paragraph(text: str) -> Block:
    return Block("paragraph", [text])


def lead(text: str) -> Block:
    """The one thing to read, in bold."""
    return Block("lead", [text])


def note(text: str) -> Block:
    """Small print."""
    return Block("note", [text])


def table(headings: list[str], rows: list[list[str]]) -> Block:
    return Block("table", headings, rows)


def buttons(orders: Mapping[str, Sequence[str]]) -> Block:
    """By label. Each opens a reply with its orders filled in; plain text spells them out."""
    return Block("buttons", list(orders), [list(lines) for lines in orders.values()])


def shortcuts(orders: Mapping[str, Sequence[str]]) -> Block:
    """Buttons that plain text leaves out, since the words beside them say what to reply."""
    return replace(buttons(orders), kind="shortcuts")


def fits_a_link(orders: Sequence[str]) -> bool:
    return len(_as_body(orders)) <= _LONGEST_BODY


def _as_body(orders: Sequence[str]) -> str:
    """As a mailto link has it (RFC 6068)."""
    return quote("\r\n".join([*orders, ""]), safe="")


def link(label: str, url: str) -> Block:
    return Block("link", [label, url])


def picture(description: str) -> Block:
    return Block("picture", [description])


def verbatim(lines: list[str]) -> Block:
    return Block("verbatim", lines)


def diagram(lines: list[str]) -> Block:
    """Lines that must not wrap."""
    return Block("diagram", lines)


def section(title: str, items: list[str]) -> list[Block]:
    """A heading and a list, or nothing if the list is empty."""
    return [heading(title), Block("bullets", items)] if items else []


def comment(text: str) -> list[str]:
    """Lines for an order template, each a comment of its own so that no wrap can expose one."""
    return textwrap.wrap(text, WIDTH - 4, initial_indent="# ", subsequent_indent="#   ")


def clipped(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1].rstrip() + "…"


def as_subject(text: str) -> str:
    """One line. A long one loses its middle, since it starts with a name and ends with a topic."""
    line = " ".join(re.sub("[\x7f-\x9f]", " ", xml_safe(text)).split())
    if len(line.removeprefix("Re: ")) <= LONGEST_SUBJECT:
        return line
    topic = line[-LONGEST_TOPIC - len(": ") :]
    return clipped(line, LONGEST_SUBJECT - len(topic)) + topic


def without_pictures(html: str, fate: str) -> str:
    """Each inline picture gives way to a sentence: its description, and what became of it."""
    return _PICTURE.sub(lambda picture: f"{picture[1]} {fate}.", html)


def with_reply_links(html: str, address: str, subject: str) -> str:
    link = f"mailto:{quote(address, safe='@')}?subject={quote(subject, safe='')}&"
    return html.replace(_REPLY_LINK, f'href="{escape(link)}')


def is_too_large(text: str, html: str, png: bytes) -> bool:
    """If so it goes without its HTML, which only repeats its text."""
    words = len(f"{text}{html}".encode())
    # With what quoted-printable and base64 add, and the headers.
    return 1.06 * words + 1.37 * len(png) + 3000 > LARGEST_MAIL


def as_text(draft: Draft) -> str:
    opening = [REPLY_ABOVE] if draft.reply_target else []
    blocks = (block for block in draft.blocks if block.kind not in ("picture", "shortcuts"))
    pieces = ("\n".join(_text_lines(block)) for block in blocks)
    return xml_safe("\n\n".join([*opening, *pieces])) + "\n"


def word_count(blocks: list[Block]) -> int:
    return len(as_text(Draft(subject="", blocks=blocks)).split())


def as_html(draft: Draft) -> str:
    opening = REPLY_ABOVE if draft.reply_target else ""
    context = {"draft": draft, "subject": as_subject(draft.subject), "opening": opening}
    return xml_safe(render_to_string("mailroom/letter.html", context))


def _text_lines(block: Block) -> list[str]:
    match block.kind:
        case "heading":
            return [*(lines := _wrapped(block.lines[0])), "-" * max(map(len, lines), default=0)]
        case "bullets":
            return [line for item in block.lines for line in _wrapped(item, "* ", "  ")]
        case "quote":
            return [line for item in block.lines for line in _wrapped(item, "| ", "| ") or ["|"]]
        case "link":
            return [*_wrapped(block.lines[0] + ":"), block.lines[1]]
        case "verbatim" | "diagram":
            return block.lines
        case "table":
            return _columns([block.lines, *block.rows])
        case "buttons":
            pairs = zip(block.lines, block.rows, strict=True)
            return [line for label, orders in pairs for line in _spelt_out(label, orders)]
    return _wrapped(block.lines[0])


def _columns(rows: list[list[str]]) -> list[str]:
    """The widest columns wrap, until the table fits."""
    widths = [max(1, *map(len, column)) for column in zip(*rows, strict=True)]
    while sum(widths) + 2 * (len(widths) - 1) > WIDTH:
        widths[widths.index(max(widths))] -= 1
    return [
        "  ".join(map(str.ljust, line, widths)).rstrip()
        for row in rows
        for line in zip_longest(*map(_in_cell, row, widths), fillvalue="")
    ]


def _in_cell(text: str, width: int) -> list[str]:
    return textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)


def _spelt_out(label: str, orders: list[str]) -> list[str]:
    if len(orders) == 1:
        return [f"{label}: {orders[0]}"]
    return [f"{label}:", *(f"  {order}" for order in orders)]


def _wrapped(text: str, first: str = "", rest: str = "") -> list[str]:
    return textwrap.wrap(
        text, WIDTH, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
    )
