"""The page on which the odds are asked for, and charted as the runs come in."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from advice import odds_requests
from advice.questions import ImaginedQuestion, PendingQuestion
from backbone.errors import Conflict, Refused, TooMany
from campaign.services.access import faction_for, report_for
from computer.advice import imagining
from players.authentication import player_of
from rulebook.orders.names import Refusal
from rulebook.ships.classes import CLASS_NAMES, class_counts
from rulebook.ships.races import RACES
from rulebook.strategy.fleets import ship_points
from rulebook.strategy.view import View
from tactical.services.access import side_for

_SHOWN = 6


@login_required
@never_cache
def battle_odds(request: HttpRequest, slug: str) -> HttpResponse:
    battle = side_for(player_of(request), slug).battle
    return _page(request, "battle", slug, PendingQuestion, {"game": battle})


@login_required
@never_cache
def campaign_odds(request: HttpRequest, slug: str) -> HttpResponse:
    faction = faction_for(player_of(request), slug)
    view = report_for(faction).view
    asked = request.POST or request.GET
    strongest_first = sorted(
        view.fleets, key=lambda fleet: -sum(ship_points(ship, view.designs) for ship in fleet.ships)
    )
    # A fleet is named by its first ship, which is unambiguous and safe in a form.
    fleets = {fleet.ships[0].id: fleet for fleet in strongest_first if fleet.ships}
    ticked = asked.getlist("fleet") or ([] if request.POST else list(fleets)[:1])

    def question() -> ImaginedQuestion:
        ships = tuple(ship.id for key in fleets if key in ticked for ship in fleets[key].ships)
        if asked.get("at"):
            return ImaginedQuestion(ships, asked.get("at"))
        classes = imagining.read_classes(asked.get("against", ""))
        return ImaginedQuestion(ships, None, classes, asked.get("race", "human"))

    context = {
        "game": faction.campaign,
        "asked": asked,
        "ticked": ticked,
        "fleets": [
            (
                key,
                f.name,
                view.place_name(f.hex),
                class_counts(view.designs[s.design] for s in f.ships),
            )
            for key, f in fleets.items()
        ],
        "sightings": _sightings(view),
        "races": RACES,
        "classes": CLASS_NAMES,
    }
    return _page(request, "campaign", slug, question, context)


def _sightings(view: View) -> list[dict[str, Any]]:
    return [
        {"hex": str(system.hex), "name": system.name, "turn": system.seen, "forces": forces}
        for system in view.systems
        if (forces := {t: f for t, f in system.forces.items() if f and imagining.is_enemy(view, t)})
    ]


def _page(
    request: HttpRequest,
    kind: str,
    slug: str,
    question: Callable[[], odds_requests.Question],
    context: dict[str, Any],
) -> HttpResponse:
    player, status = player_of(request), 200
    if request.method == "POST":
        try:
            odds_requests.ask(player, slug, question())
            again = request.POST.copy()
            for hidden in ("csrfmiddlewaretoken", "form_key"):
                again.pop(hidden, None)
            return redirect(f"{request.path}?{again.urlencode()}#studies")
        except Refusal as refusal:
            context["refusal"], status = f"{refusal}.", 400
        except (Refused, Conflict, TooMany) as error:
            context["refusal"], status = error.message, error.status
    asked = odds_requests.requests_of(player, kind, slug)[:_SHOWN]
    busy = any(study.state in ("waiting", "running") for study in asked)
    context |= {"kind": kind, "studies": asked, "busy": busy}
    template = "advice/studies.html" if "HX-Request" in request.headers else "advice/odds.html"
    return render(request, template, context, status=status)
