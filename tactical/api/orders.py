"""The routes by which a side's orders are given, in a battle or a deck assault."""

from django.db import transaction
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from backbone.api import describe, read_body
from backbone.api.etags import check_version, versioned
from backbone.api.orders import order_text
from players.authentication import player_of
from players.models import User
from rulebook.orders.assault import AssaultOrder
from rulebook.orders.battle import BattleOrder
from rulebook.orders.immediate import CommonCommand, DefendAt, Fight, Odds, Proxy
from rulebook.terms import ShipId
from tactical.services import board, orders
from tactical.services.access import side_for
from tactical.services.orders import BattleOrdersAnswer


class BattleSubmission(Struct, forbid_unknown_fields=True):
    """Either `text` or `orders`. Without `ready`, new orders unready you unless they say READY."""

    step: int
    text: str | None = None
    orders: (
        list[BattleOrder | AssaultOrder | CommonCommand | Fight | DefendAt | Proxy | Odds] | None
    ) = None
    ready: bool | None = None

    @property
    def written(self) -> str:
        return order_text(self.text, self.orders)


class OrdersSoFar(Struct, forbid_unknown_fields=True):
    text: str = ""


def _version(answer: BattleOrdersAnswer) -> object:
    return answer.step, answer.text, answer.ready


def _locked_version(player: User, slug: str) -> object:
    side_for(player, slug, lock=True)
    return _version(orders.saved_orders(player, slug))


class Orders(APIView):
    @describe(response=BattleOrdersAnswer, errors=[409], summary="My saved orders")
    def get(self, request: Request, slug: str) -> Response:
        answer = orders.saved_orders(player_of(request), slug)
        return versioned(answer, _version(answer))

    @describe(
        request=BattleSubmission,
        response=BattleOrdersAnswer,
        errors=[409, 412],
        summary="Give orders",
    )
    def put(self, request: Request, slug: str) -> Response:
        """Replaces this step's orders. FIGHT, DEFEND AT and PROXY are given here too."""
        player, body = player_of(request), read_body(request, BattleSubmission)
        with transaction.atomic():
            check_version(request, lambda: _locked_version(player, slug))
            answer = orders.submit_orders(player, slug, body.step, body.written, body.ready)
        return versioned(answer, _version(answer))


class OrdersCheck(APIView):
    saves_nothing = True

    @describe(
        request=BattleSubmission, response=BattleOrdersAnswer, errors=[409], summary="Try orders"
    )
    def post(self, request: Request, slug: str) -> Response:
        """Answers as giving the orders would, and saves nothing."""
        player, body = player_of(request), read_body(request, BattleSubmission)
        return Response(orders.check_orders(player, slug, body.step, body.written, body.ready))


class Choices(APIView):
    saves_nothing = True

    @describe(
        request=OrdersSoFar,
        response=board.ShipChoices,
        errors=[409],
        summary="A ship's legal moves, expected damage and salvo reach",
    )
    def post(self, request: Request, slug: str, ship: ShipId) -> Response:
        text = read_body(request, OrdersSoFar).text
        return Response(board.ship_choices(player_of(request), slug, ship, text))
