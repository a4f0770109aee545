"""Who is told of designs that await approval. A verdict reaches its owner as any aside does."""

from django.urls import reverse

from campaign.models import Campaign, Faction
from campaign.services.notices import tell
from players import notices
from players.notices import Notice
from rulebook.strategy.events import DesignRenamed, DesignRuledOut, DesignsChanged, Event
from rulebook.strategy.state import State
from rulebook.strategy.wording import listed


def tell_moderator_of_designs(campaign: Campaign, state: State, events: list[Event]) -> None:
    """The moderator has one flag for each faction, which stays up while any design of it waits."""
    for event in events:
        if not isinstance(event, DesignsChanged | DesignRenamed | DesignRuledOut):
            continue
        tag = event.audience
        waiting, about = state.factions[tag].office.pending, f"designs:{tag}"
        if not waiting:
            notices.settle(campaign.slug, about)
        elif isinstance(event, DesignsChanged) and event.change == "submitted":
            notice = Notice(
                topic="design",
                headline=f"{tag} has designs that await your approval.",
                lines=(
                    f"It has sent {listed(event.names)}, which it cannot build until you answer.",
                ),
                path=_page(campaign),
                about=about,
                weight="report",
            )
            tell(campaign, notice, [campaign.moderator])


def flag_designs_ruled_out(
    campaign: Campaign, factions: list[Faction], events: list[Event]
) -> None:
    """For a turn's events. The report that is mailed has them too, so these are not."""
    players = {faction.tag: faction.seat.user for faction in factions if faction.is_human}
    for event in events:
        if isinstance(event, DesignRuledOut):
            notice = Notice(
                topic="design", headline=event.text("", str), path=_page(campaign), weight="site"
            )
            tell(campaign, notice, [players.get(event.audience)])


def _page(campaign: Campaign) -> str:
    return reverse("campaign:designs", args=[campaign.slug])
