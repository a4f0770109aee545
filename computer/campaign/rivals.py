"""What the computer can tell of each rival from its own sightings, and who seems to be winning.

Nobody is told when a faction is out (C4), so a rival counts only while something of it is seen.
"""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from rulebook.ships.classes import WARSHIP_CLASSES
from rulebook.strategy.hexes import Hex
from rulebook.strategy.view import SystemView, View
from rulebook.terms import Tag

SIZEABLE = 200  # A smaller force is a garrison, and no danger to its neighbours.
UNCHARTED_RP = 55
_OTHER_POINTS = {"BASE": 300, "MS": 400, "MER": 0}
# A runaway leader has this much more than a fair share of the galaxy, and than any other faction.
_OVER_FAIR_SHARE, _OVER_THE_NEXT = 1.4, 1.25
_GRUDGE = 10  # turns, for one betrayal. A second is never forgiven.
_FORGOTTEN = 12  # turns, after which a sighting no longer says whose a system is


@dataclass
class Rival:
    income: float = 0
    spoils: int = 0  # the RP of its systems within two jumps that no more than a garrison holds
    intruders: int = 0  # the points of its warships that are in the computer's systems now
    unseen_for: float = float("inf")  # turns
    # The points of its sizeable forces within two jumps, by how many turns ago they were seen.
    fleets: Counter[int] = field(default_factory=Counter)

    def menace(self, turns: int) -> int:
        """The most that it has shown at once, in this turn or that many before."""
        return max(self.fleets[age] for age in range(turns + 1))


class Rivals:
    def __init__(self, view: View) -> None:
        self.view, friends = view, (view.faction.tag, *view.allies)
        self.by_tag = {b.tag: Rival() for b in view.factions if b.tag not in friends}
        self.own_income = sum(rp_of(system) for system in view.systems if system.owner in friends)
        self._near = self._around(self._around({s.hex for s in view.systems if view.holds(s.hex)}))
        for system in view.systems:
            if system.seen is not None:
                self._note(system, view.turn - system.seen)
        self._share_out_the_unknown()

    @cached_property
    def leader(self) -> Tag | None:
        """A rival that is running away with the game. A team is judged by its total (C25)."""
        view, camps = self.view, dict[str, list[Tag]]()
        if view.dominion:  # Everyone has been told (C48).
            return next((tag for tag in view.dominion.tags if tag in self.by_tag), None)
        for banner in view.factions:
            if banner.tag in self.by_tag and not banner.resigned:
                camps.setdefault(banner.team or f" {banner.tag}", []).append(banner.tag)
        incomes = sorted(
            (sum(self.by_tag[tag].income for tag in tags), tags) for tags in camps.values()
        )
        if not incomes:
            return None
        income, tags = incomes.pop()
        second = max([self.own_income, *(each for each, _ in incomes)])
        fair = sum(map(rp_of, view.systems)) * len(tags) / len(view.factions)
        if income < max(_OVER_FAIR_SHARE * fair, _OVER_THE_NEXT * second):
            return None
        return max(tags, key=lambda tag: self.by_tag[tag].income)

    def _note(self, system: SystemView, age: int) -> None:
        is_near = system.hex in self._near
        if system.owner in self.by_tag and age <= _FORGOTTEN:
            owner = self.by_tag[system.owner]
            owner.income += rp_of(system)
            owner.unseen_for = min(owner.unseen_for, age)
            if is_near and points_of(system.forces.get(system.owner, {})) < SIZEABLE:
                owner.spoils += rp_of(system)
        for tag in filter(self.by_tag.__contains__, system.forces):
            rival, points = self.by_tag[tag], points_of(system.forces[tag])
            rival.unseen_for = min(rival.unseen_for, age)
            if self.view.holds(system.hex):
                rival.intruders += points
            if is_near and points >= SIZEABLE:
                rival.fleets[age] += points

    def _share_out_the_unknown(self) -> None:
        """A system of unknown owner is shared among the rivals that are known beside it."""
        view = self.view

        def is_known(system: SystemView) -> bool:
            return (
                not system.lost
                and system.seen is not None
                and view.turn - system.seen <= _FORGOTTEN
            )

        beside: dict[Hex, list[Tag]] = {}
        for system in filter(is_known, view.systems):
            for hex in view.neighbours[system.hex] if system.owner in self.by_tag else ():
                if system.owner and not is_known(view.system_at[hex]):
                    beside.setdefault(hex, []).append(system.owner)
        for hex, tags in beside.items():
            for tag in tags:
                self.by_tag[tag].income += rp_of(view.system_at[hex]) / len(tags)

    def _around(self, hexes: set[Hex]) -> set[Hex]:
        return hexes.union(*(self.view.neighbours[hex] for hex in hexes))


def betrayers(view: View) -> list[Tag]:
    """Those that it has not forgiven for breaking a truce."""
    return [
        tag
        for tag, past in view.faction.dealings.items()
        if len(past.betrayed) > 1 or any(view.turn - turn <= _GRUDGE for turn in past.betrayed)
    ]


def rp_of(system: SystemView) -> int:
    return system.rp or UNCHARTED_RP


def points_of(force: dict[str, int]) -> int:
    """Of ships of which only the classes are known."""
    return sum(
        count * (WARSHIP_CLASSES[code].usual if code in WARSHIP_CLASSES else _OTHER_POINTS[code])
        for code, count in force.items()
    )
