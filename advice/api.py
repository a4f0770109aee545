"""The routes for suggested orders and for the odds."""

from drf_spectacular.utils import extend_schema, extend_schema_view
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from advice import odds_requests
from advice.odds_requests import OddsStudy
from advice.questions import ImaginedQuestion, PendingQuestion
from backbone.api import describe, paged, read_body
from campaign.services import orders as campaign_orders
from computer.advice.suggestions import Suggestion
from players.authentication import player_of
from tactical.services import orders as battle_orders


class OrdersToBuildOn(Struct, forbid_unknown_fields=True):
    """Without `text`, the suggestions are added to your saved orders."""

    text: str | None = None


class Suggest(APIView):
    saves_nothing = True
    kind = ""

    @describe(request=OrdersToBuildOn, response=Suggestion, errors=[409], summary="Suggest orders")
    def post(self, request: Request, slug: str) -> Response:
        """What the admiral would add to your orders. Nothing is saved."""
        service = campaign_orders if self.kind == "campaign" else battle_orders
        text = read_body(request, OrdersToBuildOn).text
        return Response(service.suggest_orders(player_of(request), slug, text))


class OddsRequests(APIView):
    kind = ""

    @describe(response=list[OddsStudy], paged=True, summary="The odds that I have asked for")
    def get(self, request: Request, slug: str) -> Response:
        return paged(request, odds_requests.requests_of(player_of(request), self.kind, slug))


@extend_schema_view(get=extend_schema(operation_id="campaigns_odds_list"))
class CampaignOddsRequests(OddsRequests):
    kind = "campaign"

    @describe(
        request=ImaginedQuestion,
        response=OddsStudy,
        status=202,
        errors=[409],
        summary="Ask for the odds of an imagined battle",
    )
    def post(self, request: Request, slug: str) -> Response:
        question = read_body(request, ImaginedQuestion)
        return Response(odds_requests.ask(player_of(request), slug, question), 202)


@extend_schema_view(get=extend_schema(operation_id="battles_odds_list"))
class BattleOddsRequests(OddsRequests):
    kind = "battle"

    @describe(
        request=PendingQuestion,
        response=OddsStudy,
        status=202,
        errors=[409],
        summary="Ask for the odds of this battle",
    )
    def post(self, request: Request, slug: str) -> Response:
        question = read_body(request, PendingQuestion)
        return Response(odds_requests.ask(player_of(request), slug, question), 202)


class OneOddsRequest(APIView):
    kind = ""

    @describe(response=OddsStudy, summary="The odds, or how far they have got")
    def get(self, request: Request, slug: str, study: int) -> Response:
        return Response(odds_requests.request_of(player_of(request), self.kind, slug, study))
