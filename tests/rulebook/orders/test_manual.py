import re
from pathlib import Path
from typing import get_args

import pytest

from rulebook.orders.campaign import CampaignOrder
from rulebook.orders.parser import parse
from rulebook.orders.reading import read
from tests.rulebook.orders.plain.cast import ASSAULT, BATTLE, CAMPAIGN

DOCS = Path(__file__).parents[3] / "docs"
MANUAL = (DOCS / "orders.md").read_text(encoding="utf-8")


def test_every_example_parses_and_every_campaign_order_has_one():
    parsed = parse("".join(re.findall(r"```orders\n(.*?)```", MANUAL, re.DOTALL)))
    assert parsed.problems == []
    assert {type(line.order) for line in parsed.lines} >= set(get_args(CampaignOrder))


def test_every_command_in_the_table_parses():
    commands = re.findall(r"^\| `(.+?)`", MANUAL, re.MULTILINE)
    assert commands
    assert [str(line.order) for line in parse("\n".join(commands)).lines] == commands


@pytest.mark.parametrize(
    ("page", "lexicon"),
    [("orders", CAMPAIGN), ("mail", CAMPAIGN), ("battles", BATTLE), ("boarding", ASSAULT)],
)
def test_every_example_in_plain_words_is_understood(page, lexicon):
    text = (DOCS / f"{page}.md").read_text(encoding="utf-8")
    examples = re.findall(r"```plain\n(.*?)```", text, re.DOTALL)
    assert examples
    for example in examples:
        entries = read(example, lexicon, mailed=True)
        assert [entry.written for entry in entries if not entry.order] in ([], ["Hi all,"])
