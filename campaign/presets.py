"""Starting points for a new campaign's options."""

from typing import NamedTuple

from msgspec.structs import replace

from rulebook.strategy.options import CampaignOptions, TaskForceLimits


class Preset(NamedTuple):
    title: str
    description: str
    options: CampaignOptions


# Tuned with `python -m benchmarks.wars.lasting`, so that an early lead is no sure win. Small task
# forces keep a strong faction from bringing all of its weight to bear, and fit an evening's play.
_CLUB = CampaignOptions(
    max_turns=30,
    starting_rp=1500,
    task_force=TaskForceLimits(1500, 720, 1200, 9, 5, 2),
    battles_hold="system",
    battles_by_hand=1,
    bargains=True,
    alliances=True,
    prizes_pay=50,
    wrecks_pay=25,
    relief=1500,
    relief_below=100,
    victory_share=50,
)

PRESETS = {
    "standard": Preset(
        "The rules as written", "Forty turns, a week for each, and 2500 RP.", CampaignOptions()
    ),
    "club": Preset(
        "A long war by mail",
        "Thirty weekly turns that no battle holds up. At most one battle by hand each turn, with"
        " bargains, alliances and help for those behind.",
        _CLUB,
    ),
    "tabletop": Preset(
        "A tabletop club",
        "The long war, with players' own navies. Battles are fought with miniatures, within four"
        " turns, while the war goes on.",
        replace(_CLUB, battles="tabletop", own_navies="yes", hold_turns=4),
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
            bargains=True,
            victory_share=60,
            victory_turns=2,
        ),
    ),
}
