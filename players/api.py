import msgspec
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from backbone.api import describe
from players.authentication import player_of


class Account(msgspec.Struct):
    """The caller's own account."""

    username: str
    email: str
    time_zone: str


class Me(APIView):
    @describe(response=Account, summary="Who am I?")
    def get(self, request: Request) -> Response:
        """The account that the token or session belongs to."""
        player = player_of(request)
        return Response(Account(player.username, player.email, player.time_zone))
