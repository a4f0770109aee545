"""A form that was sent after its session lapsed: sign in again, and then send it as it was.

What was typed travels in the pages, so nothing of it is stored.
"""

from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth import login
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from backbone import drawn_from, form_keys
from backbone.links import local_path
from players.forms import SignInForm

Responder = Callable[[HttpRequest], HttpResponse]

_SALT = "held form"


class HeldForm(NamedTuple):
    address: str
    fields: list[tuple[str, str]]
    incomplete: bool  # it had a password or a file, which are not carried

    @property
    def signed(self) -> str:
        return signing.dumps(self, salt=_SALT, compress=True)

    @property
    def typed(self) -> list[tuple[str, str]]:
        return [(name, text) for name, text in self.fields if text and name != drawn_from.FIELD]


@never_cache
@sensitive_post_parameters()
def sign_in_again(request: HttpRequest) -> HttpResponse:
    """An open page that has lost its session links here too, with no form to hold."""
    form = SignInForm(request, request.POST if "username" in request.POST else None)
    if form.is_valid():
        login(request, form.get_user())
    return _page(request, _held_in(request), form, must_sign_in=True)


@never_cache
def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """The cookies have gone, or a sign-in in another tab has replaced them."""
    route = request.resolver_match
    name = route.view_name if route else ""
    # Another site's form must not be laid before the player, one click from being sent.
    if not is_from_this_site(request):
        return _page(request, None, SignInForm(request), must_sign_in=True, status=403)
    signed_in = request.user.is_authenticated
    if name == ("players:sign-in" if signed_in else "players:sign-out"):
        return redirect(local_path(request.POST.get("next")))  # It is as they wanted already.
    if name == "players:again":
        return _page(request, _held_in(request), SignInForm(request), must_sign_in=True)
    guarded = route is not None and hasattr(route.func, "login_url")
    return _page(request, hold(request), SignInForm(request), must_sign_in=guarded, status=403)


def hold_lapsed_forms(get_response: Responder) -> Responder:
    """Middleware. A redirect to the sign-in page would drop a form, or land inside a page."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not response.get("Location", "").startswith(f"{reverse(settings.LOGIN_URL)}?"):
            return response
        if "HX-Request" in request.headers:
            return HttpResponse("Sign in again.", "text/plain", 401)
        if form_keys.FIELD not in request.POST:
            return response
        page = never_cache(_page)
        return page(request, hold(request), SignInForm(request), must_sign_in=True, status=403)

    return middleware


def _page(
    request: HttpRequest,
    held: HeldForm | None,
    form: SignInForm,
    *,
    must_sign_in: bool,
    status: int = 200,
) -> HttpResponse:
    context = {
        "held": held,
        "form": form if must_sign_in and not request.user.is_authenticated else None,
        "refused": status != 200,
        "cookies_off": not request.COOKIES and request.method == "POST",
    }
    return render(request, "players/again.html", context, status=status)


def is_from_this_site(request: HttpRequest) -> bool:
    source = urlsplit(request.headers.get("Origin") or request.headers.get("Referer", ""))
    own = (f"{request.scheme}://{request.get_host()}", *settings.CSRF_TRUSTED_ORIGINS)
    return f"{source.scheme}://{source.netloc}" in own


def hold(request: HttpRequest) -> HeldForm:
    sent = [(name, text) for name, texts in request.POST.lists() for text in texts]
    secret = [name for name, text in sent if "password" in name and text]
    left_out = ("csrfmiddlewaretoken", form_keys.FIELD, *secret)
    fields = [(name, text) for name, text in sent if name not in left_out]
    return HeldForm(local_path(request.get_full_path()), fields, bool(secret or request.FILES))


def _held_in(request: HttpRequest) -> HeldForm | None:
    try:
        return HeldForm(*signing.loads(request.POST.get("held", ""), salt=_SALT))
    except signing.BadSignature:
        return None
