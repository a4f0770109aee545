"""What the computer makes of its view: distances, enemy strength, and room left in each hex."""

from collections import deque
from functools import cached_property

from computer.campaign.catalogue import Catalogue
from computer.campaign.rivals import SIZEABLE, Rivals, betrayers, points_of, rp_of
from rulebook.ships.design import Design
from rulebook.ships.limits import in_task_force
from rulebook.ships.pricing import points_with_fighters
from rulebook.strategy.caps import Load, as_new
from rulebook.strategy.fleets import Ship, can_jump, is_free_to_sail, ship_points, ships_of
from rulebook.strategy.hexes import Hex, distance
from rulebook.strategy.modes import mode_of
from rulebook.strategy.planning.crowding import force_breaches
from rulebook.strategy.routes import reach
from rulebook.strategy.view import SystemView, View
from rulebook.terms import Tag

UNREACHABLE = 99
_YARD_WORTH = 400  # A rival without yards cannot spend its income.
_FOES_WORTH = 2  # how much more it wants a system of a runaway leader, or of a betrayer
_HOMES_APART = 7  # C3
# A fleet that was seen before last turn may have moved on, and counts for this much.
_LEFT_BEHIND = 0.5
# After the opening land grab, a system that has not been seen lately is somebody's.
_LAND_GRAB = 3
_UNSEEN_POINTS, _YARD_POINTS = 40, 500


class Situation:
    def __init__(self, view: View, peaceable: bool = False, roving: bool = False) -> None:
        """If `roving`, its forces may stop in empty hexes, where that risks nothing (C9)."""
        self.view, self.peaceable = view, peaceable
        options = view.options
        is_safe = options.deep_space and not (options.lost_chance or options.comms_blackout)
        self.roving = roving and is_safe
        self.catalogue = Catalogue(view)
        self.held = [system.hex for system in view.systems if view.holds(system.hex)]
        friends = (view.faction.tag, *view.faction.partners)
        self.foreign = [
            s for s in view.systems if s.owner not in friends and s.hex not in view.locked
        ]
        self._enemy_points = {system.hex: self._guess(system) for system in self.foreign}
        self._jumps: dict[Hex, dict[Hex, int]] = {}
        # Where ships will end the turn, by the orders given so far.
        self._berthed: dict[Hex, Load] = {}
        for fleet in view.fleets:
            self.berth(self.load(fleet.ships), fleet.hex)

    def design(self, ship: Ship) -> Design:
        return self.view.designs[ship.design]

    def can_sail(self, ship: Ship) -> bool:
        return can_jump(ship, self.view.designs) and is_free_to_sail(ship)

    def load(self, ships: list[Ship]) -> Load:
        """The room that they take up. Lost fighters count, since they may be replaced."""
        return [
            (design, max(ship_points(ship, self.view.designs), points_with_fighters(design)))
            for ship in ships
            for design in [self.design(ship)]
        ]

    def strength(self, ships: list[Ship]) -> int:
        fighting = (ship for ship in ships if in_task_force(self.design(ship)))
        return sum(ship_points(ship, self.view.designs) for ship in fighting)

    def ships_at(self, hex: Hex) -> list[Ship]:
        return list(ships_of(self.view.fleets, hex))

    def worth(self, system: SystemView) -> int:
        worth = rp_of(system) + _YARD_WORTH * self.may_have_yard(system)
        return worth * _FOES_WORTH if system.owner in self._foes else worth

    @cached_property
    def _foes(self) -> list[Tag]:
        """Those with which it will make no peace, so that it is best to weaken them first."""
        leader = Rivals(self.view).leader
        return [*betrayers(self.view), *([leader] if leader else [])]

    def may_have_yard(self, system: SystemView) -> bool:
        """The chart gives a rival's home away: it is like one's own, and a long way off."""
        if system.seen is not None or not mode_of(self.view.options).has_economy:
            return system.yard
        home = self.view.system_at[self.view.faction.home]
        alike = system.bodies is not None and sorted(system.bodies) == sorted(home.bodies or ())
        return alike and distance(system.hex, home.hex) >= _HOMES_APART

    def appeal(self, system: SystemView, turns: int) -> float:
        return self.worth(system) / (1 + turns) ** 2

    def enemy_points(self, hex: Hex) -> int:
        return self._enemy_points.get(hex, 0)

    def danger(self, hex: Hex) -> int:
        """The strongest fleet seen lately that could be there after this turn's moves."""
        return self._dangers.get(hex, 0)

    @cached_property
    def _dangers(self) -> dict[Hex, int]:
        view, dangers = self.view, dict[Hex, int]()
        for system in view.systems:
            age = view.turn - (system.seen or 0)
            # Bases stay where they are, and no more than one task force can fight in a hex.
            most = view.options.task_force.points
            points = min(self._seen(system, mobile=True), most) if age <= 1 else 0
            if points < SIZEABLE:
                continue
            # Since last turn it may have jumped, but not to where it would be seen now.
            unseen = [h for h in self.neighbours(system.hex) if view.system_at[h].seen != view.turn]
            for start in (system.hex, *unseen * age):
                for hex in (start, *self.neighbours(start)):
                    dangers[hex] = max(dangers.get(hex, 0), points)
        return dangers

    def fortification(self, hex: Hex) -> int:
        return sum(points for design, points in self._berthed.get(hex, ()) if design.role == "base")

    def neighbours(self, hex: Hex) -> list[Hex]:
        if hex in self.view.system_at:
            return self.view.neighbours[hex]
        return [near for near in reach(self.view, hex) if near in self.view.system_at]

    def jumps(self, start: Hex, goal: Hex) -> int:
        """By way of systems."""
        if start not in self._jumps:
            found, queue = {start: 0}, deque([start])
            while queue:
                here = queue.popleft()
                for there in self.neighbours(here):
                    if there not in found:
                        found[there] = found[here] + 1
                        queue.append(there)
            self._jumps[start] = found
        return self._jumps[start].get(goal, UNREACHABLE)

    def nearest(self, start: Hex, goals: list[Hex]) -> Hex | None:
        return min(goals, key=lambda goal: self.jumps(start, goal), default=None)

    def next_stop(self, start: Hex, goal: Hex, load: Load) -> Hex | None:
        """A jump nearer the goal that has room for these ships and no enemy too strong for them."""
        strength = sum(points for design, points in load if in_task_force(design))
        stops = [
            hex
            for hex in self.neighbours(start)
            if self.jumps(goal, hex) < self.jumps(start, goal)
            and (self.peaceable or self.enemy_points(hex) * 2 <= strength)
            and self.may_enter(hex)
            and (strength < SIZEABLE or hex not in self.perhaps_partners)
            and self.has_room(hex, load)
        ]
        return min(stops, key=self.enemy_points, default=None)

    def turns(self, start: Hex, goal: Hex) -> int:
        """For a force, by the quickest way that it may take."""
        if not self.roving:
            return self.jumps(start, goal)
        return -(-distance(start, goal) // self.view.options.jump_range)

    def waypoint(self, start: Hex, goal: Hex, load: Load) -> Hex | None:
        """An empty hex on the way, where no enemy can find them. They join others if they can."""
        if not self.roving:
            return None
        far = distance(start, goal)
        empty = (hex for hex in reach(self.view, start) if hex not in self.view.system_at)
        ways = sorted(
            (self.turns(hex, goal), not self._berthed.get(hex), left, hex)
            for hex in empty
            if (left := distance(hex, goal)) < far
        )
        return next((hex for *_, hex in ways if self.has_room(hex, load)), None)

    def may_enter(self, hex: Hex) -> bool:
        """It passes through an ally's systems, but keeps out of those that a truce covers."""
        view, owner = self.view, self.view.system_at[hex].owner
        if hex in view.locked:
            return False
        if self.peaceable:
            return view.holds(hex) or hex in self.empty
        return owner not in view.faction.partners or owner in view.allies

    @cached_property
    def perhaps_partners(self) -> set[Hex]:
        """The systems out of sight that lie nearer to a truce partner's than to an enemy's.

        A fleet that blundered into one of the partner's would cost it the truce (C39).
        """
        view, own = self.view, self.view.faction
        partners = [tag for tag in own.partners if tag not in (*view.allies, *own.truces_ending)]
        rivals = [s for s in view.systems if s.owner and s.owner not in (own.tag, *view.allies)]
        if not any(system.owner in partners for system in rivals):
            return set()

        def nearest_owner(hex: Hex) -> Tag | None:
            return min(rivals, key=lambda s: (distance(hex, s.hex), s.owner in partners)).owner

        unseen = (s.hex for s in self.foreign if s.owner is None and s.seen != view.turn)
        return {hex for hex in unseen if nearest_owner(hex) in partners}

    @cached_property
    def empty(self) -> set[Hex]:
        """The systems beside its own that it has no reason to think are anybody's."""
        view = self.view

        def is_empty(system: SystemView) -> bool:
            if system.seen is None:
                beside = (view.system_at[hex].owner for hex in view.neighbours[system.hex])
                return all(owner in (None, view.faction.tag, *view.allies) for owner in beside)
            # Where no garrison is needed, only an enemy can have made it lose a system.
            is_taken = system.lost and not view.options.garrisons
            return not (system.owner or system.forces or is_taken)

        near = {hex for held in self.held for hex in view.neighbours[held]}
        return {hex for hex in near if is_empty(view.system_at[hex])}

    def may_claim(self, hex: Hex) -> bool:
        """A garrison in a partner's system would take it as soon as the partner left (C25)."""
        system = self.view.system_at.get(hex)
        return system is not None and system.owner not in self.view.faction.partners

    def has_room(self, hex: Hex, load: Load) -> bool:
        return not force_breaches([*self._berthed.get(hex, ()), *load], self.view.options)

    def company_for(self, yard: Hex, treasury: int) -> list[Design]:
        """The fewest new ships that let a yard build again, if fleet caps have stopped it.

        Capital ships may be legal only in company (C31), and one ship more is seldom enough.
        """
        if not self.view.options.fleet_caps or self.has_room(yard, []):
            return []
        for count in range(1, self.view.options.task_force.ships):
            for design in self.catalogue.warships:
                is_affordable = count * points_with_fighters(design) <= treasury
                if is_affordable and self.has_room(yard, as_new([design] * count)):
                    return [design] * count
        return []

    def designs_at(self, hex: Hex) -> list[Design]:
        """Those of the ships that will end the turn there."""
        return [design for design, _ in self._berthed.get(hex, ())]

    def berth(self, load: Load, hex: Hex, leaving: Hex | None = None) -> None:
        self._berthed.setdefault(hex, []).extend(load)
        if leaving:
            for ship in load:
                self._berthed[leaving].remove(ship)

    def berth_rearmed(self, ship: Ship, points: int, hex: Hex) -> bool:
        """Whether it has room at these points, which are more if bays that were empty are full."""
        [before] = self.load([ship])
        if points > before[1]:
            load = [*self._berthed[hex], (before[0], points)]
            load.remove(before)
            if force_breaches(load, self.view.options):
                return False
            self._berthed[hex] = load
        return True

    def _seen(self, system: SystemView, *, mobile: bool = False) -> int:
        """A partner whose truce is ending is an enemy already."""
        own = self.view.faction
        return sum(
            points_of({**force, "BASE": 0} if mobile else force)
            for tag, force in system.forces.items()
            if tag not in own.partners or tag in own.truces_ending
        )

    def _guess(self, system: SystemView) -> int:
        """From the classes last seen there, and how long ago that was."""
        seen = self._seen(system)
        age = self.view.turn - (system.seen or 0)
        if system.seen is not None and age <= 1:
            return seen
        likely = (
            _YARD_POINTS
            if self.may_have_yard(system)
            else _UNSEEN_POINTS * (self.view.turn > _LAND_GRAB)
        )
        mobile = self._seen(system, mobile=True)
        return max(likely, seen - mobile + int(mobile * _LEFT_BEHIND))
