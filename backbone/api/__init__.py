"""msgspec types as the API's requests, responses and OpenAPI components."""

from backbone.api.bodies import read_body
from backbone.api.paging import paged
from backbone.api.schema import describe

__all__ = ["describe", "paged", "read_body"]
