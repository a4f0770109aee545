from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from backbone.middleware import Responder


def player_time_zone(get_response: Responder) -> Responder:
    """Show each player's pages in their own time."""

    def middleware(request: HttpRequest) -> HttpResponse:
        with timezone.override(getattr(request.user, "time_zone", None)):
            return get_response(request)

    return middleware
