"""The pages that members and spectators share: the gazette, the standings and the review."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.history.gate import Reader
from campaign.history.gazette import gazette_of
from campaign.history.layout import standings_context
from campaign.history.standings import standings_of
from campaign.keepsake import keepsake, review_context
from campaign.services.readers import reader_for, spectator
from players.authentication import player_of

View = Callable[..., HttpResponse]


def story_page(view: View) -> View:
    """The view is given a `Reader`, from its address's `slug` or else a spectator's `token`."""

    @never_cache
    @wraps(view)
    def page(request: HttpRequest, slug: str = "", token: str = "", **route: Any) -> HttpResponse:
        if token:
            response = view(request, spectator(token), **route)
            response["X-Robots-Tag"] = "noindex"
            return response
        if not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        return view(request, reader_for(player_of(request), slug), **route)

    return page


def spectators_token(request: HttpRequest) -> str:
    return str(request.resolver_match.kwargs.get("token", "")) if request.resolver_match else ""


def show(
    request: HttpRequest, reader: Reader, tab: str, template: str, **context: Any
) -> HttpResponse:
    token, campaign = spectators_token(request), reader.campaign
    tabs = ["review"] if reader.fog_has_lifted else []
    tabs += ["gazette", "standings"]
    if not token:
        tabs += ["ships", "systems", *(["notes"] if reader.faction else []), "spectators"]
    context |= {
        "campaign": campaign,
        "you": reader.tag,
        "watching": bool(token),
        "root": reverse("campaign:watch", args=[token]) if token else campaign.get_absolute_url(),
        "tabs": tabs,
        "tab": tab,
    }
    return render(request, f"campaign/story/{template}.html", context)


@story_page
def front_page(request: HttpRequest, reader: Reader) -> HttpResponse:
    return redirect(request.path + ("review/" if reader.fog_has_lifted else "gazette/"))


def gazette_context(reader: Reader, turn: int | None) -> dict[str, Any]:
    latest = reader.campaign.latest_edition
    return {"gazette": gazette_of(reader, latest if turn is None else turn), "latest": latest}


@require_safe
@story_page
def spectators_gazette(
    request: HttpRequest, reader: Reader, turn: int | None = None
) -> HttpResponse:
    return show(request, reader, "gazette", "gazette", **gazette_context(reader, turn))


@require_safe
@story_page
def standings(request: HttpRequest, reader: Reader) -> HttpResponse:
    context = standings_context(reader, standings_of(reader))
    return show(request, reader, "standings", "standings", **context)


@require_safe
@story_page
def review(request: HttpRequest, reader: Reader) -> HttpResponse:
    context = review_context(reader, for_spectators=bool(spectators_token(request)))
    return show(request, reader, "review", "review", **context)


@require_safe
@story_page
def download_review(request: HttpRequest, reader: Reader) -> HttpResponse:
    return keepsake(reader)
