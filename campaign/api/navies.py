"""A campaign's navies. Where a body is a navy file, it is sent just as it would be uploaded."""

from typing import Literal

from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from backbone.api import describe, read_body
from campaign.services import lobby, lobby_navies
from campaign.services.lobby_navies import Listing
from players.authentication import player_of
from rulebook.ships.loans import loans
from rulebook.terms import Tag
from shipyard.api_shapes import NAVY_FILE, NavyTable, navy_table_of
from shipyard.navies_api import CORRECTIONS, sent_navy


class NavyInCampaign(Struct):
    """`navy`, `lent`, `objections` and `version` are empty for one that is a secret from you."""

    id: str
    name: str
    race: str
    brought_by: Tag | None  # with none, it is offered to everyone
    taken_by: list[Tag]
    status: Literal["ready", "waiting", "unsuitable"]
    navy: NavyTable | None
    lent: list[str]  # the stock designs that fill its gaps
    objections: list[str]
    version: str


class NavyVerdict(Struct, forbid_unknown_fields=True):
    """A navy that is not approved is sent back. With a `version`, it is that one or none."""

    approved: bool
    reason: str = ""
    version: str = ""


class CampaignNavies(APIView):
    @describe(
        response=list[NavyInCampaign],
        summary="The navies that are offered or brought",
        operation_id="campaigns_navies_list",
    )
    def get(self, request: Request, slug: str) -> Response:
        return Response(list(map(_shown, lobby_navies.listings(player_of(request), slug))))

    @describe(
        request=NAVY_FILE,
        or_file=True,
        response=NavyInCampaign,
        status=201,
        errors=[409],
        parameters=CORRECTIONS,
        summary="Offer a navy",
    )
    def post(self, request: Request, slug: str) -> Response:
        """For the moderator, in the lobby. The body is a navy file."""
        player = player_of(request)
        lobby.lobby_of(player, slug)
        key = lobby_navies.offer(player, slug, sent_navy(request))
        return Response(_shown(lobby_navies.listing(player, slug, key)), status=201)


class OneCampaignNavy(APIView):
    @describe(response=NavyInCampaign, summary="One of those navies")
    def get(self, request: Request, slug: str, key: str) -> Response:
        return Response(_shown(lobby_navies.listing(player_of(request), slug, key)))

    @describe(status=204, errors=[409], summary="Withdraw a navy")
    def delete(self, request: Request, slug: str, key: str) -> Response:
        """For the moderator, in the lobby. Seats that had it take their race's stock navy."""
        lobby_navies.remove(player_of(request), slug, key)
        return Response(status=204)


class NavyApproval(APIView):
    @describe(request=NavyVerdict, status=204, errors=[409], summary="Approve or refuse a navy")
    def post(self, request: Request, slug: str, key: str) -> Response:
        player, body = player_of(request), read_body(request, NavyVerdict)
        if body.approved:
            lobby_navies.approve(player, slug, key, body.version)
        else:
            lobby_navies.remove(player, slug, key, body.reason, body.version)
        return Response(status=204)


class SeatNavy(APIView):
    @describe(
        request=NAVY_FILE,
        or_file=True,
        response=NavyInCampaign,
        errors=[409],
        parameters=CORRECTIONS,
        summary="Bring a navy",
    )
    def put(self, request: Request, slug: str, tag: Tag) -> Response:
        """The body is a navy file. The moderator's, for a seat with no player, is also offered."""
        player = player_of(request)
        lobby.choosing_for(player, slug, tag, lock=False)
        key = lobby_navies.bring(player, slug, tag, sent_navy(request))
        return Response(_shown(lobby_navies.listing(player, slug, key)))


def _shown(listing: Listing) -> NavyInCampaign:
    navy = listing.navy
    return NavyInCampaign(
        id=listing.id,
        name=listing.name,
        race=listing.race,
        brought_by=listing.brought_by,
        taken_by=listing.taken_by,
        status=listing.status,
        navy=navy_table_of(navy) if navy else None,
        lent=[loan.design.name for loan in loans(navy, listing.roll)] if navy else [],
        objections=listing.objections,
        version=listing.version,
    )
