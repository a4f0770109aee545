"""A rough battle between two fleets, each taken as one large ship, to try a plan out."""

from math import sqrt
from typing import Literal, NamedTuple

from computer.battle.guns import REACH, STEP, Rows, arc_index
from computer.battle.habits import Habit
from computer.battle.motion import Handling, Motion
from rulebook.battle.manoeuvres.leaving import CLEAR_RANGE
from rulebook.battle.model.geometry import CLOCK
from rulebook.battle.phases.ending import QUIET_TURNS
from rulebook.ships.design import ARCS

LONGEST = 20  # turns that are played out
DEPTH = 4  # MU from the nearer half of a fleet's ships to the farther
SPENT = 0.15  # the share of its strength at which a fleet is beaten
ORDNANCE_RANGE, ORDNANCE_TURNS = 30, 4
SITTING_SPEED = 5  # under which a fleet cannot dodge, and takes twice as much from ordnance
NEAR_STRIKE, FAR_STRIKE, STRIKE_TURNS = 30, 60, 5
TURNS_TO_JUMP = 8  # C29 and X2, on average
IN_BURSTS = 0.6  # the share of turns in which a fleet that is changing speed still fires aft (B23)
IN_PLACE = 0.85  # the share of a flanking fleet that gets inside the edge of the range band

Aim = Literal[
    "close", "hold the range", "stand off", "get astern", "flank", "stop", "refuse battle"
]


class Fleet(NamedTuple):
    motion: Motion
    handling: Handling
    # Each harm is a turn's, as a share of the other fleet's whole strength.
    guns: Rows
    ordnance: float  # to a fleet that dodges
    fighters: float
    fighter_losses: float  # the share of its fighters that each strike costs
    thirst: float  # the share of its gunfire that each point of thrust costs (A22)


class Option(NamedTuple):
    """A plan that the fleet could follow, and the two fleets as that plan would have them."""

    aim: Aim
    habit: Habit
    ours: Fleet
    theirs: Fleet
    once_struck: Habit | None = None  # which takes over when our fighters are spent
    exposure: float = 0.5  # the share of their guns that is in the nearer range band


class Plan(NamedTuple):
    aim: Aim
    course: tuple[Motion, Motion, Motion]  # of the fleet's middle: now, and after each of two moves
    enemy: Motion  # its main body, after this move


class Ending(NamedTuple):
    """The share of its strength that each side has left."""

    ours: float
    theirs: float
    turns: int

    @property
    def margin(self) -> float:
        return self.ours - self.theirs

    @property
    def least(self) -> float:
        return min(self.ours, self.theirs)


class _Side:
    __slots__ = ("fighters", "fleet", "left", "motion", "power", "radius", "salvos", "strikes")

    def __init__(self, fleet: Fleet, radius: int) -> None:
        self.fleet, self.motion, self.radius = fleet, fleet.motion, radius
        self.left = self.power = self.fighters = 1.0
        self.salvos = ORDNANCE_TURNS if fleet.ordnance else 0
        self.strikes = STRIKE_TURNS if fleet.fighters else 0

    def move(self, habit: Habit, foe: Motion) -> None:
        before = self.motion
        self.motion = habit(self.fleet.handling, before, foe)
        if self.fleet.thirst:
            self.power = max(0.0, 1 - self.fleet.thirst * abs(self.motion.speed - before.speed))

    def fire(self, target: Motion, gap: float, share_near: float) -> float:
        """The harm that it does, with that share of its guns in its nearer half."""
        fleet, motion, harm = self.fleet, self.motion, 0.0
        if (near := abs(gap - DEPTH / 2)) < REACH:
            index = arc_index(CLOCK[motion.facing], target.x - motion.x, target.y - motion.y, gap)
            row, far = fleet.guns[index], near + DEPTH
            harm = (1 - share_near) * row[int(far / STEP)] if far < REACH else 0
            harm = self.power * (harm + share_near * row[int(near / STEP)])
            if ARCS[index] == "A" and not motion.may_fire_aft:
                harm *= IN_BURSTS
            if self.salvos and gap <= ORDNANCE_RANGE and ARCS[index].startswith("F"):
                self.salvos -= 1
                harm += fleet.ordnance * (2 if target.speed < SITTING_SPEED else 1)
        harm *= self.left
        if self.strikes and gap <= self.radius:
            self.fighters = max(0.0, self.fighters - fleet.fighter_losses)
            self.strikes = self.strikes - 1 if self.fighters else 0
            harm += fleet.fighters * self.fighters
        return harm


def played_out(option: Option, their_habit: Habit, turns: int) -> Ending:
    """Until a fleet is beaten or has got away, or the battle would end by C30."""
    us = _Side(option.ours, FAR_STRIKE if option.aim == "stand off" else NEAR_STRIKE)
    them, habit = _Side(option.theirs, FAR_STRIKE), option.habit
    leaving, flanking = option.aim == "refuse battle", option.aim == "flank"
    before, quiet, turn = _gap(us.motion, them.motion), 0, 0
    while turn < min(turns, TURNS_TO_JUMP if leaving else LONGEST) and quiet < QUIET_TURNS:
        turn += 1
        if option.once_struck and not us.strikes:
            habit = option.once_struck
        seen = us.motion
        us.move(habit, them.motion)
        them.move(their_habit, seen)
        gap = _gap(us.motion, them.motion)
        settled = flanking and abs(gap - before) < DEPTH
        given = us.fire(them.motion, gap, IN_PLACE if settled else 0.5)
        taken = them.fire(us.motion, gap, option.exposure if settled else 0.5)
        us.left, them.left = max(0.0, us.left - taken), max(0.0, them.left - given)
        if min(us.left, them.left) < SPENT or (leaving and gap > max(CLEAR_RANGE, before)):
            break
        before, quiet = gap, 0 if given or taken or gap < before else quiet + 1
    return Ending(us.left, them.left, turn)


def _gap(one: Motion, other: Motion) -> float:
    return sqrt((one.x - other.x) ** 2 + (one.y - other.y) ** 2)
