"""ETags are hashes of what the caller is sent, so they can tell nothing that is hidden.

A set of orders has a tag of two parts. The first stands for the orders alone and is what If-Match
compares, so that a changed forecast is not taken for another client's work.
"""

import hashlib
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response, patch_vary_headers
from django.utils.http import parse_etags
from msgspec import json
from rest_framework.request import Request
from rest_framework.response import Response

from backbone.errors import Overtaken

Responder = Callable[[HttpRequest], HttpResponse]


def tag_answers(get_response: Responder) -> Responder:
    """Middleware: tag the API's answers, and send 304 for one that the caller has."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not request.path.startswith("/api/"):
            return response
        response.headers.setdefault("Cache-Control", "private, no-cache")
        patch_vary_headers(response, ["Authorization"])
        if request.method not in ("GET", "HEAD") or response.status_code != 200:
            return response
        if not response.streaming:
            total = response.get("X-Total-Count", "").encode()
            response.headers.setdefault("ETag", f'"{_hashed(response.content + total)}"')
        answer = get_conditional_response(request, response.get("ETag"), response=response)
        return answer if answer and answer.status_code == 304 else response

    return middleware


def versioned(answer: object, version: object) -> Response:
    tag = f'"{_hashed(json.encode(version))}.{_hashed(json.encode(answer))}"'
    return Response(answer, headers={"ETag": tag})


def check_version(request: Request, current: Callable[[], object]) -> None:
    """Hold the lock from here until the change is saved."""
    sent = request.headers.get("If-Match", "*").strip()
    if sent == "*":
        return
    # A proxy that compresses makes a tag weak, and leaves its meaning alone.
    known = {tag.removeprefix("W/").strip('"').partition(".")[0] for tag in parse_etags(sent)}
    if _hashed(json.encode(current())) not in known:
        raise Overtaken


def _hashed(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]
