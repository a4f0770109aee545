"""The routes that list, create and join campaigns, and say how each one stands."""

from msgspec import Struct
from msgspec.structs import asdict
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from backbone.api import describe, paged, read_body
from campaign.api.presets import SetupChoice
from campaign.models import Campaign
from campaign.moderation import set_up
from campaign.services.access import campaigns_of
from campaign.services.lobby import create_campaign, delete_lobby
from campaign.services.reports import CampaignStatus, campaign_status, status_of
from campaign.services.summaries import summary_of
from players.authentication import player_of
from players.scopes import limits_of
from players.summaries import GameSummary
from rulebook.strategy.options import CampaignOptions


class NewCampaign(SetupChoice, kw_only=True):
    """With `play` you take a seat, and so moderate blind.

    It starts from a `preset`, or `from_campaign`, or else from the rules as written. Each other
    field that is given replaces what that has, and `options` replaces them all.
    """

    name: str
    play: bool = True


class OpenCampaign(Struct):
    slug: str
    name: str
    moderator: str | None
    options: CampaignOptions
    summary: GameSummary


class Campaigns(APIView):
    for_any_campaign = True

    @describe(
        response=list[CampaignStatus],
        paged=True,
        summary="My campaigns",
        operation_id="campaigns_list",
    )
    def get(self, request: Request) -> Response:
        player, only = player_of(request), limits_of(request).campaign
        campaigns = campaigns_of(player).filter(slug=only) if only else campaigns_of(player)
        return paged(request, campaigns, lambda campaign: status_of(campaign, player))

    @describe(request=NewCampaign, response=CampaignStatus, status=201, summary="Create a campaign")
    def post(self, request: Request) -> Response:
        player, body = player_of(request), read_body(request, NewCampaign)
        campaign = create_campaign(player, body.name, play=body.play, **asdict(body.setup(player)))
        return Response(status_of(campaign, player), status=201)


class Status(APIView):
    @describe(response=CampaignStatus, summary="The turn, the deadline and who we wait for")
    def get(self, request: Request, slug: str) -> Response:
        return Response(campaign_status(player_of(request), slug))

    @describe(status=204, errors=[409], summary="Delete a campaign that has not started")
    def delete(self, request: Request, slug: str) -> Response:
        """For its moderator. Its players are told."""
        delete_lobby(player_of(request), slug)
        return Response(status=204)


class OpenCampaigns(APIView):
    @describe(response=list[OpenCampaign], paged=True, summary="The campaigns that I may join")
    def get(self, request: Request) -> Response:
        return paged(request, set_up.open_campaigns(player_of(request)), _advertised)


class Join(APIView):
    @describe(response=CampaignStatus, errors=[409], summary="Join an open campaign")
    def post(self, request: Request, slug: str) -> Response:
        player = player_of(request)
        return Response(status_of(set_up.join(player, slug), player))


def _advertised(campaign: Campaign) -> OpenCampaign:
    moderator = campaign.moderator.username if campaign.moderator else None
    summary = summary_of(campaign, campaign.factions.all())
    return OpenCampaign(campaign.slug, campaign.name, moderator, campaign.options, summary)
