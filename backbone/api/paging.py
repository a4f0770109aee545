"""A list is answered a page at a time, as a plain array. The headers say what else there is."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from django.db.models import QuerySet
from rest_framework.request import Request
from rest_framework.response import Response

from backbone.errors import bad_field
from backbone.links import absolute_url

T = TypeVar("T")

USUAL_PAGE, LONGEST_PAGE = 100, 500
MAX_NUMBER = 999_999_999


def query_number(
    request: Request, name: str, default: int, least: int, most: int = MAX_NUMBER
) -> int:
    sent = request.query_params.get(name, str(default))
    if not (sent.isascii() and sent.isdigit() and len(sent) < 10 and least <= int(sent) <= most):
        raise bad_field(name, f"Expected a whole number from {least} to {most}")
    return int(sent)


def paged(
    request: Request,
    items: "Sequence[T] | QuerySet[Any, T]",
    shown: Callable[[T], object] = lambda item: item,
) -> Response:
    """`shown` is called only for the items on the page."""
    limit = query_number(request, "limit", USUAL_PAGE, 1, LONGEST_PAGE)
    offset = query_number(request, "offset", 0, 0)
    total = items.count() if isinstance(items, QuerySet) else len(items)
    headers = {"X-Total-Count": str(total)}
    if offset + limit < total:
        query = request.query_params.copy()
        query["offset"] = str(offset + limit)
        headers["Link"] = f'<{absolute_url(request.path)}?{query.urlencode()}>; rel="next"'
    return Response([shown(item) for item in items[offset : offset + limit]], headers=headers)
