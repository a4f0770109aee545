"""The routes by which a faction's orders are given."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from django.db import transaction
from msgspec import Struct
from msgspec.structs import asdict
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from backbone.api import describe, paged, read_body
from backbone.api.etags import check_version, versioned
from backbone.api.orders import order_text
from campaign.models import Faction
from campaign.services import orders
from campaign.services.access import faction_for
from campaign.services.orders import OrdersAnswer, OrdersVersion
from players.authentication import player_of
from rulebook.errors import BadInput
from rulebook.orders.campaign import CampaignOrder
from rulebook.orders.immediate import CampaignCommand, CommonCommand
from rulebook.orders.parser import parse


class OrdersSubmission(Struct, forbid_unknown_fields=True):
    """Either `text` or `orders`. Without `ready`, new orders unready you unless they say READY."""

    turn: int
    text: str | None = None
    orders: list[CampaignOrder | CampaignCommand | CommonCommand] | None = None
    ready: bool | None = None

    @property
    def written(self) -> str:
        return order_text(self.text, self.orders)


class CampaignOrders(OrdersAnswer, kw_only=True):
    """A set of orders, and what the server makes of it. `orders` has the text's lines as JSON."""

    orders: list[CampaignOrder]


def _shown(answer: OrdersAnswer) -> CampaignOrders:
    read = [line.order for line in parse(answer.text).lines]
    return CampaignOrders(
        **asdict(answer), orders=[order for order in read if isinstance(order, CampaignOrder)]
    )


def _version(answer: OrdersAnswer) -> object:
    return answer.turn, answer.text, answer.ready


def tagged(answer: OrdersAnswer) -> Response:
    return versioned(_shown(answer), _version(answer))


def replace_orders(
    request: Request,
    faction: Callable[[bool], Faction],
    submit: Callable[[int, str, bool | None], OrdersAnswer],
) -> Response:
    """`faction(True)` also locks its campaign."""
    body = read_body(request, OrdersSubmission)
    with suppress(BadInput):  # It is raised again below, after any refusal that comes before it.
        orders.read_ahead(faction(False), body.written)
    with transaction.atomic():
        check_version(request, lambda: _version(orders.saved_by(faction(True))))
        answer = submit(body.turn, body.written, body.ready)
    return tagged(answer)


class Orders(APIView):
    @describe(response=CampaignOrders, errors=[409], summary="My saved orders")
    def get(self, request: Request, slug: str) -> Response:
        return tagged(orders.saved_orders(player_of(request), slug))

    @describe(
        request=OrdersSubmission, response=CampaignOrders, errors=[409, 412], summary="Give orders"
    )
    def put(self, request: Request, slug: str) -> Response:
        """Replaces this turn's orders. Bad lines are kept and reported, and stop `ready`."""
        player = player_of(request)
        return replace_orders(
            request,
            lambda lock: faction_for(player, slug, lock=lock),
            partial(orders.submit_orders, player, slug),
        )


class OrdersCheck(APIView):
    saves_nothing = True

    @describe(request=OrdersSubmission, response=CampaignOrders, errors=[409], summary="Try orders")
    def post(self, request: Request, slug: str) -> Response:
        """Answers as giving the orders would, and saves nothing."""
        body = read_body(request, OrdersSubmission)
        answer = orders.check_orders(player_of(request), slug, body.turn, body.written, body.ready)
        return Response(_shown(answer))


class Versions(APIView):
    @describe(
        response=list[OrdersVersion], paged=True, errors=[409], summary="Every version of my orders"
    )
    def get(self, request: Request, slug: str, turn: int) -> Response:
        saved, restorable = orders.order_versions(player_of(request), slug, turn)
        return paged(request, saved, restorable)
