"""An HTML part as it is displayed: a line for each block or table row, and `>` before quotes."""

import re
from html.parser import HTMLParser

_BLOCKS = {
    *("p", "div", "li", "ul", "ol", "dl", "dt", "dd", "table", "tr", "pre", "blockquote", "hr"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "section", "article", "header", "footer", "address"),
}
_CELLS = {"td", "th"}
_UNSEEN = {"style", "script", "title", "template", "xml", "s", "strike", "del"}
_VOID = {"br", "hr", "img", "meta", "link", "col", "input", "wbr", "base", "area"}
_QUOTING = re.compile(
    r"yahoo_quoted|protonmail_quote|zmail_extra|moz-forward-container|gmail_signature|^quote$"
)
_HIDDEN = re.compile(r"display:\s*none|text-decoration[\w-]*:\s*line-through", re.IGNORECASE)
_KEEPS_LINES = re.compile(r"white-space:\s*pre", re.IGNORECASE)
_DEEPEST = 200
_MAX_SEARCHED = 100_000


def displayed(html: str) -> str:
    reader = _Reader()
    html = re.sub(r"&#[0-9]{20,};?", "\ufffd", html)  # no character, and too long for `int`
    # Word's list numbers sit in conditional markers, which some versions of the parser choke on.
    reader.feed(re.sub(r"<!\[(?:if|endif)[^<>]*\]>", "", html).replace("<![", "&lt;!["))
    reader.close()
    return "\n".join(reader.lines)


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self._line: list[str] = []
        self._open: list[tuple[str, frozenset[str]]] = []  # each with the traits of its content
        self._quoted = self._cell_has_text = self._break_in_cell = False

    @property
    def _traits(self) -> frozenset[str]:
        return self._open[-1][1] if self._open else frozenset()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _CELLS:
            self._line.append(" ")
            self._cell_has_text = self._break_in_cell = False
        elif tag == "br" or tag in _BLOCKS:
            self._break(tag)
        if tag not in _VOID:
            self._open.append((tag, self._traits | _traits_of(tag, dict(attrs))))
            # Tags that are never closed pile up, and the innermost are the ones that matter.
            del self._open[:-_DEEPEST]

    def handle_endtag(self, tag: str) -> None:
        if tag in _BLOCKS:
            self._break(tag)
        for depth in reversed(range(len(self._open))):
            if self._open[depth][0] == tag:
                del self._open[depth:]
                break

    def handle_data(self, data: str) -> None:
        if "unseen" in self._traits:
            return
        first, *others = data.split("\n") if "pre" in self._traits else [data]
        self._write(first)
        for line in others:
            self._end_line()
            self._write(line)

    def close(self) -> None:
        # After a tag or comment that never ends, the parser searches the rest afresh at each "<".
        # A mail program shows none of it, so it is read only if that is cheap.
        if self.rawdata.count("<") * len(self.rawdata) < _MAX_SEARCHED:
            super().close()
        self._end_line()

    def _write(self, text: str) -> None:
        if text.strip():
            if self._break_in_cell:
                self._end_line()
            self._quoted = self._quoted or "quoted" in self._traits
            self._cell_has_text = True
        self._line.append(text)

    def _break(self, tag: str) -> None:
        # A row is one line, so a break in a cell counts only between two pieces of its text.
        if "cell" in self._traits and tag not in ("tr", "table"):
            self._break_in_cell = self._cell_has_text
        else:
            self._end_line()

    def _end_line(self) -> None:
        if text := " ".join("".join(self._line).split()):
            self.lines.append(f"> {text}" if self._quoted else text)
        self._line, self._quoted, self._break_in_cell = [], False, False


def _traits_of(tag: str, attributes: dict[str, str | None]) -> set[str]:
    style = (attributes.get("style") or "")[:4000]
    classes = attributes.get("class") or attributes.get("name") or ""
    # Gmail indents with a borderless blockquote, which quotes nothing.
    indents = re.search(r"border:\s*none(?!.*border-left)", style) and not attributes.get("type")
    traits = {
        "quoted": (tag == "blockquote" and not indents) or _QUOTING.search(classes),
        "unseen": tag in _UNSEEN or _HIDDEN.search(style),
        "pre": tag == "pre" or _KEEPS_LINES.search(style),
        "cell": tag in _CELLS,
    }
    return {trait for trait, applies in traits.items() if applies}
