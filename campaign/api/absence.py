"""The routes for leave, and for the log of who has stepped in."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from backbone.api import describe, paged, read_body
from campaign.services.log import LogLine, log_for
from campaign.services.seats import end_leave, take_leave
from players.authentication import player_of


class Absence(Struct, forbid_unknown_fields=True):
    """`stand_in` is a username. With none, the computer covers."""

    until: Annotated[datetime, Meta(tz=True)]
    stand_in: str = ""


class Leave(APIView):
    @describe(request=Absence, status=204, errors=[409], summary="Go on leave")
    def post(self, request: Request, slug: str) -> Response:
        body = read_body(request, Absence)
        take_leave(player_of(request), slug, body.until, body.stand_in)
        return Response(status=204)

    @describe(status=204, errors=[409], summary="Come back from leave")
    def delete(self, request: Request, slug: str) -> Response:
        end_leave(player_of(request), slug)
        return Response(status=204)


class Log(APIView):
    @describe(response=list[LogLine], paged=True, summary="What the moderator has done")
    def get(self, request: Request, slug: str) -> Response:
        return paged(request, log_for(player_of(request), slug))
