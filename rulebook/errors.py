"""The error that the rulebook raises for anything a person wrote wrongly."""

from collections.abc import Iterable, Iterator, Sized
from itertools import takewhile
from typing import TypeVar

MAX_PROBLEMS = 1000
TOO_MANY_PROBLEMS = f"reading stopped after {MAX_PROBLEMS:,} problems"

T = TypeVar("T")


class BadInput(ValueError):
    """Every problem found in one input. Each names its place and its cause."""

    def __init__(self, problems: str | Iterable[str]) -> None:
        self.problems: list[str] = [problems] if isinstance(problems, str) else list(problems)
        if len(self.problems) > MAX_PROBLEMS:
            self.problems[MAX_PROBLEMS:] = [TOO_MANY_PROBLEMS]
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(self.problems)


def until_too_many(problems: Sized, items: Iterable[T]) -> Iterator[T]:
    """The items, for as long as more problems would be shown. Wording each one takes time."""
    return takewhile(lambda _: len(problems) <= MAX_PROBLEMS, items)
