"""The routes that tell a campaign's story: to its members by its slug, or to anyone by its link."""

from typing import get_args

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.response import Response

from backbone.api import describe, paged
from backbone.api.paging import Chained, query_number
from backbone.api.views import ShareableView
from backbone.errors import bad_field
from campaign.history import records, ships
from campaign.history.gate import Reader
from campaign.history.gazette import Gazette, gazette_of
from campaign.history.review import WarReview, review_of
from campaign.history.standings import Standings, standings_of
from campaign.keepsake import keepsake
from campaign.services.readers import reader_for, spectator
from players.authentication import player_of
from rulebook.strategy.view import SystemView

_TURN = OpenApiParameter("turn", int, description="An earlier turn, as it opened.")
_ROLLS = get_args(ships.Roll)
_ROLL = OpenApiParameter("roll", str, enum=_ROLLS, description="Only these. `met` are rivals'.")


def _turn_asked(request: Request) -> int | None:
    return query_number(request, "turn", 0, 0) if "turn" in request.query_params else None


class StoryView(ShareableView):
    def reader(self) -> Reader:
        if self.public:
            return spectator(self.kwargs["token"])
        return reader_for(player_of(self.request), self.kwargs["slug"])


class Systems(StoryView):
    @describe(
        response=list[SystemView],
        paged=True,
        parameters=[_TURN],
        errors=[409],
        operation_id="campaigns_systems_list",
        summary="The systems, as I know them",
    )
    def get(self, request: Request, slug: str) -> Response:
        return paged(request, self.reader().systems(_turn_asked(request)))


class OneSystem(StoryView):
    @describe(response=records.SystemHistory, errors=[409], summary="A system's history")
    def get(self, request: Request, slug: str, hex: str) -> Response:
        return Response(records.system_history(self.reader(), hex))


class Fleets(StoryView):
    @describe(
        response=list[ships.KnownFleet],
        paged=True,
        parameters=[_TURN],
        errors=[409],
        summary="My fleets",
    )
    def get(self, request: Request, slug: str) -> Response:
        """Every faction's, for a moderator who does not play, and once the campaign is closed."""
        return paged(request, ships.fleets_of(self.reader(), _turn_asked(request)))


class Ships(StoryView):
    @describe(
        response=list[ships.KnownShip],
        paged=True,
        parameters=[_ROLL],
        errors=[409],
        operation_id="campaigns_ships_list",
        summary="The ships that I know of",
    )
    def get(self, request: Request, slug: str) -> Response:
        """Those in service first, then the lost, the scrapped, and rivals' that have been met."""
        reader, asked = self.reader(), request.query_params.get("roll")
        if asked not in (None, *_ROLLS):
            raise bad_field("roll", f"Expected one of {', '.join(_ROLLS)}")
        rolls = [ships.roll_of(reader, roll) for roll in _ROLLS if asked in (None, roll)]
        return paged(request, Chained(*rolls), ships.known)


class OneShip(StoryView):
    @describe(response=records.ServiceRecord, errors=[409], summary="A ship's service record")
    def get(self, request: Request, slug: str, ship: str) -> Response:
        return Response(records.service_record(self.reader(), ship))


class LatestGazette(StoryView):
    @describe(response=Gazette, errors=[409], summary="The latest gazette")
    def get(self, request: Request, **route: str) -> Response:
        reader = self.reader()
        return Response(gazette_of(reader, reader.campaign.latest_edition))


class EarlierGazette(StoryView):
    @describe(response=Gazette, errors=[409], summary="The gazette of a turn")
    def get(self, request: Request, turn: int, **route: str) -> Response:
        return Response(gazette_of(self.reader(), turn))


class Table(StoryView):
    @describe(response=Standings, errors=[409], summary="The standings, and each faction's course")
    def get(self, request: Request, **route: str) -> Response:
        return Response(standings_of(self.reader()))


class Review(StoryView):
    @describe(response=WarReview, errors=[409], summary="The war in review, once it is closed")
    def get(self, request: Request, **route: str) -> Response:
        return Response(review_of(self.reader(), for_spectators=self.public))


class Keepsake(StoryView):
    @describe(download="text/html", errors=[409], summary="The review as one page, to keep")
    def get(self, request: Request, **route: str) -> HttpResponse:
        return keepsake(self.reader())
