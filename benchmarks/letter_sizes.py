"""How long a letter is: in words of its whole plain-text part, and in pixels on a phone.

Import it only once Django is set up. Heights need Chromium.
"""

import os
import re
import shutil
from base64 import b64encode
from collections.abc import Iterable, Mapping
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from playwright.sync_api import sync_playwright

from tests.support.browser import NAMES

PHONE, MOST_WORDS, MOST_PIXELS = 390, 500, 2500


class Shown(NamedTuple):
    text: str
    page: str  # with its picture inside it


class Size(NamedTuple):
    words: int
    pixels: int


def as_shown(mail: Any) -> Shown:
    page = mail.alternatives[0].content
    for picture in mail.attachments:
        inline = f"data:image/png;base64,{b64encode(picture.get_payload(decode=True)).decode()}"
        page = re.sub(r'cid:[^"]*', inline, page)
    return Shown(mail.body, page)


def measured(letters: Mapping[str, Shown], keep: Path | None) -> dict[str, Size]:
    """By name. `keep` is a folder for each one's text and page."""
    sizes = {}
    with sync_playwright() as playwright:
        chromium = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)))
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": PHONE, "height": 100})
        for name, letter in letters.items():
            page.set_content(letter.page)
            height = page.evaluate("document.documentElement.scrollHeight")
            sizes[name] = Size(len(letter.text.split()), height)
            if keep:
                keep.mkdir(parents=True, exist_ok=True)
                (keep / f"{name}.txt").write_text(letter.text)
                (keep / f"{name}.html").write_text(letter.page)
    return sizes


def print_sizes(title: str, groups: Mapping[str, Iterable[Size]]) -> None:
    words = f"Median words | Most | Over {MOST_WORDS}"
    print(f"| {title} | Letters | {words} | Median px | Most | Over {MOST_PIXELS:,} |")
    print("|---" * 8 + "|")
    for name, sizes in groups.items():
        if columns := list(zip(*sizes, strict=True)):
            cells = [len(columns[0])]
            for figures, most in zip(columns, (MOST_WORDS, MOST_PIXELS), strict=True):
                cells += [median(figures), max(figures), sum(each > most for each in figures)]
            print(f"| {name} | {' | '.join(f'{cell:,.0f}' for cell in cells)} |")
