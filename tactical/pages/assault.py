"""Starting a deck assault, and its board."""

from inspect import getdoc
from typing import get_args

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from msgspec import to_builtins

from backbone.errors import Conflict
from backbone.options_form import OptionsForm
from backbone.refusals import refusals_as_messages, refusals_on
from players.authentication import player_of
from rulebook.orders.assault import AssaultOrder
from rulebook.orders.immediate import Clear, Ready
from tactical.models import FightingStage
from tactical.pages.sides import side_liveries
from tactical.services.access import side_for
from tactical.services.assaults import NewAssault, latest_frame, start_assault
from tactical.services.status import battle_status

GRAMMAR = [(kind.usage(), getdoc(kind)) for kind in get_args(AssaultOrder | Ready | Clear)]


@login_required
@require_POST
def quick_assault(request: HttpRequest) -> HttpResponse:
    with refusals_as_messages(request):
        return redirect(start_assault(player_of(request), NewAssault()))
    return redirect("home")


@login_required
def new_assault(request: HttpRequest) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    options = OptionsForm(NewAssault(), data)
    if data is not None and options.is_valid():
        with refusals_on(options):
            return redirect(start_assault(player_of(request), options.value))
    status = 200 if data is None else 400
    return render(request, "tactical/new_assault.html", {"options": options}, status=status)


@never_cache
@login_required
def deck(request: HttpRequest, slug: str) -> HttpResponse:
    player = player_of(request)
    status = battle_status(player, slug)
    try:
        latest_frame(player, slug)
    except Conflict:
        return redirect("tactical:battle", slug)
    liveries = side_liveries(side_for(player, slug).battle)
    context = {
        "status": status,
        "playing": status.stage == FightingStage.ASSAULT,
        "own": next(side for side in status.sides if side.tag == status.you),
        "livery": liveries[status.you],
        "grammar": GRAMMAR,
        "data": to_builtins({"status": status, "liveries": liveries}),
    }
    return render(request, "tactical/deck.html", context)
