"""The routes for a campaign's terms and seats, and for its start."""

from typing import Literal, TypeVar

from django.db import transaction
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from backbone.api import describe, read_body
from campaign.models import Faction
from campaign.moderation import set_up, timekeeping
from campaign.services import lobby, summaries
from campaign.services.access import campaign_for, factions_of
from players.authentication import player_of
from players.scopes import limits_of
from players.seats import invitation_link
from rulebook.strategy.founding import Founder
from rulebook.strategy.options import CampaignOptions
from rulebook.terms import Tag

T = TypeVar("T")


class Settings(Struct):
    """`invitations` has each open seat's link by its tag, for a moderator who may hand it out."""

    name: str
    options: CampaignOptions
    is_open: bool
    moderated: bool
    schedule: str
    time_zone: str
    invitations: dict[str, str]
    description: str
    house_rules: str


class SettingsChange(Struct, forbid_unknown_fields=True):
    """What is left out stays as it is. `options` replaces them all."""

    name: str | None = None
    options: CampaignOptions | None = None
    is_open: bool | None = None
    moderated: bool | None = None
    schedule: str | None = None
    time_zone: str | None = None
    description: str | None = None
    house_rules: str | None = None


class NewSeat(Struct, forbid_unknown_fields=True):
    """`computer` is the admiral, and `cadet` the easier level."""

    holder: Literal["invitation", "computer", "cadet", "me"] = "invitation"


class SeatMade(Struct):
    tag: Tag
    invitation: str | None


class FactionChoice(Struct, forbid_unknown_fields=True):
    """`navy` is the id or name of a stock or offered one, or the name of one in your library."""

    tag: Tag
    name: str
    navy: str


class TeamChoice(Struct):
    """An empty name is no team."""

    team: str


class SetUp(APIView):
    @describe(response=Settings, summary="The options and terms")
    def get(self, request: Request, slug: str) -> Response:
        player = player_of(request)
        campaign = campaign_for(player, slug)
        inviting = campaign.moderator_id == player.pk and not campaign.blind
        seats = factions_of(campaign) if inviting and not limits_of(request).read_only else []
        return Response(
            Settings(
                campaign.name,
                campaign.options,
                campaign.is_open,
                campaign.moderated,
                campaign.schedule,
                campaign.time_zone,
                {each.tag: link for each in seats if (link := seat_made(each).invitation)},
                campaign.description,
                campaign.house_rules,
            )
        )

    @describe(request=SettingsChange, response=Settings, errors=[409], summary="Change them")
    def patch(self, request: Request, slug: str) -> Response:
        player, new = player_of(request), read_body(request, SettingsChange)
        with transaction.atomic():
            old = lobby.lobby_of(player, slug)
            lobby.change_campaign(player, slug, _or(new.name, old.name), new.options or old.options)
            lobby.change_texts(
                player,
                slug,
                description=_or(new.description, old.description),
                house_rules=_or(new.house_rules, old.house_rules),
            )
            is_open, moderated = _or(new.is_open, old.is_open), _or(new.moderated, old.moderated)
            set_up.set_terms(player, slug, is_open=is_open, moderated=moderated)
            hours, zone = _or(new.schedule, old.schedule), _or(new.time_zone, old.time_zone)
            timekeeping.set_schedule(player, slug, hours, zone)
        return self.get(request, slug)


class Rules(APIView):
    @describe(response=summaries.CampaignRules, summary="The rules of this campaign")
    def get(self, request: Request, slug: str) -> Response:
        """Before the start and after it: the texts, and the options in force, also in words."""
        return Response(summaries.rules_of(campaign_for(player_of(request), slug)))


class Seats(APIView):
    @describe(request=NewSeat, response=SeatMade, status=201, errors=[409], summary="Add a seat")
    def post(self, request: Request, slug: str) -> Response:
        player, holder = player_of(request), read_body(request, NewSeat).holder
        sitter = player if holder == "me" else None
        faction = lobby.add_seat(player, slug, player=sitter, computer=lobby.COMPUTERS.get(holder))
        return Response(seat_made(faction), status=201)


class OneSeat(APIView):
    @describe(request=FactionChoice, status=204, errors=[409], summary="Choose a faction")
    def put(self, request: Request, slug: str, tag: Tag) -> Response:
        """For its player, or for the moderator if it has none."""
        body = read_body(request, FactionChoice)
        lobby.change_faction(player_of(request), slug, tag, Founder(body.tag, body.name, body.navy))
        return Response(status=204)

    @describe(status=204, errors=[409], summary="Give up a seat, or take it away")
    def delete(self, request: Request, slug: str, tag: Tag) -> Response:
        lobby.remove_seat(player_of(request), slug, tag)
        return Response(status=204)


class Team(APIView):
    @describe(request=TeamChoice, status=204, errors=[409], summary="Put a faction in a team")
    def put(self, request: Request, slug: str, tag: Tag) -> Response:
        lobby.set_teams(player_of(request), slug, {tag: read_body(request, TeamChoice).team})
        return Response(status=204)


class Start(APIView):
    @describe(status=204, errors=[409], summary="Start the campaign")
    def post(self, request: Request, slug: str) -> Response:
        lobby.start_campaign(player_of(request), slug)
        return Response(status=204)


def seat_made(faction: Faction) -> SeatMade:
    return SeatMade(faction.tag, invitation_link(faction.seat) if faction.seat.is_open else None)


def _or(given: T | None, otherwise: T) -> T:
    return otherwise if given is None else given
