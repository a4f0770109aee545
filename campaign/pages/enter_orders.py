"""The page on which a moderator enters a player's orders. It starts from those that are saved."""

from contextlib import suppress

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from backbone.drawn_from import Facts, atomic_when_sent, is_current
from backbone.refusals import refusals_on
from campaign.moderation import rulings
from campaign.moderation.access import require_moderator
from campaign.services.access import faction_tagged
from campaign.services.orders import OrdersAnswer, read_ahead, saved_by
from players.authentication import player_of
from rulebook.errors import BadInput
from rulebook.terms import Tag


class OrdersForm(forms.Form):
    text = forms.CharField(
        label="Orders",
        required=False,
        widget=forms.Textarea({"rows": 12, "class": "orders-text", "spellcheck": "false"}),
        help_text="What is in the box becomes all of their orders for the turn.",
    )
    ready = forms.BooleanField(label="They are ready", required=False, initial=True)


@login_required
@never_cache
def enter_orders(request: HttpRequest, slug: str) -> HttpResponse:
    if request.method == "POST":
        campaign = require_moderator(player_of(request), slug, sighted=True, lock=False)
        faction = faction_tagged(campaign, Tag(request.POST.get("faction", "")))
        with suppress(BadInput):  # The form will show it.
            read_ahead(faction, request.POST.get("text", ""))
    return _enter_orders(request, slug)


@atomic_when_sent
def _enter_orders(request: HttpRequest, slug: str) -> HttpResponse:
    moderator, is_sent = player_of(request), request.method == "POST"
    campaign = require_moderator(moderator, slug, sighted=True, lock=is_sent)
    faction = faction_tagged(campaign, Tag((request.POST or request.GET).get("faction", "")))
    saved = saved_by(faction)
    facts: Facts = {"The turn": saved.turn, f"What {faction.tag} has saved": [saved.text]}
    form = OrdersForm(request.POST if is_sent else None, initial={"text": saved.text})
    if is_current(request, form, facts=facts) and form.is_valid():
        with refusals_on(form):
            answer = rulings.enter_orders(
                moderator, slug, faction.tag, saved.turn, **form.cleaned_data
            )
            _say_what_was_saved(request, faction.tag, answer)
            if answer.problems:
                return redirect(f"{request.path}?faction={faction.tag}")
            return redirect("campaign:desk", slug)
    context = {"campaign": campaign, "tag": faction.tag, "saved": saved, "form": form}
    return render(request, "campaign/desk/orders.html", context | {"facts": facts})


def _say_what_was_saved(request: HttpRequest, tag: Tag, answer: OrdersAnswer) -> None:
    standing = "ready" if answer.ready else "not ready"
    messages.success(
        request, f"{tag}'s orders for turn {answer.turn} are saved, and it is {standing}."
    )
    if answer.dropped:
        messages.warning(request, f"No longer among them: {'; '.join(answer.dropped)}")
    if answer.problems:
        messages.error(request, ". ".join(map(str, answer.problems)))
