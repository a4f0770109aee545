"""How a campaign's options are grouped and worded, on the set-up page and in its list of rules."""

from collections.abc import Iterable
from dataclasses import replace

from msgspec import Struct

from backbone.options import Option, options_of
from rulebook.strategy.options import CampaignOptions

# A nested Struct's name stands for all of its options.
GROUPS = {
    "Time": "max_turns order_time late caretaker_after",
    "Galaxy and economy": """mode systems_per_player starting_rp starting_yard starting_mothership
        yard_cost yards_need_mothership garrisons charted jump_range deep_space lost_chance
        comms_blackout yields""",
    "Ships and designs": """designs design_approval own_navies navy_limits base_cap lasting_damage
        auxiliaries fleet_caps task_force caps""",
    "Battles": """battles battles_hold hold_turns battles_by_hand choice_time battle_turn_time
        battle_limit skip_small_battles battle""",
    "Diplomacy and news": "bargains alliances publicity rumour_delay",
    "Spoils and victory": """scrap_pays prizes_pay wrecks_pay relief relief_below victory_share
        victory_turns""",
}
UNGROUPED = "Other options"

# For choices whose own names mean little to someone who has not read the rules. "" is a blank.
_CHOICES = {
    "battles": {
        "choice": "Each side chooses",
        "command": "The players, turn by turn",
        "auto": "The computer",
        "tabletop": "The players, with miniatures",
    },
    "battles_hold": {"campaign": "The whole campaign", "system": "Only its own system"},
    "late": {
        "vote": "A vote to press on",
        "auto": "The turn runs automatically",
        "wait": "Wait for the moderator",
    },
    "battles_by_hand": {"": "no limit"},
    "victory_share": {"": "none"},
    "designs": {"stock": "Stock designs only", "player": "Players' own designs too"},
    "own_navies": {"approved": "With approval"},
}
PER_CENT = ("scrap_pays", "prizes_pay", "wrecks_pay", "relief_below", "victory_share")
_SECTIONS = {"battle": "Rules of battle"}


def grouped(shape: type[Struct] = CampaignOptions) -> dict[str, list[Option]]:
    """Every option once, by its group's title. One that `GROUPS` does not name comes last."""
    left = {option.name: _worded(option) for option in options_of(shape)}

    def take(names: Iterable[str]) -> list[Option]:
        found = [option for name in names for option in left.values() if option.is_within(name)]
        return [left.pop(option.name) for option in found]

    groups = {title: take(names.split()) for title, names in GROUPS.items()}
    return groups | {UNGROUPED: list(left.values())} if left else groups


def _worded(option: Option) -> Option:
    section = option.section
    if section and section.name in _SECTIONS:
        section = replace(section, title=_SECTIONS[section.name])
    return replace(option, section=section, labels=option.labels | _CHOICES.get(option.name, {}))
