"""The routes by which a battle is started and fought."""

from django.db.models import Case, QuerySet, When
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from backbone.api import describe, paged, read_body
from players.authentication import player_of
from players.scopes import games_within, limits_of
from rulebook.battle.model.state import View
from tactical.models import Side
from tactical.services import board, discarding, skirmishes, status
from tactical.services.access import sides_listed_for
from tactical.services.skirmishes import FleetPick, Skirmish
from tactical.services.status import BattleStatus


class NewSkirmish(Skirmish, frozen=True, kw_only=True):
    scenario: str | None = None  # a scenario file's text, in place of sides, points and rules


class Consent(Struct):
    agree: bool


def listed(request: Request, sides: "QuerySet[Side]") -> Response:
    """Those being fought come first, and the newest first within each kind."""
    if (games := games_within(limits_of(request))) is not None:
        sides = sides.filter(battle__slug__in=games)
    slugs = sides.order_by(Case(When(battle__phase="ended", then=1), default=0), "-pk").values_list(
        "battle__slug", flat=True
    )
    return paged(request, slugs, lambda slug: status_for(request, slug))


def status_for(request: Request, slug: str) -> BattleStatus:
    found = status.battle_status(player_of(request), slug)
    if limits_of(request).read_only:
        for side in found.sides:
            side.invitation = None
    return found


class Battles(APIView):
    for_any_campaign = True

    @describe(
        response=list[BattleStatus], paged=True, summary="My battles", operation_id="battles_list"
    )
    def get(self, request: Request) -> Response:
        """Those being fought, and then those that have ended, the newest first."""
        return listed(request, sides_listed_for(player_of(request)))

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
        return Response(status_for(request, slug))


class Fleet(APIView):
    @describe(request=FleetPick, response=BattleStatus, errors=[409], summary="Pick my fleet")
    def put(self, request: Request, slug: str) -> Response:
        skirmishes.pick_fleet(player_of(request), slug, read_body(request, FleetPick))
        return Response(status.battle_status(player_of(request), slug))


class Discard(APIView):
    @describe(status=204, errors=[409], summary="Discard a skirmish")
    def post(self, request: Request, slug: str) -> Response:
        """It leaves the caller's lists. If it is under way, the other players are told."""
        discarding.discard(player_of(request), slug)
        return Response(status=204)


class Table(APIView):
    @describe(response=View, errors=[409], summary="The table as my side knows it")
    def get(self, request: Request, slug: str) -> Response:
        return Response(board.latest_table(board.as_reader(player_of(request), slug)))


class Sharing(APIView):
    @describe(request=Consent, response=BattleStatus, errors=[409], summary="Share the replay")
    def put(self, request: Request, slug: str) -> Response:
        """Once every player has agreed, `replay_url` opens for anyone."""
        agree = read_body(request, Consent).agree
        return Response(status.share_replay(player_of(request), slug, agree))
