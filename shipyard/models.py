from django.db import models
from django.urls import reverse

from backbone.fields import struct_field
from players.models import User
from rulebook.ships.design import Design
from rulebook.ships.fleetlist import FleetList
from rulebook.ships.navy import Navy


class Blueprint(models.Model):
    """A sound design in one player's library. A campaign takes a copy, never a reference."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="blueprints")
    design = struct_field(Design, document="design")
    share_token = models.CharField(max_length=32, blank=True, db_index=True)
    saved_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.design.name

    def get_absolute_url(self) -> str:
        return reverse("shipyard:edit", args=[self.pk])


class SavedNavy(models.Model):
    """A navy in one player's library. It holds its own copies of its designs."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="navies")
    navy = struct_field(Navy, document="navy")
    share_token = models.CharField(max_length=32, blank=True, db_index=True)
    saved_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.navy.name

    def get_absolute_url(self) -> str:
        return reverse("shipyard:navy", args=[self.pk])


class SavedList(models.Model):
    """A fleet list in one player's library. It holds its own copies of its designs."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="fleet_lists")
    fleet = struct_field(FleetList, document="fleet list")
    saved_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.fleet.name

    def get_absolute_url(self) -> str:
        return reverse("shipyard:list", args=[self.pk])
