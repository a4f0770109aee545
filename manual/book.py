"""Reading docs/ once: each page as HTML, its passages for the search, and where each rule is."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from urllib.parse import urlsplit

from django.conf import settings
from markdown_it import MarkdownIt
from markdown_it.token import Token

RULE_ID = r"[ABCDHKPXZ][1-9][0-9]?"
_CITED = re.compile(rf"(?<![\w-])({RULE_ID})(?![\w+]|-\d)")
_SPAN = re.compile(rf"([A-Z])(\d+)[–-]\1(\d+)|({RULE_ID})")
_BLOCKS = ("heading_open", "paragraph_open", "tr_open")

# A rule that two pages state is linked to in the earlier.
SHELVES = {
    "Playing": "playing bargains story glossary orders battles terrain boarding shipyard navies"
    " advice mail tabletop dice accounts",
    "The rules": "rules/campaign rules/battle rules/advanced rules/terrain rules/aliens"
    " rules/splaarg rules/design rules/deck-assault",
    "Running a game": "moderating design-files scenarios hosting hosting-mail",
    "For programmers": "api api-routes webhooks architecture testing benchmarks",
}
_markdown = MarkdownIt("commonmark", {"html": False}).enable("table")


@dataclass
class Passage:
    page: "Page"
    anchor: str
    heading: str
    text: str = ""

    @property
    def url(self) -> str:
        return f"{self.page.url}#{self.anchor}"


@dataclass
class Page:
    name: str
    tokens: list[Token]
    title: str = ""
    html: str = ""
    sections: list[tuple[str, str]] = field(default_factory=list)  # anchor and heading
    passages: list[Passage] = field(default_factory=list)
    rules: list[str] = field(default_factory=list)

    @property
    def url(self) -> str:
        return f"/manual/{self.name}/"


@dataclass
class Book:
    pages: dict[str, Page]
    rules: dict[str, str]  # the address of each, by id


@cache
def book() -> Book:
    folder = settings.ASSETS_DIR / "docs"
    found = sorted(f.relative_to(folder).with_suffix("").as_posix() for f in folder.rglob("*.md"))
    shelved = [name for names in SHELVES.values() for name in names.split() if name in found]
    pages = {
        name: _read(name, (folder / f"{name}.md").read_text("utf-8"))
        for name in dict.fromkeys([*shelved, *found])
    }
    rules = {id: f"{page.url}#{id}" for page in reversed(pages.values()) for id in page.rules}
    for page in pages.values():
        for token in page.tokens:
            if token.children:
                token.children = list(_linked(token.children, page, rules))
        html = _markdown.renderer.render(page.tokens, _markdown.options, {})
        # What may scroll sideways on a phone must be within the keyboard's reach.
        page.html = (
            html.replace("<table>", '<div class="table-wrap" tabindex="0"><table>')
            .replace("</table>", "</table></div>")
            .replace("<pre>", '<pre tabindex="0">')
        )
    return Book(pages, rules)


def _read(name: str, source: str) -> Page:
    page = Page(name, _markdown.parse(source))
    section = passage = Passage(page, "", "")
    opening, anchors = "", set[str]()
    for before, token in zip([None, *page.tokens], page.tokens, strict=False):
        if token.type in _BLOCKS:
            opening = token.type
        if token.type in ("th_open", "td_open") and token.attrs.pop("style", "") != "":
            token.attrSet("class", "number")  # The site allows no inline style.
        if token.type == "fence":
            passage.text += f" {token.content}"
        if token.type != "inline" or before is None:
            continue
        words = _words(token)
        if opening == "heading_open":
            anchor = _unused(re.sub(r"[^\w\- ]", "", words.lower()).replace(" ", "-"), anchors)
            before.attrSet("id", anchor)
            section = Passage(page, anchor, words)
            page.title = page.title or words
            page.sections += [(anchor, words)] * (before.tag == "h2")
        stated = [id for id in _stated(token, opening) if id not in page.rules]
        page.rules += stated
        marks = "".join(f'<span id="{id}" class="rule-anchor"></span>' for id in stated)
        if marks and token.children is not None:
            token.children.insert(0, Token("html_inline", "", 0, content=marks))
        if opening or stated:
            passage = Passage(page, stated[0] if stated else section.anchor, section.heading)
            page.passages.append(passage)
        passage.text, opening = f"{passage.text} {words}".strip(), ""
    return page


def _words(inline: Token) -> str:
    return "".join(" " if t.type == "softbreak" else t.content for t in inline.children or ())


def _unused(anchor: str, taken: set[str]) -> str:
    free = next(a for n in range(len(taken) + 1) if (a := anchor + f"-{n}" * bool(n)) not in taken)
    taken.add(free)
    return free


def _stated(inline: Token, opening: str) -> Iterator[str]:
    """A rule is stated where its id opens some bold text, or is in a heading."""
    source = inline.content.replace("**–**", "–")
    bold = re.findall(rf"\*\*({RULE_ID}(?:(?:, |–|-){RULE_ID})*)\b", source)
    for first, low, high, single in _SPAN.findall(
        source if opening == "heading_open" and "–" not in source else " ".join(bold)
    ):
        yield from [single] if single else (f"{first}{n}" for n in range(int(low), int(high) + 1))


def _linked(tokens: list[Token], page: Page, rules: dict[str, str]) -> Iterator[Token]:
    """Links between files become links between pages, and rules that are cited become links."""
    inside_link = False
    for token in tokens:
        if token.type in ("link_open", "link_close"):
            inside_link = token.type == "link_open"
        for attribute in {"href", "src"} & token.attrs.keys():
            token.attrs[attribute] = _address(str(token.attrs[attribute]), page)
        if token.type != "text" or inside_link:
            yield token
            continue
        for piece in _CITED.split(token.content):
            url = f"{page.url}#{piece}" if piece in page.rules else rules.get(piece)
            if url and page.name.startswith("rules/") | (f"({piece}" in token.content):
                yield Token("html_inline", "", 0, content=f'<a href="{url}">{piece}</a>')
            else:
                yield Token("text", "", 0, content=piece)


def _address(written: str, page: Page) -> str:
    parts = urlsplit(written)
    if parts.scheme or not parts.path:
        return written
    path = posixpath.normpath(posixpath.join(posixpath.dirname(page.name), parts.path))
    if path.startswith(".."):
        return f"/manual/{path.removeprefix('../')}"
    fragment = f"#{parts.fragment}" * bool(parts.fragment)
    return f"/manual/{path.removesuffix('.md')}{'/' * path.endswith('.md')}{fragment}"
