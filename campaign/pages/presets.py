"""A player's saved presets. They are saved from the set-up page."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from backbone.drawn_from import atomic_when_sent, refuse_if_stale
from backbone.refusals import refusals_as_messages
from campaign.services import starting_points
from players.authentication import player_of


@login_required
def saved(request: HttpRequest) -> HttpResponse:
    presets = starting_points.saved_by(player_of(request))
    context = {"presets": presets, "limit": starting_points.MAX_SAVED}
    return render(request, "campaign/set_up/presets.html", context)


@login_required
@require_POST
@atomic_when_sent
def delete(request: HttpRequest, preset: str) -> HttpResponse:
    player = player_of(request)
    point = starting_points.find_preset(player, preset)
    with refusals_as_messages(request):
        refuse_if_stale(request, {"The preset": point.setup})
        starting_points.delete_preset(player, preset)
        messages.success(request, f"The preset “{point.title}” is deleted.")
    return redirect("campaign:presets")
