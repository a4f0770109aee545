"""The routes of a battle that is fought with miniatures."""

from drf_spectacular.utils import OpenApiParameter
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from backbone.api import describe, read_body
from backbone.api.paging import MAX_NUMBER, query_number
from players.authentication import player_of
from rulebook.battle.tabletop.results import TableResult
from tactical.services import results
from tactical.services.results import Papers

_VERSION = OpenApiParameter(
    "version",
    {"type": "integer", "minimum": 0, "maximum": MAX_NUMBER},
    description="As you last read it. The answer is 409 if a result has been entered since.",
)


class Confirmation(Struct):
    version: int


class Challenge(Struct):
    version: int
    reason: str


class Tabletop(APIView):
    @describe(response=Papers, errors=[409], summary="The set-up, the ships and the latest result")
    def get(self, request: Request, slug: str) -> Response:
        return Response(results.papers_for(player_of(request), slug))


class Result(APIView):
    @describe(
        request=TableResult, response=Papers, parameters=[_VERSION], summary="Enter the result"
    )
    def put(self, request: Request, slug: str) -> Response:
        """Replaces any earlier one. Ships and figures that are left out are unchanged."""
        named = "version" in request.query_params
        version = query_number(request, "version", 0, 0) if named else None
        results.enter_result(player_of(request), slug, read_body(request, TableResult), version)
        return Response(results.papers_for(player_of(request), slug))


class Confirm(APIView):
    @describe(request=Confirmation, response=Papers, errors=[409], summary="Confirm the result")
    def post(self, request: Request, slug: str) -> Response:
        results.confirm(player_of(request), slug, read_body(request, Confirmation).version)
        return Response(results.papers_for(player_of(request), slug))


class Dispute(APIView):
    @describe(request=Challenge, response=Papers, errors=[409], summary="Dispute the result")
    def post(self, request: Request, slug: str) -> Response:
        body = read_body(request, Challenge)
        return Response(results.dispute(player_of(request), slug, body.version, body.reason))
