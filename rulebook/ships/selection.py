"""Which of a navy's designs are worth a berth, for whatever picks ships on a player's behalf."""

from collections.abc import Iterable
from operator import le

from msgspec.structs import astuple, replace

from rulebook.ships.classes import CIVILIAN_ARMS_PERCENT
from rulebook.ships.design import Design, once_per_design
from rulebook.ships.limits import TASK_FORCE, Limits, in_task_force, totals
from rulebook.ships.pricing import fighter_types, points_with_fighters, weapon_mass
from rulebook.ships.races import fitted_parts, thrust_rating

Room = tuple[int, ...]  # the fields of Limits, in order

_GROUP_MASS = 9  # A fighter group counts as weapons of its bay's mass.
# A flawed design is worth a berth only if it has this many times the arms of any sound one.
_OUTGUNS = 3


def with_air_wing(design: Design) -> Design:
    """If it has bays and lists no fighters, it gets its race's plainest in each."""
    return _with_full_bays(design) or design


@once_per_design
def _with_full_bays(design: Design) -> Design | None:
    wing = fighter_types(design)[:1] * len(design.fitted("hangar"))
    return replace(design, fighters=wing) if wing and not design.fighters else None


def air_group(design: Design) -> int:
    """The fighter groups that it usually carries, or can grow."""
    return len(design.fighters) + len(design.fitted("drone_womb"))


@once_per_design
def arms(design: Design) -> int:
    """The mass of the weapons that it can aim (B24), with its fighters."""
    can_aim = any(part.fire_control for _, part in fitted_parts(design))
    guns = sum(weapon_mass(design).values()) if can_aim else 0
    return guns + _GROUP_MASS * air_group(design)


@once_per_design
def is_sound(design: Design) -> bool:
    """It can jump and manoeuvre, and is better armed than a civilian may be (C12)."""
    is_armed = 100 * arms(design) > CIVILIAN_ARMS_PERCENT * design.mass
    return is_armed and design.ftl and thrust_rating(design) > 0


@once_per_design
def room_taken(design: Design) -> Room:
    """What a new ship counts toward each limit of a task force (C18)."""
    return astuple(totals([(design, points_with_fighters(design))]))


def fits(taken: Iterable[int], room: Room) -> bool:
    return all(map(le, taken, room))


def serviceable(designs: Iterable[Design], limits: Limits = TASK_FORCE) -> list[Design]:
    """The warships that fit these limits, with their air wings, less those that others better."""
    room = astuple(limits)
    warships = (with_air_wing(design) for design in designs if in_task_force(design))
    legal = [design for design in warships if fits(room_taken(design), room)]
    best = max((arms(design) for design in legal if is_sound(design)), default=0)
    return [d for d in legal if is_sound(d) or arms(d) > _OUTGUNS * best] or legal
