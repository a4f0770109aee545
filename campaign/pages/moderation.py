"""The moderator's dashboard, what it opens onto, and the log that every player can read."""

from datetime import datetime, time
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from backbone.downloads import download
from backbone.drawn_from import Facts, atomic_when_sent, is_current, refuse_if_stale
from backbone.refusals import refusals_as_messages, refusals_on
from campaign import pictures
from campaign.archive.exporting import export_to_move
from campaign.moderation import battles, overview
from campaign.moderation.actions import (
    ACTIONS,
    Action,
    FinishBattle,
    RollBack,
    SetLastTurn,
    SetSchedule,
)
from campaign.pages.chart_room import chart_room
from campaign.pages.designs import pack_of
from campaign.pages.facts import action_facts
from campaign.pages.moderation_forms import design_choices, filled_in, form_for
from campaign.pages.roster import status_context
from campaign.services import log, seats
from campaign.services.access import campaign_for, report_for
from campaign.services.reports import CampaignStatus, campaign_status, status_of
from players.authentication import player_of
from players.models import User
from rulebook.strategy.fleets import ship_points
from rulebook.strategy.modes import mode_of
from rulebook.terms import Tag


class LeaveForm(forms.Form):
    until = forms.DateField(label="Back on", widget=forms.DateInput({"type": "date"}))
    stand_in = forms.CharField(
        label="Stand-in",
        required=False,
        help_text="A username. They will see all that you see. With none, the computer covers.",
    )


@login_required
@never_cache
def dashboard(request: HttpRequest, slug: str) -> HttpResponse:
    player = player_of(request)
    # The status is read first: if a turn runs meanwhile, the page knows itself to be stale.
    status = campaign_status(player, slug)
    seen = overview.overview(player, slug)
    campaign = campaign_for(player, slug)
    mode = mode_of(campaign.options)
    designs = [] if seen.blind else design_choices(overview.whole_state(player, slug))
    asked = request.POST.get("do") if request.method == "POST" else None
    # A turn whose orders are still open is not one to go back to.
    last_closed = max(0, status.turn - (status.phase == "orders"))
    initial: dict[type[Action], dict[str, object]] = {
        SetSchedule: {"hours": seen.schedule, "time_zone": seen.time_zone},
        RollBack: {"turn": last_closed},
        SetLastTurn: {"last_turn": status.max_turns},
    }
    shown: dict[str, list[tuple[str, type[Action], forms.Form, Facts]]] = {}
    for action in (action for action in ACTIONS if action.heading):
        data = request.POST if action.tag() == asked else None
        shown_first = initial.get(action, {"turn": status.turn})
        form = form_for(action, status.seats, data, designs, **shown_first)
        if form.is_bound and _carry_out(request, slug, action, form):
            # With no fragment a browser keeps the form's, and scrolls past the news.
            return redirect(reverse("campaign:desk", args=[slug]) + "#top")
        barred = (action.sighted and seen.blind) or (action.needs_economy and not mode.has_economy)
        if form.is_bound or (action.applies(status) and not barred):
            facts = action_facts(action, form, campaign, status)
            shown.setdefault(action.heading, []).append((action.tag(), action, form, facts))
    context, tags = _changing_parts(player, status, seen), [seat.tag for seat in status.seats]
    context |= {
        "groups": shown,
        "worth": mode.words.total,
        "income": pictures.graph({f.tag: f.income for f in seen.fortunes}, tags),
        "strength": pictures.graph({f.tag: f.strength for f in seen.fortunes}, tags),
    }
    return render(request, "campaign/desk/desk.html", context)


@login_required
@never_cache
def dashboard_fragments(request: HttpRequest, slug: str) -> HttpResponse:
    """For the open dashboard to swap in."""
    player = player_of(request)
    status = campaign_status(player, slug)
    context = _changing_parts(player, status, overview.overview(player, slug, fortunes=False))
    return render(request, "campaign/desk/fragments.html", context)


def _changing_parts(
    player: User, status: CampaignStatus, seen: overview.Overview
) -> dict[str, Any]:
    context = status_context(status, player)
    rows = list(zip(context["places"], seen.seats, strict=True))
    return context | {"seen": seen, "rows": rows, "lines": log.log_for(player, status.slug)[:8]}


@transaction.atomic
def _carry_out(request: HttpRequest, slug: str, action: type[Action], form: forms.Form) -> bool:
    moderator = player_of(request)
    campaign = campaign_for(moderator, slug, lock=True)
    facts = action_facts(action, form, campaign, status_of(campaign, moderator))
    if not (is_current(request, form, facts=facts) and form.is_valid()):
        return False
    with refusals_on(form):
        filled_in(action, form, moderator, slug).carry_out(moderator, slug)
        messages.success(request, f"{action.title}: done.")
    return not form.errors


@login_required
@require_POST
@atomic_when_sent
def finish_battle(request: HttpRequest, slug: str, battle: str) -> HttpResponse:
    with refusals_as_messages(request):
        fought = battles.battle_to_finish(player_of(request), slug, battle)
        refuse_if_stale(request, {"The count of results": fought.version})
        FinishBattle(battle=battle).carry_out(player_of(request), slug)
    return redirect("campaign:desk", slug)


@login_required
@require_POST
def move(request: HttpRequest, slug: str) -> HttpResponse:
    return download(export_to_move(player_of(request), slug), "application/json", slug, "json")


@login_required
@never_cache
def whole_map(request: HttpRequest, slug: str) -> HttpResponse:
    state = overview.whole_state(player_of(request), slug)
    navies = [
        (
            faction,
            [
                (f, sum(ship_points(s, state.designs_of(tag)) for s in f.ships))
                for f in faction.fleets
            ],
        )
        for tag, faction in state.factions.items()
    ]
    context = _context(request, slug) | {"map": pictures.whole_map(state), "navies": navies}
    context["resource_free"] = state.options.resource_free
    return render(request, "campaign/desk/map.html", context)


@login_required
@never_cache
def faction_view(
    request: HttpRequest, slug: str, tag: Tag, turn: int | None = None
) -> HttpResponse:
    faction = overview.faction_seen_by(player_of(request), slug, tag)
    context = _context(request, slug)
    shown = faction.campaign.turn if turn is None else turn
    context |= chart_room(faction, context["status"], shown, looking_on=True)
    context["you"] = next(place for place in context["places"] if place.seat.tag == faction.tag)
    return render(request, "campaign/play/page.html", context)


@login_required
@never_cache
def faction_pack(request: HttpRequest, slug: str, tag: Tag) -> HttpResponse:
    faction = overview.faction_seen_by(player_of(request), slug, tag)
    return pack_of(request, report_for(faction).view)


@login_required
@never_cache
def preview(request: HttpRequest, slug: str) -> HttpResponse:
    reports = overview.preview(player_of(request), slug)
    return render(
        request, "campaign/desk/preview.html", _context(request, slug) | {"reports": reports}
    )


@login_required
@never_cache
def public_log(request: HttpRequest, slug: str) -> HttpResponse:
    lines = log.log_for(player_of(request), slug)
    return render(request, "campaign/desk/log.html", _context(request, slug) | {"lines": lines})


@login_required
def leave(request: HttpRequest, slug: str) -> HttpResponse:
    player, context = player_of(request), _context(request, slug)
    form = LeaveForm(request.POST if "until" in request.POST else None)
    if "back" in request.POST:
        with refusals_as_messages(request):
            seats.end_leave(player, slug)
        return redirect("campaign:campaign", slug)
    if form.is_valid():
        with refusals_on(form):
            until = datetime.combine(
                form.cleaned_data["until"], time(), timezone.get_current_timezone()
            )
            seats.take_leave(player, slug, until, form.cleaned_data["stand_in"])
            return redirect("campaign:leave", slug)
    return render(request, "campaign/desk/leave.html", context | {"form": form})


def _context(request: HttpRequest, slug: str) -> dict[str, Any]:
    player = player_of(request)
    return status_context(campaign_status(player, slug), player)
