"""A change to a campaign under way, which waits for others to agree (C45)."""

from typing import Self

from django.db import models
from django.utils import timezone

from backbone.fields import struct_field
from campaign.models.campaigns import Campaign
from players.models import User
from rulebook.orders.proposals import Change


class Proposals(models.QuerySet["Proposal"]):
    def open(self) -> Self:
        return self.filter(outcome="")

    def due(self) -> Self:
        return self.open().filter(due_at__lte=timezone.now())


class Proposal(models.Model):
    class Outcome(models.TextChoices):
        CARRIED = "carried"
        REFUSED = "refused"
        WITHDRAWN = "withdrawn"
        LAPSED = "lapsed"
        FAILED = "failed"
        UNDONE = "undone"  # by a rollback

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="proposals")
    number = models.PositiveIntegerField()
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    change = struct_field(Change, document="proposed change")
    words = models.TextField(help_text="What it would do, as everyone may read it.")
    agreed = models.ManyToManyField(User, through="Assent", related_name="+")
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)
    turn = models.PositiveIntegerField(help_text="In which it was made.")
    closes_at = models.DateTimeField()
    due_at = models.DateTimeField(db_index=True, help_text="When it is next to be counted.")
    # A turn can lose it a voter, or open the way for it, so it is counted again after each step.
    counted_on = models.PositiveIntegerField(help_text="The turn at its last count.")
    counted_in = models.CharField(max_length=10, help_text="And its phase.")

    objects = Proposals.as_manager()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="proposal_once")]

    def __str__(self) -> str:
        return f"proposal {self.number}"


class Assent(models.Model):
    """It is a person's, so whoever leaves a seat takes it with them."""

    proposal = models.ForeignKey(Proposal, models.CASCADE, related_name="+")
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["proposal", "user"], name="one_assent_each")]

    def __str__(self) -> str:
        return f"{self.user} to {self.proposal}"
