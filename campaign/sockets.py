from typing import Any

from django.urls import path

from backbone.live import ChangeConsumer
from campaign.services.access import campaign_for


class CampaignConsumer(ChangeConsumer):
    """Says what changed (lobby, status, turn, diplomacy or messages) to those who may know."""

    def group_for(self, user: Any, **route: Any) -> list[str]:
        campaign = campaign_for(user, route["slug"])
        return [campaign.group, campaign.group_of(user.pk)]


routes = [path("ws/campaigns/<slug:slug>/", CampaignConsumer.as_asgi())]
