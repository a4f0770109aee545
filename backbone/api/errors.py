"""The one shape of every API error."""

from collections.abc import Iterable
from typing import Any

import msgspec
from django.core.exceptions import PermissionDenied, RequestDataTooBig
from django.http import Http404, HttpResponse
from rest_framework.exceptions import APIException

from backbone.errors import Forbidden, NotFound, Problem, TooMany, as_service_error
from backbone.limits import body_too_large

CODES = {
    400: "refused",
    401: "not_authenticated",
    403: "forbidden",
    404: "not_found",
    405: "method_not_allowed",
    406: "not_acceptable",
    409: "conflict",
    412: "precondition_failed",
    413: "too_large",
    422: "key_reused",
    429: "too_many_requests",
    500: "server_error",
    503: "unavailable",
    507: "disk_full",
}


class Error(msgspec.Struct):
    """Why a request failed: `code` is for programs, `message` for people."""

    code: str
    message: str
    problems: list[Problem]


def error_response(status: int, message: str, problems: Iterable[Problem] = ()) -> HttpResponse:
    error = Error(CODES.get(status, "refused"), message, list(problems))
    return HttpResponse(msgspec.json.encode(error), "application/json", status)


def handle_exception(error: Exception, context: dict[str, Any]) -> HttpResponse | None:
    if refusal := as_service_error(error):
        response = error_response(refusal.status, refusal.message, refusal.problems)
        vars(response)["refusal"] = refusal  # for `backbone.api.patience`
        if isinstance(refusal, TooMany):
            response["Retry-After"] = refusal.seconds
        return response
    if isinstance(error, Http404):
        return error_response(404, NotFound.default_message)
    if isinstance(error, PermissionDenied):
        return error_response(403, Forbidden.default_message)
    if isinstance(error, RequestDataTooBig):
        return error_response(413, body_too_large())
    if isinstance(error, APIException):
        response = error_response(error.status_code, str.__str__(str(error.detail)))
        if challenge := getattr(error, "auth_header", None):
            response["WWW-Authenticate"] = challenge
        return response
    return None
