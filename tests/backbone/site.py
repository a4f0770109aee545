"""Routes that exercise the plumbing, beside the real ones."""

from typing import Annotated

import msgspec
from django.urls import path
from rest_framework.response import Response
from rest_framework.views import APIView

from admiralty.urls import handler400, handler403, handler404, handler500  # noqa: F401
from admiralty.urls import urlpatterns as real_routes
from backbone import errors
from backbone.api import describe, read_body
from rulebook.errors import BadInput

FAULTS = {
    "refused": errors.Refused("<b>No</b>"),
    "forbidden": errors.Forbidden("<b>No</b>"),
    "missing": errors.NotFound("<b>No</b>"),
    "conflict": errors.Conflict("<b>No</b>"),
    "bad-input": BadInput(["<b>No</b>"]),
    "bug": KeyError("a secret"),
}


class Boat(msgspec.Struct):
    thrust: Annotated[int, msgspec.Meta(ge=0)]


class Flotilla(msgspec.Struct):
    name: str
    boats: list[Boat] = []


class Echo(APIView):
    @describe(request=Flotilla, response=list[Flotilla], errors=[409])
    def put(self, request):
        return Response([read_body(request, Flotilla)])


class Fail(APIView):
    @describe(status=204)
    def get(self, request, fault):
        raise FAULTS[fault]


def fail(request, fault):
    raise FAULTS[fault]


urlpatterns = [
    path("api/v1/echo/", Echo.as_view()),
    path("api/v1/fail/<fault>/", Fail.as_view()),
    path("fail/<fault>/", fail),
    *real_routes,
]
