"""Seeds the secrets that galaxies and dice come from, so that each run meets the same ones."""

import os
import random

SEED = os.environ.get("ADMIRALTY_TEST_SEED", "1")
KEY_BYTES = 32


def seeded_token_bytes():
    """Only keys of the dice's size: slugs and the like must differ between processes."""
    chance = random.Random(SEED)

    def token_bytes(size=None):
        return chance.randbytes(KEY_BYTES) if size in (None, KEY_BYTES) else os.urandom(size)

    return token_bytes
