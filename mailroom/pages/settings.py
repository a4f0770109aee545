"""A player's addresses, and how much mail they want."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from backbone.errors import ServiceError
from campaign.services.access import campaigns_of
from mailroom import addresses, preferences, revoking
from mailroom.bouncing import clear_bouncing
from mailroom.models import MailPreference
from players.allowances import client_of
from players.authentication import player_of
from players.forms import PostedForm, check_own_password, password_field
from players.resets import ask_for_reset


class AddressForm(forms.Form):
    address = forms.EmailField(label="E-mail address", max_length=254)


class NewAddressForm(PostedForm, AddressForm):
    password = password_field(
        help_text="A confirmed address can give orders and reset your password."
    )

    def clean_password(self) -> None:
        check_own_password(self.request, self.cleaned_data["password"])

    def clean(self) -> None:
        self.refuse_if_taken("address")


@login_required
@sensitive_post_parameters("password")
def mail_settings(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    form = NewAddressForm(request)
    if form.is_valid():
        try:
            addresses.add_and_announce(player, form.cleaned_data["address"])
        except ServiceError as refusal:
            form.add_error("address", refusal.message)
        else:
            return redirect("mailroom:settings")
    games = [*campaigns_of(player).exclude(phase="ended"), None]
    context = {
        "form": form,
        "addresses": player.addresses.order_by("pk"),
        "games": [(campaign, preferences.level_for(player, campaign)) for campaign in games],
        "levels": MailPreference.Level.choices,
        "mail_is_set_up": settings.MAIL_IS_SET_UP,
    }
    return render(request, "mailroom/settings.html", context)


@login_required
@require_POST
def change_address(request: HttpRequest, address_id: int) -> HttpResponse:
    player = player_of(request)
    address = addresses.own_address(player, address_id)
    if "remove" in request.POST:
        addresses.remove_address(player, address_id)
    elif "retry" in request.POST:
        clear_bouncing(address)
        messages.success(request, "Mail goes there again, starting with any that was held.")
    elif address.only_gives_orders:
        messages.error(request, "To confirm that address, add it below, with your password.")
    elif addresses.ask_for_proof(address):
        messages.success(request, "A mail is on its way. Reply to it, or follow its link.")
    else:
        messages.error(request, "That address has been asked too often today. Try again tomorrow.")
    return redirect("mailroom:settings")


@login_required
@require_POST
def change_preferences(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    for campaign in (*campaigns_of(player), None):
        name = campaign.slug if campaign else "other"
        level = request.POST.get(name)
        # A choice that was left alone must not undo one made since, as by a letter's link.
        if level is not None and level != request.POST.get(f"was {name}"):
            preferences.set_level(player, campaign, preferences.checked_level(level))
    messages.success(request, "Your choices are saved.")
    return redirect("mailroom:settings")


@login_required
@require_POST
def revoke(request: HttpRequest) -> HttpResponse:
    revoking.revoke_and_replace(player_of(request))
    messages.success(request, revoking.revoked_words())
    return redirect("mailroom:settings")


def verify(request: HttpRequest, token: str) -> HttpResponse:
    """On a POST, since mail scanners follow links."""
    address = addresses.address_proved_by(token)
    if request.method != "POST":
        return render(request, "mailroom/verify.html", {"address": address})
    addresses.verify(address)
    messages.success(request, "Your address is confirmed.")
    if request.GET.get("then") == "reset":
        ask_for_reset(address.address, client_of(request))
        return redirect("players:reset-sent")
    return redirect("/")
