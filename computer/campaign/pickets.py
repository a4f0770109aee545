"""The cheapest warships, which claim empty systems, hold them, and scout."""

from computer.campaign.forces import RAIDER_POINTS, Forces
from computer.campaign.situation import UNREACHABLE
from rulebook.strategy.fleets import Ship
from rulebook.strategy.hexes import Hex
from rulebook.strategy.view import SystemView

_STALE = 3  # turns


def posts(forces: Forces, start: Hex) -> list[Hex]:
    """The systems that want a picket, best first: those thought empty, and ours without one."""
    situation = forces.situation
    wanting = [system for system in forces.view.systems if _wants_picket(forces, system)]
    wanting = [s for s in wanting if 0 < situation.jumps(start, s.hex) < UNREACHABLE]
    wanting.sort(key=lambda s: situation.appeal(s, situation.jumps(start, s.hex)), reverse=True)
    return [system.hex for system in wanting]


def employ(forces: Forces, picket: Ship, hex: Hex) -> None:
    if not send_out(forces, picket, hex):
        forces.withdraw([picket], hex)


def send_out(forces: Forces, picket: Ship, hex: Hex) -> bool:
    """To a post, or for a look at a system, if there is either."""
    for goal in posts(forces, hex)[:3]:
        if forces.advance([picket], hex, goal):
            forces.claimed.add(goal)
            return True
    if unknown := _worth_a_look(forces, hex):
        forces.claimed.add(unknown)
        forces.move([picket], hex, unknown)
    return bool(unknown)


def _wants_picket(forces: Forces, system: SystemView) -> bool:
    situation, view = forces.situation, forces.view
    posted = any(map(situation.catalogue.is_picket, situation.designs_at(system.hex)))
    if posted or system.hex in forces.claimed:
        return False
    if view.holds(system.hex):
        return view.options.garrisons
    if situation.peaceable:
        return system.hex in situation.empty
    return not (system.owner or situation.enemy_points(system.hex))


def _worth_a_look(forces: Forces, start: Hex) -> Hex | None:
    """A system that a force is held up by, on stale news."""
    situation, view = forces.situation, forces.view
    for hex in () if situation.peaceable else situation.neighbours(start):
        stale = view.turn - (view.system_at[hex].seen or 0) > _STALE
        waiting = any(forces.strength(near) >= RAIDER_POINTS for near in situation.neighbours(hex))
        if stale and waiting and situation.enemy_points(hex) and hex not in forces.claimed:
            return hex
    return None
