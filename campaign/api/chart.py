"""What the star map asks, so that the browser need hold no rule."""

from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from backbone.api import describe
from backbone.errors import NotFound
from campaign.services.reports import faction_view
from players.authentication import player_of
from rulebook.strategy.hexes import Hex, is_hex, on_chart
from rulebook.strategy.routes import reach


class OneJump(Struct):
    """The hexes in which a jump from `hex` may end."""

    hex: Hex
    reach: list[Hex]


class Reach(APIView):
    @describe(response=OneJump, errors=[409], summary="Where one jump from a hex may end")
    def get(self, request: Request, slug: str, hex: str) -> Response:
        view = faction_view(player_of(request), slug)
        if not (is_hex(hex) and on_chart(hex, view.width, view.height)):
            raise NotFound("The chart has no such hex.")
        return Response(OneJump(hex, reach(view, hex)))
