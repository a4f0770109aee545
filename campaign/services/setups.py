"""What a campaign is set up with, and a preset keeps: options, texts and weekly deadlines."""

import re
from typing import Self

from msgspec import Struct

from backbone.errors import Problem, Refused
from campaign import schedule
from campaign.models import MAX_DESCRIPTION, MAX_HOUSE_RULES, Campaign, SavedPreset
from rulebook.orders.lines import tidy, tidy_paragraphs
from rulebook.orders.names import MAX_NAME
from rulebook.strategy.options import CampaignOptions

_TEXTS = {
    "description": ("The description", MAX_DESCRIPTION),
    "house_rules": ("The house rules", MAX_HOUSE_RULES),
}


class Setup(Struct, frozen=True):
    """Each field is a column of both `Campaign` and `SavedPreset`. None of it is secret."""

    options: CampaignOptions = CampaignOptions()
    description: str = ""
    house_rules: str = ""
    schedule: str = ""
    time_zone: str = "UTC"

    @classmethod
    def of(cls, row: Campaign | SavedPreset) -> Self:
        return cls(row.options, row.description, row.house_rules, row.schedule, row.time_zone)

    def checked(self) -> "Setup":
        """As it is to be stored. Raises `Refused` or `BadInput`."""
        return Setup(
            self.options,
            clean_text("description", self.description),
            clean_text("house_rules", self.house_rules),
            *schedule.checked(self.schedule, self.time_zone),
        )


def clean_text(field: str, typed: str) -> str:
    """The description or the house rules, with their lines and paragraphs kept."""
    text, (title, longest) = re.sub(r"\n{3,}", "\n\n", tidy_paragraphs(typed)), _TEXTS[field]
    if len(text) > longest:
        message = f"{title} can have {longest:,} characters, and this text has {len(text):,}."
        raise Refused(message, [Problem(message, field)])
    return text


def clean_name(name: str, of: str) -> str:
    name = tidy(name)
    if not 1 <= len(name) <= MAX_NAME:
        raise Refused(f"A {of}'s name has 1 to {MAX_NAME} characters, and this has {len(name)}.")
    return name
