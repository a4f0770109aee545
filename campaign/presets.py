"""Starting points for a new campaign's options."""

from typing import NamedTuple

from rulebook.strategy.options import CampaignOptions


class Preset(NamedTuple):
    title: str
    description: str
    options: CampaignOptions


PRESETS = {
    "standard": Preset(
        "The rules as written", "Forty turns, a week for each, and 2500 RP.", CampaignOptions()
    ),
    "resource-free": Preset(
        "Resource-free",
        "No treasury and no yards: a new fleet every turn, and one fleet to a hex.",
        CampaignOptions(mode="resource-free"),
    ),
    "quick": Preset(
        "A quick game",
        "Twelve turns on a small map, a day for each. The computer fights the battles.",
        CampaignOptions(
            max_turns=12,
            order_time=24,
            late="auto",
            systems_per_player=5,
            starting_rp=1200,
            battles="auto",
        ),
    ),
    "tabletop": Preset(
        "A tabletop club",
        "Twelve turns. Players bring their own navies, and fight their battles with miniatures,"
        " with a month for each.",
        CampaignOptions(
            max_turns=12,
            systems_per_player=5,
            battles="tabletop",
            own_navies="yes",
            battles_hold="system",
        ),
    ),
}
