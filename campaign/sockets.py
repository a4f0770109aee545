from typing import Any, Literal

from django.urls import path
from msgspec import Struct

from backbone.api.schema import describe_socket
from backbone.live import ChangeConsumer
from campaign.services.access import campaign_for


class CampaignChange(Struct):
    """What to fetch again."""

    changed: Literal["lobby", "status", "turn", "diplomacy", "messages"]


class CampaignConsumer(ChangeConsumer):
    """Says what changed to those who may know."""

    def group_for(self, user: Any, **route: Any) -> list[str]:
        campaign = campaign_for(user, route["slug"])
        return [campaign.group, campaign.group_of(user.pk)]


routes = [path("ws/campaigns/<slug:slug>/", CampaignConsumer.as_asgi())]
describe_socket("/ws/campaigns/{slug}/", CampaignChange)
