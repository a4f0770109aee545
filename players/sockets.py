from typing import Any, Literal

from django.urls import path
from msgspec import Struct

from backbone.api.schema import describe_socket
from backbone.live import ChangeConsumer
from players.notices import group_of


class NoticesChange(Struct):
    """A notice has come, or has been seen."""

    changed: Literal["notices"]


class NoticesConsumer(ChangeConsumer):
    def group_for(self, user: Any, **route: Any) -> str:
        return group_of(user.pk)


routes = [path("ws/notices/", NoticesConsumer.as_asgi())]
describe_socket("/ws/notices/", NoticesChange)
