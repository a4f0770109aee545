from typing import Any, Literal

from django.urls import path
from msgspec import Struct

from backbone.api.schema import describe_socket
from backbone.live import ChangeConsumer
from tactical.services.access import side_for


class BattleChange(Struct):
    """What to fetch again, and the step that the battle is at."""

    changed: Literal["status", "step"]
    step: int


class BattleConsumer(ChangeConsumer):
    """Says what changed to a battle's sides."""

    def group_for(self, user: Any, **route: Any) -> str:
        return side_for(user, route["slug"]).battle.group


routes = [path("ws/battles/<slug:slug>/", BattleConsumer.as_asgi())]
describe_socket("/ws/battles/{slug}/", BattleChange)
