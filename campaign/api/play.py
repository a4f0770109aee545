"""The routes by which a faction is played."""

from msgspec import Struct
from msgspec.structs import asdict
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from backbone.api import describe, read_body
from campaign.services import orders, reports
from campaign.services.orders import OrdersAnswer, OrdersVersion
from campaign.services.reports import TurnReport
from players.authentication import player_of
from rulebook.strategy.view import View


class CallersView(View, frozen=True, kw_only=True):
    """All that a faction knows."""

    reply_address: str | None  # where to mail this turn's orders; null if none may be given


class OrdersSubmission(Struct):
    turn: int
    text: str
    ready: bool | None = None  # if left out: as READY or UNREADY says, or unready if changed


class FactionView(APIView):
    @describe(response=CallersView, errors=[409], summary="The map and my fleets")
    def get(self, request: Request, slug: str) -> Response:
        player = player_of(request)
        view = reports.faction_view(player, slug)
        address = orders.mailing_address(player, slug, view)
        return Response(CallersView(**asdict(view), reply_address=address))


class Orders(APIView):
    @describe(response=OrdersAnswer, errors=[409], summary="My saved orders")
    def get(self, request: Request, slug: str) -> Response:
        return Response(orders.saved_orders(player_of(request), slug))

    @describe(request=OrdersSubmission, response=OrdersAnswer, errors=[409], summary="Give orders")
    def put(self, request: Request, slug: str) -> Response:
        """Replaces this turn's orders. Bad lines are kept and reported, and stop `ready`."""
        body = read_body(request, OrdersSubmission)
        return Response(orders.submit_orders(player_of(request), slug, **asdict(body)))


class OrdersCheck(APIView):
    @describe(request=OrdersSubmission, response=OrdersAnswer, errors=[409], summary="Try orders")
    def post(self, request: Request, slug: str) -> Response:
        """Answers as giving the orders would, and saves nothing."""
        body = read_body(request, OrdersSubmission)
        return Response(orders.check_orders(player_of(request), slug, **asdict(body)))


class Report(APIView):
    @describe(response=TurnReport, errors=[409], summary="The report that opens a turn")
    def get(self, request: Request, slug: str, turn: int) -> Response:
        return Response(reports.turn_report(player_of(request), slug, turn))


class EarlierView(APIView):
    @describe(response=View, errors=[409], summary="The map and my fleets as a turn opened")
    def get(self, request: Request, slug: str, turn: int) -> Response:
        return Response(reports.faction_view(player_of(request), slug, turn))


class Versions(APIView):
    @describe(response=list[OrdersVersion], errors=[409], summary="Every version of my orders")
    def get(self, request: Request, slug: str, turn: int) -> Response:
        return Response(orders.order_versions(player_of(request), slug, turn))
