from typing import Annotated

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from backbone.api import describe, read_body
from backbone.errors import bad_field
from campaign.api.lobby import SeatMade, seat_made
from mailroom.invitations import invite
from players.authentication import player_of


class Guest(Struct):
    address: Annotated[str, Meta(max_length=254)]


class Invitations(APIView):
    @describe(request=Guest, response=SeatMade, status=201, errors=[409], summary="Invite by mail")
    def post(self, request: Request, slug: str) -> Response:
        address = read_body(request, Guest).address.strip()
        try:
            validate_email(address)
        except ValidationError:
            raise bad_field("address", "Expected an e-mail address") from None
        return Response(seat_made(invite(player_of(request), slug, address)), status=201)
