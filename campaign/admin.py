from django.contrib import admin
from django.http import HttpRequest

from backbone.admin import DiscreetAdmin
from campaign.models import Campaign


@admin.register(Campaign)
class CampaignAdmin(DiscreetAdmin):
    """Nothing hidden is shown, since the operator may be playing too."""

    list_display = ["name", "moderator", "phase", "turn", "paused", "deadline"]
    list_filter = ["phase", "paused"]
    search_fields = ["name", "slug"]
    fields = ["name", "slug", "moderator", "phase", "turn", "paused", "deadline"]
    readonly_fields = ["slug", "moderator", "phase", "turn", "paused", "deadline"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
