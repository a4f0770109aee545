"""Every key of a campaign, derived from its one secret."""

from rulebook.dice import KeyedDice, derive_key, digest
from rulebook.strategy.state import State


def founding_dice(secret: bytes) -> KeyedDice:
    return KeyedDice(derive_key(secret, "founding"))


def turn_dice(secret: bytes, turn: int) -> KeyedDice:
    return KeyedDice(derive_key(secret, ("turn", turn)))


def battle_key(secret: bytes, battle: str) -> bytes:
    return derive_key(secret, ("battle", battle))


def chained_digest(secret: bytes, previous: str, input: object, state: State) -> str:
    """A fingerprint of the whole campaign so far."""
    return digest(secret, (previous, input, state))
