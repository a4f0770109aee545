"""The routes by which a battle is started and fought."""

from msgspec import Struct
from msgspec.structs import asdict
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from backbone.api import describe, read_body
from players.authentication import player_of
from rulebook.battle.state import View
from tactical.services import board, orders, skirmishes, status
from tactical.services.access import side_for, view_for
from tactical.services.orders import BattleOrdersAnswer
from tactical.services.skirmishes import FleetPick, Skirmish
from tactical.services.status import BattleStatus


class NewSkirmish(Skirmish, frozen=True, kw_only=True):
    scenario: str | None = None  # a scenario file's text, in place of sides, points and rules


class BattleSubmission(Struct):
    step: int
    text: str
    ready: bool | None = None  # if left out: as READY or UNREADY says, or unready if changed


class OrdersSoFar(Struct):
    text: str = ""


class Consent(Struct):
    agree: bool


class Battles(APIView):
    @describe(response=list[BattleStatus], summary="My battles", operation_id="battles_list")
    def get(self, request: Request) -> Response:
        """Those being fought, and then the latest fifty that have ended."""
        player = player_of(request)
        fighting = status.battles_of(player, ended=False, most=1000)
        return Response(fighting + status.battles_of(player, ended=True))

    @describe(request=NewSkirmish, response=BattleStatus, status=201, summary="Start a skirmish")
    def post(self, request: Request) -> Response:
        player, body = player_of(request), read_body(request, NewSkirmish)
        if body.scenario is None:
            battle = skirmishes.start_skirmish(player, body)
        else:
            battle = skirmishes.start_scenario(player, body.scenario.encode(), body)
        return Response(status.battle_status(player, battle.slug), status=201)


class Status(APIView):
    @describe(response=BattleStatus, summary="The step, the deadline and who we wait for")
    def get(self, request: Request, slug: str) -> Response:
        return Response(status.battle_status(player_of(request), slug))


class Fleet(APIView):
    @describe(request=FleetPick, response=BattleStatus, errors=[409], summary="Pick my fleet")
    def put(self, request: Request, slug: str) -> Response:
        skirmishes.pick_fleet(player_of(request), slug, read_body(request, FleetPick))
        return Response(status.battle_status(player_of(request), slug))


class Table(APIView):
    @describe(response=View, errors=[409], summary="The table as my side knows it")
    def get(self, request: Request, slug: str) -> Response:
        return Response(view_for(side_for(player_of(request), slug)))


class Orders(APIView):
    @describe(response=BattleOrdersAnswer, summary="My saved orders")
    def get(self, request: Request, slug: str) -> Response:
        return Response(orders.saved_orders(player_of(request), slug))

    @describe(
        request=BattleSubmission, response=BattleOrdersAnswer, errors=[409], summary="Give orders"
    )
    def put(self, request: Request, slug: str) -> Response:
        """Replaces this step's orders. FIGHT, DEFEND AT and PROXY are given here too."""
        body = read_body(request, BattleSubmission)
        return Response(orders.submit_orders(player_of(request), slug, **asdict(body)))


class OrdersCheck(APIView):
    @describe(
        request=BattleSubmission, response=BattleOrdersAnswer, errors=[409], summary="Try orders"
    )
    def post(self, request: Request, slug: str) -> Response:
        """Answers as giving the orders would, and saves nothing."""
        body = read_body(request, BattleSubmission)
        return Response(orders.check_orders(player_of(request), slug, **asdict(body)))


class Choices(APIView):
    @describe(
        request=OrdersSoFar,
        response=board.ShipChoices,
        errors=[409],
        summary="A ship's legal moves, expected damage and salvo reach",
    )
    def post(self, request: Request, slug: str, ship: str) -> Response:
        text = read_body(request, OrdersSoFar).text
        return Response(board.ship_choices(player_of(request), slug, ship, text))


class Sharing(APIView):
    @describe(request=Consent, response=BattleStatus, errors=[409], summary="Share the replay")
    def put(self, request: Request, slug: str) -> Response:
        """Once every player has agreed, `replay_url` opens for anyone."""
        agree = read_body(request, Consent).agree
        return Response(status.share_replay(player_of(request), slug, agree))
