"""The routes that list campaigns and say how each one stands."""

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from backbone.api import describe
from campaign.services.access import campaigns_of
from campaign.services.reports import CampaignStatus, campaign_status, status_of
from players.authentication import player_of


class Campaigns(APIView):
    @describe(response=list[CampaignStatus], summary="My campaigns", operation_id="campaigns_list")
    def get(self, request: Request) -> Response:
        player = player_of(request)
        return Response([status_of(campaign, player) for campaign in campaigns_of(player)])


class Status(APIView):
    @describe(response=CampaignStatus, summary="The turn, the deadline and who we wait for")
    def get(self, request: Request, slug: str) -> Response:
        return Response(campaign_status(player_of(request), slug))
