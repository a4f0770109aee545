"""Record the golden games: `python -m tests.golden.record`.

Under the same RULES_VERSION it only adds games, so a digest cannot be moved by mistake.
"""

import json
import lzma
import sys

from rulebook.versions import RULES_VERSION
from tests.golden.games import games
from tests.golden.logs import DIGESTS, LOGS, digest_of, kept_digests, kept_logs


def record():
    kept = kept_digests()
    same_rules = kept["rules"] == RULES_VERSION
    logs, digests = (dict(kept_logs()), kept["games"]) if same_rules else ({}, {})
    if moved := [name for name, log in logs.items() if digest_of(name, log) != digests[name]]:
        sys.exit(f"{moved[0]} has changed. Add a Version to rulebook/versions.py first.")
    for name, play in games():
        if name not in logs:
            logs[name] = play(name)
            digests[name] = digest_of(name, logs[name])
            print(name)
    LOGS.write_bytes(lzma.compress(json.dumps(logs).encode()))
    DIGESTS.write_text(json.dumps({"rules": RULES_VERSION, "games": digests}, indent=1) + "\n")


if __name__ == "__main__":
    record()
