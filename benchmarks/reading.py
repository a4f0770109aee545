"""Time to read 1,000 loosely worded lines against a faction's view, in the middle of a campaign.

Run from the repository's root: .venv/bin/python -m benchmarks.reading
"""

import time
from collections.abc import Callable
from random import Random
from statistics import median

from rulebook.orders.parser import parse
from rulebook.orders.reading import read
from rulebook.strategy.lexicon import lexicon_of
from rulebook.strategy.view import View, view
from tests.rulebook.orders.plain.wording import loosely
from tests.rulebook.strategy.chaos import random_orders, random_steps

LINES, RUNS = 1000, 5
_CHAT = "What a turn that was|Sorry that these are late|See you at the club|I was away until Friday"


def main() -> None:
    views = [view(state, tag) for state, *_ in random_steps(1) for tag in state.factions]
    known = max(views, key=lambda each: sum(len(fleet.ships) for fleet in each.fleets))
    random = Random(1)
    orders = _loose_lines(known, random)

    def misspelt(line: str) -> str:
        at = random.randrange(len(line) - 1)
        return line[:at] + line[at + 1] + line[at] + line[at + 2 :]

    kinds: dict[str, Callable[[str], str]] = {
        "orders": str,
        "misspelt orders": misspelt,
        "doubtful orders": lambda line: f"maybe {line}",
        "chat": lambda _: f"{random.choice(_CHAT.split('|'))}, {random.randrange(10_000)} times",
    }
    ships = sum(len(fleet.ships) for fleet in known.fleets)
    print(f"{ships} ships in {len(known.fleets)} fleets, and {len(known.systems)} systems")
    for name, change in kinds.items():
        text = "\n".join(map(change, orders))
        seconds = []
        for _ in range(RUNS):
            began = time.perf_counter()
            entries = read(text, lexicon_of(known), mailed=True)
            seconds.append(time.perf_counter() - began)
        taken = sum(entry.order is not None for entry in entries)
        print(
            f"{name}: median {median(seconds):.2f} s, slowest {max(seconds):.2f} s, {taken} taken"
        )


def _loose_lines(known: View, random: Random) -> list[str]:
    """All different, since a line that is repeated is read only once."""
    lines: dict[str, None] = {}
    while len(lines) < LINES:
        for line in parse(random_orders(known, random)).lines:
            if line.order.verb() != "NAME" and "RED-1" not in str(line.order):
                lines[loosely(line.order, known, random) or str(line.order)] = None
    return list(lines)[:LINES]


if __name__ == "__main__":
    main()
