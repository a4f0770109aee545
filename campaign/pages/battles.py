"""A player's open battles, and how large one must be before they are asked about it (C43)."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from backbone.drawn_from import atomic_when_sent, facts_of, is_current
from backbone.refusals import refusals_on
from campaign.pages.roster import status_context
from campaign.services import orders
from campaign.services.access import faction_for
from campaign.services.reports import status_of
from players.authentication import player_of
from rulebook.orders.immediate import SkipBattles


class LeastBattleForm(forms.Form):
    points = forms.IntegerField(
        label="Ask me only if the weaker side has this many points",
        min_value=0,
        max_value=999_999,
        help_text="The computer fights smaller battles for you. With 0 you are always asked.",
    )


@login_required
@never_cache
@atomic_when_sent
def your_battles(request: HttpRequest, slug: str) -> HttpResponse:
    player, data = player_of(request), request.POST if request.method == "POST" else None
    faction = faction_for(player, slug, lock=data is not None)
    form = LeastBattleForm(data, initial={"points": faction.least_battle})
    if is_current(request, form) and form.is_valid():
        with refusals_on(form):
            command = SkipBattles(form.cleaned_data["points"])
            messages.success(request, orders.send_one(player, slug, str(command)))
            return redirect("campaign:battles", slug)
    context = status_context(status_of(faction.campaign, player), player)
    context |= {"form": form, "facts": facts_of(form), "options": faction.campaign.options}
    return render(request, "campaign/desk/your_battles.html", context)
