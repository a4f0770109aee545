"""The player's guide gives a working example of every battle order."""

import re
from pathlib import Path
from typing import get_args

from rulebook.orders.battle import BattleOrder
from rulebook.orders.grammar import parse_order
from rulebook.orders.immediate import BattleCommand

DOCS = Path(__file__).parents[2] / "docs"


def test_every_example_parses_and_no_order_lacks_one():
    guide = "".join((DOCS / name).read_text("utf-8") for name in ("battles.md", "terrain.md"))
    cells = re.findall(r"^\| (`.*?) \|", guide, re.MULTILINE)
    shown = {type(parse_order(line)) for cell in cells for line in re.findall("`(.*?)`", cell)}
    assert not set(get_args(BattleOrder | BattleCommand)) - shown
