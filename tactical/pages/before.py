"""Before the first turn: who has come, with what, and how each side means to fight."""

from collections.abc import Sequence

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from backbone.drawn_from import Stale, refuse_if_stale
from backbone.errors import Conflict, Refused
from players.authentication import player_of
from rulebook.errors import BadInput
from rulebook.orders.terms import quoted
from tactical.pages.fleet_picker import in_words, picker, sent_pick
from tactical.pages.sides import side_liveries
from tactical.services import orders, skirmishes
from tactical.services.access import side_for
from tactical.services.status import BattleStatus, battle_status

PLACES = {
    "space": ("Open space", "Nothing is in the way, and any ship can flee by FTL."),
    "world": ("The world", "It blocks fire and has gravity. There is no FTL within 30 MU."),
    "giant": ("The gas giant", "Every ship slides towards it, and there is no FTL at all."),
    "belt": ("The asteroid belt", "Drifting rocks block fire, and destroy ships that go too fast."),
}


def before_page(
    request: HttpRequest, status: BattleStatus, problems: Sequence[str] = ()
) -> HttpResponse:
    side = side_for(player_of(request), status.slug)
    liveries = side_liveries(side.battle)
    context = {
        "status": status,
        "sides": [(side, liveries[side.tag]) for side in status.sides],
        "own": next(side for side in status.sides if side.tag == status.you),
        "places": [(place, *PLACES[place], bases) for place, bases in status.places.items()],
        "problems": problems,
    }
    if status.phase == "gathering" and status.points is not None:
        context |= picker(request, side)
    return render(request, "tactical/before.html", context, status=400 if problems else 200)


@login_required
@require_POST
def answer(request: HttpRequest, slug: str) -> HttpResponse:
    """The forms for FIGHT, DEFEND AT and PROXY write those orders, as a player might."""
    player, form = player_of(request), request.POST
    status = battle_status(player, slug)
    try:
        refuse_if_stale(request, {"The stage of the battle": status.phase})
    except Stale as stale:
        messages.error(request, stale.message)
        return redirect("tactical:battle", slug)
    lines = [f"FIGHT {form['fight']}"] if form.get("fight", "").isalpha() else []
    if (place := form.get("place", "")).isalpha():
        close = " CLOSE" * (place == "world" and "close" in form)
        band = form.get("band", "") if place == "giant" else ""
        lines.append(f"DEFEND AT {place}{close}" + f" BAND {band}" * band.isdecimal())
    if "proxy" in form:
        name = " ".join(form["proxy"].split())
        lines.append(f"PROXY {quoted(name)}" if name else "PROXY")
    for problem in orders.give_commands(player, slug, "\n".join(lines)):
        messages.error(request, f"{problem.message[0].upper()}{problem.message[1:]}.")
    return redirect("tactical:battle", status.slug)


@login_required
@require_POST
def pick_fleet(request: HttpRequest, slug: str) -> HttpResponse:
    player = player_of(request)
    status = battle_status(player, slug)
    try:
        picked = skirmishes.pick_fleet(player, slug, sent_pick(request))
    except Refused as refusal:
        return before_page(request, status, [refusal.message])
    except BadInput as refusal:
        return before_page(request, status, refusal.problems)
    except Conflict as refusal:
        messages.error(request, refusal.message)
    else:
        if picked.tag != status.you:
            messages.success(request, f"{picked.tag} will sail with {in_words(picked)}.")
            query = {"own": request.POST.get("own", "")}
            return redirect(reverse("tactical:battle", args=[slug], query=query))
    return redirect("tactical:battle", slug)
