"""Judging battles: the moderator's ruling, and the players' vote."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from backbone.refusals import refusals_as_messages
from campaign.moderation import battles
from campaign.moderation.actions import ImposeResult, RuleOnResult
from campaign.services import disputes
from campaign.services.access import campaign_for
from players.authentication import player_of
from rulebook.battle.tabletop.results import TableResult
from tactical.pages.result_form import ResultForm, version_sent
from tactical.pages.tabletop import forces


@login_required
@never_cache
def open_battle(request: HttpRequest, slug: str, battle: str) -> HttpResponse:
    player = player_of(request)
    fought = battles.battle_to_rule_on(player, slug, battle)
    form = ResultForm(request, fought)

    def impose(result: TableResult, version: int | None) -> None:
        ImposeResult(battle=battle, result=result, version=version).carry_out(player, slug)

    if form.submit(impose):
        messages.success(request, "Your result stands.")
        return redirect("campaign:desk", slug)
    context = {
        "campaign": campaign_for(player, slug),
        "battle": fought,
        "form": form,
        "papers": form.papers,
        "forces": forces(fought, form.papers),
    }
    return render(
        request, "campaign/desk/bench.html", context, status=400 if form.problems else 200
    )


@login_required
@require_POST
def rule(request: HttpRequest, slug: str, battle: str) -> HttpResponse:
    with refusals_as_messages(request):
        upholds = "uphold" in request.POST
        ruling = RuleOnResult(battle=battle, version=version_sent(request), upholds=upholds)
        ruling.carry_out(player_of(request), slug)
        messages.success(request, "The result stands." if upholds else "The computer fights it.")
    return redirect("campaign:desk", slug)


@login_required
@never_cache
def votes(request: HttpRequest, slug: str) -> HttpResponse:
    player, form = player_of(request), request.POST
    if request.method == "POST":
        with refusals_as_messages(request):
            disputes.vote(
                player, slug, form.get("battle", "")[:50], version_sent(request), "uphold" in form
            )
            messages.success(request, "Your vote is counted.")
        return redirect("campaign:votes", slug)
    context = {
        "campaign": campaign_for(player, slug),
        "ballots": disputes.ballots_for(player, slug),
    }
    return render(request, "campaign/desk/votes.html", context)
