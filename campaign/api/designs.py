"""Designs in a campaign. Where a body is a design file, it is sent just as it would be uploaded."""

from drf_spectacular.utils import OpenApiParameter
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from backbone.api import describe, read_body
from campaign.services import designs
from players.authentication import player_of
from rulebook.ships.doctrine import Doctrine
from rulebook.ships.pricing import npv
from rulebook.strategy.register import Entry, Source
from rulebook.terms import Tag
from shipyard import library
from shipyard.api import sent_file
from shipyard.api_shapes import DESIGN_FILE, DesignTable, table_of
from shipyard.files import version_of


class KnownDesign(Struct):
    faction: Tag
    source: Source
    built: bool
    npv: int
    design: DesignTable
    version: str  # changes whenever the design does
    reason: str  # why it was refused or ruled out


class KnownDesigns(Struct):
    may_design: bool
    needs_approval: bool
    doctrine: Doctrine | None
    designs: list[KnownDesign]


class Filed(Struct):
    notes: list[str]


class Approval(Struct, forbid_unknown_fields=True):
    faction: Tag
    name: str
    approved: bool
    reason: str = ""
    version: str = ""  # as it was listed. If the design has changed since, the answer is 409


class NewName(Struct, forbid_unknown_fields=True):
    name: str
    new_name: str


class ChosenDesign(Struct, forbid_unknown_fields=True):
    """`unapproved` picks the version that waits or is set aside."""

    faction: Tag
    name: str
    unapproved: bool = False


def _known(entry: Entry) -> KnownDesign:
    design = entry.design
    return KnownDesign(
        faction=entry.faction,
        source=entry.source,
        built=entry.built,
        npv=npv(design),
        design=table_of(design),
        version=version_of(design),
        reason=entry.reason,
    )


class Designs(APIView):
    @describe(response=KnownDesigns, errors=[409], summary="The designs that I know of")
    def get(self, request: Request, slug: str) -> Response:
        known = designs.dossier(player_of(request), slug)
        listed = list(map(_known, known.entries))
        return Response(
            KnownDesigns(known.may_design, known.needs_approval, known.doctrine, listed)
        )

    @describe(
        request=DESIGN_FILE,
        or_file=True,
        response=Filed,
        status=201,
        errors=[409],
        summary="Submit designs",
    )
    def post(self, request: Request, slug: str) -> Response:
        """All the file's designs are taken, or none.

        One replaces an unbuilt one of its name and class, which is then kept in your library.
        """
        delivery = designs.submit_files(player_of(request), slug, [sent_file(request)])
        return Response(Filed(delivery.notes), status=201)

    @describe(
        response=Filed,
        errors=[400, 409],
        parameters=[OpenApiParameter("name", str, required=True)],
        summary="Withdraw an unbuilt design",
    )
    def delete(self, request: Request, slug: str) -> Response:
        name = request.query_params.get("name", "")
        return Response(Filed(designs.withdraw(player_of(request), slug, name)))


class Names(APIView):
    @describe(request=NewName, response=Filed, errors=[409], summary="Rename an unbuilt design")
    def post(self, request: Request, slug: str) -> Response:
        body = read_body(request, NewName)
        return Response(Filed(designs.rename(player_of(request), slug, body.name, body.new_name)))


class Copies(APIView):
    @describe(
        request=ChosenDesign,
        response=Filed,
        errors=[409],
        summary="Save a design to my library",
    )
    def post(self, request: Request, slug: str) -> Response:
        player, body = player_of(request), read_body(request, ChosenDesign)
        entry = designs.find_entry(
            player, slug, body.faction, body.name, unapproved=body.unapproved
        )
        return Response(Filed(list(map(str, library.shelve(player, [entry.design])))))


class FactionDoctrine(APIView):
    @describe(request=Doctrine, response=Filed, errors=[409], summary="Declare my doctrine")
    def put(self, request: Request, slug: str) -> Response:
        doctrine = read_body(request, Doctrine)
        return Response(Filed(designs.declare_doctrine(player_of(request), slug, doctrine)))


class Approvals(APIView):
    @describe(request=Approval, status=204, errors=[409], summary="Approve or refuse a design")
    def post(self, request: Request, slug: str) -> Response:
        body = read_body(request, Approval)
        designs.judge(
            player_of(request),
            slug,
            body.faction,
            body.name,
            body.approved,
            body.reason,
            body.version,
        )
        return Response(status=204)


class ModeratorsList(APIView):
    @describe(
        request=DESIGN_FILE,
        or_file=True,
        response=Filed,
        status=201,
        errors=[409],
        summary="Add designs for all, or for one faction",
        parameters=[
            OpenApiParameter("faction", str, description="The tag of the only one to get them.")
        ],
    )
    def post(self, request: Request, slug: str) -> Response:
        """For the moderator. These designs are exempt from the limits on players' own."""
        to = Tag(request.query_params.get("faction", ""))
        delivery = designs.issue_files(player_of(request), slug, [sent_file(request)], to)
        return Response(Filed(delivery.notes), status=201)
