"""Where the admiral sends the ships that it has: to resupply, to defend, to attack, to picket."""

from computer.campaign import pickets
from computer.campaign.forces import ESCORTS, RAIDER_POINTS, Forces
from computer.campaign.home_guard import HomeGuard
from computer.campaign.offensive import Offensive
from rulebook.ships.classes import is_auxiliary
from rulebook.ships.condition import GROUP_SIZE
from rulebook.ships.limits import in_task_force
from rulebook.strategy.fleets import Ship, holds_systems
from rulebook.strategy.hexes import Hex


def deploy(forces: Forces) -> None:
    view = forces.view
    spare = {hex: _muster(forces, hex) for hex in sorted({fleet.hex for fleet in view.fleets})}
    for hex in list(forces.at):
        if needs_yard(forces, hex):
            forces.withdraw(forces.at.pop(hex), hex)
    guard = HomeGuard(forces)
    guard.reinforce()
    if forces.situation.peaceable:
        for hex in [hex for hex in forces.at if not view.holds(hex)]:
            forces.withdraw(forces.at[hex], hex)
    else:
        Offensive(forces, guard).launch()
    for hex, ships in spare.items():
        for picket in ships:
            pickets.employ(forces, picket, hex)


def _muster(forces: Forces, hex: Hex) -> list[Ship]:
    """The cheapest warship stays as the garrison. Returns the pickets that the force can spare."""
    situation, view, design = forces.situation, forces.view, forces.situation.design
    catalogue = situation.catalogue
    here = sorted(situation.ships_at(hex), key=lambda ship: -situation.strength([ship]))
    able = list(filter(situation.can_sail, here))
    free = [ship for ship in able if in_task_force(design(ship))]
    held = any(holds_systems(design(ship)) for ship in here if ship not in free)
    if free and not held and situation.may_claim(hex) and view.options.garrisons:
        free.pop()
    # With no system left there is nothing to picket, and everything fights.
    small = [ship for ship in free if catalogue.is_picket(design(ship)) and situation.held]
    if catalogue.pickets_fight and situation.strength(small) >= RAIDER_POINTS:
        small = []
    warships = [ship for ship in free if ship not in small]
    escorts = ESCORTS if warships and not pickets.posts(forces, hex) else bool(warships)
    # An armed auxiliary is a warship (C12), and so is counted already.
    auxiliaries = [s for s in able if is_auxiliary(design(s)) and not in_task_force(design(s))]
    if force := warships + small[:escorts] + auxiliaries:
        forces.at[hex] = force
    return small[escorts:]


def needs_yard(forces: Forces, hex: Hex) -> bool:
    """Whether half of the force is short of something that it cannot get where it is."""
    situation, view = forces.situation, forces.view
    if hex in view.workshops or not view.workshops:
        return False
    reloads = not view.options.auxiliaries or any(map(is_auxiliary, situation.designs_at(hex)))

    def short(ship: Ship) -> bool:
        condition = ship.condition
        wing = [group.strength for group in condition.fighters]
        return (
            (bool(condition.spent) and not reloads)
            or 2 * sum(wing) < GROUP_SIZE * len(wing)
            or (view.options.lasting_damage and condition.damage.hull > 0)
        )

    return 2 * situation.strength(list(filter(short, forces.at[hex]))) >= forces.strength(hex)
