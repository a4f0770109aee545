"""Errors outside DRF's views: a friendly page, or the API's error shape under /api/."""

import sys
from collections.abc import Iterable

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFilesSent
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from backbone.api.errors import error_response
from backbone.errors import Forbidden, NotFound, Problem, Refused
from backbone.limits import body_too_large
from backbone.store import STORE_FAILURES, is_disk_full

HEADINGS = {
    403: "Not under your command",
    404: "Nothing on the sensors",
    409: "Overtaken by events",
    429: "Too many attempts",
    500: "Damage report",
    503: "Out of contact",
    507: "The holds are full",
}
RETRY_SECONDS = 30


def error_page(
    request: HttpRequest, status: int, message: str, problems: Iterable[Problem] = ()
) -> HttpResponse:
    if request.path.startswith("/api/"):
        return error_response(status, message, problems)
    context = {
        "status": status,
        "heading": HEADINGS.get(status, "That could not be done"),
        "message": message,
    }
    # After a fault, looking up the player for the menu might fail in the same way.
    sound = status < 500 and hasattr(request, "user")
    page = render_to_string("errors/error.html", context, request if sound else None)
    return HttpResponse(page, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return error_page(request, 413, body_too_large())
    if isinstance(exception, TooManyFilesSent):
        most = settings.DATA_UPLOAD_MAX_NUMBER_FILES
        return error_page(
            request, 400, f"{most} files may be sent at once. Go back, and pick fewer."
        )
    if isinstance(exception, DisallowedHost):
        message = (
            "This server does not answer to that name. Its host can add it to ADMIRALTY_HOSTS."
        )
        return error_page(request, 400, message)
    return error_page(request, 400, Refused.default_message)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 403, Forbidden.default_message)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 404, NotFound.default_message)


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    if is_disk_full(error):
        status, cause = 507, "The server's disk is full, so it can keep nothing new. Tell its host."
    elif isinstance(error, STORE_FAILURES):
        status, cause = 503, "The server cannot use its database just now. Try again shortly."
    else:
        message = "Something broke on our side. The server's log has the cause."
        return error_page(request, 500, message)
    response = error_page(request, status, f"{cause} All that was saved before is safe.")
    response["Retry-After"] = RETRY_SECONDS
    return response
