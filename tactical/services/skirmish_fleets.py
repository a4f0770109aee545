"""A side's fleet for a skirmish, from a stock navy or from what a player owns."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from backbone.errors import Refused
from players.models import User
from rulebook.battle.model.engagement import Force
from rulebook.battle.model.options import BattleOptions
from rulebook.battle.scenario import listed_force, unfit_for_battle
from rulebook.errors import BadInput
from rulebook.orders.names import Refusal, find_name
from rulebook.ships.fleetlist import FleetList, Squadron, christened
from rulebook.ships.stock import task_force_from
from rulebook.terms import Tag
from shipyard.fleet_sources import is_list, source

MAX_SHIPS = 50


class FleetOrder(Struct, forbid_unknown_fields=True):
    navy: Annotated[str, Meta(description="A stock navy's id, `navy:ID`, `list:ID` or `library`.")]
    ships: Annotated[
        dict[str, int],
        Meta(
            description="Counts by design. With none, a fleet list sails as it stands. Otherwise,"
            " or if every count is 0, a fleet is made up to the points."
        ),
    ] = {}


def force_for(user: User, tag: Tag, order: FleetOrder, limit: int, rules: BattleOptions) -> Force:
    """Of ships that the user may choose, whichever side they are for."""
    fleet = source(user, order.navy)
    if order.ships or not is_list(order.navy):
        fleet = fleet.with_quantities(_counts(fleet, order.ships))
    if not fleet.ship_count:
        fleet = _made_up(fleet, limit, rules)
    if problems := list(_problems(fleet, limit, rules)):
        raise BadInput(problems)
    return listed_force(tag, christened(fleet))


def _counts(fleet: FleetList, asked: dict[str, int]) -> Counter[str]:
    if any(count < 0 for count in asked.values()) or sum(asked.values()) > MAX_SHIPS:
        raise Refused(f"A fleet has from 1 to {MAX_SHIPS} ships.")
    names, counts = [design.name for design in fleet.designs], Counter[str]()
    problems = []
    for name, count in asked.items():
        try:
            if count:
                counts[find_name(name, names, "design")] += count
        except Refusal as refusal:
            problems.append(str(refusal))
    if problems:
        raise BadInput(problems)
    return counts


def _made_up(fleet: FleetList, limit: int, rules: BattleOptions) -> FleetList:
    """It passes over the designs that could not be picked."""
    reasons = {design.name: list(unfit_for_battle(design, rules)) for design in fleet.designs}
    if chosen := task_force_from([d for d in fleet.designs if not reasons[d.name]], limit):
        names = {each.design.name: each.names for each in fleet.squadrons}
        counts = Counter(design.name for design in chosen)
        # The designs are the chosen ones, which have the fighters that they were priced with.
        squadrons = {d.name: Squadron(d, counts[d.name], names[d.name]) for d in chosen}
        return replace(fleet, squadrons=tuple(squadrons.values()))
    none = f"{fleet.name} has no warship that can sail for {limit} points."
    raise BadInput([f"{none} Pick its ships yourself.", *chain.from_iterable(reasons.values())])


def _problems(fleet: FleetList, limit: int, rules: BattleOptions) -> Iterator[str]:
    if fleet.ship_count > MAX_SHIPS:
        yield f"A fleet has from 1 to {MAX_SHIPS} ships, and this has {fleet.ship_count}."
    if (points := fleet.points) > limit:
        yield f"That fleet is {points} points, {points - limit} over the limit of {limit}."
    for squadron in fleet.squadrons:
        if squadron.quantity:
            yield from unfit_for_battle(squadron.design, rules)
