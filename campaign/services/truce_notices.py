"""Flagging what a turn has done to a player's truces."""

from campaign.models import Campaign, Faction
from campaign.services.notices import tell
from players.notices import Notice
from rulebook.strategy.events import Event, Parley


def truce_with(tag: str | None) -> str:
    """The matter that a truce's notices are about, so that each takes down the one before."""
    return f"truce with {tag}"


def flag_parleys(campaign: Campaign, factions: list[Faction], events: list[Event]) -> None:
    """For a turn's events. The report that is mailed has them too, so these are not."""
    players = {faction.tag: faction.seat.user for faction in factions if faction.is_human}
    for event in events:
        if isinstance(event, Parley) and (player := players.get(event.audience)):
            about = truce_with(event.to if event.by == event.audience else event.by)
            notice = Notice(topic="truce", headline=event.text("", str), about=about, weight="site")
            tell(campaign, notice, [player])
