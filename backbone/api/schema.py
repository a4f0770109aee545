"""Exact OpenAPI components from msgspec types.

`describe` leaves a numbered mark in the document for each type. They are all resolved in one pass
at the end, so that msgspec can tell apart two Structs that share a name.
"""

from collections.abc import Callable, Iterable
from http import HTTPStatus
from typing import Any, TypeVar

import msgspec
from drf_spectacular.utils import OpenApiResponse, extend_schema

from backbone.api.errors import Error

Handler = TypeVar("Handler", bound=Callable[..., Any])

_MARK = "x-msgspec-type"
_types: list[Any] = []


def describe(
    *,
    request: Any = None,
    response: Any = None,
    status: int = 200,
    errors: Iterable[int] = (),
    **details: Any,
) -> Callable[[Handler], Handler]:
    """Declare a view method's request and response, as any types that msgspec knows.

    `errors` adds statuses to the usual ones, and `details` go to `extend_schema`.
    """
    usual_errors = (401, 403, 404) if request is None else (400, 401, 403, 404, 413)
    bodies = {status: response} | dict.fromkeys(sorted({*usual_errors, *errors}), Error)
    return extend_schema(
        request=None if request is None else {"application/json": _mark(request)},
        responses={
            code: OpenApiResponse(None if body is None else _mark(body), HTTPStatus(code).phrase)
            for code, body in bodies.items()
        },
        **details,
    )


def _mark(shape: Any) -> dict[str, int]:
    if shape not in _types:
        _types.append(shape)
    return {_MARK: _types.index(shape)}


def add_struct_components(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    """drf-spectacular's post-processing hook: swap each mark for its schema."""
    marked = []
    for path in result["paths"].values():
        for operation in path.values():
            bodies = list(operation["responses"].values())
            if request := operation.get("requestBody"):
                request["required"] = True
                bodies.append(request)
            contents = [media for body in bodies for media in body.get("content", {}).values()]
            marked += [media for media in contents if _MARK in media.get("schema", {})]
    schemas, components = msgspec.json.schema_components(
        [_types[media["schema"][_MARK]] for media in marked],
        ref_template="#/components/schemas/{name}",
    )
    for media, schema in zip(marked, schemas, strict=True):
        media["schema"] = schema
    result.setdefault("components", {}).setdefault("schemas", {}).update(sorted(components.items()))
    return result
