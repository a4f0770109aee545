"""Before the first turn: who has come, with what, and how each side means to fight."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from backbone.drawn_from import Stale, refuse_if_stale
from backbone.errors import Conflict, Refused
from players.authentication import player_of
from rulebook.errors import BadInput
from rulebook.orders.terms import quoted
from rulebook.ships.classes import class_name
from rulebook.ships.navy import Navy
from rulebook.ships.pricing import points_with_fighters
from rulebook.ships.races import thrust_rating
from rulebook.ships.stock import navies
from rulebook.ships.summary import armament, defences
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


def before_page(request: HttpRequest, status: BattleStatus, problem: str = "") -> HttpResponse:
    liveries = side_liveries(side_for(player_of(request), status.slug).battle)
    picking = status.phase == "gathering" and status.points is not None
    context = {
        "status": status,
        "sides": [(side, liveries[side.tag]) for side in status.sides],
        "own": next(side for side in status.sides if side.tag == status.you),
        "places": [(place, *PLACES[place], bases) for place, bases in status.places.items()],
        "navies": [_catalogue(request, navy) for navy in navies().values()] if picking else [],
        "problem": problem,
    }
    return render(request, "tactical/before.html", context, status=400 if problem else 200)


def _catalogue(request: HttpRequest, navy: Navy) -> dict[str, object]:
    chosen = request.POST.get("navy") == navy.id
    designs = [
        {
            "name": design.name,
            "kind": class_name(design),
            "summary": f"Thrust {thrust_rating(design)} · {armament(design)} · {defences(design)}",
            "points": points_with_fighters(design),
            "count": request.POST.get(f"ships.{design.name}", "") if chosen else "",
        }
        for design in navy.designs
        if design.role == "warship"
    ]
    return {"navy": navy, "designs": designs, "chosen": chosen}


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
        pick = skirmishes.FleetPick(request.POST.get("navy", ""), _counts(request))
        skirmishes.pick_fleet(player, slug, pick)
    except (Refused, BadInput) as refusal:
        return before_page(request, status, str(refusal))
    except Conflict as refusal:
        messages.error(request, refusal.message)
    return redirect("tactical:battle", slug)


def _counts(request: HttpRequest) -> dict[str, int]:
    counts = {}
    for field, typed in request.POST.dict().items():
        design, count = field.removeprefix("ships."), str(typed).strip()
        if design != field and count:
            if not (count.isdecimal() and len(count) < 6):
                raise Refused(f"The number of {design[:60]} must be a whole number, such as 2.")
            counts[design] = int(count)
    return counts
