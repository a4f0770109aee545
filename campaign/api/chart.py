"""What the star map asks, so that the browser need hold no rule."""

from drf_spectacular.utils import OpenApiParameter
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from backbone.api import describe
from backbone.errors import NotFound, Refused
from campaign.services.moves import overfilled_by
from campaign.services.reports import faction_view
from players.authentication import player_of
from rulebook.orders.names import Refusal
from rulebook.orders.new_ships import ship_list
from rulebook.strategy.hexes import Hex, is_hex, on_chart
from rulebook.strategy.routes import reach


class OneJump(Struct):
    """The hexes in which a jump from `hex` may end."""

    hex: Hex
    reach: list[Hex]
    overfills: dict[Hex, str] = {}  # those with no room for the fleet or ships named, and why


class Reach(APIView):
    @describe(
        response=OneJump,
        errors=[409],
        parameters=[OpenApiParameter("fleet", str), OpenApiParameter("ships", str)],
        summary="Where one jump from a hex may end",
    )
    def get(self, request: Request, slug: str, hex: str) -> Response:
        """Name a `fleet` there, or `ships` as a MOVE lists them, to learn which of those
        hexes it would overfill, as your saved orders stand.
        """
        player, asked = player_of(request), request.query_params
        view = faction_view(player, slug)
        if not (is_hex(hex) and on_chart(hex, view.width, view.height)):
            raise NotFound("The chart has no such hex.")
        listed = asked.get("ships", "")
        try:
            ids = ship_list(listed) or tuple(listed.replace(",", " ").upper().split())
        except Refusal as refusal:
            raise Refused(f"That move cannot be tried: {refusal}") from None
        ships = ids or asked.get("fleet")
        overfills = overfilled_by(player, slug, ships, hex) if ships else {}
        return Response(OneJump(hex, reach(view, hex), overfills))
