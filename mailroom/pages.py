"""The inbox, mail settings, the moderator's post book, and the pages that mail links to."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from backbone.errors import Refused, ServiceError
from campaign.services.access import campaign_for, campaigns_of, factions_of
from mailroom import addresses, invitations, notices
from mailroom.models import Letter, Notices
from mailroom.post_book import arrivals_for
from players.authentication import player_of
from players.replies import reply_address, revoke_reply_tokens
from rulebook.orders.history import REPLY_ABOVE

_PAGE = 25


class AddressForm(forms.Form):
    address = forms.EmailField(label="E-mail address", max_length=254)


@login_required
def inbox(request: HttpRequest) -> HttpResponse:
    # Whoever can read a verification can prove its address, so that goes by mail alone.
    letters = (
        Letter.objects.filter(entry__recipient=player_of(request))
        .exclude(state=Letter.State.DROPPED)
        .exclude(entry__kind__in=["verification", "digest"])
        .defer("html", "picture")
    )
    page = Paginator(letters.order_by("-pk"), _PAGE).get_page(request.GET.get("page"))
    shown = [(letter, _for_a_screen(letter.text), _reply_to(letter)) for letter in page]
    context = {"page": page, "letters": shown, "mail_is_set_up": settings.MAIL_IS_SET_UP}
    return render(request, "mailroom/inbox.html", context)


def _for_a_screen(text: str) -> str:
    """List items are made whole again, for the browser to wrap to its own width."""
    return text.removeprefix(REPLY_ABOVE).strip().replace("\n  ", " ")


def _reply_to(letter: Letter) -> str:
    return reply_address(letter.token) if letter.token and settings.MAIL_PLUS_ADDRESSES else ""


@login_required
def mail_settings(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    form = AddressForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            addresses.add_address(player, form.cleaned_data["address"])
        except ServiceError as refusal:
            form.add_error("address", refusal.message)
        else:
            return redirect("mailroom:settings")
    games = [*campaigns_of(player).exclude(phase="ended"), None]
    context = {
        "form": form,
        "addresses": player.addresses.order_by("pk"),
        "games": [(campaign, notices.level_for(player, campaign)) for campaign in games],
        "levels": Notices.Level.choices,
        "mail_is_set_up": settings.MAIL_IS_SET_UP,
    }
    return render(request, "mailroom/settings.html", context)


@login_required
@require_POST
def change_address(request: HttpRequest, address_id: int) -> HttpResponse:
    player = player_of(request)
    if "remove" in request.POST:
        addresses.remove_address(player, address_id)
    else:
        addresses.ask_for_proof(addresses.own_address(player, address_id))
        messages.success(request, "A mail is on its way. Reply to it, or follow its link.")
    return redirect("mailroom:settings")


@login_required
@require_POST
def change_notices(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    for campaign in (*campaigns_of(player), None):
        if (level := request.POST.get(campaign.slug if campaign else "other")) is not None:
            notices.set_level(player, campaign, _level(level))
    messages.success(request, "Your choices are saved.")
    return redirect("mailroom:settings")


@login_required
@require_POST
def revoke(request: HttpRequest) -> HttpResponse:
    revoke_reply_tokens(player_of(request))
    messages.success(request, "Replies to the mail sent so far will no longer be read.")
    return redirect("mailroom:settings")


def verify(request: HttpRequest, token: str) -> HttpResponse:
    """On a POST, since mail scanners follow links."""
    address = addresses.address_proved_by(token)
    if request.method != "POST":
        return render(request, "mailroom/verify.html", {"address": address})
    addresses.verify(address)
    messages.success(request, "Your address is confirmed.")
    return redirect("/")


@csrf_exempt  # A mail program posts here for its one-click button; the link is the proof.
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    player, campaign = notices.subscription(token)
    if request.method == "POST":
        notices.set_level(player, campaign, _level(request.POST.get("level", "none")))
    context = {
        "campaign": campaign,
        "level": notices.level_for(player, campaign),
        "levels": Notices.Level.choices,
        "saved": request.method == "POST",
    }
    return render(request, "mailroom/unsubscribe.html", context)


@login_required
def post_book(request: HttpRequest, slug: str) -> HttpResponse:
    player = player_of(request)
    campaign = campaign_for(player, slug)
    arrivals = arrivals_for(player, campaign)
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
    stuck = campaign.letters.filter(state__in=["queued", "failed"]).exclude(
        attempts=0, state="queued"
    )
    context = {
        "campaign": campaign,
        "form": form,
        "unreachable": [person for person in people if not addresses.address_for(person)],
        "stuck": stuck.count(),
        "page": Paginator(arrivals, 2 * _PAGE).get_page(request.GET.get("page")),
        "mail_is_set_up": settings.MAIL_IS_SET_UP,
    }
    return render(request, "mailroom/post_book.html", context)


def _level(level: str) -> str:
    if level not in Notices.Level.values:
        raise Refused(f"The level must be one of {', '.join(Notices.Level.values)}.")
    return level
