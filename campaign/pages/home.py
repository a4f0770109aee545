"""The list of a player's campaigns, and founding another."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from backbone.options_form import OptionsForm
from backbone.refusals import refusals_on
from campaign.moderation.set_up import open_campaigns
from campaign.pages.forms import NewCampaignForm
from campaign.pages.roster import status_context
from campaign.presets import PRESETS
from campaign.services import lobby
from campaign.services.access import campaigns_of
from campaign.services.reports import status_of
from players import flags
from players.authentication import player_of
from tactical.services.status import battles_of


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "landing.html")
    player = player_of(request)
    cards = [status_context(status_of(game, player), player) for game in campaigns_of(player)]
    # A card counts its messages, so that they leave room for other news.
    unseen = [told.notice for told in flags.unseen(player) if told.notice.topic != "message"]
    for card in cards:
        card["news"] = [each.headline for each in unseen if each.game == card["status"].slug]
    due = [card for card in cards if _wants_orders(card)]
    others = [card for card in cards if not _wants_orders(card)]
    due.sort(key=lambda card: card["status"].deadline)
    others.sort(key=lambda card: (not card["news"], card["status"].phase == "ended"))
    battles = battles_of(player, ended=False)
    context = {
        "due": due,
        "others": others,
        "open_campaigns": open_campaigns(player)[:30],
        "awaiting": [battle for battle in battles if battle.your_turn],
        "under_way": [battle for battle in battles if not battle.your_turn],
        "past": battles_of(player, ended=True, most=6),
    }
    return render(request, "home.html", context)


def _wants_orders(card: dict[str, Any]) -> bool:
    return bool(card["your_turn"] and not card["status"].paused)


@login_required
def create_campaign(request: HttpRequest) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    preset = PRESETS.get(request.GET.get("preset", ""), PRESETS["standard"])
    carried = {"name": request.GET.get("name", ""), "play": request.GET.get("play") != "false"}
    form = NewCampaignForm(data, initial=carried)
    options = OptionsForm(preset.options, data)
    if form.is_valid() and options.is_valid():
        with refusals_on(form):
            player = player_of(request)
            return redirect(
                lobby.create_campaign(player, options=options.value, **form.cleaned_data)
            )
    context = {"form": form, "options": options, "presets": PRESETS, "preset": preset}
    return render(request, "campaign/create.html", context)
