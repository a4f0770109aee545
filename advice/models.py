from django.db import models

from backbone.fields import struct_field
from computer.advice.matchups import Matchup
from computer.advice.odds import Prospects
from players.models import User


class OddsRequest(models.Model):
    """A question for the odds. It holds only what its player knew when they asked."""

    class State(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    player = models.ForeignKey(User, models.CASCADE, related_name="odds_requests")
    kind = models.CharField(max_length=10, help_text="campaign or battle")
    game = models.SlugField(max_length=100)
    title = models.TextField()
    assumptions = struct_field(list[str])
    matchup = struct_field(
        Matchup, document="matchup", null=True, help_text="Dropped once it has been fought."
    )
    runs = models.PositiveIntegerField(help_text="How many were asked for.")
    done = models.PositiveIntegerField(default=0)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING, db_index=True)
    prospects = struct_field(Prospects, null=True)
    by_mail = models.BooleanField(default=False)
    asked_at = models.DateTimeField(auto_now_add=True)
    started_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return f"/{self.kind}s/{self.game}/odds/"


class FirstGame(models.Model):
    """Marks a battle or campaign as a guided one. The lesson reached is read from the game."""

    player = models.ForeignKey(User, models.CASCADE, related_name="first_games")
    kind = models.CharField(max_length=10, help_text="campaign or battle")
    game = models.SlugField(max_length=100, unique=True)

    def __str__(self) -> str:
        return self.game

    def get_absolute_url(self) -> str:
        return f"/{self.kind}s/{self.game}/"
