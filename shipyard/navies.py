"""The navies in a player's library. To anyone else, only what is shared by link exists."""

from django.db import transaction
from msgspec.structs import replace

from backbone.errors import NotFound, Refused
from players.models import User
from rulebook.errors import BadInput
from rulebook.orders.names import fold
from rulebook.ships.navy import Navy
from rulebook.ships.navyfile import navy_problems
from shipyard.library import free_name
from shipyard.models import SavedNavy

MAX_NAVIES = 30


def saved_navies(user: User) -> list[SavedNavy]:
    return sorted(user.navies.all(), key=lambda each: fold(each.navy.name))


def saved_navy(user: User, number: int) -> SavedNavy:
    if found := user.navies.filter(pk=number).first():
        return found
    raise NotFound


@transaction.atomic
def keep_navy(user: User, navy: Navy) -> SavedNavy:
    """Nothing is overwritten: a namesake takes a mark, and one that is there already is given."""
    navy = replace(navy, id="")
    if problems := list(navy_problems(navy)):
        raise BadInput(problems)
    list(User.objects.select_for_update().filter(pk=user.pk).values_list("pk"))
    own = list(user.navies.all())
    if same := next((each for each in own if each.navy == navy), None):
        return same
    if len(own) >= MAX_NAVIES:
        raise Refused(f"A library holds {MAX_NAVIES} navies. Delete one, and then try again.")
    name = free_name(navy.name, (each.navy.name for each in own))
    return user.navies.create(navy=replace(navy, name=name))
