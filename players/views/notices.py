"""The flags at the top of every page."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from players.authentication import player_of
from players.flags import flags_context


@login_required
@never_cache
def flags(request: HttpRequest) -> HttpResponse:
    """For an open page to swap in. It takes flags down through the API."""
    context = flags_context(player_of(request), request.GET.get("game", ""))
    return render(request, "players/notice_parts.html", {"flags": context})
