"""What a request must pass before any work is done for it: its caller's rate, and its turn."""

from base64 import b64encode
from contextlib import ExitStack

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.crypto import constant_time_compare

from backbone import form_keys, rates
from backbone.api.errors import error_response
from backbone.errors import TooMany
from backbone.giving_way import giving_way
from backbone.middleware import Responder
from backbone.turnstiles import LARGE, UPLOADS, Turnstile
from players.allowances import client_of
from players.callers import caller_of, token_in
from players.views.again import hold, is_from_this_site

REQUESTS = Turnstile("requests", each=3)


def admit_requests(get_response: Responder) -> Responder:
    """Middleware. It stands outside all that read a body or use the database."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path == "/healthz":  # It is never refused, but it does use the database.
            with REQUESTS.turn(f"monitor:{client_of(request)}", refusable=False):
                return get_response(request)
        with ExitStack() as turns:
            try:
                _wait_for_turn(request, turns)
            except TooMany as refusal:
                return _refuse(request, refusal)
            return get_response(request)

    return middleware


def spend_request(caller: str, path: str) -> None:
    """Raises `TooMany`. A socket's handshake counts as a page."""
    if path.startswith("/api/"):
        rates.spend(f"api:{caller}", settings.API_RATE)
    else:
        rates.spend(f"pages:{caller}", settings.PAGE_RATE)


def _wait_for_turn(request: HttpRequest, turns: ExitStack) -> None:
    # A provider brings everyone's mail, so one player's flood must not have it refused.
    refusable = not _is_from_mail_provider(request)
    caller = "mail provider"
    if refusable:
        caller = caller_of(
            token_in(request.headers.get("Authorization", "").split()),
            request.COOKIES.get(settings.SESSION_COOKIE_NAME, ""),
            request.META.get("REMOTE_ADDR") or "",
        )
        spend_request(caller, request.path)
        turns.enter_context(REQUESTS.turn(caller))
        turns.enter_context(giving_way(caller))
    if _is_large(request):
        turns.enter_context(UPLOADS.turn(caller, refusable=refusable))


def _is_from_mail_provider(request: HttpRequest) -> bool:
    secret = settings.ANYMAIL.get("WEBHOOK_SECRET")
    if not secret or not request.path.startswith("/mail/webhooks/"):
        return False
    offered = request.headers.get("Authorization", "").rpartition(" ")[2]
    return constant_time_compare(offered, b64encode(secret.encode()))


def _is_large(request: HttpRequest) -> bool:
    """Django has the whole body on disk by now, so a slow sender holds nobody up."""
    length = request.META.get("CONTENT_LENGTH") or "0"
    return "Transfer-Encoding" in request.headers or not length.isdecimal() or int(length) > LARGE


def _refuse(request: HttpRequest, refusal: TooMany) -> HttpResponse:
    if request.path.startswith("/api/") or "text/html" not in request.headers.get("Accept", ""):
        response = error_response(refusal.status, refusal.message)
    else:
        context = {"message": refusal.message, "posted": request.method == "POST"}
        page = render_to_string("errors/too_many.html", context | _held_form(request))
        response = HttpResponse(page, status=refusal.status)
    response["Retry-After"] = refusal.seconds
    add_never_cache_headers(response)
    return response


def _held_form(request: HttpRequest) -> dict[str, object]:
    """With its own key and CSRF token, so that sending it from here is the same sending."""
    if _is_large(request) or not is_from_this_site(request) or form_keys.FIELD not in request.POST:
        return {}
    names = ("csrfmiddlewaretoken", form_keys.FIELD)
    return {"held": hold(request), "keys": [(name, request.POST.get(name, "")) for name in names]}
