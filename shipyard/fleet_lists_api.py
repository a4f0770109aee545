"""Fleet lists by API."""

from typing import Annotated, Any

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter
from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict, replace
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from backbone.api import describe, paged, read_body
from players.authentication import player_of
from players.models import User
from rulebook.errors import BadInput
from rulebook.orders.names import Refusal, find_name
from rulebook.ships.fleetlist import (
    MAX_LISTED_DESIGNS,
    MAX_LISTED_SHIPS,
    FleetList,
    Squadron,
    breaches,
)
from rulebook.ships.pricing import points_with_fighters
from shipyard import fleet_lists
from shipyard.api_shapes import DesignTable, table_of
from shipyard.downloads import list_response
from shipyard.fleet_sources import source, ticked
from shipyard.models import SavedList

_Few = Meta(max_length=MAX_LISTED_DESIGNS)


class SquadronEntry(Struct, forbid_unknown_fields=True):
    design: str  # by name
    quantity: Annotated[int, Meta(ge=0, le=MAX_LISTED_SHIPS)] = 1
    names: Annotated[list[str], Meta(max_length=MAX_LISTED_SHIPS)] | None = None


class _Changes(Struct, kw_only=True, forbid_unknown_fields=True):
    name: str | UnsetType = UNSET
    points_limit: int | UnsetType | None = UNSET
    designs: Annotated[list[int], _Few] = []  # ids in the library, to add
    ships: Annotated[list[SquadronEntry], _Few] | UnsetType = UNSET


class NewFleetList(_Changes, kw_only=True):
    """`source` is a stock navy's id, `navy:ID`, `list:ID` or `library`."""

    source: str | None = None


class FleetListChange(_Changes, kw_only=True):
    """What is left out stays as it is. If `version` is given, it must be the list's."""

    version: str | None = None


class PricedSquadron(Struct):
    design: DesignTable
    points: int  # of one ship, with its fighters
    quantity: int
    names: list[str]  # one for each ship, and empty for one that is unnamed


class FleetListSummary(Struct):
    id: int
    url: str
    name: str
    version: str
    points: int
    points_limit: int | None
    ship_count: int
    breaches: list[str]


class SavedFleetList(FleetListSummary):
    squadrons: list[PricedSquadron]


def _summary(found: SavedList) -> FleetListSummary:
    fleet = found.fleet
    return FleetListSummary(
        id=found.pk,
        url=found.get_absolute_url(),
        name=fleet.name,
        version=fleet_lists.version_of(fleet),
        points=fleet.points,
        points_limit=fleet.points_limit,
        ship_count=fleet.ship_count,
        breaches=breaches(fleet),
    )


def _whole(found: SavedList) -> SavedFleetList:
    squadrons = [
        PricedSquadron(
            table_of(s.design), points_with_fighters(s.design), s.quantity, list(s.padded_names())
        )
        for s in found.fleet.squadrons
    ]
    return SavedFleetList(**asdict(_summary(found)), squadrons=squadrons)


def _changed(user: User, fleet: FleetList, changes: _Changes) -> FleetList:
    fleet = fleet_lists.joined(fleet, ticked(user, changes.designs))
    if changes.name is not UNSET:
        fleet = replace(fleet, name=changes.name)
    if changes.points_limit is not UNSET:
        fleet = replace(fleet, points_limit=changes.points_limit)
    return fleet if changes.ships is UNSET else _with_ships(fleet, changes.ships)


def _with_ships(fleet: FleetList, entries: list[SquadronEntry]) -> FleetList:
    """A design with no entry has no ships. An entry with no `names` keeps those that it had."""
    squadrons = {each.design.name: replace(each, quantity=0) for each in fleet.squadrons}
    problems, given = [], set()
    for entry in entries:
        try:
            name = find_name(entry.design, squadrons, "design")
        except Refusal as refusal:
            problems.append(str(refusal))
            continue
        if name in given:
            problems.append(f"{name}: it has more than one entry")
        if len(entry.names or ()) > entry.quantity:
            problems.append(f"{name}: it has more names than its quantity of {entry.quantity}")
        given.add(name)
        names = squadrons[name].names if entry.names is None else tuple(entry.names)
        squadrons[name] = Squadron(squadrons[name].design, entry.quantity, names)
    if problems:
        raise BadInput(problems)
    return replace(fleet, squadrons=tuple(squadrons.values()))


class FleetLists(APIView):
    @describe(
        response=list[FleetListSummary],
        paged=True,
        summary="My fleet lists",
        operation_id="fleet_lists_list",
    )
    def get(self, request: Request) -> Response:
        return paged(request, fleet_lists.saved_lists(player_of(request)), _summary)

    @describe(request=NewFleetList, response=SavedFleetList, status=201, summary="Make a list")
    def post(self, request: Request) -> Response:
        """One that is over its limits is saved, and its `breaches` say by how much."""
        player, body = player_of(request), read_body(request, NewFleetList)
        start = fleet_lists.EMPTY if body.source is None else source(player, body.source)
        kept = fleet_lists.keep_list(player, _changed(player, start, body))
        return Response(_whole(kept), status=201)


class OneFleetList(APIView):
    @describe(response=SavedFleetList, summary="One of my fleet lists")
    def get(self, request: Request, fleet_list: int) -> Response:
        return Response(_whole(fleet_lists.saved_list(player_of(request), fleet_list)))

    @describe(request=FleetListChange, response=SavedFleetList, summary="Change a fleet list")
    def patch(self, request: Request, fleet_list: int) -> Response:
        player = player_of(request)
        fleet = fleet_lists.saved_list(player, fleet_list).fleet
        body = read_body(request, FleetListChange)
        version = body.version or fleet_lists.version_of(fleet)
        changed = _changed(player, fleet, body)
        return Response(_whole(fleet_lists.change_list(player, fleet_list, changed, version)))

    @describe(status=204, summary="Delete a fleet list")
    def delete(self, request: Request, fleet_list: int) -> Response:
        fleet_lists.discard_list(player_of(request), fleet_list)
        return Response(status=204)


class FleetListCopies(APIView):
    @describe(response=SavedFleetList, status=201, summary="Copy a fleet list")
    def post(self, request: Request, fleet_list: int) -> Response:
        return Response(_whole(fleet_lists.copy_list(player_of(request), fleet_list)), status=201)


class FleetListPack(APIView):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        # A client may accept only PDF, though a refusal is JSON.
        return super().perform_content_negotiation(request, force=True)

    @describe(
        download="application/pdf",
        parameters=[OpenApiParameter("paper", str, enum=["a4", "letter"])],
        summary="A fleet list's pack",
    )
    def get(self, request: Request, fleet_list: int) -> HttpResponse:
        return list_response(request, fleet_lists.saved_list(player_of(request), fleet_list).fleet)
