"""The routes that tell what happened: to a side by the battle's slug, or to anyone by its link."""

from django.http import HttpResponse
from rest_framework.request import Request
from rest_framework.response import Response

from backbone.api import describe
from backbone.api.paging import query_number
from backbone.api.schema import counting
from backbone.api.views import ShareableView
from backbone.downloads import download
from players.authentication import player_of
from rulebook.battle.views.display import ShipDisplay
from rulebook.battle.views.report import BattleReport
from rulebook.proof.export import BattleExport
from tactical.services import board
from tactical.services.exports import export_battle

AFTER = counting("after", 0, 0, help="The last step that you have.")


def step_after(request: Request) -> int:
    return query_number(request, "after", 0, 0)


class HistoryView(ShareableView):
    def viewer(self) -> board.Viewer:
        if self.public:
            return board.as_spectator(self.kwargs["token"])
        return board.as_reader(player_of(self.request), self.kwargs["slug"])


class Steps(HistoryView):
    @describe(
        response=list[board.Frame],
        errors=[400],
        parameters=[AFTER],
        summary="Each step's events, and the table after it",
    )
    def get(self, request: Request, **route: str) -> Response:
        after = step_after(request)
        return Response(board.frames(self.viewer(), after))


class Displays(HistoryView):
    @describe(response=list[ShipDisplay], summary="Each ship's status display after a step")
    def get(self, request: Request, step: int, **route: str) -> Response:
        return Response(board.displays(self.viewer(), step))


class Report(HistoryView):
    @describe(response=BattleReport, errors=[409], summary="The battle so far, in words")
    def get(self, request: Request, **route: str) -> Response:
        return Response(board.battle_report(self.viewer()))


class Export(HistoryView):
    @describe(response=BattleExport, errors=[409], summary="A finished battle, for `verify`")
    def get(self, request: Request, **route: str) -> HttpResponse:
        return download(export_battle(self.viewer().battle), "application/json", "battle", "json")
