"""The admiral of release 0.1.0, run from a checkout of it and asked for orders over a pipe."""

import subprocess
from functools import cache, partial
from pathlib import Path
from tempfile import gettempdir

from msgspec import json

from benchmarks.releases import Release, checkout_of
from computer.battle.fighting import Player
from rulebook.battle.model.state import View
from rulebook.orders.battle import BattleOrder
from rulebook.orders.grammar import parse_order

# It reads a view of today as one of its own, and passes over the fields that it does not know.
_SERVING = """
import sys
from msgspec import convert, json
from admirals.battle import computer_orders
from rulebook.battle.options import BattleOptions
from rulebook.battle.state import View
for line in sys.stdin:
    seen = json.decode(line)
    seen["options"] = {name: seen["options"][name] for name in BattleOptions.__struct_fields__}
    orders = computer_orders(convert(seen, View, str_keys=True))
    print(json.encode([str(order) for order in orders]).decode(), flush=True)
"""


def released_admiral() -> Player:
    """The checkout is kept among the temporary files, since it takes a minute to make."""
    return partial(_orders, checkout_of("0.1.0", "4d1737f", Path(gettempdir(), "admiralty-0.1.0")))


@cache
def _process(release: Release) -> subprocess.Popen[bytes]:
    command = release.python, "-c", _SERVING
    pipe = subprocess.PIPE
    return subprocess.Popen(command, cwd=release.root, stdin=pipe, stdout=pipe)


def _orders(release: Release, view: View) -> list[BattleOrder]:
    process = _process(release)
    assert process.stdin
    assert process.stdout
    process.stdin.write(json.encode(view) + b"\n")
    process.stdin.flush()
    orders = map(parse_order, json.decode(process.stdout.readline()))
    return [order for order in orders if isinstance(order, BattleOrder)]
