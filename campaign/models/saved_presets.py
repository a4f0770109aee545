import secrets

from django.db import models

from backbone.fields import struct_field
from campaign.models.campaigns import MAX_DESCRIPTION, MAX_HOUSE_RULES
from players.models import User
from rulebook.orders.names import MAX_NAME
from rulebook.strategy.options import CampaignOptions


def new_preset_slug() -> str:
    """The prefix keeps it apart from the ids of the built-in presets."""
    return f"saved-{secrets.token_hex(6)}"


class SavedPreset(models.Model):
    """A player's own starting point for new campaigns. Nobody else can see it."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="presets")
    slug = models.SlugField(max_length=20, unique=True, default=new_preset_slug)
    name = models.CharField(max_length=MAX_NAME)
    options = struct_field(CampaignOptions, document="campaign options")
    description = models.CharField(max_length=MAX_DESCRIPTION, blank=True)
    house_rules = models.CharField(max_length=MAX_HOUSE_RULES, blank=True)
    schedule = models.CharField(max_length=300, blank=True, help_text="Weekly deadlines.")
    time_zone = models.CharField(max_length=64, default="UTC")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name
