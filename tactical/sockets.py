from typing import Any

from django.urls import path

from backbone.live import ChangeConsumer
from tactical.services.access import side_for


class BattleConsumer(ChangeConsumer):
    """Says `{"changed": "status" | "step", "step": n}` to a battle's sides."""

    def group_for(self, user: Any, **route: Any) -> str:
        return side_for(user, route["slug"]).battle.group


routes = [path("ws/battles/<slug:slug>/", BattleConsumer.as_asgi())]
