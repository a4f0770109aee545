"""A player's own library of designs. To anyone else, only what is shared by link exists."""

import re
import secrets
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count
from typing import NamedTuple

from django.db import transaction
from django.urls import reverse
from msgspec.structs import replace

from backbone.errors import NotFound, Refused
from backbone.links import absolute_url
from players.models import User
from rulebook.orders.names import MAX_NAME, fold
from rulebook.ships.design import Design
from rulebook.ships.pricing import npv
from shipyard.files import Delivery, File, Inspection, inspect_files, read_files, version_of
from shipyard.models import Blueprint

MAX_BLUEPRINTS = 500
_MARK = re.compile(r" Mk \d+$")


class Shelved(NamedTuple):
    """What became of a design that was put in a library."""

    sent_as: str
    blueprint: Blueprint
    is_new: bool

    @property
    def remark(self) -> str:
        """Empty if it was simply saved."""
        name = self.blueprint.design.name
        if not self.is_new:
            called = "" if name == self.sent_as else f", as {name}"
            return f"{self.sent_as} is in your library already{called}."
        if name != self.sent_as:
            return f"Your library has another {self.sent_as}, so this one is saved as {name}."
        return ""

    def __str__(self) -> str:
        return self.remark or f"{self.sent_as} is saved in your library."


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
) -> tuple[list[Shelved], list[str]]:
    return import_delivery(user, read_files(files, race))


def import_delivery(user: User, delivery: Delivery) -> tuple[list[Shelved], list[str]]:
    """The designs as they were saved, and what the player should know of them."""
    saved = shelve(user, delivery.designs)
    return saved, [each.remark for each in saved if each.remark] + delivery.notes


def import_news(saved: Sequence[Shelved]) -> str:
    names = ", ".join(each.blueprint.design.name for each in saved if each.is_new)
    return f"Imported {names}." if names else "There was nothing new to import."


@transaction.atomic
def shelve(user: User, designs: Sequence[Design], *, again: bool = False) -> list[Shelved]:
    """Nothing is overwritten. A design that is already there is added only `again`."""
    own, saved = _locked_library(user), []
    names, by_name = _Names(each.design.name for each in own), defaultdict(list)

    def index(kept: Blueprint) -> None:
        # Under its own name, and under the one that an earlier import may have had to change.
        for name in {kept.design.name, without_mark(kept.design.name)}:
            by_name[name].append(kept)

    for kept in own:
        index(kept)
    for design in designs:
        alike = () if again else by_name[design.name]
        same = next((b for b in alike if replace(b.design, name=design.name) == design), None)
        if same is None:
            own.append(Blueprint(owner=user, design=replace(design, name=names.take(design.name))))
            index(own[-1])
        saved.append(Shelved(design.name, same or own[-1], is_new=same is None))
    if len(own) > MAX_BLUEPRINTS:
        raise Refused(f"A library holds {MAX_BLUEPRINTS} designs, and that would make {len(own)}.")
    for each in saved:
        if each.is_new:
            each.blueprint.save()
    return saved


def redraw(user: User, number: int, file: File, version: str = "") -> tuple[Blueprint, list[str]]:
    """If the design is no longer the `version` that was opened, the newer one is kept as well."""
    return _redraw(user, number, inspect_files([file]), version)


@transaction.atomic
def _redraw(user: User, number: int, sent: Inspection, version: str) -> tuple[Blueprint, list[str]]:
    others = [each for each in _locked_library(user) if each.pk != number]
    found, (design, *more) = blueprint(user, number), sent.delivery().designs
    if more:
        raise Refused("Send one design to take this one's place, not several.")
    if any(fold(each.design.name) == fold(design.name) for each in others):
        raise Refused(f"You have another design called {design.name}.")
    replaced, found.design = found.design, design
    found.save()
    if version in ("", version_of(replaced)) or replaced == design:
        return found, []
    [kept] = shelve(user, [replaced])
    name = kept.blueprint.design.name
    return found, [f"It had been changed since you opened it. That version is kept as {name}."]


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


def without_mark(name: str) -> str:
    return _MARK.sub("", name)


def free_name(wanted: str, taken: Iterable[str]) -> str:
    return _Names(taken).take(wanted)


class _Names:
    """Gives out names that are not in use. No mark of a name is tried twice."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._used = set(map(fold, taken))
        self._marks: dict[str, Iterator[int]] = defaultdict(lambda: count(2))

    def take(self, wanted: str) -> str:
        stem = without_mark(wanted)
        marks = (f" Mk {mark}" for mark in self._marks[fold(stem)])
        later = (stem[: MAX_NAME - len(mark)].strip() + mark for mark in marks)
        name = next(name for name in chain([wanted], later) if fold(name) not in self._used)
        self._used.add(fold(name))
        return name


def lock_library(user: User) -> None:
    """Within a transaction: no design, navy or list of theirs is added or changed until it ends."""
    list(User.objects.select_for_update().filter(pk=user.pk).values_list("pk"))


def _locked_library(user: User) -> list[Blueprint]:
    lock_library(user)
    return list(user.blueprints.all())
