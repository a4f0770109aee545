from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from backbone.error_pages import error_page
from backbone.errors import TooMany, as_service_error

Responder = Callable[[HttpRequest], HttpResponse]

POLICY = "; ".join(
    [
        "default-src 'self'",
        "img-src 'self' data:",
        "object-src 'none'",
        "base-uri 'none'",
        "form-action 'self'",
        "frame-ancestors 'none'",
    ]
)


def content_security_policy(get_response: Responder) -> Responder:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        return response

    return middleware


class ErrorPagesMiddleware(MiddlewareMixin):
    """Show a refusal that a page's view did not catch."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # A form's address can be opened by itself, as from the browser's history.
        if response.status_code != 405 or request.method != "GET" or response.content:
            return response
        message = "Nothing was changed, since this address only takes a form. Go back to its page."
        page = error_page(request, 405, message)
        page["Allow"] = response["Allow"]
        return page

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        refusal = as_service_error(error)
        if refusal is None:
            return None
        page = error_page(request, refusal.status, refusal.message, refusal.problems)
        if isinstance(refusal, TooMany):
            page["Retry-After"] = refusal.seconds
        return page
