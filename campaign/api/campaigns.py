"""The routes that list, create and join campaigns, and say how each one stands."""

from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from backbone.api import describe, paged, read_body
from campaign.models import Campaign
from campaign.moderation import set_up
from campaign.presets import PRESETS
from campaign.services.access import campaigns_of
from campaign.services.lobby import create_campaign, delete_lobby
from campaign.services.reports import CampaignStatus, campaign_status, status_of
from players.authentication import player_of
from players.scopes import limits_of
from rulebook.strategy.options import CampaignOptions


class NewCampaign(Struct, forbid_unknown_fields=True):
    """With `play` you take a seat, and so moderate blind."""

    name: str
    options: CampaignOptions = CampaignOptions()
    play: bool = True


class OpenCampaign(Struct):
    slug: str
    name: str
    moderator: str | None
    options: CampaignOptions


class NamedPreset(Struct):
    id: str
    title: str
    description: str
    options: CampaignOptions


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
        campaign = create_campaign(player, body.name, body.options, play=body.play)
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


class Presets(APIView):
    for_any_campaign = True

    @describe(response=list[NamedPreset], summary="Starting points for a campaign's options")
    def get(self, request: Request) -> Response:
        return Response([NamedPreset(name, *preset) for name, preset in PRESETS.items()])


def _advertised(campaign: Campaign) -> OpenCampaign:
    moderator = campaign.moderator.username if campaign.moderator else None
    return OpenCampaign(campaign.slug, campaign.name, moderator, campaign.options)
