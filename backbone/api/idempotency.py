"""The `Idempotency-Key` header, as the IETF's draft of that name describes it."""

import re
from functools import partial

from django.http import HttpRequest, HttpResponse
from rest_framework.exceptions import APIException
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.views import APIView

from backbone import sendings
from backbone.api.errors import error_response
from backbone.errors import ServiceError
from backbone.middleware import Responder

HEADER, REPLAYED = "Idempotency-Key", "Idempotent-Replayed"
# The draft puts a key in quotes, and most clients do not.
_KEY = re.compile(r'("?)(?P<key>[ !#-~]{1,255})\1')
_MALFORMED = f"{HEADER} must be 1 to 255 printable ASCII characters, such as a UUID."


def writes_act_once(get_response: Responder) -> Responder:
    """Middleware, for the API and for the pages that scripts write to."""

    def middleware(request: HttpRequest) -> HttpResponse:
        sent = request.headers.get(HEADER)
        # A page's upload has been read by now, and has a form's key instead.
        is_upload = request.content_type == "multipart/form-data" and not request.path.startswith(
            "/api/"
        )
        if not sent or request.method in SAFE_METHODS or is_upload:
            return get_response(request)
        content = [request.method, request.get_full_path(), request.body]
        caller = _caller(request)
        if caller is None:
            return get_response(request)  # which refuses them
        written = _KEY.fullmatch(sent)
        if written is None:
            return error_response(400, _MALFORMED)
        key = sendings.Key([caller, written["key"]], content)
        try:
            first = sendings.claim(key)
        except sendings.UnderWay as refusal:
            response = error_response(refusal.status, refusal.message)
            response["Retry-After"] = 1
            return response
        except ServiceError as refusal:
            return error_response(refusal.status, refusal.message)
        if first is None:
            return sendings.carry_out(key, partial(get_response, request))
        response = sendings.replay(key, first)
        response[REPLAYED] = "true"
        return response

    return middleware


def _caller(request: HttpRequest) -> tuple[int, str] | None:
    """Each token has keys of its own, since it may be allowed less than its owner's others."""
    for authenticator in APIView().get_authenticators():
        try:
            known = authenticator.authenticate(Request(request))
        except APIException:
            return None
        if known:
            user, token = known
            return user.pk, token.pk if token else ""
    return None
