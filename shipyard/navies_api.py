"""The navies in a library. A request's body is a navy file, or any design file."""

from drf_spectacular.utils import OpenApiParameter
from msgspec import Struct, field
from msgspec.structs import asdict
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from backbone.api import describe, paged, read_body
from backbone.errors import bad_field
from players.authentication import player_of
from rulebook.errors import BadInput
from rulebook.files.documents import read_document
from rulebook.files.fields import BadValue, Name
from rulebook.ships.classes import class_of
from rulebook.ships.loans import loans
from rulebook.ships.navy import Navy
from rulebook.ships.navyfile import NavyDraft, inspect_navy
from rulebook.ships.pricing import npv
from rulebook.ships.shiptable import Reading
from rulebook.ships.writing import navy_as_toml
from shipyard import navies
from shipyard.api import RACE_PARAMETER, Sharing, race_in, sent_file
from shipyard.api_shapes import NAVY_FILE, NavyTable, navy_table_of
from shipyard.models import SavedNavy
from shipyard.navy_files import UNNAMED, draft_of, ship_warnings

CORRECTIONS = [
    OpenApiParameter("name", str, description="The navy's, in place of the file's own."),
    RACE_PARAMETER,
    OpenApiParameter(
        "class", str, many=True, description="A ship's name and its class, as `Ark:CVL`."
    ),
    OpenApiParameter("without", str, many=True, description="The name of a ship to leave out."),
    OpenApiParameter("without_faulty", bool, description="Leaves out the ships with problems."),
]


class LentDesign(Struct):
    lack: str  # such as "a scout"
    design: str  # the name of the stock design


class LibraryNavy(Struct):
    id: int
    url: str
    navy: NavyTable
    loans: list[LentDesign]
    share_link: str | None


class LibraryNavyInFull(LibraryNavy):
    objections: list[str]  # what keeps it out of a campaign with the usual options
    limits: list[str]  # and out of one with `navy_limits`
    toml: str  # the same navy, as a file


class ReviewedShip(Struct):
    name: str | None
    ship_class: str | None = field(name="class")
    npv: int | None
    quantity: int
    warnings: list[str]
    problems: list[str]


class NavyReview(Struct):
    name: str
    race: str
    ships: list[ReviewedShip]
    problems: list[str]  # all that would stop the same request being saved
    # These three are of the navy that would be saved, and are empty if it has problems.
    loans: list[LentDesign] = []
    objections: list[str] = []
    limits: list[str] = []


def sent_navy(request: Request) -> Navy:
    """The request's body, with the `CORRECTIONS` of its query."""
    return _corrected(request, _sent_draft(request))


def _sent_draft(request: Request, called: str = UNNAMED) -> NavyDraft:
    race, document = race_in(request), read_document(sent_file(request).data)
    if "name" not in request.query_params:
        read = draft_of if document.get("name") == UNNAMED else inspect_navy
        return read(document, called, race)
    try:
        name = Name().read(request.query_params["name"])
    except BadValue as error:
        raise bad_field("name", str(error)) from None
    return draft_of(document, name, race)


def _corrected(request: Request, draft: NavyDraft) -> Navy:
    query = request.query_params
    pairs = [each.rpartition(":") for each in query.getlist("class")]
    if not all(name for name, _, _ in pairs):
        raise bad_field("class", "Expected a ship's name and its class, as Ark:CVL")
    without_faulty = query.get("without_faulty", "false").lower()
    if without_faulty not in ("true", "false"):
        raise bad_field("without_faulty", "Expected true or false")
    return draft.navy(
        classes={name: code for name, _, code in pairs},
        without=query.getlist("without"),
        without_faulty=without_faulty == "true",
    )


def _lent(navy: Navy) -> list[LentDesign]:
    return [LentDesign(loan.lack, loan.design.name) for loan in loans(navy)]


def _listed(found: SavedNavy) -> LibraryNavy:
    navy, url = found.navy, found.get_absolute_url()
    return LibraryNavy(found.pk, url, navy_table_of(navy), _lent(navy), navies.navy_link(found))


def _in_full(found: SavedNavy) -> LibraryNavyInFull:
    objections, limits = navies.fitness(found.navy)
    return LibraryNavyInFull(
        **asdict(_listed(found)),
        objections=objections,
        limits=limits,
        toml=navy_as_toml(found.navy),
    )


def _reviewed(ship: Reading, navy: Navy) -> ReviewedShip:
    if ship.design is None:
        return ReviewedShip(ship.name, None, None, ship.quantity, [], ship.problems)
    design = next((each for each in navy.designs if each.name == ship.name), ship.design)
    warnings = ship_warnings(ship)
    return ReviewedShip(ship.name, class_of(design), npv(design), ship.quantity, warnings, [])


class OwnNavies(APIView):
    @describe(
        response=list[LibraryNavy],
        paged=True,
        summary="My navies",
        operation_id="library_navies_list",
    )
    def get(self, request: Request) -> Response:
        return paged(request, navies.saved_navies(player_of(request)), _listed)

    @describe(
        request=NAVY_FILE,
        or_file=True,
        response=LibraryNavyInFull,
        status=201,
        parameters=CORRECTIONS,
        summary="Import a navy",
    )
    def post(self, request: Request) -> Response:
        """Nothing is overwritten: a namesake takes a mark, and one that you have is given."""
        navy = sent_navy(request)
        return Response(_in_full(navies.keep_navy(player_of(request), navy)), status=201)


class Reviewer(APIView):
    saves_nothing = for_any_campaign = True

    @describe(
        request=NAVY_FILE,
        or_file=True,
        response=NavyReview,
        parameters=CORRECTIONS,
        summary="Review a navy file",
    )
    def post(self, request: Request) -> Response:
        """What importing it would give, ship by ship. Saves nothing."""
        draft = _sent_draft(request)
        try:
            navy, problems = _corrected(request, draft), []
        except BadInput as error:
            navy, problems = draft.heading, error.problems
        ships = [_reviewed(ship, navy) for ship in draft.ships]
        review = NavyReview(navy.name, navy.race, ships, problems)
        if not problems:
            review.loans = _lent(navy)
            review.objections, review.limits = navies.fitness(navy)
        return Response(review)


class OneNavy(APIView):
    @describe(response=LibraryNavyInFull, summary="One of my navies")
    def get(self, request: Request, navy_id: int) -> Response:
        return Response(_in_full(navies.saved_navy(player_of(request), navy_id)))

    @describe(
        request=NAVY_FILE,
        or_file=True,
        response=LibraryNavyInFull,
        parameters=CORRECTIONS,
        summary="Replace a navy",
    )
    def put(self, request: Request, navy_id: int) -> Response:
        """It keeps its name if the file has none, and its link if it is shared."""
        player = player_of(request)
        draft = _sent_draft(request, navies.saved_navy(player, navy_id).navy.name)
        return Response(_in_full(navies.replace_navy(player, navy_id, _corrected(request, draft))))

    @describe(status=204, summary="Delete a navy")
    def delete(self, request: Request, navy_id: int) -> Response:
        navies.discard_navy(player_of(request), navy_id)
        return Response(status=204)


class NavySharing(APIView):
    @describe(request=Sharing, response=LibraryNavy, summary="Share a navy by link, or stop")
    def put(self, request: Request, navy_id: int) -> Response:
        wanted = read_body(request, Sharing).shared
        return Response(_listed(navies.share_navy(player_of(request), navy_id, wanted)))


class SharedNavy(APIView):
    @describe(response=NavyTable, summary="A navy that someone has shared")
    def get(self, request: Request, token: str) -> Response:
        """`token` is the last part of its link. To copy it, import the answer."""
        return Response(navy_table_of(navies.shared_navy(token).navy))
