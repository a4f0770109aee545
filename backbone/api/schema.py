"""Exact OpenAPI components from msgspec types.

`describe` leaves a numbered mark in the document for each type. They are all resolved in one pass
at the end, so that msgspec can tell apart two Structs that share a name.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from http import HTTPStatus
from typing import Any, TypeVar

import msgspec
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema

from backbone.api.errors import Error
from backbone.api.paging import LONGEST_PAGE, MAX_NUMBER, USUAL_PAGE

Handler = TypeVar("Handler", bound=Callable[..., Any])

_MARK = "x-msgspec-type"
# Two Structs of one name are told apart by their modules' paths. The battle's layers are left out
# of those, so that moving a module between them renames no class in a generated client.
_BATTLE_LAYER = re.compile(rb"(?<=rulebook\.battle\.)(model|orders|views)\.")
_types: list[Any] = []
_beyond_routes: dict[str, dict[str, Any]] = {}


def _header(name: str, description: str, *statuses: int) -> OpenApiParameter:
    """Of the request, or else of the answers with these statuses."""
    return OpenApiParameter(name, str, "header", False, description, response=list(statuses))


def counting(name: str, default: int, least: int, most: int = MAX_NUMBER, help: str = "") -> Any:
    """The query parameter that `query_number` reads."""
    bounds = {"type": "integer", "minimum": least, "maximum": most, "default": default}
    return OpenApiParameter(name, bounds, description=help)


_RETRY = _header("Retry-After", "The seconds to wait.", 429)
_ETAG = _header("ETag", "Stands for this answer.", 200)
_IF_NONE_MATCH = _header("If-None-Match", "An ETag: the answer is 304 if it would be the same.")
_IF_MATCH = _header("If-Match", "An ETag: the answer is 412 if the orders have changed since.")
_ONCE = [
    OpenApiParameter(
        "Idempotency-Key",
        str,
        "header",
        description="Such as a UUID. A repeat within 24 hours gets the first answer, and does"
        " nothing. The answer is 409 while the first is under way, and 422 if the request differs.",
    ),
    OpenApiParameter(
        "Idempotent-Replayed", str, "header", description="`true` on a repeat.", response=True
    ),
]
_PAGING = [
    counting("limit", USUAL_PAGE, 1, LONGEST_PAGE),
    counting("offset", 0, 0),
    _header("X-Total-Count", "How many there are on all the pages.", 200),
    _header("Link", 'The next page, if there is one, as `<url>; rel="next"`.', 200),
]


def describe(
    *,
    request: Any = None,
    response: Any = None,
    status: int = 200,
    errors: Iterable[int] = (),
    parameters: Iterable[OpenApiParameter] = (),
    paged: bool = False,
    or_file: bool = False,
    download: str = "",
    **details: Any,
) -> Callable[[Handler], Handler]:
    """Declare a view method's request and response, as any types that msgspec knows.

    A tuple of types means any one of them, and `or_file` that the body may be a file's text.
    `download` is the media type of an answer that is a file.
    `errors` adds statuses to the usual ones, and `details` go to `extend_schema`.
    """
    failures = {400, 401, 403, 404, 429, *errors, *([] if request is None else [413])}
    bodies = {status: response} | dict.fromkeys(sorted(failures), Error)
    sent = {"application/json": _mark(request)} if request else {}
    sent |= {"text/plain": {"type": "string"}} if or_file else {}
    listed = [*parameters, _RETRY, *_PAGING * paged, *[_IF_MATCH, _ETAG] * (412 in failures)]

    def decorate(handler: Handler) -> Handler:
        reads = handler.__name__ == "get"
        own_bodies = bodies | ({304: None} if reads else {409: Error, 422: Error})
        answers: dict[Any, OpenApiResponse] = {
            code: OpenApiResponse(None if body is None else _mark(body), HTTPStatus(code).phrase)
            for code, body in own_bodies.items()
        }
        if download:
            file = {"type": "string", "format": "binary"}
            answers[status, download] = OpenApiResponse(file, answers.pop(status).description)
        return extend_schema(
            request=sent or None,
            responses=answers,
            parameters=[*listed, *([_IF_NONE_MATCH, _ETAG] if reads else _ONCE)],
            **details,
        )(handler)

    return decorate


def describe_socket(path: str, message: Any) -> None:
    """OpenAPI has no word for a websocket, so these are listed under `x-websockets`."""
    _beyond_routes.setdefault("x-websockets", {})[path] = {"message": _mark(message)}


def describe_webhook(name: str, body: Any, description: str) -> None:
    post = {
        "description": description,
        "requestBody": {"content": {"application/json": {"schema": _mark(body)}}},
        "responses": {"2XX": {"description": "Received"}},
    }
    _beyond_routes.setdefault("webhooks", {})[name] = {"post": post}


def _mark(shape: Any) -> dict[str, Any]:
    if isinstance(shape, tuple):
        return {"anyOf": [_mark(each) for each in shape]}
    if shape not in _types:
        _types.append(shape)
    return {_MARK: _types.index(shape)}


def _marks(node: Any) -> Iterator[dict[str, Any]]:
    if isinstance(node, dict) and _MARK in node:
        yield node
    elif isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from _marks(child)


def add_struct_components(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    """drf-spectacular's post-processing hook: swap each mark for its schema."""
    # A copy, because the marks themselves are needed again for the next document.
    document: dict[str, Any] = msgspec.to_builtins(result | _beyond_routes, enc_hook=str)
    for path in document["paths"].values():
        for operation in path.values():
            if request := operation.get("requestBody"):
                request["required"] = True
    marked = list(_marks(document))
    schemas, components = msgspec.json.schema_components(
        [_types[mark.pop(_MARK)] for mark in marked], ref_template="#/components/schemas/{name}"
    )
    for mark, schema in zip(marked, schemas, strict=True):
        mark.update(schema)
    document.setdefault("components", {})["schemas"] = dict(sorted(components.items()))
    return msgspec.json.decode(_BATTLE_LAYER.sub(b"", msgspec.json.encode(document)), type=dict)
