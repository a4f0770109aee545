"""The way from a campaign to its battles, which have routes of their own."""

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from backbone.api import describe
from campaign.services.access import campaign_for
from players.authentication import player_of
from tactical.api.battles import listed
from tactical.services.access import sides_played_by
from tactical.services.status import BattleStatus


class Battles(APIView):
    @describe(response=list[BattleStatus], paged=True, summary="My battles in this campaign")
    def get(self, request: Request, slug: str) -> Response:
        """Those being fought, and then those that have ended, the newest first."""
        player = player_of(request)
        links = campaign_for(player, slug).battles.all()
        return listed(request, sides_played_by(player).filter(battle__campaign_battle__in=links))
