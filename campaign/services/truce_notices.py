"""Flagging what has become of a player's truces and offers."""

from campaign.models import Campaign, Faction
from campaign.services.notices import tell
from players.notices import Notice
from rulebook.strategy.events import Bargained, Event, Parley


def matter_of(event: Event) -> str:
    """What a notice of it is about, so that each takes down the one before."""
    if isinstance(event, Bargained):
        return f"offer {event.offer.number} from {event.offer.by} to {event.offer.to}"
    if isinstance(event, Parley):
        return f"truce with {event.to if event.by == event.audience else event.by}"
    return ""


def flag_parleys(campaign: Campaign, factions: list[Faction], events: list[Event]) -> None:
    """For a turn's events. The report that is mailed has them too, so these are not."""
    players = {faction.tag: faction.seat.user for faction in factions if faction.is_human}
    for event in events:
        if (about := matter_of(event)) and (player := players.get(event.audience)):
            notice = Notice(topic="truce", headline=event.text("", str), about=about, weight="site")
            tell(campaign, notice, [player])
