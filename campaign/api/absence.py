"""The routes for leave, and for the log of who has stepped in."""

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from backbone.api import describe
from campaign.desk.log import LogLine, log_for
from campaign.desk.seats import end_leave
from players.authentication import player_of


class Leave(APIView):
    @describe(status=204, errors=[409], summary="Come back from leave")
    def delete(self, request: Request, slug: str) -> Response:
        """Leave is taken with the order AWAY FOR."""
        end_leave(player_of(request), slug)
        return Response(status=204)


class Log(APIView):
    @describe(response=list[LogLine], summary="What the moderator has done")
    def get(self, request: Request, slug: str) -> Response:
        return Response(log_for(player_of(request), slug))
