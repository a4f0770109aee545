"""Limits on what anyone can make the server do, counted in the database for all its processes."""

from datetime import timedelta
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import NamedTuple

from django.db import models
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac


class Tally(models.Model):
    """How much of one allowance one client or address has used."""

    key = models.CharField(max_length=64, unique=True, help_text="A hash, which names nobody.")
    used = models.PositiveIntegerField(default=0)
    until = models.DateTimeField(db_index=True)

    class Meta:
        verbose_name_plural = "tallies"

    def __str__(self) -> str:
        return self.key


class Allowance(NamedTuple):
    """So many uses in a span of time, which starts at the first."""

    name: str
    most: int
    span: timedelta

    def spend(self, who: str) -> bool:
        """False if there was nothing left to spend."""
        now, key = timezone.now(), self._key(who)
        Tally.objects.filter(key=key, until__lte=now).delete()
        Tally.objects.bulk_create([Tally(key=key, until=now + self.span)], ignore_conflicts=True)
        left = Tally.objects.filter(key=key, used__lt=self.most)
        return bool(left.update(used=models.F("used") + 1))

    def is_spent(self, who: str) -> bool:
        running = Tally.objects.filter(key=self._key(who), until__gt=timezone.now())
        return running.filter(used__gte=self.most).exists()

    def _key(self, who: str) -> str:
        return salted_hmac(self.name, who, algorithm="sha256").hexdigest()


def client_of(request: HttpRequest) -> str:
    return network_of(request.META.get("REMOTE_ADDR") or "")


def network_of(given: str) -> str:
    """The address; or on IPv6 its network, since one household has a whole /64 to choose from."""
    try:
        address = ip_address(given)
    except ValueError:
        return given
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return given


def forget_old() -> None:
    old = Tally.objects.filter(until__lte=timezone.now())
    if old.exists():
        old.delete()
