"""A campaign's own page, which is its lobby or its star map."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from backbone.drawn_from import atomic_when_sent, refuse_if_stale
from backbone.errors import Refused
from backbone.refusals import refusals_as_messages
from campaign.models import Campaign, Report
from campaign.pages.chart_room import chart_room
from campaign.pages.lobby import lobby_context
from campaign.pages.roster import status_context
from campaign.services import orders, turns
from campaign.services.access import campaign_for, faction_for
from campaign.services.reports import campaign_status, status_of
from players.authentication import player_of


@login_required
@never_cache
def campaign_page(request: HttpRequest, slug: str) -> HttpResponse:
    player = player_of(request)
    campaign = campaign_for(player, slug)
    if campaign.phase == Campaign.Phase.LOBBY:
        return render(request, "campaign/lobby/page.html", lobby_context(campaign, player))
    status = status_of(campaign, player)
    context = status_context(status, player)
    if status.you is None:
        return redirect("campaign:leave" if status.your_leave_ends else "campaign:desk", slug)
    extra = chart_room(faction_for(player, slug), status, status.turn)
    return render(request, "campaign/play/page.html", context | extra)


@login_required
@never_cache
def earlier_turn(request: HttpRequest, slug: str, turn: int) -> HttpResponse:
    player = player_of(request)
    status = campaign_status(player, slug)
    if turn == status.turn:
        return redirect("campaign:campaign", slug)
    context = status_context(status, player) | chart_room(faction_for(player, slug), status, turn)
    return render(request, "campaign/play/page.html", context)


@login_required
@never_cache
def status_fragments(request: HttpRequest, slug: str) -> HttpResponse:
    """The parts of the page that change within a turn, for it to swap in when told of a change."""
    player = player_of(request)
    campaign = campaign_for(player, slug)
    if campaign.phase == Campaign.Phase.LOBBY:
        return render(request, "campaign/lobby/fragments.html", lobby_context(campaign, player))
    context = status_context(status_of(campaign, player), player)
    # A ruling or a truce rewrites a report within its turn, and the map must then be drawn again.
    own = Report.objects.filter(faction__campaign=campaign, faction__seat__user=player)
    context["edition"] = own.filter(turn=campaign.turn).values_list("digest", flat=True).first()
    return render(request, "campaign/fragments.html", context)


@login_required
@require_POST
def press_on(request: HttpRequest, slug: str) -> HttpResponse:
    with refusals_as_messages(request):
        try:
            turn = int(request.POST.get("turn", ""))
        except ValueError:
            raise Refused("A vote to press on must name its turn.") from None
        orders.submit_orders(player_of(request), slug, turn, "PRESS ON")
    return redirect("campaign:campaign", slug)


@login_required
@require_POST
@atomic_when_sent
def resume(request: HttpRequest, slug: str) -> HttpResponse:
    player = player_of(request)
    with refusals_as_messages(request):
        status = status_of(campaign_for(player, slug, lock=True), player)
        refuse_if_stale(request, {"The reason for the pause": status.paused})
        turns.resume(player, slug)
    return redirect("campaign:campaign", slug)
