from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.services.access import campaign_for
from campaign.services.starting_points import CAMPAIGN
from campaign.services.summaries import rules_of
from players.authentication import player_of


@login_required
def rules_page(request: HttpRequest, slug: str) -> HttpResponse:
    campaign = campaign_for(player_of(request), slug)
    context = {"campaign": campaign, "rules": rules_of(campaign), "as_preset": CAMPAIGN + slug}
    return render(request, "campaign/rules/page.html", context)
