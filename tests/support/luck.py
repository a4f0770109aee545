"""Seeds the secrets that galaxies and dice come from, so that each run meets the same ones."""

import os
import random

SEED = os.environ.get("ADMIRALTY_TEST_SEED", "1")
KEY_BYTES = 32


class SeededTokenBytes:
    """Only keys of the dice's size: slugs and the like must differ between processes."""

    def __init__(self):
        self.chance = random.Random(SEED)

    def __call__(self, size=None):
        return self.chance.randbytes(KEY_BYTES) if size in (None, KEY_BYTES) else os.urandom(size)
