from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from backbone.drawn_from import facts_of, is_current
from players.accounts import update_profile
from players.authentication import player_of
from players.deletion import delete_account
from players.forms import FarewellForm, ProfileForm, TokenForm
from players.scopes import campaign_names
from players.tokens import make_token, revoke_token, tokens_of


@login_required
@sensitive_post_parameters("password")
def account(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    form = ProfileForm(request, initial={"email": player.email, "time_zone": player.time_zone})
    if is_current(request, form) and form.is_valid():
        given = form.cleaned_data
        update_profile(player, email=given["email"], time_zone=given["time_zone"])
        messages.success(request, "Your account is saved.")
        return redirect("players:account")
    return render(request, "players/account.html", {"form": form, "facts": facts_of(form)})


@login_required
@never_cache
def tokens(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    campaigns = campaign_names(player)
    form = TokenForm(request.POST if request.method == "POST" else None, campaigns)
    new_token = None
    if form.is_valid():
        # Shown in this response, since a redirect would mean storing the token meanwhile.
        new_token, form = make_token(player, **form.cleaned_data), TokenForm(None, campaigns)
    listed = [(each, campaigns.get(each.campaign, each.campaign)) for each in tokens_of(player)]
    context = {"form": form, "new_token": new_token, "tokens": listed}
    return render(request, "players/tokens.html", context)


@login_required
@require_POST
def revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    revoke_token(player_of(request), token_id)
    messages.success(request, "The token is revoked.")
    return redirect("players:tokens")


@login_required
@sensitive_post_parameters("password")
def delete(request: HttpRequest) -> HttpResponse:
    form = FarewellForm(request)
    if form.is_valid():
        delete_account(player_of(request))
        logout(request)
        messages.success(request, "Your account is deleted.")
        return redirect("/")
    return render(request, "players/delete.html", {"form": form})
