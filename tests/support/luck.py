"""Seeds the secrets that galaxies and dice come from, so that a test meets the same ones each run.

`python -m tests.support.luck` is the `admiralty` command with the same done to it.
"""

import os
import random
import secrets

SEED = os.environ.get("ADMIRALTY_TEST_SEED", "1")
KEY_BYTES = 32


def seeded_token_bytes():
    """Only keys of the dice's size: slugs and the like must differ between processes."""
    chance = random.Random(SEED)

    def token_bytes(size=None):
        return chance.randbytes(KEY_BYTES) if size in (None, KEY_BYTES) else os.urandom(size)

    return token_bytes


if __name__ == "__main__":
    from admiralty.cli import main

    secrets.token_bytes = seeded_token_bytes()
    main()
