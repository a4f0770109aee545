"""Where players agree to spectators, and find their link."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from backbone.refusals import refusals_as_messages
from campaign.history.gate import Reader
from campaign.pages.story import show, story_page
from campaign.services import spectators
from players.authentication import player_of


@story_page
def spectators_page(request: HttpRequest, reader: Reader) -> HttpResponse:
    player, campaign = player_of(request), reader.campaign
    if request.method == "POST":
        with refusals_as_messages(request):
            link = spectators.answer(player, campaign.slug, request.POST.get("answer") == "yes")
            messages.success(request, "The link is open." if link.url else link.in_words())
        return redirect(request.path)
    link, terms = spectators.link_of(campaign, player), spectators.WHAT_THEY_SEE
    only_moderates = campaign.moderator_id == player.pk and not campaign.blind
    context = {"link": link, "terms": terms, "only_moderates": only_moderates}
    return show(request, reader, "spectators", "spectators", **context)
