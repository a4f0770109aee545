"""What a player can draw a fleet from, for a fleet list or a skirmish.

A source's key is a stock navy's id, `navy:ID`, `list:ID` or `library`.
"""

import re
from collections.abc import Collection

from backbone.errors import NotFound, Problem, Refused
from players.models import User
from rulebook.orders.names import Refusal, find_name
from rulebook.ships.fleetlist import MAX_LISTED_DESIGNS, FleetList, Squadron, list_of
from rulebook.ships.roll import navies
from shipyard.fleet_lists import saved_list, saved_lists
from shipyard.library import blueprints
from shipyard.navies import saved_navies, saved_navy

LIBRARY = "library"
_SAVED = re.compile(r"(navy|list):([0-9]{1,18})")

Choices = list[tuple[str, list[tuple[str, str]]]]  # keys and names, in labelled groups


def source(user: User, key: str) -> FleetList:
    """With the ships that the player has of each design. A stock navy has none."""
    if key == LIBRARY:
        squadrons = tuple(Squadron(each.design, 1) for each in blueprints(user))
        return FleetList(name="Your library", squadrons=squadrons)
    if saved := _SAVED.fullmatch(key):
        try:
            if is_list(key):
                return saved_list(user, int(saved[2])).fleet
            return list_of(saved_navy(user, int(saved[2])).navy)
        except NotFound:
            raise Refused(f"Your library has no {key}. It may have been deleted.") from None
    return stock_source(key)


def stock_source(key: str) -> FleetList:
    try:
        return list_of(navies()[find_name(key, navies(), "navy")]).with_quantities({})
    except Refusal as refusal:
        raise Refused(str(refusal), [Problem(str(refusal))]) from None


def is_list(key: str) -> bool:
    return key.startswith("list:")


def ticked(user: User, numbers: Collection[int]) -> list[Squadron]:
    """One ship of each of these designs in the player's library."""
    if len(wanted := set(numbers)) > MAX_LISTED_DESIGNS:
        most = MAX_LISTED_DESIGNS
        raise Refused(f"A fleet list may have {most} designs, and these are {len(wanted):,}.")
    found = {each.pk: each.design for each in blueprints(user) if each.pk in wanted}
    if missing := wanted - found.keys():
        raise Refused(f"Your library has no design {min(missing)}. It may have been deleted.")
    return [Squadron(design, 1) for design in found.values()]


def own_choices(user: User) -> Choices:
    lists = [(f"list:{s.pk}", f"{s} ({s.fleet.points} points)") for s in saved_lists(user)]
    groups = [
        ("Your fleet lists", lists),
        ("Your navies", [(f"navy:{each.pk}", str(each)) for each in saved_navies(user)]),
        ("Your designs", [(LIBRARY, "Your library")] if user.blueprints.exists() else []),
    ]
    return [(label, group) for label, group in groups if group]


def stock_choices() -> Choices:
    return [("Stock navies", [(navy.id, navy.name) for navy in navies().values()])]
