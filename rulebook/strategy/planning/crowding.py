"""Task-force limits, judged on where the whole set of orders ends (C17, C18, C31)."""

from collections.abc import Iterator
from itertools import repeat
from typing import NamedTuple

from rulebook.orders.names import Refusal
from rulebook.ships.design import Design
from rulebook.ships.limits import in_task_force, task_force_breaches
from rulebook.strategy.caps import Load, size_by_points, warship_points
from rulebook.strategy.fleets import Fleet, ship_points
from rulebook.strategy.hexes import Hex
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.planning.draft import Draft, Lack, Lacking


class Blame(NamedTuple):
    """A line of the orders, or (as line 0) a fleet's route from an earlier turn."""

    line: int
    fleet: str = ""


class _Member(NamedTuple):
    design: Design
    points: int
    blame: Blame | None  # None for a ship that is there already and stays


def overcrowding(draft: Draft) -> dict[Blame, Refusal]:
    """What must be refused, the last written first, and why."""
    gathered: dict[Hex, list[_Member]] = {}
    for fleet in draft.fleets:
        gathered.setdefault(draft.end_of(fleet), []).extend(_members(draft, fleet))
    return {
        blame: Lacking(
            f"{draft.view.place_name(hex)} would hold {' and '.join(breaches)}", Lack("room", hex)
        )
        for hex, members in gathered.items()
        for motherships in (False, True)
        for blame, breaches in _culprits(
            [member for member in members if (member.design.role == "mothership") == motherships],
            draft.view.options,
        )
    }


def force_breaches(load: Load, options: CampaignOptions) -> list[str]:
    """With `fleet_caps`, a task force also keeps to the least size that holds its points."""
    breaches = task_force_breaches(load, options.task_force)
    if breaches or not options.fleet_caps:
        return breaches
    return options.caps.breaches(load, size_by_points(warship_points(load)))


def _members(draft: Draft, fleet: Fleet) -> Iterator[_Member]:
    moving = draft.end_of(fleet) != fleet.hex
    for ship in fleet.ships:
        design = draft.view.designs[ship.design]
        if not in_task_force(design) and design.role != "mothership":
            continue
        line = draft.built_on.get(ship.id, 0)
        if moving:
            line = max(
                line, draft.routed_on.get(fleet.name, 0), draft.transferred_on.get(ship.id, 0)
            )
        blame = Blame(line) if line else Blame(0, fleet.name) if moving else None
        yield _Member(design, ship_points(ship, draft.view.designs), blame)


def _culprits(
    members: list[_Member], options: CampaignOptions
) -> Iterator[tuple[Blame, list[str]]]:
    # Each suspect brings a ship at least, so those past the last berth need no trial of their own.
    hopeless = set(_suspects(members)[: -options.task_force.ships - 1])
    if hopeless:
        yield from zip(sorted(hopeless), repeat(_breaches(members, options)))
        members = [member for member in members if member.blame not in hopeless]
    while breaches := _breaches(members, options):
        if not (suspects := _suspects(members)):
            return
        # A scout is not to blame for too many capital ships, unless the hex was overfull already.
        counted = (blame for blame in suspects if _breaches(members, options, blame) != breaches)
        culprit = next(counted, suspects[0])
        yield culprit, breaches
        members = [member for member in members if member.blame != culprit]


def _suspects(members: list[_Member]) -> list[Blame]:
    return sorted({member.blame for member in members if member.blame}, reverse=True)


def _breaches(
    members: list[_Member], options: CampaignOptions, without: Blame | None = None
) -> list[str]:
    kept = [member for member in members if without is None or member.blame != without]
    motherships = sum(member.design.role == "mothership" for member in kept)
    if motherships > 1:
        return [f"{motherships} motherships, where the limit is one"]
    return force_breaches([(member.design, member.points) for member in kept], options)
