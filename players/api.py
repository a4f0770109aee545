from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from backbone.api import describe
from backbone.links import absolute_url
from players.authentication import player_of
from players.models import Seat, User
from players.scopes import limits_of
from players.seats import claim_seat, invited_seat
from players.summaries import GameSummary, summary_for


class Account(Struct):
    """The caller's own account, and the limits of the token in use."""

    username: str
    email: str
    time_zone: str
    read_only: bool
    campaign: str | None


class SeatOffered(Struct):
    """`slug` names the campaign or battle that the seat is in.

    A campaign has a `summary`, while the seat is open or is yours.
    """

    title: str
    slug: str
    url: str
    is_open: bool
    summary: GameSummary | None


class Me(APIView):
    for_any_campaign = True

    @describe(response=Account, summary="Who am I?")
    def get(self, request: Request) -> Response:
        """The account that the token or session belongs to."""
        player, token = player_of(request), limits_of(request)
        limits = token.read_only, token.campaign or None
        return Response(Account(player.username, player.email, player.time_zone, *limits))


class Invitation(APIView):
    @describe(response=SeatOffered, summary="What an invitation offers")
    def get(self, request: Request, token: str) -> Response:
        """`token` is the last part of the invitation's link."""
        return Response(_offered(invited_seat(token), player_of(request)))

    @describe(response=SeatOffered, errors=[409], summary="Take the seat")
    def post(self, request: Request, token: str) -> Response:
        player = player_of(request)
        return Response(_offered(claim_seat(token, player), player))


def _offered(seat: Seat, caller: User) -> SeatOffered:
    slug = seat.url.strip("/").rpartition("/")[2]
    summary = summary_for(seat, caller)
    return SeatOffered(seat.title, slug, absolute_url(seat.url), seat.is_open, summary)
