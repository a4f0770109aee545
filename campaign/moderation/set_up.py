"""Before the start: the map, each faction's home and starting assets, and who may join."""

import secrets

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
from rulebook.dice import KeyedDice
from rulebook.orders.lines import tidy
from rulebook.orders.names import fold
from rulebook.strategy.chart import Chart
from rulebook.strategy.chartfile import chart_of, make_star, read_chart, read_hex
from rulebook.strategy.founding import Endowment
from rulebook.strategy.galaxy import MIN_FACTIONS, generate
from rulebook.terms import Tag


class SystemEdit(Struct):
    hex: str
    name: str = ""  # with no name, the hex is emptied
    bodies: str = ""
    home: bool = False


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
def reroll(moderator: User, slug: str) -> None:
    campaign = drawing_table(moderator, slug)
    seats = max(MIN_FACTIONS, campaign.factions.count())
    _keep(campaign, generate(seats, campaign.options, KeyedDice(secrets.token_bytes())))


@transaction.atomic
def upload(moderator: User, slug: str, file: bytes) -> None:
    _keep(drawing_table(moderator, slug), read_chart(file))


@transaction.atomic
def discard(moderator: User, slug: str) -> None:
    _keep(drawing_table(moderator, slug), None)


@transaction.atomic
def edit_system(moderator: User, slug: str, edit: SystemEdit) -> None:
    campaign = drawing_table(moderator, slug)
    chart, name = campaign.chart, tidy(edit.name)
    if chart is None:
        raise Refused("Roll or upload a map first.")
    hex = read_hex(edit.hex)
    stars = [star for star in chart.stars if star.hex != hex]
    homes = [home for home in chart.homes if home != hex]
    if name:
        if any(fold(star.name) == fold(name) for star in stars):
            raise Refused(f'Another system is called "{name}".')
        stars.append(make_star(hex, name, edit.bodies))
        if edit.home:
            homes.append(hex)
    _keep(campaign, chart_of(stars, homes) if stars else None)


@transaction.atomic
def endow(moderator: User, slug: str, tag: Tag, home: str, endowment: Endowment) -> None:
    """With no home named, the faction gets one of those that are left, by lot."""
    campaign = drawing_table(moderator, slug)
    faction = faction_tagged(campaign, tag)
    if home and home not in (campaign.chart.homes if campaign.chart else ()):
        raise Refused(f"{home[:10]} is not marked as a home on the map.")
    if home and campaign.factions.filter(home=home).exclude(pk=faction.pk).exists():
        raise Refused(f"Another faction starts at {home}.")
    faction.home, faction.endowment = home, endowment
    faction.save()


@transaction.atomic
def set_terms(moderator: User, slug: str, *, is_open: bool, moderated: bool) -> None:
    campaign = in_lobby(moderated_by(moderator, slug))
    campaign.is_open, campaign.moderated = is_open, moderated
    campaign.save()
    lobby_changed(campaign)


def open_campaigns(user: User) -> QuerySet[Campaign]:
    """Those that anyone may join, and that this player is not in."""
    waiting = Campaign.objects.filter(is_open=True, phase=Campaign.Phase.LOBBY)
    return waiting.exclude(pk__in=campaigns_of(user)).select_related("moderator").order_by("-pk")


@transaction.atomic
def join(user: User, slug: str) -> Campaign:
    campaign = open_campaigns(user).select_for_update(of=["self"]).filter(slug=slug).first()
    if campaign is None:
        raise NotFound("That campaign is not open to you.")
    free = [faction.seat for faction in factions_of(campaign) if faction.seat.is_open]
    claim_seat((free[0] if free else new_faction(campaign).seat).token, user)
    return campaign


def _keep(campaign: Campaign, chart: Chart | None) -> None:
    campaign.chart = chart
    campaign.save()
    campaign.factions.exclude(home__in=chart.homes if chart else ()).update(home="")
