"""The moderator's routes. One who also plays is refused whatever would show or change a secret."""

from functools import reduce
from operator import or_
from typing import Any

from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from backbone.api import describe, paged, read_body
from campaign.api.orders import CampaignOrders, OrdersSubmission, replace_orders, tagged
from campaign.moderation import battles, overview, rulings
from campaign.moderation.access import require_moderator
from campaign.moderation.actions import ACTIONS
from campaign.services.access import faction_tagged, report_for
from campaign.services.orders import OrdersVersion, saved_by, versions_by
from campaign.services.reports import TurnReport, report_of
from players.authentication import player_of
from players.scopes import limits_of
from rulebook.strategy.chart import Body
from rulebook.strategy.fleets import Fleet
from rulebook.strategy.hexes import Hex
from rulebook.strategy.report import Section
from rulebook.strategy.view import View
from rulebook.terms import Tag
from tactical.services.results import Papers, papers_of

AnyAction: Any = reduce(or_, ACTIONS)


class TrueSystem(Struct):
    hex: Hex
    name: str
    bodies: tuple[Body, ...]
    yard: bool
    owner: Tag | None


class WholeMap(Struct):
    """Everything as it is. Treasuries and fleets are by faction."""

    systems: list[TrueSystem]
    treasuries: dict[str, int]
    fleets: dict[Tag, list[Fleet]]
    designs: dict[Tag, list[str]]  # those of which a faction can be given ships


class Dashboard(APIView):
    @describe(response=overview.Overview, errors=[409], summary="The moderator's dashboard")
    def get(self, request: Request, slug: str) -> Response:
        seen = overview.overview(player_of(request), slug)
        if limits_of(request).read_only:
            for seat in seen.seats:
                seat.invitation = None
        return Response(seen)

    @describe(request=AnyAction, status=204, errors=[409], summary="Act as moderator")
    def post(self, request: Request, slug: str) -> Response:
        """Each action is written in the log that players read."""
        read_body(request, AnyAction).carry_out(player_of(request), slug)
        return Response(status=204)


class Map(APIView):
    @describe(response=WholeMap, errors=[409], summary="Every system and fleet")
    def get(self, request: Request, slug: str) -> Response:
        state = overview.whole_state(player_of(request), slug)
        systems = state.systems.items()
        return Response(
            WholeMap(
                [TrueSystem(hex, s.name, s.bodies, s.yard, s.owner) for hex, s in systems],
                {tag: faction.treasury for tag, faction in state.factions.items()},
                {tag: faction.fleets for tag, faction in state.factions.items()},
                {tag: list(state.designs_of(tag)) for tag in state.factions},
            )
        )


class Preview(APIView):
    @describe(response=dict[str, list[Section]], errors=[409], summary="Try the turn")
    def get(self, request: Request, slug: str) -> Response:
        """Each faction's report if orders closed now, up to the battles, with unrelated dice."""
        return Response(overview.preview(player_of(request), slug))


class FactionView(APIView):
    @describe(response=View, errors=[409], summary="What a faction knows")
    def get(self, request: Request, slug: str, tag: Tag) -> Response:
        return Response(report_for(overview.faction_seen_by(player_of(request), slug, tag)).view)


class FactionReport(APIView):
    @describe(response=TurnReport, errors=[409], summary="A faction's latest report")
    def get(self, request: Request, slug: str, tag: Tag) -> Response:
        return Response(report_of(overview.faction_seen_by(player_of(request), slug, tag), None))


class EarlierView(APIView):
    @describe(response=View, errors=[409], summary="What a faction knew as a turn opened")
    def get(self, request: Request, slug: str, tag: Tag, turn: int) -> Response:
        faction = overview.faction_seen_by(player_of(request), slug, tag)
        return Response(report_for(faction, turn).view)


class EarlierReport(APIView):
    @describe(response=TurnReport, errors=[409], summary="A faction's report for a turn")
    def get(self, request: Request, slug: str, tag: Tag, turn: int) -> Response:
        return Response(report_of(overview.faction_seen_by(player_of(request), slug, tag), turn))


class OrderVersions(APIView):
    @describe(
        response=list[OrdersVersion], paged=True, errors=[409], summary="A faction's turn of orders"
    )
    def get(self, request: Request, slug: str, tag: Tag, turn: int) -> Response:
        """Every version, the newest first."""
        faction = overview.faction_seen_by(player_of(request), slug, tag)
        return paged(request, *versions_by(faction, turn))


class FactionOrders(APIView):
    @describe(response=CampaignOrders, errors=[409], summary="A faction's saved orders")
    def get(self, request: Request, slug: str, tag: Tag) -> Response:
        return tagged(saved_by(overview.faction_seen_by(player_of(request), slug, tag)))

    @describe(
        request=OrdersSubmission,
        response=CampaignOrders,
        errors=[409, 412],
        summary="Enter orders for a player",
    )
    def put(self, request: Request, slug: str, tag: Tag) -> Response:
        player = player_of(request)
        return replace_orders(
            request,
            lambda lock: faction_tagged(
                require_moderator(player, slug, sighted=True, lock=lock), tag
            ),
            lambda turn, text, ready: rulings.enter_orders(
                player, slug, tag, turn, text, bool(ready)
            ),
        )


class OpenBattle(APIView):
    @describe(response=Papers, errors=[409], summary="An open battle, and any disputed result")
    def get(self, request: Request, slug: str, battle: str) -> Response:
        """Answer with the action `rule`, `enter_result` or `finish_battle`."""
        return Response(papers_of(battles.battle_to_rule_on(player_of(request), slug, battle)))
