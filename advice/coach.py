"""The pages of a first game: starting one, and the coach's card within it."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from advice import first_game
from advice.lessons import lesson_in
from backbone.errors import NotFound
from backbone.refusals import refusals_as_messages
from players.authentication import player_of


@login_required
@require_POST
def first_battle(request: HttpRequest) -> HttpResponse:
    with refusals_as_messages(request):
        return redirect(first_game.start_battle(player_of(request)))
    return redirect("home")


@login_required
@require_POST
def first_campaign(request: HttpRequest) -> HttpResponse:
    with refusals_as_messages(request):
        return redirect(first_game.start_campaign(player_of(request)))
    return redirect("home")


@login_required
@never_cache
def lesson(request: HttpRequest, slug: str) -> HttpResponse:
    game = player_of(request).first_games.filter(game=slug).first()
    if game is None:
        raise NotFound
    return render(request, "advice/lesson.html", {"lesson": lesson_in(game), "slug": slug})
