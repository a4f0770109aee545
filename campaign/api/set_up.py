"""The routes by which a moderator who does not play chooses the map and each faction's start."""

from typing import Annotated

from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from backbone.api import describe, read_body
from campaign.moderation import map_editor, set_up
from campaign.services.access import factions_of
from players.authentication import player_of
from rulebook.strategy.chart import Body, Chart
from rulebook.strategy.founding import Endowment
from rulebook.terms import Tag


class FactionStart(Struct, forbid_unknown_fields=True):
    """With no `home` it gets one by lot. Whatever else is null follows the options."""

    home: str = ""
    rp: Annotated[int, Meta(ge=100, le=10_000)] | None = None
    yard: bool | None = None
    mothership: bool | None = None


class Drawing(Struct):
    """With no `chart`, one is made at the start."""

    chart: Chart | None
    starts: dict[Tag, FactionStart]
    last_change: str  # what an undo would take back, if anything


class NewSystem(Struct, forbid_unknown_fields=True):
    name: Annotated[str, Meta(min_length=1)]
    bodies: list[Body]
    home: bool = False


class Destination(Struct, forbid_unknown_fields=True):
    to: str  # an empty hex


def _drawing(request: Request, slug: str) -> Response:
    campaign = set_up.drawing_table(player_of(request), slug, lock=False)
    starts = {
        f.tag: FactionStart(f.home, f.endowment.rp, f.endowment.yard, f.endowment.mothership)
        for f in factions_of(campaign)
    }
    return Response(Drawing(campaign.chart, starts, map_editor.last_change(campaign)))


class StarChart(APIView):
    @describe(response=Drawing, errors=[409], summary="The map, and each faction's start")
    def get(self, request: Request, slug: str) -> Response:
        return _drawing(request, slug)

    @describe(or_file=True, response=Drawing, errors=[409, 413], summary="Upload a map file")
    def put(self, request: Request, slug: str) -> Response:
        map_editor.upload(player_of(request), slug, request.body)
        return _drawing(request, slug)

    @describe(response=Drawing, errors=[409], summary="Discard the map")
    def delete(self, request: Request, slug: str) -> Response:
        map_editor.discard(player_of(request), slug)
        return _drawing(request, slug)


class Roll(APIView):
    @describe(response=Drawing, errors=[409], summary="Roll a new map")
    def post(self, request: Request, slug: str) -> Response:
        map_editor.reroll(player_of(request), slug)
        return _drawing(request, slug)


class Undo(APIView):
    @describe(response=Drawing, errors=[409], summary="Undo the last change to the map")
    def post(self, request: Request, slug: str) -> Response:
        map_editor.undo(player_of(request), slug)
        return _drawing(request, slug)


class Move(APIView):
    @describe(request=Destination, response=Drawing, errors=[409], summary="Move a system")
    def post(self, request: Request, slug: str, hex: str) -> Response:
        map_editor.move_system(player_of(request), slug, hex, read_body(request, Destination).to)
        return _drawing(request, slug)


class OneSystem(APIView):
    @describe(request=NewSystem, response=Drawing, errors=[409], summary="Put a system in a hex")
    def put(self, request: Request, slug: str, hex: str) -> Response:
        body = read_body(request, NewSystem)
        edit = map_editor.SystemEdit(hex, body.name, " ".join(body.bodies), body.home)
        map_editor.edit_system(player_of(request), slug, edit)
        return _drawing(request, slug)

    @describe(response=Drawing, errors=[409], summary="Empty a hex")
    def delete(self, request: Request, slug: str, hex: str) -> Response:
        map_editor.remove_system(player_of(request), slug, hex)
        return _drawing(request, slug)


class Endowments(APIView):
    @describe(request=FactionStart, response=Drawing, errors=[409], summary="Set a faction's start")
    def put(self, request: Request, slug: str, tag: Tag) -> Response:
        body = read_body(request, FactionStart)
        endowment = Endowment(body.rp, body.yard, body.mothership)
        set_up.endow(player_of(request), slug, {tag: set_up.Start(body.home, endowment)})
        return _drawing(request, slug)
