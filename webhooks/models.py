import secrets
from typing import Literal
from urllib.parse import urlsplit

from django.db import models

from backbone.fields import struct_field
from campaign.models import Campaign
from players.models import User

Topic = Literal["your_turn", "battle", "result", "notice", "gazette"]
Format = Literal["json", "discord"]
# Two calls about a battle, side by side in a shared channel, say who is fighting whom.
PUBLIC_TOPICS: tuple[Topic, ...] = ("your_turn", "result")
SECRET_TOPICS: tuple[Topic, ...] = ("your_turn", "battle", "result")
LONGEST_URL = 500


def new_secret() -> str:
    return secrets.token_hex(32)


def new_delivery_id() -> str:
    return secrets.token_hex(12)


class Webhook(models.Model):
    owner = models.ForeignKey(User, models.CASCADE, related_name="webhooks")
    campaign = models.ForeignKey(
        Campaign, models.CASCADE, null=True, related_name="webhooks", help_text="None for all."
    )
    url = models.CharField(max_length=LONGEST_URL)
    format = models.CharField(max_length=10)
    events = struct_field(list[Topic])
    with_secrets = models.BooleanField(default=False)
    secret = models.CharField(max_length=64, default=new_secret, help_text="Signs each body.")
    not_before = models.DateTimeField(null=True, help_text="If its receiver has asked for a wait.")
    stopped = models.CharField(
        max_length=200, blank=True, help_text="Why, if it is called no more."
    )

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.host

    @property
    def host(self) -> str:
        """All that is shown again of the address, since a Discord one is itself a password."""
        return urlsplit(self.url).netloc

    @property
    def hears_of_battles(self) -> bool:
        """Those of campaigns, which are secret."""
        return self.with_secrets or "battle" in self.events


class Delivery(models.Model):
    """One event for one webhook. Its body is fixed, so that each attempt sends the same."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries")
    uid = models.CharField(max_length=24, default=new_delivery_id)
    occasion = models.CharField(max_length=200, help_text="The outbox entry's key.")
    event = models.CharField(max_length=10)
    body = models.TextField()
    attempts = models.PositiveIntegerField(default=0)
    due_at = models.DateTimeField(null=True, db_index=True, help_text="None once done with.")
    delivered = models.BooleanField(default=False)
    outcome = models.CharField(max_length=200, blank=True, help_text="Of the last attempt.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]
        verbose_name_plural = "deliveries"
        constraints = [models.UniqueConstraint(fields=["webhook", "occasion"], name="called_once")]

    def __str__(self) -> str:
        return f"{self.event} to {self.webhook}"
