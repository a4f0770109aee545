"""The navies in a player's library. To anyone else, only what is shared by link exists."""

import secrets
from typing import NamedTuple

from django.db import transaction
from django.urls import reverse
from msgspec.structs import replace

from backbone.errors import NotFound, Refused
from backbone.links import absolute_url
from players.models import User
from rulebook.errors import BadInput
from rulebook.orders.names import fold
from rulebook.ships.navy import Navy
from rulebook.ships.navyfile import navy_problems
from rulebook.strategy.fitness import navy_objections
from rulebook.strategy.options import CampaignOptions
from shipyard.library import free_name, lock_library, without_mark
from shipyard.models import SavedNavy

MAX_NAVIES = 30


class ShelvedNavy(NamedTuple):
    """What became of a navy that was put in a library."""

    sent_as: str
    saved: SavedNavy
    is_new: bool

    def __str__(self) -> str:
        name = self.saved.navy.name
        if not self.is_new:
            called = "" if name == self.sent_as else f", as {name}"
            return f"{self.sent_as} is in your library already{called}."
        if name != self.sent_as:
            return f"Your library has another {self.sent_as}, so this one is saved as {name}."
        return f"{name} is saved in your library."


class Fitness(NamedTuple):
    objections: list[str]  # of a campaign with the usual options
    limits: list[str]  # of one that holds navies to C23 and C24, besides those


def fitness(navy: Navy) -> Fitness:
    objections = navy_objections(navy, CampaignOptions())
    strictly = navy_objections(navy, CampaignOptions(navy_limits=True))
    return Fitness(objections, [each for each in strictly if each not in objections])


def saved_navies(user: User) -> list[SavedNavy]:
    return sorted(user.navies.all(), key=lambda each: fold(each.navy.name))


def saved_navy(user: User, number: int) -> SavedNavy:
    if found := user.navies.filter(pk=number).first():
        return found
    raise NotFound


def locked_navy(user: User, number: int) -> SavedNavy:
    """Within a transaction: nothing in the library changes until that ends."""
    lock_library(user)
    return saved_navy(user, number)


def shared_navy(token: str) -> SavedNavy:
    if token and (found := SavedNavy.objects.filter(share_token=token).first()):
        return found
    raise NotFound("This navy is not shared, or is shared no longer.")


def keep_navy(user: User, navy: Navy) -> SavedNavy:
    """Nothing is overwritten: a namesake takes a mark, and one that is there already is given."""
    return shelve_navy(user, navy).saved


@transaction.atomic
def shelve_navy(user: User, navy: Navy, *, again: bool = False) -> ShelvedNavy:
    """A navy that is already there is added only `again`."""
    navy = _checked(navy)
    lock_library(user)
    own = list(user.navies.order_by("pk"))
    for each in () if again else own:
        # Under its own name, or under the one that an earlier import had to change.
        alike = navy.name in (each.navy.name, without_mark(each.navy.name))
        if alike and replace(each.navy, name=navy.name) == navy:
            return ShelvedNavy(navy.name, each, is_new=False)
    if len(own) >= MAX_NAVIES:
        raise Refused(f"A library holds {MAX_NAVIES} navies. Delete one, and then try again.")
    name = free_name(navy.name, (each.navy.name for each in own))
    return ShelvedNavy(navy.name, user.navies.create(navy=replace(navy, name=name)), is_new=True)


@transaction.atomic
def replace_navy(user: User, number: int, navy: Navy) -> SavedNavy:
    """It keeps its link, if it is shared."""
    found = locked_navy(user, number)
    found.navy = _checked(navy)
    if any(fold(each.navy.name) == fold(navy.name) for each in user.navies.exclude(pk=number)):
        raise Refused(f"You have another navy called {navy.name}.")
    found.save()
    return found


@transaction.atomic
def discard_navy(user: User, number: int) -> None:
    locked_navy(user, number).delete()


@transaction.atomic
def share_navy(user: User, number: int, wanted: bool) -> SavedNavy:
    """A link that is withdrawn never works again."""
    found = locked_navy(user, number)
    found.share_token = (found.share_token or secrets.token_hex(16)) if wanted else ""
    found.save(update_fields=["share_token"])
    return found


def navy_link(found: SavedNavy) -> str | None:
    if not found.share_token:
        return None
    return absolute_url(reverse("shipyard:shared-navy", args=[found.share_token]))


def _checked(navy: Navy) -> Navy:
    if problems := list(navy_problems(navy)):
        raise BadInput(problems)
    return replace(navy, id="")
