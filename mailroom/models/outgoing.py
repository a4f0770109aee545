import secrets

from django.db import models

from backbone.fields import CompressedTextField
from campaign.models import Campaign
from players.models import EmailAddress, OutboxEntry, User


def new_message_key() -> str:
    return secrets.token_hex(16)


class Letter(models.Model):
    """An outbox entry, written out. The inbox page shows it whether or not it is also sent."""

    class State(models.TextChoices):
        DROPPED = "dropped", "Overtaken by events"
        KEPT = "kept", "Kept on the site"
        HELD = "held", "Waiting for your daily digest"
        QUEUED = "queued", "Waiting to be sent"
        STOPPED = "stopped", "Held while your address is bouncing"
        SENT = "sent", "Sent"
        FAILED = "failed", "Could not be delivered"

    entry = models.OneToOneField(OutboxEntry, models.CASCADE, related_name="letter")
    campaign = models.ForeignKey(Campaign, models.SET_NULL, null=True, related_name="letters")
    state = models.CharField(max_length=10, choices=State, db_index=True)
    address = models.EmailField(blank=True)
    pinned = models.BooleanField(default=False, help_text="It may go to no other address.")
    subject = models.TextField(blank=True)
    text = CompressedTextField(compressed="letter", blank=True)
    html = CompressedTextField(compressed="letter", blank=True)
    picture = CompressedTextField(
        compressed="picture", blank=True, help_text="SVG, sent as an inline PNG."
    )
    token = models.CharField(max_length=20, blank=True, help_text="For its reply address.")
    key = models.CharField(max_length=32, unique=True, default=new_message_key)
    answers = models.CharField(max_length=300, blank=True, help_text="A Message-ID.")
    attempts = models.PositiveIntegerField(default=0)
    due_at = models.DateTimeField(null=True, help_text="To be sent; or once sent, to be trimmed.")
    written_at = models.DateTimeField(auto_now_add=True)
    sent_at = models.DateTimeField(null=True)
    provider_id = models.CharField(max_length=250, blank=True, db_index=True)
    message_id = models.CharField(max_length=300, blank=True, help_text="If ours was replaced.")
    returns = models.PositiveIntegerField(default=0, help_text="How often it has come back.")
    refusal = models.TextField(blank=True, help_text="Why it last failed, in our own words.")
    server_said = models.TextField(blank=True, help_text="For administrators alone.")
    host_at_fault = models.BooleanField(default=False)
    failing_since = models.DateTimeField(null=True)
    refused_at = models.DateTimeField(null=True)
    broke_at = models.DateTimeField(null=True, help_text="When a server last failed during it.")

    class Meta:
        indexes = [models.Index(fields=["state", "due_at"], name="letters_due")]

    def __str__(self) -> str:
        return self.subject


class Dispatch(models.Model):
    """One row: whether a worker is sending letters, and how sending has fared."""

    leased_until = models.DateTimeField(null=True)
    down_since = models.DateTimeField(null=True, help_text="Since when no letter could be sent.")
    alerted_at = models.DateTimeField(null=True, help_text="When the latest trouble began.")
    troubled_at = models.DateTimeField(null=True, help_text="When it was last seen, to the hour.")

    class Meta:
        verbose_name_plural = "dispatch"

    def __str__(self) -> str:
        return "Down" if self.down_since else "Up"


class Bounce(models.Model):
    """When an address last bounced. It outlasts the mark, so that a dead one is reported once."""

    address = models.OneToOneField(EmailAddress, models.CASCADE, related_name="last_bounce")
    at = models.DateTimeField()
    repeated = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.at.isoformat()


class MailPreference(models.Model):
    """How much mail a player wants about one campaign, or with none, about their skirmishes."""

    class Level(models.TextChoices):
        EVERYTHING = "everything", "Everything"
        REPORTS = "reports", "Reports only"
        DIGEST = "digest", "A daily digest"
        NONE = "none", "None"

    user = models.ForeignKey(User, models.CASCADE, related_name="mail_preferences")
    campaign = models.ForeignKey(
        Campaign, models.CASCADE, null=True, related_name="mail_preferences"
    )
    level = models.CharField(max_length=10, choices=Level)
    link_version = models.PositiveIntegerField(default=0, help_text="Of the unsubscribe link.")
    link_used = models.BooleanField(default=False, help_text="That version has changed the level.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "campaign"], name="mail_preference_once")
        ]

    def __str__(self) -> str:
        return self.level
