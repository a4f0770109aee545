"""A campaign's terms in words: its texts, its pace, who plays, and the options in force.

None of it is secret from anyone who is in the campaign, or who could take a seat in it.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from backbone.options import Option
from campaign.models import Campaign, Faction
from campaign.option_groups import PER_CENT, grouped
from campaign.pace import pace_in_words
from campaign.services.access import factions_of
from players.models import Seat
from players.summaries import GameSummary
from rulebook.battle.model.events import counted
from rulebook.strategy.modes import mode_of
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.wording import listed

_GROUPS = grouped()


class OptionInWords(Struct):
    name: str  # as in `options`, with a dot before a nested field
    title: str
    value: str
    help: str

    def __str__(self) -> str:
        return f"{self.title}: {self.value}"


class OptionGroup(Struct):
    title: str
    options: list[OptionInWords]


class CampaignRules(Struct):
    """`options` are those in force, which the mode or an extension may have changed.

    `groups` has them in words, but for those that weekly deadlines or a lack of fleet caps
    leave unused.
    """

    summary: GameSummary
    options: CampaignOptions
    schedule: str
    time_zone: str
    groups: list[OptionGroup]


def rules_of(campaign: Campaign) -> CampaignRules:
    factions = factions_of(campaign)
    options = _in_force(campaign, factions)
    summary, groups = summary_of(campaign, factions), list(_groups(campaign, options))
    return CampaignRules(summary, options, campaign.schedule, campaign.time_zone, groups)


def summary_of(campaign: Campaign, factions: Iterable[Faction]) -> GameSummary:
    """The caller loads the factions, with their players, so that a list can load all at once."""
    factions = list(factions)
    options = _in_force(campaign, factions)
    return GameSummary(
        campaign.description,
        campaign.house_rules,
        pace_in_words(options, campaign.schedule, campaign.time_zone),
        _playing(campaign, [faction.seat for faction in factions]),
        list(_changes(campaign, options)),
    )


def summary_of_seat(seat: Seat) -> GameSummary | None:
    campaign = Campaign.objects.filter(factions__seat=seat).first()
    return summary_of(campaign, factions_of(campaign)) if campaign else None


def _in_force(campaign: Campaign, factions: Sequence[Faction]) -> CampaignOptions:
    """In a lobby, those that would be if it started now."""
    if campaign.phase != Campaign.Phase.LOBBY:
        return campaign.options
    plays = any(faction.seat.user_id == campaign.moderator_id for faction in factions)
    refereed = campaign.moderated and not plays
    return mode_of(campaign.options).options_in_force(campaign.options, refereed)


def _playing(campaign: Campaign, seats: Sequence[Seat]) -> str:
    players = [seat.user.username for seat in seats if seat.user and not seat.is_computer]
    if computers := sum(seat.is_computer for seat in seats):
        players.append(counted(computers, "computer"))
    words = f"Playing: {listed(players) or 'nobody yet'}"
    if free := sum(seat.is_open for seat in seats):
        words += f", with {counted(free, 'seat')} open"
    if campaign.moderator and campaign.moderated:
        return f"{words}. The moderator is {campaign.moderator.username}."
    return f"{words}. It is played with no moderator."


def _changes(campaign: Campaign, options: CampaignOptions) -> Iterator[str]:
    # Whatever a mode settles by itself is as written for that mode, so only the mode is named.
    usual = mode_of(options).options_in_force(CampaignOptions(mode=options.mode), True)
    usual = replace(usual, mode=CampaignOptions().mode)
    for option in chain(*_GROUPS.values()):
        differs = option.value_in(options) != option.value_in(usual)
        if differs and _is_used(option, campaign, options):
            title = f"{option.section.title}, {_lower(option.title)}" if option.section else None
            now, written = _value(option, options), _value(option, usual)
            yield f"{title or option.title}: {now} (instead of {written})."


def _groups(campaign: Campaign, options: CampaignOptions) -> Iterator[OptionGroup]:
    for title, members in _GROUPS.items():
        groups: dict[str, list[OptionInWords]] = {}
        for option in members:
            if _is_used(option, campaign, options):
                value = _value(option, options)
                groups.setdefault(option.section.title if option.section else title, []).append(
                    OptionInWords(option.name, option.title, value, option.description)
                )
        yield from map(OptionGroup, groups, groups.values())


def _is_used(option: Option, campaign: Campaign, options: CampaignOptions) -> bool:
    if option.name == "order_time":
        return not campaign.schedule
    return options.fleet_caps or not option.is_within("caps")


def _value(option: Option, options: CampaignOptions) -> str:
    match value := option.value_in(options):
        case None:
            return option.labels.get("", "none")
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:.3g}"
        case str():
            return _lower(option.label_of(value))
    return f"{value}%" if option.name in PER_CENT else str(value)


def _lower(words: str) -> str:
    """For the middle of a sentence. A name with other capitals, as "Fleet Book", stays as it is."""
    return words.lower() if words == words.capitalize() else words
