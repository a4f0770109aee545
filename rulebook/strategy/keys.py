"""Every key of a campaign, derived from its one secret."""

from rulebook.dice import KeyedDice, derive_key, digest
from rulebook.strategy.state import State
from rulebook.versions import RULES_VERSION


def founding_dice(secret: bytes) -> KeyedDice:
    return KeyedDice(derive_key(secret, "founding"))


def turn_dice(secret: bytes, turn: int) -> KeyedDice:
    return KeyedDice(derive_key(secret, ("turn", turn)))


def battle_key(secret: bytes, battle: str) -> bytes:
    return derive_key(secret, ("battle", battle))


def fingerprint(secret: bytes, state: object) -> str:
    return digest(secret, state)


def link(secret: bytes, previous: str, rules: int, input: object, state: str) -> str:
    """A digest of the whole campaign so far, from the last one and this step's fingerprint."""
    return digest(secret, (previous, rules, input, state))


def chained_digest(secret: bytes, previous: str, input: object, state: State) -> str:
    return link(secret, previous, RULES_VERSION, input, fingerprint(secret, state))
