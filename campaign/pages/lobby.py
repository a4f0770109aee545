"""A campaign before its start: seats, invitations and factions."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from backbone.drawn_from import atomic_when_sent, facts_of, is_current, refuse_if_stale
from backbone.refusals import refusals_as_messages, refusals_on
from campaign.models import Campaign, Faction
from campaign.pages.facts import lobby_facts
from campaign.pages.forms import FactionForm, TeamsForm
from campaign.pages.roster import status_context
from campaign.services import lobby, lobby_navies, navies, summaries
from campaign.services.access import campaign_for, factions_of
from campaign.services.reports import status_of
from players.authentication import player_of
from players.models import User
from players.seats import invitation_link
from rulebook.errors import BadInput
from rulebook.strategy.founding import Founder
from rulebook.terms import Tag


def lobby_context(campaign: Campaign, player: User) -> dict[str, Any]:
    context = status_context(status_of(campaign, player), player)
    factions = factions_of(campaign)
    teams = TeamsForm(factions)
    links = {
        faction.tag: invitation_link(faction.seat)
        for faction in factions
        if faction.seat.is_open and context["moderating"]
    }
    own = next((faction for faction in factions if faction.seat.user_id == player.pk), None)
    return (
        context
        | (_faction_context(own, player) if own else {})
        | {
            "seats": [(place, links.get(place.seat.tag)) for place in context["places"]],
            "teams": any(place.seat.team for place in context["places"]),
            "teams_form": teams,
            "teams_facts": facts_of(teams),
            "open_seats": len(links),
            "lobby_facts": lobby_facts(campaign, context["status"]),
            "listings": lobby_navies.listings_in(campaign, player),
            "approving": navies.needs_approval(campaign),
            "campaign": campaign,
            "rules": summaries.rules_of(campaign),
        }
    )


@login_required
@atomic_when_sent
def change_faction(request: HttpRequest, slug: str, tag: Tag) -> HttpResponse:
    player = player_of(request)
    sent = request.method == "POST"
    campaign = campaign_for(player, slug, lock=sent)
    faction, problems = lobby.faction_to_change(campaign, player, tag), []
    context = _faction_context(faction, player, request.POST if sent else None)
    form = context["form"]
    if is_current(request, form) and form.is_valid():
        with refusals_on(form):
            try:
                lobby.change_faction(player, slug, tag, Founder(**form.cleaned_data))
                return _after_saving(request, slug, form.cleaned_data["tag"].upper())
            except BadInput as error:
                problems = error.problems
    context |= {"status": status_of(campaign, player), "tag": tag, "problems": problems}
    imported = navies.library_key(request.GET.get("navy"))  # on the way back from its review
    if not sent and any(choice.key == imported for choice in context["navy_choices"]):
        context["preselected"] = imported
    return render(request, "campaign/lobby/faction.html", context)


def _after_saving(request: HttpRequest, slug: str, tag: str) -> HttpResponse:
    """One who goes to fetch a navy has the faction saved first, so as to lose nothing typed."""
    if "import" in request.POST:
        back = {"next": reverse("campaign:faction", args=[slug, tag])}
        return redirect(reverse("shipyard:import-navy", query=back))
    messages.success(request, "The faction is saved.")
    return redirect("campaign:campaign", slug)


@login_required
@require_POST
def add_seat(request: HttpRequest, slug: str) -> HttpResponse:
    player, kind = player_of(request), request.POST.get("for", "")
    with refusals_as_messages(request):
        sitter = player if kind == "me" else None
        lobby.add_seat(player, slug, player=sitter, computer=lobby.COMPUTERS.get(kind))
    return redirect("campaign:campaign", slug)


@login_required
@require_POST
@atomic_when_sent
def remove_seat(request: HttpRequest, slug: str, tag: Tag) -> HttpResponse:
    player = player_of(request)
    campaign = campaign_for(player, slug, lock=True)
    with refusals_as_messages(request):
        holders = {seat.tag: seat.player for seat in status_of(campaign, player).seats}
        refuse_if_stale(request, {"Its player": holders.get(tag)})
        lobby.remove_seat(player, slug, tag)
        if campaign.moderator_id != player.pk:
            return redirect("home")
    return redirect(campaign)


@login_required
@atomic_when_sent
def set_teams(request: HttpRequest, slug: str) -> HttpResponse:
    player = player_of(request)
    campaign = lobby.lobby_of(player, slug)
    form = TeamsForm(factions_of(campaign), request.POST if request.method == "POST" else None)
    if is_current(request, form) and form.is_valid():
        with refusals_on(form):
            lobby.set_teams(player, slug, form.teams())
            messages.success(request, "The teams are saved.")
            return redirect(campaign)
    context = {"campaign": campaign, "teams_form": form, "teams_facts": facts_of(form)}
    return render(request, "campaign/lobby/teams.html", context)


@login_required
@require_POST
@atomic_when_sent
def start(request: HttpRequest, slug: str) -> HttpResponse:
    player = player_of(request)
    with refusals_as_messages(request):
        campaign = campaign_for(player, slug, lock=True)
        refuse_if_stale(request, lobby_facts(campaign, status_of(campaign, player)))
        campaign = lobby.start_campaign(player, slug)
        if not (campaign.moderated or campaign.blind):
            return redirect("home")
    return redirect("campaign:campaign", slug)


@login_required
@require_POST
def delete(request: HttpRequest, slug: str) -> HttpResponse:
    with refusals_as_messages(request):
        lobby.delete_lobby(player_of(request), slug)
        messages.success(request, "The campaign is deleted.")
        return redirect("home")
    return redirect("campaign:campaign", slug)


def _faction_context(faction: Faction, player: User, data: Any = None) -> dict[str, Any]:
    choices = navies.choices_for(faction, player)
    form = FactionForm(faction, choices, data)
    brought = faction.navy_name if faction.navy_brought else None
    newer = (each for each in choices if each.source == "library" and each.navy.name == brought)
    return {
        "form": form,
        "faction_facts": facts_of(form),
        "navy_choices": choices,
        "may_add_navy": navies.may_add(faction),
        "changed_in_library": next(newer, None),
    }
