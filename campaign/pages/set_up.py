"""Before the start: who may join, weekly deadlines, and open games."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from backbone.drawn_from import atomic_when_sent, facts_of, is_current
from backbone.refusals import refusals_on
from campaign.moderation import set_up
from campaign.moderation.actions import SetSchedule
from campaign.pages.moderation_forms import form_for
from campaign.services.lobby import lobby_of
from players.authentication import player_of


class TermsForm(forms.Form):
    is_open = forms.BooleanField(
        label="Open to all", required=False, help_text="Any player on this server may take a seat."
    )
    moderated = forms.BooleanField(
        required=False,
        help_text="If not, your part ends once you start it, and the clocks run the rest.",
    )


@login_required
@atomic_when_sent
def terms(request: HttpRequest, slug: str) -> HttpResponse:
    player = player_of(request)
    campaign = lobby_of(player, slug)
    data = request.POST if request.method == "POST" else None
    form = TermsForm(data, initial={"is_open": campaign.is_open, "moderated": campaign.moderated})
    zone = campaign.time_zone if campaign.schedule else player.time_zone
    clock = form_for(SetSchedule, data=data, hours=campaign.schedule, time_zone=zone)
    if is_current(request, form, clock) and form.is_valid() and clock.is_valid():
        with refusals_on(clock):
            SetSchedule(**clock.cleaned_data).carry_out(player, slug)
            set_up.set_terms(player, slug, **form.cleaned_data)
            return redirect(campaign)
    context = {"campaign": campaign, "form": form, "clock": clock, "facts": facts_of(form, clock)}
    return render(request, "campaign/desk/terms.html", context)


@login_required
@require_POST
def join(request: HttpRequest, slug: str) -> HttpResponse:
    return redirect(set_up.join(player_of(request), slug))
