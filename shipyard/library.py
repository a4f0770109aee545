"""A player's own library of designs. To anyone else, only what is shared by link exists."""

import re
import secrets
from collections.abc import Iterable, Sequence
from itertools import chain, count

from django.db import transaction
from django.urls import reverse
from msgspec.structs import replace

from backbone.errors import NotFound, Refused
from backbone.links import absolute_url
from players.models import User
from rulebook.orders.names import MAX_NAME, fold
from rulebook.ships.design import Design
from rulebook.ships.pricing import npv
from shipyard.files import File, read_files
from shipyard.models import Blueprint

MAX_BLUEPRINTS = 500


def blueprints(user: User) -> list[Blueprint]:
    """By race, and then the cheapest first."""
    own = user.blueprints.all()
    return sorted(own, key=lambda each: (each.design.race, npv(each.design), each.design.name))


def blueprint(user: User, number: int) -> Blueprint:
    if found := user.blueprints.filter(pk=number).first():
        return found
    raise NotFound


def shared(token: str) -> Blueprint:
    if token and (found := Blueprint.objects.filter(share_token=token).first()):
        return found
    raise NotFound("This design is not shared, or is shared no longer.")


def import_files(
    user: User, files: Sequence[File], race: str | None = None
) -> tuple[list[Blueprint], list[str]]:
    """The designs as they were saved, and what the player should know of them."""
    delivery = read_files(files, race)
    saved = shelve(user, delivery.designs)
    renamed = [
        f"{sent.name}: you have another of that name, so this is saved as {kept.design.name}"
        for sent, kept in zip(delivery.designs, saved, strict=True)
        if sent.name != kept.design.name
    ]
    return saved, renamed + delivery.notes


@transaction.atomic
def shelve(user: User, designs: Sequence[Design], *, again: bool = False) -> list[Blueprint]:
    """Nothing is overwritten. A design that is already there is added only `again`."""
    own, saved = _locked_library(user), []
    for design in designs:
        same = None if again else next((each for each in own if each.design == design), None)
        if same is None:
            name = free_name(design.name, (each.design.name for each in own))
            own.append(same := user.blueprints.create(design=replace(design, name=name)))
        saved.append(same)
    if len(own) > MAX_BLUEPRINTS:
        raise Refused(f"A library holds {MAX_BLUEPRINTS} designs, and that would make {len(own)}.")
    return saved


@transaction.atomic
def redraw(user: User, number: int, file: File) -> Blueprint:
    others = [each for each in _locked_library(user) if each.pk != number]
    found, (design, *more) = blueprint(user, number), read_files([file]).designs
    if more:
        raise Refused("Send one design to take this one's place, not several.")
    if any(fold(each.design.name) == fold(design.name) for each in others):
        raise Refused(f"You have another design called {design.name}.")
    found.design = design
    found.save()
    return found


def discard(user: User, number: int) -> None:
    blueprint(user, number).delete()


def share(user: User, number: int, wanted: bool) -> Blueprint:
    """A link that is withdrawn never works again."""
    found = blueprint(user, number)
    found.share_token = (found.share_token or secrets.token_hex(16)) if wanted else ""
    found.save(update_fields=["share_token"])
    return found


def share_link(found: Blueprint) -> str | None:
    if not found.share_token:
        return None
    return absolute_url(reverse("shipyard:shared", args=[found.share_token]))


def free_name(wanted: str, taken: Iterable[str]) -> str:
    used = set(map(fold, taken))
    stem, marks = re.sub(r" Mk \d+$", "", wanted), (f" Mk {mark}" for mark in count(2))
    later = (stem[: MAX_NAME - len(mark)].strip() + mark for mark in marks)
    return next(name for name in chain([wanted], later) if fold(name) not in used)


def _locked_library(user: User) -> list[Blueprint]:
    list(User.objects.select_for_update().filter(pk=user.pk).values_list("pk"))
    return list(user.blueprints.all())
