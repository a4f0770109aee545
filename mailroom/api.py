from datetime import datetime
from typing import Annotated

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from backbone.api import describe, paged, read_body
from backbone.errors import bad_field
from campaign.api.lobby import SeatMade, seat_made
from campaign.services.access import campaign_for
from mailroom.invitations import invite
from mailroom.models import IncomingMail
from mailroom.post_book import incoming_mail_for
from players.authentication import player_of
from rulebook.terms import Tag


class Guest(Struct):
    """In a campaign under way, `faction` is the tag of the seat whose player is to be replaced."""

    address: Annotated[str, Meta(max_length=254)]
    faction: Tag | None = None


class MailReceived(Struct):
    received_at: datetime
    player: str | None
    fate: IncomingMail.Fate


class Invitations(APIView):
    @describe(request=Guest, response=SeatMade, status=201, errors=[409], summary="Invite by mail")
    def post(self, request: Request, slug: str) -> Response:
        guest = read_body(request, Guest)
        address = guest.address.strip()
        try:
            validate_email(address)
        except ValidationError:
            raise bad_field("address", "Expected an e-mail address") from None
        faction = invite(player_of(request), slug, address, guest.faction)
        # With the link, a moderator who plays could take the seat under another name.
        made = SeatMade(faction.tag, None) if faction.campaign.blind else seat_made(faction)
        return Response(made, status=201)


class PostBook(APIView):
    @describe(response=list[MailReceived], paged=True, summary="What became of each mail")
    def get(self, request: Request, slug: str) -> Response:
        player = player_of(request)
        return paged(request, incoming_mail_for(player, campaign_for(player, slug)), _received)


def _received(incoming: IncomingMail) -> MailReceived:
    sender = incoming.player.username if incoming.player else None
    return MailReceived(incoming.received_at, sender, IncomingMail.Fate(incoming.fate))
