from django.http import HttpResponse
from rest_framework.request import Request
from rest_framework.views import APIView

from backbone.api import describe
from backbone.downloads import download
from campaign.archive.exporting import export_for
from players.authentication import player_of
from rulebook.proof.export import CampaignExport


class Export(APIView):
    @describe(response=CampaignExport, errors=[409], summary="The campaign as one file")
    def get(self, request: Request, slug: str) -> HttpResponse:
        """All of it, for a moderator who does not play. For players, its log once it is closed."""
        return download(export_for(player_of(request), slug), "application/json", slug, "json")
