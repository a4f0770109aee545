"""Finding what a player meant by a name, and saying so when nothing fits."""

import difflib
import unicodedata
from collections.abc import Iterable

MAX_NAME = 60


class Refusal(Exception):
    """An order cannot be carried out. The message is the reason, in a player's words."""


def fold(name: str) -> str:
    """The name without case or accents."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def matches(typed: str, names: Iterable[str]) -> list[str]:
    """The names that `typed` could mean: an exact one, or else all that differ only in form."""
    names = list(names)
    if typed in names:
        return [typed]
    folded = fold(typed)
    return [name for name in names if fold(name) == folded]


def find_name(typed: str, names: Iterable[str], noun: str) -> str:
    names = list(names)
    found = matches(typed, names)
    if len(found) > 1:
        listed = " or ".join(f'"{name}"' for name in found)
        raise Refusal(f'"{typed}" could mean {listed}. Type the name exactly')
    if not found:
        raise Refusal(f'no {noun} "{typed}"{did_you_mean(typed, names)}')
    return found[0]


def did_you_mean(typed: str, names: Iterable[str], quote: str = '"') -> str:
    by_fold = {fold(name): name for name in names}
    close = difflib.get_close_matches(fold(typed[:MAX_NAME]), by_fold, n=1)
    return f". Did you mean {quote}{by_fold[close[0]]}{quote}?" if close else ""


def check_new_name(name: str) -> None:
    if len(name) > MAX_NAME:
        raise Refusal(f"a name may have {MAX_NAME} characters, and this one has {len(name)}")
