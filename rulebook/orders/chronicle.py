"""Commands about a campaign's story: press, private notes and spectators. They act when sent."""

import re
from typing import Literal

from rulebook.orders.syntax import Order


class Publish(Order, frozen=True):
    """Send a piece to the next gazette. It is signed, unless you say ANONYMOUSLY."""

    syntax = "PUBLISH [{anonymously:ANONYMOUSLY}] {text:text}"
    text: str
    anonymously: bool = False


class Unpublish(Order, frozen=True):
    """Take back your pieces that are not yet printed."""

    syntax = "UNPUBLISH"


class WriteNote(Order, frozen=True):
    """Keep a private note on a system or a rival. It replaces any that you had."""

    syntax = "NOTE ON {subject:place} {text:text}"
    subject: str
    text: str


class DeleteNote(Order, frozen=True):
    """Delete your note on a system or a rival."""

    syntax = "NOTE DELETE {subject:place}"
    subject: str


class Spectators(Order, frozen=True):
    """Agree to a link for spectators, which opens when every player has. NO closes it."""

    syntax = "SPECTATORS {answer:YES|NO}"
    answer: Literal["yes", "no"]


ChronicleCommand = Publish | Unpublish | WriteNote | DeleteNote | Spectators


def is_chronicle_line(line: str) -> bool:
    """It is one of these commands, or a slip at one."""
    return bool(re.match(r"(?i:PUBLISH|UNPUBLISH|SPECTATORS|NOTE\s+(ON|DELETE))\b", line))
