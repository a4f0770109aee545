"""Before the start: each faction's home and starting assets, and who may join."""

from collections.abc import Mapping

from django.db import transaction
from django.db.models import QuerySet
from msgspec import Struct

from backbone.errors import Forbidden, NotFound, Refused
from campaign.models import Campaign
from campaign.services.access import (
    campaign_for,
    campaigns_of,
    faction_tagged,
    factions_of,
    moderated_by,
)
from campaign.services.lobby import in_lobby, lobby_changed, new_faction
from players.models import User
from players.seats import claim_seat
from rulebook.strategy.founding import Endowment
from rulebook.strategy.wording import listed
from rulebook.terms import Tag


class Start(Struct, frozen=True):
    home: str  # with none, the faction gets one of those that are left, by lot
    endowment: Endowment


def drawing_table(moderator: User, slug: str, *, lock: bool = True) -> Campaign:
    """A map shows where the homes are, so it is not for a moderator who plays."""
    campaign = in_lobby(campaign_for(moderator, slug, lock=lock))
    if campaign.moderator_id != moderator.pk:
        raise Forbidden("Only the campaign's moderator can set it up.")
    if campaign.factions.filter(seat__user=moderator).exists():
        raise Forbidden(
            "You play in this campaign, so its map is made at the start, unseen. To choose the"
            " map and the homes, give up your seat."
        )
    return campaign


@transaction.atomic
def endow(moderator: User, slug: str, starts: Mapping[Tag, Start]) -> None:
    """All of them or none, so that two factions can exchange homes."""
    campaign = drawing_table(moderator, slug)
    for tag, start in starts.items():
        if start.home and start.home not in (campaign.chart.homes if campaign.chart else ()):
            raise Refused(f"{start.home[:10]} is not marked as a home on the map.")
        faction = faction_tagged(campaign, tag)
        faction.home, faction.endowment = start.home, start.endowment
        faction.save()
    for home in filter(None, (start.home for start in starts.values())):
        if len(tags := campaign.factions.filter(home=home).values_list("tag", flat=True)) > 1:
            raise Refused(f"Only one faction can start at {home}, and not {listed(tags)}.")


@transaction.atomic
def set_terms(moderator: User, slug: str, *, is_open: bool, moderated: bool) -> None:
    campaign = in_lobby(moderated_by(moderator, slug))
    campaign.is_open, campaign.moderated = is_open, moderated
    campaign.save()
    lobby_changed(campaign)


def open_campaigns(user: User) -> QuerySet[Campaign]:
    """Those that anyone may join, and that this player is not in."""
    waiting = Campaign.objects.filter(is_open=True, phase=Campaign.Phase.LOBBY)
    others = waiting.exclude(pk__in=campaigns_of(user)).order_by("-pk")
    return others.select_related("moderator").prefetch_related("factions__seat__user")


@transaction.atomic
def join(user: User, slug: str) -> Campaign:
    campaign = open_campaigns(user).select_for_update(of=["self"]).filter(slug=slug).first()
    if campaign is None:
        raise NotFound("That campaign is not open to you.")
    free = [faction.seat for faction in factions_of(campaign) if faction.seat.is_open]
    claim_seat((free[0] if free else new_faction(campaign).seat).token, user)
    return campaign
