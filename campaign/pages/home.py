"""The list of a player's campaigns, and of those that they may join."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from campaign.moderation.set_up import open_campaigns
from campaign.pages.roster import status_context
from campaign.services.access import campaigns_of
from campaign.services.reports import status_of
from campaign.services.summaries import summary_of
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
        "open_campaigns": [
            (game, summary_of(game, game.factions.all())) for game in open_campaigns(player)[:30]
        ],
        "awaiting": [battle for battle in battles if battle.your_turn],
        "under_way": [battle for battle in battles if not battle.your_turn],
        "past": battles_of(player, ended=True, most=6),
    }
    return render(request, "home.html", context)


def _wants_orders(card: dict[str, Any]) -> bool:
    return bool(card["your_turn"] and not card["status"].paused)
