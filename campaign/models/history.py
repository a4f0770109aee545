"""Systems, fleets, ships and their history. All of it is drawn from the log, which no row of it
ever changes, and is read through `campaign.history.gate`."""

from typing import Any, Self

from django.db import models

from backbone.fields import struct_field
from campaign.models.campaigns import Campaign
from rulebook.history.facts import AnyFact, Vessel
from rulebook.history.figures import Figures
from rulebook.history.gazette import Memory, Story
from rulebook.orders.names import MAX_NAME
from rulebook.strategy.chart import Body
from rulebook.strategy.hexes import Hex

_LONGEST_NUMBER = 16


class Versions(models.QuerySet[Any]):
    def current(self) -> Self:
        return self.filter(until=None)

    def after_step(self, number: int) -> Self:
        return self.filter(since__lte=number).exclude(until__lte=number)


class Versioned(models.Model):
    """A thing as it was for a run of steps. A change ends its row, and begins another."""

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="%(class)ss", db_index=False
    )
    since = models.PositiveIntegerField(help_text="The step that made it so.")
    until = models.PositiveIntegerField(
        null=True, help_text="The step that changed it, if any has."
    )

    objects = Versions.as_manager()

    class Meta:
        abstract = True
        indexes = [models.Index(fields=["campaign", "until"])]


class System(Versioned):
    hex = models.CharField(max_length=4)
    name = models.CharField(max_length=MAX_NAME)
    bodies = struct_field(tuple[Body, ...])
    owner = models.CharField(max_length=4, blank=True)
    yard = models.BooleanField()

    def __str__(self) -> str:
        return self.name


class Fleet(Versioned):
    tag = models.CharField(max_length=4)
    name = models.TextField()
    hex = models.CharField(max_length=4)
    came_from = models.CharField(max_length=4, blank=True, help_text="If it has just jumped.")
    route = struct_field(tuple[Hex, ...])
    points = models.PositiveIntegerField()

    def __str__(self) -> str:
        return self.name


class Ship(Versioned):
    """A `rulebook.history.careers.Career`. The last row of one that has ended stays current."""

    number = models.CharField(max_length=_LONGEST_NUMBER)
    first_number = models.CharField(max_length=_LONGEST_NUMBER)
    tag = models.CharField(max_length=4)
    name = models.TextField()
    design = models.TextField()
    ship_class = models.CharField(max_length=4)
    points = models.PositiveIntegerField()
    joined = models.PositiveIntegerField()
    fleet = models.TextField(blank=True)
    battles = models.PositiveIntegerField()
    damage = models.PositiveIntegerField()
    kills = models.PositiveIntegerField()
    honours = struct_field(tuple[str, ...])
    fate = models.CharField(max_length=10)
    left = models.PositiveIntegerField(null=True)
    left_at = models.CharField(max_length=4, blank=True)

    class Meta:
        indexes = [models.Index(fields=["campaign", "until", "fate"])]

    def __str__(self) -> str:
        return self.number


class HistoryEntry(models.Model):
    """A `rulebook.history.facts.Entry`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="history", db_index=False)
    step = models.PositiveIntegerField()
    turn = models.PositiveIntegerField()
    kind = models.CharField(max_length=10)
    fact = struct_field(AnyFact)
    hex = models.CharField(max_length=4, blank=True)
    tag = models.CharField(max_length=4, blank=True)
    witnesses = models.TextField(help_text="Tags, with a space on each side of each.")
    is_news = models.BooleanField()
    ship = struct_field(Vessel | None, null=True)
    number = models.CharField(max_length=_LONGEST_NUMBER, blank=True)
    first_number = models.CharField(max_length=_LONGEST_NUMBER, blank=True)

    class Meta:
        verbose_name_plural = "history entries"
        indexes = [
            models.Index(fields=["campaign", "step"]),
            models.Index(fields=["campaign", "first_number", "hex"]),
        ]

    def __str__(self) -> str:
        return f"{self.kind}, turn {self.turn}"


class Edition(models.Model):
    """A turn's news and figures, written as it opened. What is printed, and when, is the gate's."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="editions", db_index=False)
    turn = models.PositiveIntegerField()
    step = models.PositiveIntegerField()
    figures = struct_field(list[Figures])
    news = struct_field(list[Story], compressed="letter")
    rumours = struct_field(list[Story], compressed="letter")
    memory = struct_field(Memory, compressed="events")

    class Meta:
        ordering = ["turn"]
        constraints = [models.UniqueConstraint(fields=["campaign", "turn"], name="edition_once")]

    def __str__(self) -> str:
        return f"{self.campaign}, turn {self.turn}"
