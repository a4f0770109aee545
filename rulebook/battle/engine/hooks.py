"""The two ways in which plug-ins add functions to a rule, without its knowing of them."""

from collections.abc import Callable, Iterator
from enum import auto
from typing import Generic, TypeVar

from rulebook.battle.sequence import Slot

F = TypeVar("F", bound=Callable[..., object])


class Sole(Slot):
    """The slot of a hook that has one function. A second needs slots with names."""

    RULE = auto()


class Hook(Generic[F]):
    """Functions whose order bears on the result. They run in the order of their slots."""

    def __init__(self, slots: type[Slot] = Sole) -> None:
        self._slots = slots
        self._by_place: dict[tuple[int, bool], F] = {}

    def add(self, slot: Slot = Sole.RULE, *, after: bool = False) -> Callable[[F], F]:
        """Fill a slot, or with `after` follow it, as a module may that has no slot of its own."""
        if not isinstance(slot, self._slots):
            raise TypeError(f"{slot} is not a slot of {self._slots.__name__}")

        def register(function: F) -> F:
            if rival := self._by_place.get((slot.value, after)):
                place = f"the place after {slot}" if after else slot
                raise ValueError(f"{_name(rival)} and {_name(function)} both claim {place}")
            self._by_place = dict(sorted({**self._by_place, (slot.value, after): function}.items()))
            return function

        return register

    def vacant(self) -> list[Slot]:
        return [slot for slot in self._slots if (slot.value, False) not in self._by_place]

    def __iter__(self) -> Iterator[F]:
        return iter(self._by_place.values())


class Pool(Generic[F]):
    """Functions whose answers are pooled. They roll no dice, and change nothing.

    They are listed by name, with any that are `first` ahead, so that what they say keeps its place.
    """

    def __init__(self) -> None:
        self._entries: list[tuple[bool, str, F]] = []
        self._functions: list[F] = []

    def add(self, *, first: bool = False) -> Callable[[F], F]:
        def register(function: F) -> F:
            self._entries.append((not first, _name(function), function))
            self._entries.sort(key=lambda entry: entry[:2])
            self._functions = [each for _, _, each in self._entries]
            return function

        return register

    def __iter__(self) -> Iterator[F]:
        return iter(self._functions)


def _name(function: Callable[..., object]) -> str:
    return f"{function.__module__}.{function.__name__}"
