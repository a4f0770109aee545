"""An ended battle in words: who holds the field, what was lost, and every die."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tactical.pages.sides import side_liveries
from tactical.services import board
from tactical.services.assaults import has_fought_on_deck
from tactical.services.status import BattleStatus


def report_page(
    request: HttpRequest,
    viewer: board.Viewer,
    status: BattleStatus | None,
    *,
    overseeing: bool = False,
) -> HttpResponse:
    """With no `status` it is an overseer's, or else a spectator's, which names no campaign."""
    report = board.battle_report(viewer)
    liveries = side_liveries(viewer.battle)
    seats = {side.tag: side for side in status.sides} if status else {}
    context = {
        "battle": viewer.battle,
        "status": status,
        "overseeing": overseeing,
        "report": report,
        "fought_on_deck": status and has_fought_on_deck(viewer.battle, status.you),
        "sides": [(side, liveries[side.tag], seats.get(side.tag)) for side in report.sides],
        "own": seats[status.you] if status else None,
    }
    return render(request, "tactical/report.html", context)
