"""A tabletop battle's pages: how it stands, its pack, and entering and answering a result."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from backbone.errors import Conflict, Refused
from players.authentication import player_of
from rulebook.battle.tabletop.report import changes
from shipyard.downloads import pack_response
from shipyard.sheets import design_display
from tactical.models import Battle
from tactical.pages import briefing
from tactical.pages.result_form import ResultForm, version_sent
from tactical.pages.sides import side_liveries
from tactical.services import results
from tactical.services.access import readable_battle, side_for
from tactical.services.results import Papers
from tactical.services.status import BattleStatus, battle_status


def tabletop_page(request: HttpRequest, status: BattleStatus, problem: str = "") -> HttpResponse:
    battle = side_for(player_of(request), status.slug).battle
    papers = results.papers_for(player_of(request), status.slug)
    context = {
        "status": status,
        "papers": papers,
        "own": next(side for side in status.sides if side.tag == status.you),
        "forces": forces(battle, papers),
        "set_up": briefing.set_up_in_words(battle) + briefing.terrain_in_words(papers.set_up),
        "how_settled": battle.get_settled_display(),
        "problem": problem,
        "reason": request.POST.get("reason", ""),
    }
    return render(request, "tactical/tabletop.html", context, status=400 if problem else 200)


def forces(battle: Battle, papers: Papers) -> list[dict[str, Any]]:
    """For `tactical/forces.html`: each side's ships, as the latest result has them."""
    after = {ship.ship: ship for ship in papers.result.ships} if papers.result else {}
    rows = [(each, after.get(each.before.ship, each.before)) for each in papers.ships]
    return [
        {
            "tag": tag,
            "livery": livery,
            "ships": [(each, ship, changes(each, ship)) for each, ship in rows if each.side == tag],
        }
        for tag, livery in side_liveries(battle).items()
    ]


@never_cache
@login_required
def pack(request: HttpRequest, slug: str) -> HttpResponse:
    """The set-up, and every side's ships as they come to the table."""
    player = player_of(request)
    papers, battle = results.papers_for(player, slug), readable_battle(player, slug)
    options = battle.engagement.options
    ships = [
        ship
        for force in battle.engagement.forces
        for ship in sorted(force.ships, key=lambda each: (len(each.id), each.id))
    ]
    sheets = (design_display(s.design, s.id, s.name, s.condition, options) for s in ships)
    covers = [briefing.cover(battle, papers), *briefing.terrain_pages(papers.set_up)]
    return pack_response(request, battle.title, [ship.design for ship in ships], sheets, covers)


@never_cache
@login_required
def enter_result(request: HttpRequest, slug: str) -> HttpResponse:
    player = player_of(request)
    battle = side_for(player, slug).battle
    if battle.phase != Battle.Phase.TABLETOP:
        messages.error(request, "This battle is not waiting for a result.")
        return redirect(battle)
    form = ResultForm(request, battle)
    if form.submit(partial(results.enter_result, player, slug)):
        return redirect(battle)
    context = {
        "battle": battle,
        "form": form,
        "papers": form.papers,
        "forces": forces(battle, form.papers),
    }
    return render(request, "tactical/result.html", context, status=400 if form.problems else 200)


@login_required
@require_POST
def answer_result(request: HttpRequest, slug: str) -> HttpResponse:
    player = player_of(request)
    try:
        if "dispute" in request.POST:
            results.dispute(player, slug, version_sent(request), request.POST.get("reason", ""))
        else:
            results.confirm(player, slug, version_sent(request))
    except (Refused, Conflict) as refusal:
        status = battle_status(player, slug)
        if status.phase == Battle.Phase.TABLETOP:
            return tabletop_page(request, status, refusal.message)
        messages.error(request, refusal.message)
    return redirect("tactical:battle", slug)
