"""The page on which changes are proposed and voted on, and a fallen player asks to come back."""

from typing import Annotated

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from backbone.refusals import refusals_as_messages, refusals_on
from campaign.models import Campaign
from campaign.moderation.actions import PROPOSALS, OnPage, Proposable
from campaign.pages.moderation_forms import form_for
from campaign.pages.roster import status_context
from campaign.services import proposals
from campaign.services.access import campaign_for
from campaign.services.reports import status_of
from players.authentication import player_of
from players.models import User
from rulebook.orders.proposals import Change, Rejoin
from rulebook.terms import Tag


class ComeBack(Proposable, tag="rejoin"):
    """What a player who is out may propose. It is declared as an action is, for its form."""

    faction: Annotated[str, OnPage("computer's seat", label="You play")] = ""

    title = "Come back"
    help = (
        "Your faction starts again at the edge of the map, with the means to match the average"
        " one. Or you take over a computer's. Asking tells the others that you are out."
    )

    def change(self) -> Change:
        return Rejoin(Tag(self.faction) or None)


class VoteForm(forms.Form):
    number = forms.IntegerField(min_value=1, max_value=10**6)
    agree = forms.BooleanField(required=False)


@login_required
@never_cache
def proposals_page(request: HttpRequest, slug: str) -> HttpResponse:
    player = player_of(request)
    campaign = campaign_for(player, slug)
    if campaign.phase == Campaign.Phase.LOBBY:
        return redirect(campaign)
    if (ballot := VoteForm(request.POST)).is_valid():
        with refusals_as_messages(request):
            motion = proposals.vote(player, slug, *ballot.cleaned_data.values())
            said = f"Proposal {motion.number} is {motion.outcome}."
            messages.success(request, said if motion.outcome else "You have agreed.")
        return redirect("campaign:proposals", slug)
    status, offered = status_of(campaign, player), []
    initial = {
        "turn": max(0, status.turn - (status.phase == "orders")),
        "last_turn": status.max_turns,
    }
    for action in _open_to(campaign, player, request.POST.get("do")):
        data = request.POST if action.tag() == request.POST.get("do") else None
        form = form_for(action, status.seats, data, (), **initial)
        if form.is_valid():
            with refusals_on(form):
                motion = proposals.propose(player, slug, action(**form.cleaned_data).change())
                messages.success(request, f"That is proposal {motion.number}.")
                return redirect("campaign:proposals", slug)
        offered.append((action.tag(), action, form))
    motions = proposals.proposals_for(player, slug)
    context = {
        "open": [motion for motion in motions if not motion.outcome],
        "past": [motion for motion in motions if motion.outcome],
        "offered": offered,
        "is_refereed": campaign.moderator_id and not campaign.blind,
    }
    return render(request, "campaign/desk/proposals.html", status_context(status, player) | context)


def _open_to(campaign: Campaign, player: User, sent: str | None) -> list[type[Proposable]]:
    """A form that was sent is shown in any case, with why it was refused."""
    is_under_way = campaign.phase in Campaign.UNDER_WAY
    is_out = is_under_way and campaign.factions.filter(seat__user=player, out=True).exists()
    may_propose = is_under_way and proposals.may_propose(campaign, player)
    actions: list[type[Proposable]] = [ComeBack, *PROPOSALS]
    return [
        action
        for action in actions
        if action.tag() == sent or (is_out if action is ComeBack else may_propose)
    ]
