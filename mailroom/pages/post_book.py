"""The moderator's post book, and invitations by mail."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from backbone.errors import ServiceError
from campaign.services.access import campaign_for, factions_of
from mailroom import bouncing, invitations
from mailroom.inbound import polling
from mailroom.pages.settings import AddressForm
from mailroom.post_book import incoming_mail_for
from mailroom.undelivered import undelivered_for
from players.authentication import player_of

_PAGE = 50


@login_required
def post_book(request: HttpRequest, slug: str) -> HttpResponse:
    player = player_of(request)
    campaign = campaign_for(player, slug)
    incoming_mail = incoming_mail_for(player, campaign)
    form = AddressForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            faction = invitations.invite(player, slug, form.cleaned_data["address"])
        except ServiceError as refusal:
            form.add_error("address", refusal.message)
        else:
            messages.success(request, f"An invitation to play {faction.tag} is on its way.")
            return redirect("mailroom:post-book", slug)
    people = [faction.seat.user for faction in factions_of(campaign) if faction.seat.user]
    context = {
        "campaign": campaign,
        "form": form,
        "unreachable": [
            (person, bouncing.is_bouncing(person))
            for person in people
            if not bouncing.address_for(person)
        ],
        "undelivered": undelivered_for(player, campaign),
        "mailbox_down_since": polling.down_since(),
        "mark_lasts": bouncing.MARK_LASTS.days,
        "page": Paginator(incoming_mail, _PAGE).get_page(request.GET.get("page")),
        "mail_is_set_up": settings.MAIL_IS_SET_UP,
    }
    return render(request, "mailroom/post_book.html", context)
