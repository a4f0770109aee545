"""What people add to a campaign's story, and who else may read it."""

import secrets

from django.db import models

from campaign.models.campaigns import Campaign, Faction, Undoable
from players.models import User


def new_press_slug() -> str:
    """A row's key would show in what order unsigned pieces came."""
    return secrets.token_hex(6)


class Press(Undoable):
    """A piece for the gazette. With no author, it is the moderator's column."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="press")
    slug = models.CharField(max_length=12, default=new_press_slug)
    edition = models.PositiveIntegerField(help_text="The turn whose gazette prints it.")
    author = models.ForeignKey(Faction, models.CASCADE, null=True, related_name="+")
    signed = models.BooleanField(default=True)
    text = models.TextField()
    taken_down = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "press"

    def __str__(self) -> str:
        return self.slug


class Note(models.Model):
    """It goes with the seat, as a faction's orders and messages do."""

    faction = models.ForeignKey(Faction, models.CASCADE, related_name="notes")
    subject = models.CharField(max_length=4, help_text="A system's hex, or a rival's tag.")
    text = models.TextField()
    turn = models.PositiveIntegerField(help_text="When it was last changed.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["faction", "subject"], name="one_note_each")]

    def __str__(self) -> str:
        return f"{self.faction} on {self.subject}"


class Spectating(models.Model):
    """Who has agreed to let spectators in, and once all have, their link. Closing it deletes it."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    agreed = models.ManyToManyField(User, related_name="+")
    token = models.CharField(max_length=32, blank=True, db_index=True)

    class Meta:
        verbose_name_plural = "spectating"

    def __str__(self) -> str:
        return f"Spectators of {self.campaign}"
