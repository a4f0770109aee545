"""A battle's page for someone who may read all of it, and has no side in it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from players.authentication import player_of
from tactical.models import Battle
from tactical.pages.report import report_page
from tactical.pages.table import table_page
from tactical.pages.tabletop import forces
from tactical.services import board
from tactical.services.results import papers_of


def overseer_page(request: HttpRequest, battle: Battle, replay: bool) -> HttpResponse:
    if battle.is_by_hand or not battle.step:
        papers = papers_of(battle)
        context = {"battle": battle, "papers": papers, "forces": forces(battle, papers)}
        return render(request, "tactical/overseen.html", context)
    if replay and battle.phase == Battle.Phase.ENDED:
        return table_page(request, battle, None, overseeing=True)
    viewer = board.as_reader(player_of(request), battle.slug)
    return report_page(request, viewer, None, overseeing=True)
