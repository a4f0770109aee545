from django.db import models

from backbone.fields import struct_field
from campaign.models import Campaign
from players.models import User, new_reply_token
from players.replies import ReplyTarget


class IncomingMail(models.Model):
    """A mail that came in. It is stored before it is acknowledged, and acted on once."""

    class Fate(models.TextChoices):
        WAITING = "waiting", "Not yet read"
        ACCEPTED = "accepted", "Accepted"
        PROBLEMS = "problems", "Accepted, with bad lines"
        NO_ORDERS = "no orders", "Refused: it held no orders"
        LATE = "late", "Refused: too late"
        OVERTAKEN = "overtaken", "Refused: newer orders had arrived"
        REFUSED = "refused", "Refused: it could not be read"
        NO_TOKEN = "no token", "Refused: no valid reply address"
        EXPIRED = "expired", "Refused: it answered too old a letter"
        FORGED = "forged", "Refused: it failed DMARC"
        ASKED = "asked", "The player was asked to confirm it"
        KEPT = "kept", "Kept until the player confirms its address"
        TOO_MANY = "too many", "Ignored: too many in an hour"
        STRANGER = "stranger", "Ignored: not from the player's address"
        AUTOMATIC = "automatic", "Ignored: automatic mail"
        BOUNCE = "bounce", "A bounce"
        FAULT = "fault", "The server failed to handle it"

    fingerprint = models.CharField(max_length=64, unique=True)
    raw = models.BinaryField(help_text="Emptied once it has been read and answered.")
    oversized = models.BooleanField(default=False, help_text="Only its headers were kept.")
    recipients = models.TextField(blank=True, help_text="From the envelope.")
    sender = models.EmailField(blank=True, help_text="While it is kept for a confirmation.")
    fate = models.CharField(max_length=10, choices=Fate, default=Fate.WAITING, db_index=True)
    player = models.ForeignKey(User, models.SET_NULL, null=True, related_name="incoming_mail")
    campaign = models.ForeignKey(Campaign, models.SET_NULL, null=True, related_name="incoming_mail")
    game = models.CharField(max_length=80, blank=True, help_text="The campaign's or battle's slug.")
    written_at = models.DateTimeField(null=True, help_text="Set if it gave or changed orders.")
    received_at = models.DateTimeField(auto_now_add=True)
    handled_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name_plural = "incoming mail"

    def __str__(self) -> str:
        return self.get_fate_display()


class Question(models.Model):
    """What a mail's player has been asked to confirm: its commands, or else its address."""

    player = models.ForeignKey(User, models.CASCADE, related_name="questions")
    incoming = models.ForeignKey(IncomingMail, models.CASCADE, related_name="questions")
    commands = models.TextField(blank=True)
    reply_target = struct_field(
        ReplyTarget | None, null=True, help_text="What the commands are for."
    )
    address = models.EmailField(blank=True)
    asked_at = models.DateTimeField(auto_now_add=True)
    answered = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.asked_at.isoformat()


class Mailbox(models.Model):
    """How far an IMAP folder has been read, so that a person reading it too loses us nothing."""

    name = models.CharField(max_length=400, unique=True)
    validity = models.BigIntegerField(default=0)
    last_uid = models.BigIntegerField(default=0)
    missed = struct_field(list[int], default=list, help_text="UIDs that are yet to be fetched.")
    stuck_since = models.DateTimeField(null=True, help_text="If those, or the folder, are failing.")
    polled_at = models.DateTimeField(null=True, help_text="When a poll was last queued.")
    read_at = models.DateTimeField(null=True, help_text="All mail from before then is in.")
    fault = models.TextField(blank=True, help_text="Why the last poll failed.")
    failing_since = models.DateTimeField(null=True)
    held_until = models.DateTimeField(null=True, help_text="How far deadlines have made that up.")

    class Meta:
        verbose_name_plural = "mailboxes"

    def __str__(self) -> str:
        return self.name


class Trial(models.Model):
    """A mail that the doctor sent to the server's own reply address."""

    token = models.CharField(max_length=20, unique=True, default=new_reply_token)
    started_at = models.DateTimeField(auto_now_add=True)
    fault = models.TextField(blank=True, help_text="Why it could not be sent.")
    sent_at = models.DateTimeField(null=True)
    returned_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.started_at.isoformat()
