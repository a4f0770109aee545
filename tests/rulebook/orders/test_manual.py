import re
from pathlib import Path
from typing import get_args

from rulebook.orders.campaign import CampaignOrder
from rulebook.orders.parser import parse

MANUAL = (Path(__file__).parents[3] / "docs" / "orders.md").read_text(encoding="utf-8")


def test_every_example_parses_and_every_campaign_order_has_one():
    parsed = parse("".join(re.findall(r"```orders\n(.*?)```", MANUAL, re.DOTALL)))
    assert parsed.problems == []
    assert {type(line.order) for line in parsed.lines} >= set(get_args(CampaignOrder))


def test_every_command_in_the_table_parses():
    commands = re.findall(r"^\| `(.+?)`", MANUAL, re.MULTILINE)
    assert commands
    assert [str(line.order) for line in parse("\n".join(commands)).lines] == commands
