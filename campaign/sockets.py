from typing import Any

from django.urls import path

from backbone.live import ChangeConsumer
from campaign.services.access import campaign_for


class CampaignConsumer(ChangeConsumer):
    """Says `{"changed": "lobby" | "status" | "turn"}` to a campaign's players and moderator."""

    def group_for(self, user: Any, **route: Any) -> str:
        return campaign_for(user, route["slug"]).group


routes = [path("ws/campaigns/<slug:slug>/", CampaignConsumer.as_asgi())]
