"""A change that meets a step being played waits for it, since that is usually over in a moment."""

import time

from django.db import connection
from django.http import HttpRequest, HttpResponse

from backbone.errors import BeingPlayed
from backbone.middleware import Responder

WAITS = (0.1, 0.2, 0.4, 0.8)  # seconds


def wait_out_steps(get_response: Responder) -> Responder:
    """Middleware. The refusal rolled its transaction back, so the view can be called again."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        for wait in WAITS:
            if not isinstance(getattr(response, "refusal", None), BeingPlayed):
                break
            if not connection.in_atomic_block:
                connection.close()  # PostgreSQL's pool has few, and others need them meanwhile.
            time.sleep(wait)
            response = get_response(request)
        return response

    return middleware
