"""A lobby's navies: offering one, and looking one over to approve it or send it back."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from backbone.errors import Conflict, NotFound, Refused
from campaign.models import Campaign
from campaign.services import lobby, lobby_navies
from campaign.services.access import campaign_for
from players.authentication import player_of
from players.models import User
from rulebook.errors import BadInput
from shipyard.navies import saved_navies
from shipyard.pages.navies import navy_context, navy_response


@login_required
@never_cache
def offer(request: HttpRequest, slug: str) -> HttpResponse:
    player, problems = player_of(request), []
    campaign, library = lobby.lobby_of(player, slug), saved_navies(player)
    chosen = (request.POST if request.method == "POST" else request.GET).get("navy")
    if request.method == "POST":
        try:
            navy = next((saved.navy for saved in library if str(saved.pk) == chosen), None)
            if navy is None:
                raise Refused("Choose one of the navies in your library.")
            lobby_navies.offer(player, slug, navy)
            messages.success(request, f"{navy.name} is on offer to every seat.")
            return redirect(campaign)
        except BadInput as error:
            problems = error.problems
        except Refused as error:
            problems = [error.message]
    context = {"campaign": campaign, "library": library, "chosen": chosen, "problems": problems}
    return render(request, "campaign/lobby/offer.html", context, status=400 if problems else 200)


@login_required
@never_cache
def one_navy(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    player, problems = player_of(request), []
    campaign = campaign_for(player, slug)
    if request.method == "POST":
        try:
            messages.success(request, _answer(request, player, slug, key))
            return redirect(campaign)
        except BadInput as error:
            problems = error.problems
        except (Conflict, NotFound) as error:
            problems = [error.message]
    try:
        listing = lobby_navies.listing(player, slug, key)
    except NotFound as gone:  # as for a link in a mail, once its player has chosen another
        messages.warning(request, gone.message)
        return redirect(campaign)
    if listing.navy and (form := request.GET.get("as")):
        return navy_response(listing.navy, form)
    context = {
        **(navy_context(listing.navy, listing.roll) if listing.navy else {}),
        "campaign": campaign,
        "listing": listing,
        "problems": problems,
        "moderating": campaign.moderator_id == player.pk and campaign.phase == Campaign.Phase.LOBBY,
    }
    return render(request, "campaign/lobby/navy.html", context, status=400 if problems else 200)


def _answer(request: HttpRequest, player: User, slug: str, key: str) -> str:
    lobby.lobby_of(player, slug)
    version = request.POST.get("version", "")
    match request.POST.get("action"):
        case "approve":
            lobby_navies.approve(player, slug, key, version)
            return "The navy is approved."
        case "remove":
            lobby_navies.remove(player, slug, key, request.POST.get("reason", ""), version)
            return "The navy is out of the campaign. Any seat that had it has a stock navy."
    raise BadInput("the form did not say what to do with the navy")
