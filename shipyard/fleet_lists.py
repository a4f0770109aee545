"""The fleet lists in a player's library. Nobody else can see them."""

import hashlib
from collections.abc import Iterable

from django.db import transaction
from msgspec import json
from msgspec.structs import replace

from backbone.errors import Conflict, NotFound, Refused
from players.models import User
from rulebook.orders.names import fold
from rulebook.ships.fleetlist import FleetList, Squadron, checked
from shipyard.library import free_name, lock_library
from shipyard.models import SavedList

MAX_LISTS = 50
EMPTY = FleetList(name="My fleet", squadrons=())


def saved_lists(user: User) -> list[SavedList]:
    return sorted(user.fleet_lists.all(), key=lambda each: fold(each.fleet.name))


def saved_list(user: User, number: int, *, lock: bool = False) -> SavedList:
    """With `lock`, inside a transaction, none of the player's lists can change until it ends."""
    if lock:
        lock_library(user)
    if found := user.fleet_lists.filter(pk=number).first():
        return found
    raise NotFound


def version_of(fleet: FleetList) -> str:
    return hashlib.sha256(json.encode(fleet, order="deterministic")).hexdigest()[:16]


@transaction.atomic
def keep_list(user: User, fleet: FleetList) -> SavedList:
    """Nothing is overwritten: a namesake takes a mark."""
    fleet = _as_stored(fleet)
    lock_library(user)
    if user.fleet_lists.count() >= MAX_LISTS:
        raise Refused(f"A library holds {MAX_LISTS} fleet lists. Delete one, and then try again.")
    name = free_name(fleet.name, map(str, user.fleet_lists.all()))
    return user.fleet_lists.create(fleet=replace(fleet, name=name))


@transaction.atomic
def change_list(user: User, number: int, fleet: FleetList, version: str | None = None) -> SavedList:
    """It is refused if the list is no longer the `version` that was read."""
    found = saved_list(user, number, lock=True)
    if version not in (None, version_of(found.fleet)):
        raise Conflict("This fleet list has changed since you read it. Read it again.")
    found.fleet = fleet = _as_stored(fleet)
    if any(fold(str(each)) == fold(fleet.name) for each in user.fleet_lists.exclude(pk=number)):
        raise Refused(f"You have another fleet list called {fleet.name}.")
    found.save()
    return found


def copy_list(user: User, number: int) -> SavedList:
    return keep_list(user, saved_list(user, number).fleet)


def discard_list(user: User, number: int) -> None:
    saved_list(user, number).delete()


def joined(fleet: FleetList, added: Iterable[Squadron]) -> FleetList:
    """A design that it has is not added again, and another of the same name takes a mark."""
    squadrons = list(fleet.squadrons)
    for squadron in added:
        design, held = squadron.design, [each.design for each in squadrons]
        if replace(design, notes="") not in (replace(each, notes="") for each in held):
            name = free_name(design.name, (each.name for each in held))
            squadrons.append(replace(squadron, design=replace(design, name=name)))
    return replace(fleet, squadrons=tuple(squadrons))


def _as_stored(fleet: FleetList) -> FleetList:
    """Without the designs' notes, which a list never shows."""
    fleet = checked(fleet)
    bare = (replace(each, design=replace(each.design, notes="")) for each in fleet.squadrons)
    return replace(fleet, squadrons=tuple(bare))
