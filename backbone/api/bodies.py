import codecs
import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec
from rest_framework.renderers import BaseRenderer

from backbone.errors import Problem, Refused

if TYPE_CHECKING:
    from rest_framework.request import Request

T = TypeVar("T")

# Valid JSON, but PostgreSQL cannot store it as text.
_ESCAPED_NUL = re.compile(rb"(?<!\\)(?:\\\\)*\\u0000")
_LOCATED = re.compile(r"(.*) - at `\$\.?(.*)`", re.DOTALL)
_NAMED = re.compile(r"Object (?:missing required|contains unknown) field `(.*)`", re.DOTALL)


class StructRenderer(BaseRenderer):
    """JSON from Structs, or from anything else that msgspec can encode."""

    media_type = "application/json"
    format = "json"
    charset = None

    def render(
        self,
        data: Any,
        accepted_media_type: str | None = None,
        renderer_context: Mapping[str, Any] | None = None,
    ) -> bytes:
        return b"" if data is None else msgspec.json.encode(data, enc_hook=_plain_text)


def _plain_text(value: object) -> str:
    # msgspec refuses subclasses of str, such as Django's safe strings.
    if isinstance(value, str):
        return str.__str__(value)
    raise NotImplementedError(f"{type(value).__name__} has no JSON form")


def read_body(request: "Request", shape: type[T]) -> T:
    """Decode the request's JSON, or refuse it and name the field at fault."""
    if request.content_type.startswith("multipart/"):
        raise Refused("Send the body as JSON, not as a form.")
    body = request.body.removeprefix(codecs.BOM_UTF8)
    if not body.strip():
        raise Refused("The body is empty; it should be JSON.")
    if _ESCAPED_NUL.search(body):
        raise Refused("The body holds a NUL character.")
    try:
        return msgspec.json.decode(body, type=shape)
    except msgspec.ValidationError as error:
        problem = _problem(str(error))
        place = f"{problem.field}: " if problem.field else ""
        raise Refused(place + problem.message, [problem]) from None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refused(f"The body is not valid JSON in UTF-8 ({error}).") from None


def _problem(complaint: str) -> Problem:
    located = _LOCATED.fullmatch(complaint)
    message, path = located.groups() if located else (complaint, "")
    if named := _NAMED.fullmatch(message):
        path = f"{path}.{named[1]}" if path else named[1]
    return Problem(message, path or None)
