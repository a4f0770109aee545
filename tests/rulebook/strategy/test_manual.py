import re
from pathlib import Path

import msgspec.inspect

from rulebook.strategy.options import CampaignOptions

MANUAL = (Path(__file__).parents[3] / "docs/rules/campaign.md").read_text(encoding="utf-8")


def row(field):
    kind = getattr(field.type, "type", field.type)
    match kind:
        case msgspec.inspect.UnionType(types=(number, _)):
            return field.name, "blank", f"{number.ge:g}–{number.le:g}"
        case msgspec.inspect.BoolType():
            return field.name, "on" if field.default else "off", ""
        case msgspec.inspect.IntType() | msgspec.inspect.FloatType():
            return field.name, f"{field.default:g}", f"{kind.ge:g}–{kind.le:g}"
        case msgspec.inspect.LiteralType():
            others = [value for value in kind.values if value != field.default]
            return field.name, field.default, ", ".join([field.default, *others])
    return field.name, "each at its default", ""


def test_the_manual_lists_every_option_with_its_default_and_its_range():
    listed = re.findall(r"^\| `(\w+)` \| (.*?) \| (.*?) ?\|", MANUAL, re.MULTILINE)
    assert listed == [row(field) for field in msgspec.inspect.type_info(CampaignOptions).fields]
