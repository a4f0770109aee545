"""The routes by which a deck assault is started and followed. Its orders go as a battle's do."""

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from backbone.api import describe, read_body
from players.authentication import player_of
from tactical.api.battles import listed
from tactical.api.history import AFTER, step_after
from tactical.services import assaults
from tactical.services.access import sides_played_by
from tactical.services.assaults import AssaultReport, DeckFrame, NewAssault
from tactical.services.status import BattleStatus, battle_status


class Assaults(APIView):
    for_any_campaign = True

    @describe(
        response=list[BattleStatus], paged=True, summary="My assaults", operation_id="assaults_list"
    )
    def get(self, request: Request) -> Response:
        """One that is part of a battle has that battle's slug."""
        player = player_of(request)
        slugs = [each.slug for each in assaults.assaults_of(player)]
        return listed(request, sides_played_by(player).filter(battle__slug__in=slugs))

    @describe(request=NewAssault, response=BattleStatus, status=201, summary="Start an assault")
    def post(self, request: Request) -> Response:
        player = player_of(request)
        battle = assaults.start_assault(player, read_body(request, NewAssault))
        return Response(battle_status(player, battle.slug), status=201)


class Deck(APIView):
    @describe(response=DeckFrame, errors=[409], summary="The deck as my side knows it")
    def get(self, request: Request, slug: str) -> Response:
        return Response(assaults.latest_frame(player_of(request), slug))


class Turns(APIView):
    @describe(
        response=list[DeckFrame],
        errors=[400],
        parameters=[AFTER],
        summary="Each turn's events, and the deck after it",
    )
    def get(self, request: Request, slug: str) -> Response:
        return Response(assaults.frames(player_of(request), slug, step_after(request)))


class Reports(APIView):
    @describe(response=list[AssaultReport], summary="Each assault in words, with a text plan")
    def get(self, request: Request, slug: str) -> Response:
        return Response(assaults.reports(player_of(request), slug))
