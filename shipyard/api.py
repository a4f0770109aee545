"""The library and the pricer. A request's body is a design file, just as it would be uploaded."""

from drf_spectacular.utils import OpenApiParameter
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from backbone.api import describe, paged, read_body
from backbone.errors import Refused
from players.authentication import player_of
from rulebook.files.documents import read_document
from rulebook.ships.designfile import ships_in
from rulebook.ships.pricing import npv
from rulebook.ships.races import RACES
from rulebook.ships.stock import navies
from rulebook.ships.writing import as_toml
from shipyard import library
from shipyard.api_shapes import DESIGN_FILE, DesignTable, table_of
from shipyard.files import File, check_count
from shipyard.models import Blueprint
from shipyard.quotes import Quote, Refusal, quote_each

RACE_PARAMETER = OpenApiParameter(
    "race", str, enum=list(RACES), description="Of a Ship Builder file."
)


class SavedDesign(Struct):
    id: int
    url: str
    npv: int
    design: DesignTable
    share_link: str | None
    toml: str  # the same design, as a file


class Imported(Struct):
    designs: list[SavedDesign]
    notes: list[str]
    added: int  # those of `designs` that were not in the library already


class Sharing(Struct):
    shared: bool


class PricedDesign(Struct):
    npv: int
    design: DesignTable


class StockNavy(Struct):
    id: str
    name: str
    race: str
    description: str
    designs: list[PricedDesign]


class Price(Struct):
    sound: list[Quote]
    faulty: list[Refusal]


def sent_file(request: Request) -> File:
    if request.content_type.startswith("multipart/"):
        raise Refused("Send the design file itself as the body, not in a form.")
    return File("", request.body)


def race_in(request: Request) -> str | None:
    race = request.query_params.get("race")
    if race is not None and race not in RACES:
        raise Refused(f"race is one of {', '.join(RACES)}.")
    return race


def _saved(found: Blueprint) -> SavedDesign:
    design, link = found.design, library.share_link(found)
    url, toml = found.get_absolute_url(), as_toml([design])
    return SavedDesign(found.pk, url, npv(design), table_of(design), link, toml)


def _imported(saved: list[library.Shelved], notes: list[str]) -> Imported:
    added = sum(each.is_new for each in saved)
    return Imported([_saved(each.blueprint) for each in saved], notes, added)


class Library(APIView):
    @describe(
        response=list[SavedDesign], paged=True, summary="My designs", operation_id="designs_list"
    )
    def get(self, request: Request) -> Response:
        return paged(request, list(library.blueprints(player_of(request))), _saved)

    @describe(
        request=DESIGN_FILE,
        or_file=True,
        response=Imported,
        status=201,
        parameters=[RACE_PARAMETER],
        summary="Import",
    )
    def post(self, request: Request) -> Response:
        """The body is a design file: ours in TOML or JSON, or the Ship Builder's."""
        player, race = player_of(request), race_in(request)
        saved, notes = library.import_files(player, [sent_file(request)], race)
        return Response(_imported(saved, notes), status=201)


class OneDesign(APIView):
    @describe(response=SavedDesign, summary="One of my designs")
    def get(self, request: Request, number: int) -> Response:
        return Response(_saved(library.blueprint(player_of(request), number)))

    @describe(request=DESIGN_FILE, or_file=True, response=SavedDesign, summary="Replace a design")
    def put(self, request: Request, number: int) -> Response:
        found, _ = library.redraw(player_of(request), number, sent_file(request))
        return Response(_saved(found))

    @describe(status=204, summary="Delete a design")
    def delete(self, request: Request, number: int) -> Response:
        library.discard(player_of(request), number)
        return Response(status=204)


class DesignSharing(APIView):
    @describe(request=Sharing, response=SavedDesign, summary="Share a design by link, or stop")
    def put(self, request: Request, number: int) -> Response:
        wanted = read_body(request, Sharing).shared
        return Response(_saved(library.share(player_of(request), number, wanted)))


class SharedDesign(APIView):
    @describe(response=DesignTable, summary="A design that someone has shared")
    def get(self, request: Request, token: str) -> Response:
        """`token` is the last part of its link. To copy it, import the answer."""
        return Response(table_of(library.shared(token).design))


class Navies(APIView):
    for_any_campaign = True

    @describe(response=list[StockNavy], summary="The stock navies and their designs")
    def get(self, request: Request) -> Response:
        return Response(
            [
                StockNavy(
                    navy.id,
                    navy.name,
                    navy.race,
                    navy.description,
                    [PricedDesign(npv(d), table_of(d)) for d in navy.designs],
                )
                for navy in navies().values()
            ]
        )


class Pricer(APIView):
    saves_nothing = for_any_campaign = True

    @describe(
        request=DESIGN_FILE,
        or_file=True,
        response=Price,
        parameters=[RACE_PARAMETER],
        summary="Price a design file",
    )
    def post(self, request: Request) -> Response:
        """Saves nothing."""
        race, document = race_in(request), read_document(sent_file(request).data)
        check_count(ships_in(document))
        answers = quote_each("body", document, race)
        sound = [answer for answer in answers if isinstance(answer, Quote)]
        return Response(Price(sound, [each for each in answers if isinstance(each, Refusal)]))
