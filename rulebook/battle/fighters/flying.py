"""How groups fly their missions: phase 3, screening, and secondary moves (B8, B61, B64, B65)."""

from collections import Counter
from collections.abc import Callable
from math import inf

from rulebook.battle.engine.damage import leave_dogfight
from rulebook.battle.engine.detours import above_ground, flying_distance, way_round
from rulebook.battle.engine.effects import can
from rulebook.battle.engine.fighter_types import (
    ATTACK_RANGE,
    CONTACT_RANGE,
    SCREEN_RANGE,
    SECONDARY_MOVE,
    TYPES,
    can_attack_ships,
    counts_turns,
)
from rulebook.battle.engine.hooks import Hook
from rulebook.battle.engine.knowledge import as_seen
from rulebook.battle.engine.sight import body_between
from rulebook.battle.engine.step import Step, during
from rulebook.battle.fighters.deck import homes
from rulebook.battle.fighters.dogfights import join_dogfight, parting_shots
from rulebook.battle.fighters.missions import Mission, heading_home, mission_of
from rulebook.battle.model.events import GroupMoved, Noted
from rulebook.battle.model.geometry import TOLERANCE, Point, distance, within
from rulebook.battle.model.pieces import Group, Ship
from rulebook.battle.phases.movement import plotted
from rulebook.battle.sequence import AllocationPhase, FightersPhase, MovementPhase
from rulebook.orders.battle import Attack, Escort, Fly, Launch, Recall
from rulebook.terms import Tag

DIVERSIONS: Hook[Callable[[Step, Group], Point | None]] = Hook()
"""Each may give a point that a group makes for before all else."""


def intent(step: Step, group: Group) -> Mission:
    """Its mission if that can still be flown, and otherwise what its pilots would choose."""
    battle, mission = step.battle, mission_of(group, step.book)
    if point := next(filter(None, (divert(step, group) for divert in DIVERSIONS)), None):
        return Fly((group.id,), point)
    if heading_home(group, step.book):
        return Recall((group.id,))
    if isinstance(mission, Fly) or (
        isinstance(mission, Attack | Escort) and in_sight(step, group, mission.target)
    ):
        return mission
    prey: Ship | Group | None
    if can_attack_ships(group):
        ships = [s for s in battle.enemies_of(group.side) if in_sight(step, group, s.id)]
        prey = step.nearest(group.at, [ship for ship in ships if can(ship, "fight on")])
    else:
        prey = step.nearest(group.at, enemy_groups(step, group))
    if prey:
        return Attack((group.id,), prey.id)
    if in_sight(step, group, group.carrier):
        return Escort((group.id,), group.carrier)
    return Fly((group.id,), group.at)


def enemy_groups(step: Step, group: Group) -> list[Group]:
    battle = step.battle
    return [other for other in battle.flying_groups() if battle.hostile(group.side, other.side)]


def in_sight(step: Step, group: Group, piece_id: str) -> Ship | Group | None:
    if other := step.battle.group_by_id.get(piece_id):
        return other if other.flying else None
    ship = step.battle.ship_by_id[piece_id]
    return as_seen(step.battle, group.side, ship) if ship.active and can(ship, "be seen") else None


def _moving_order(step: Step) -> tuple[Tag, ...]:
    """Loser first. In More Thrust's sequence the side with more groups in flight goes first."""
    if step.options.fighter_sequence == "fleet-book":
        return step.loser_first
    in_flight = Counter(group.side for group in step.battle.flying_groups())
    return tuple(sorted(step.loser_first, key=lambda tag: -in_flight[tag]))


@during(FightersPhase.FIGHTERS_MOVE)
def main_moves(step: Step) -> None:
    groups, tags = step.battle.flying_groups(), _moving_order(step)
    launching = [group for group in groups if step.book.find(group.id, Launch)]
    others = [group for group in groups if not step.book.find(group.id, Launch)]
    engaged = {group.id for group in groups if group.dogfight}
    for group in step.alternately(launching, tags) + step.alternately(others, tags):
        if group.flying:
            _main_move(step, group, refusing=group.id not in engaged)


def _main_move(step: Step, group: Group, refusing: bool) -> None:
    mission = intent(step, group)
    goal = _goal(step, group, mission)
    if group.dogfight:
        if not _breaks_away(group, mission) or can_reach(step, group, goal, CONTACT_RANGE):
            return
        step.tell(Noted(group.id, "B64", "breaks away from its dogfight"))
        parting_shots(step, group, refusing)
        leave_dogfight(step, group)
        if not group.flying:
            return
    if isinstance(mission, Escort) and group.screening == mission.target:
        return
    _move(step, group, mission, goal, TYPES[group.kind].move)
    if isinstance(mission, Escort) and can_reach(step, group, goal, SCREEN_RANGE):
        group.screening = mission.target


def _breaks_away(group: Group, mission: Mission) -> bool:
    """Groups fight on unless called away, or too clumsy to win."""
    if isinstance(mission, Attack):
        return TYPES[group.kind].clumsy and mission.target not in group.dogfight
    return isinstance(mission, Recall | Fly)


def _goal(step: Step, group: Group, mission: Mission) -> Point:
    """Before ships move, that is where a carrier has plotted to be, or an enemy would coast to."""
    early = step.phase == FightersPhase
    if isinstance(mission, Fly):
        return mission.point
    if isinstance(mission, Recall):
        carriers = [ship for ship in homes(step.battle, group) if can(ship, "be seen")]
        if not carriers:
            return group.at
        return plotted(step.battle, carriers[0], step.book).end if early else carriers[0].at
    target = in_sight(step, group, mission.target)
    if isinstance(target, Ship) and isinstance(mission, Attack) and early:
        return target.coasted()
    return target.at if target else group.at


def _move(step: Step, group: Group, mission: Mission, goal: Point, most: int) -> None:
    group.screening = None
    fly_to(step, group, goal, most)
    quarry = step.battle.group_by_id.get(mission.target) if isinstance(mission, Attack) else None
    if quarry and can_reach(step, group, quarry.at, CONTACT_RANGE):
        join_dogfight(step, group, quarry)


def can_reach(step: Step, group: Group, point: Point, most: float) -> bool:
    return within(flying_distance(step.battle, group.at, point), most)


def fly_to(step: Step, group: Group, goal: Point, most: float = inf) -> None:
    legs = way_round(step.battle, group.at, goal, most)
    end = legs[-1].end
    if distance(group.at, end) > TOLERANCE:
        detour = legs if len(legs) > 1 else None
        step.tell_of(GroupMoved(group.id, group.at, end, detour), group.side)
        group.at = end


@during(MovementPhase.FIGHTER_SCREENS_FOLLOW)
def screens_follow(step: Step) -> None:
    for group in step.battle.flying_groups():
        if group.screening and (ship := in_sight(step, group, group.screening)):
            fly_to(step, group, ship.at)
        else:
            group.screening = None
            # A rock may have drifted over it, or a black hole drawn it into a world.
            fly_to(step, group, group.at)


@during(AllocationPhase.FIGHTERS_MAKE_SECONDARY_MOVES)
def secondary_moves(step: Step) -> None:
    """A group makes one only if that brings its target in range, or gets it home."""
    cost = 0 if counts_turns(step.options) else 1
    for group in step.alternately(step.battle.flying_groups(), _moving_order(step)):
        if group.dogfight or not group.endurance:
            continue
        mission = intent(step, group)
        if isinstance(mission, Attack) and group.endurance > cost and not group.fired:
            near_enough = ATTACK_RANGE
        elif isinstance(mission, Recall | Fly):
            near_enough = CONTACT_RANGE
        else:
            continue
        goal = above_ground(step.battle, _goal(step, group, mission))
        if _in_range(step, group.at, goal, near_enough):
            continue
        end = way_round(step.battle, group.at, goal, SECONDARY_MOVE)[-1].end
        if _in_range(step, end, goal, near_enough):
            group.endurance -= cost
            _move(step, group, mission, goal, SECONDARY_MOVE)


def _in_range(step: Step, at: Point, goal: Point, most: int) -> bool:
    return within(distance(at, goal), most) and not body_between(step.battle, at, goal)
