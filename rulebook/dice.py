"""Dice that can be checked afterwards, and the keys and digests that go with them."""

import hashlib
import hmac
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable, Sequence
from typing import TypeVar

import msgspec

T = TypeVar("T")


class Dice(ABC):
    """The only source of chance in the rules."""

    @abstractmethod
    def roll(self, sides: int) -> int:
        """A whole number from 1 to `sides`, each as likely as the rest."""

    @abstractmethod
    def fork(self, inputs: object) -> "Dice":
        """Separate dice, fixed by these dice and `inputs` and by no roll made so far."""

    def d6(self) -> int:
        return self.roll(6)

    def choice(self, items: Sequence[T]) -> T:
        """One of `items`. A choice of one costs no roll."""
        return items[self.roll(len(items)) - 1] if len(items) > 1 else items[0]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        left = list(items)
        return [left.pop(self.choice(range(len(left)))) for _ in range(len(left))]


class KeyedDice(Dice):
    """Rolls read from the stream HMAC-SHA-256(key, 0), HMAC-SHA-256(key, 1), and so on."""

    def __init__(self, key: bytes) -> None:
        self._key = key
        self._blocks = 0
        self._stream = b""

    @classmethod
    def from_seed(cls, seed: object) -> "KeyedDice":
        """Dice unrelated to any game's, for simulations, previews and computer players."""
        return cls(key_from_seed(seed))

    def roll(self, sides: int) -> int:
        width = (sides.bit_length() + 7) // 8
        # Values in the last, partial lap of `sides` would favour low rolls, so they are skipped.
        fair = 256**width // sides * sides
        while (value := int.from_bytes(self._read(width))) >= fair:
            pass
        return value % sides + 1

    def fork(self, inputs: object) -> "KeyedDice":
        return KeyedDice(derive_key(self._key, inputs))

    def _read(self, count: int) -> bytes:
        while len(self._stream) < count:
            self._stream += hmac.digest(self._key, self._blocks.to_bytes(8), "sha256")
            self._blocks += 1
        taken, self._stream = self._stream[:count], self._stream[count:]
        return taken


class ScriptedDice(Dice):
    """Dice that show the given faces in turn, for tests and worked examples."""

    def __init__(self, *faces: int) -> None:
        self.left = deque(faces)

    def roll(self, sides: int) -> int:
        if not self.left:
            raise LookupError("the scripted dice have run out")
        face = self.left.popleft()
        if not 1 <= face <= sides:
            raise ValueError(f"a d{sides} cannot show {face}")
        return face

    def fork(self, inputs: object) -> "ScriptedDice":
        return self


def key_from_seed(seed: object) -> bytes:
    return derive_key(b"seed", str(seed))


def derive_key(secret: bytes, label: object) -> bytes:
    """A key that tells nothing of `secret`: the HMAC of the label as compact, sorted JSON."""
    return hmac.digest(secret, msgspec.json.encode(label, order="sorted"), "sha256")


def commitment(secret: bytes) -> str:
    """What is published at the start, so that the secret cannot be swapped later."""
    return hashlib.sha256(secret).hexdigest()


def digest(key: bytes, record: object) -> str:
    """A keyed fingerprint, which confirms no guess about the record until the key is shown."""
    return derive_key(key, ("digest", record)).hex()
