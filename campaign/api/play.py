"""The routes that show a faction what it knows."""

from msgspec.structs import asdict
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from backbone.api import describe
from campaign.services import orders, reports
from campaign.services.reports import TurnReport
from players.authentication import player_of
from players.scopes import limits_of
from rulebook.strategy.view import View


class CallersView(View, frozen=True, kw_only=True):
    """All that a faction knows."""

    reply_address: str | None  # where to mail this turn's orders; null if none may be given


class FactionView(APIView):
    @describe(response=CallersView, errors=[409], summary="The map and my fleets")
    def get(self, request: Request, slug: str) -> Response:
        player = player_of(request)
        view = reports.faction_view(player, slug)
        may_write = not limits_of(request).read_only
        address = orders.mailing_address(player, slug, view) if may_write else None
        return Response(CallersView(**asdict(view), reply_address=address))


class Report(APIView):
    @describe(response=TurnReport, errors=[409], summary="The report that opens a turn")
    def get(self, request: Request, slug: str, turn: int) -> Response:
        return Response(reports.turn_report(player_of(request), slug, turn))


class EarlierView(APIView):
    @describe(response=View, errors=[409], summary="The map and my fleets as a turn opened")
    def get(self, request: Request, slug: str, turn: int) -> Response:
        return Response(reports.faction_view(player_of(request), slug, turn))
