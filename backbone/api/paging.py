"""A list is answered a page at a time, as a plain array. The headers say what else there is."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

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


class Chained(Generic[T]):
    """Several queries as one list, of which only the rows on a page are loaded."""

    def __init__(self, *parts: "QuerySet[Any, T]") -> None:
        self._parts = [(part, part.count()) for part in parts]

    def __len__(self) -> int:
        return sum(count for _, count in self._parts)

    def __getitem__(self, page: slice) -> list[T]:
        start, stop, found = page.start, page.stop, list[T]()
        for part, count in self._parts:
            if start < count and stop > 0:
                found += part[max(0, start) : stop]
            start, stop = start - count, stop - count
        return found


def paged(
    request: Request,
    items: "Sequence[T] | QuerySet[Any, T] | Chained[T]",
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
