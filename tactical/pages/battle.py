"""A battle's one address, which shows whatever the battle has come to, and its replays."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from backbone.errors import NotFound
from players.authentication import player_of
from rulebook.battle.views.display import display
from rulebook.terms import NO_TAG, ShipId
from shipyard.downloads import pack_response, wants_clean
from shipyard.sheets import design_display, ship_sheet
from tactical.models import Battle
from tactical.pages.before import before_page
from tactical.pages.overseeing import overseer_page
from tactical.pages.report import report_page
from tactical.pages.table import table_page
from tactical.pages.tabletop import tabletop_page
from tactical.pictures.terrain import terrain_picture
from tactical.services import board
from tactical.services.access import overseen_by
from tactical.services.status import battle_status, share_replay

_SVG = "image/svg+xml; charset=utf-8"


@never_cache
@login_required
def battle(request: HttpRequest, slug: str, replay: bool = False) -> HttpResponse:
    player = player_of(request)
    if overseen := overseen_by(player, slug):
        return overseer_page(request, overseen, replay)
    status = battle_status(player, slug)
    if status.phase == Battle.Phase.TABLETOP or status.settled:
        return tabletop_page(request, status)
    if not status.step:
        return before_page(request, status)
    if status.deck_only:
        return redirect("tactical:deck", slug)
    viewer = board.as_reader(player, slug)
    if status.phase == Battle.Phase.ENDED and not replay:
        return report_page(request, viewer, status)
    return table_page(request, viewer.battle, status)


@never_cache
@login_required
def sheet(request: HttpRequest, slug: str, step: int, ship: ShipId) -> HttpResponse:
    return _sheet(board.as_reader(player_of(request), slug), step, ship)


@never_cache
@login_required
def pack(request: HttpRequest, slug: str) -> HttpResponse:
    """The caller's own ships to print, as they stand or clean. An overseer gets every side's."""
    viewer = board.as_reader(player_of(request), slug)
    table = board.latest_table(viewer)
    ships = [ship for ship in table.ships if table.tag in (ship.side, NO_TAG)]
    if not ships:
        raise NotFound("You have no ships here to print.")
    if wants_clean(request):
        sheets = (design_display(ship.design, ship.id, ship.name) for ship in ships)
    else:
        sheets = (display(table, ship.id) for ship in ships)
    return pack_response(request, viewer.battle.title, [ship.design for ship in ships], sheets)


@never_cache
def shared_sheet(request: HttpRequest, token: str, step: int, ship: ShipId) -> HttpResponse:
    return _sheet(board.as_spectator(token), step, ship)


def _sheet(viewer: board.Viewer, step: int, ship: ShipId) -> HttpResponse:
    for shown in board.displays(viewer, step):
        if shown.id == ship:
            return HttpResponse(ship_sheet(shown), content_type=_SVG)
    raise NotFound


@never_cache
@login_required
def terrain(request: HttpRequest, slug: str, step: int) -> HttpResponse:
    return _terrain(board.as_reader(player_of(request), slug), step)


@never_cache
def shared_terrain(request: HttpRequest, token: str, step: int) -> HttpResponse:
    return _terrain(board.as_spectator(token), step)


def _terrain(viewer: board.Viewer, step: int) -> HttpResponse:
    return HttpResponse(terrain_picture(board.table_after(viewer, step).terrain), content_type=_SVG)


@never_cache
def shared_replay(request: HttpRequest, token: str) -> HttpResponse:
    return table_page(request, board.as_spectator(token).battle, None)


@never_cache
def shared_report(request: HttpRequest, token: str) -> HttpResponse:
    return report_page(request, board.as_spectator(token), None)


@login_required
@require_POST
def share(request: HttpRequest, slug: str) -> HttpResponse:
    share_replay(player_of(request), slug, "agree" in request.POST)
    return redirect("tactical:battle", slug)
