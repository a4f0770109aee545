"""Choosing targets, getting past screens, and attacking ships (B8, B62, B65, B67, B70, B71)."""

from itertools import cycle

from rulebook.battle.engine.beam_dice import roll_beam_dice
from rulebook.battle.engine.damage import end_attack, inflict, struck
from rulebook.battle.engine.effects import can
from rulebook.battle.engine.fighter_types import (
    ATTACK_RANGE,
    TYPES,
    can_attack_ships,
    dice_of,
    use_shot,
)
from rulebook.battle.engine.gunnery import screen_level
from rulebook.battle.engine.kinds import Harm
from rulebook.battle.engine.knowledge import targets_for
from rulebook.battle.engine.looks import ATTACKS, AttackLook
from rulebook.battle.engine.ordnance import MARKERS
from rulebook.battle.engine.sight import obstruction
from rulebook.battle.engine.step import Step, during
from rulebook.battle.fighters.dogfights import join_dogfight
from rulebook.battle.fighters.flying import enemy_groups, fly_to, intent
from rulebook.battle.fighters.missions import mission_of
from rulebook.battle.model import routine
from rulebook.battle.model.events import Fired, Noted, counted
from rulebook.battle.model.geometry import Point, distance, within
from rulebook.battle.model.pieces import Group, Marker, Ship
from rulebook.battle.model.state import BattleState
from rulebook.battle.sequence import AllocationPhase, DefencePhase, FirePhase, StrikesPhase
from rulebook.battle.weapons.needle_beam import needle_target, roll_needle
from rulebook.orders.battle import Attack, Escort, Recall
from rulebook.ships.condition import GROUP_SIZE
from rulebook.terms import Tag

TORPEDO_HITS_ON = 4
FIGHTERS = "fighters"
ATTACKS[FIGHTERS] = AttackLook("B62", projectile=True)


def attackers_of(step: Step, ship: Ship) -> list[Group]:
    return [group for group in step.battle.flying_groups() if group.target == ship.id]


@during(AllocationPhase.FIGHTERS_DECLARE_ATTACKS)
def declare_attacks(step: Step) -> None:
    for group in step.battle.flying_groups():
        if not (group.dogfight or group.fired):
            group.target = _choose_target(step, group)


def _choose_target(step: Step, group: Group) -> str | None:
    """Its own target if that is in range, and otherwise what is to hand."""
    battle, mission, kind = step.battle, intent(step, group), TYPES[group.kind]
    if isinstance(mission, Recall):
        return None
    ships = targets_for(battle, group.side) if can_attack_ships(group) else []
    ships = [ship for ship in ships if _has_a_shot(battle, group, ship.at)]
    groups = [each for each in enemy_groups(step, group) if _has_a_shot(battle, group, each.at)]
    if isinstance(mission, Attack):
        if mission.target in [ship.id for ship in ships] + [other.id for other in groups]:
            return mission.target
        if kind.torpedoes:
            return None
    if not kind.clumsy and (found := _missile_or_group(step, group, groups)):
        return found
    ship = step.nearest(group.at, [ship for ship in ships if can(ship, "fight on")])
    return ship.id if ship and not isinstance(mission, Escort) else None


def _has_a_shot(battle: BattleState, group: Group, point: Point) -> bool:
    in_range = within(distance(group.at, point), ATTACK_RANGE)
    return in_range and not obstruction(battle, group.at, point)


def _missile_or_group(step: Step, group: Group, groups: list[Group]) -> str | None:
    battle = step.battle
    missiles = [
        marker.id
        for marker in battle.markers
        if _threatens(battle, marker, group.side) and _has_a_shot(battle, group, marker.at)
    ]
    if missiles:
        return min(missiles, key=lambda marker: sum(g.target == marker for g in battle.groups))
    nearest = step.nearest(group.at, groups)
    return nearest.id if nearest else None


def _threatens(battle: BattleState, marker: Marker, tag: Tag) -> bool:
    """It is attacking a friend, or is an enemy's missile that has yet to find a target."""
    if marker.target:
        return not battle.hostile(tag, battle.ship_by_id[marker.target].side)
    return MARKERS[marker.kind].missiles > 0 and battle.hostile(tag, marker.side)


@during(AllocationPhase.SCREENS_MEET_ATTACKERS)
def meet_screens(step: Step) -> None:
    """Each screen takes on an attacker, the best dogfighters first. Spare screens double up."""
    flying = step.battle.flying_groups()
    for ship_id in dict.fromkeys(group.screening for group in flying if group.screening):
        ship = step.battle.ship_by_id[ship_id]
        screens = [group for group in flying if group.screening == ship_id]
        attackers = sorted(attackers_of(step, ship), key=lambda each: TYPES[each.kind].clumsy)
        for screen, attacker in zip(screens, cycle(attackers)):
            fly_to(step, attacker, screen.at)
            join_dogfight(step, attacker, screen)


@during(DefencePhase.FIGHTERS_ROLL_FOR_MORALE)
def roll_morale(step: Step) -> None:
    for group in step.battle.flying_groups() if step.options.fighter_morale else ():
        turkeys = group.pilots == "turkey"
        if group.fearless or group.target not in step.battle.ship_by_id:
            continue
        if group.strength == GROUP_SIZE and not turkeys:
            group.failures = 0
        elif step.roll() + turkeys - (group.pilots == "ace") <= group.strength:
            group.failures = 0
            step.tell(Noted(group.id, "B70", routine.PRESSES_HOME))
        else:
            group.target, group.failures = None, group.failures + 1
            group.broken = group.failures >= (2 if turkeys else 3)
            note = "breaks, and heads for home" if group.broken else "aborts its attack"
            step.tell(Noted(group.id, "B70", note))


@during(StrikesPhase.FIGHTERS_ATTACK)
def attack_ships(step: Step) -> None:
    if step.options.fighter_sequence == "fleet-book":
        for group in step.battle.flying_groups():
            if ship := step.battle.ship_by_id.get(group.target or ""):
                _attack(step, group, ship)


def attack_as_ship_fires(step: Step, ship: Ship) -> None:
    """Only More Thrust's sequence leaves any attacks until now."""
    for group in attackers_of(step, ship):
        _attack(step, group, ship)
    end_attack(step)


@during(FirePhase.FIGHTERS_ATTACK_SHIPS_THAT_HELD_FIRE)
def attack_silent_ships(step: Step) -> None:
    for target in dict.fromkeys(group.target or "" for group in step.battle.flying_groups()):
        if ship := step.battle.ship_by_id.get(target):
            attack_as_ship_fires(step, ship)


def _attack(step: Step, group: Group, ship: Ship) -> None:
    if not ship.active:
        group.target = None
        return
    ship = struck(step, ship)
    kind, count, harms = TYPES[group.kind], dice_of(group), []
    mission = mission_of(group, step.book)
    aim = mission.system if isinstance(mission, Attack) and mission.target == ship.id else None
    if aim and group.pilots == "ace":
        harms.append(roll_needle(step, needle_target(ship, aim)))
        count = group.strength - 1
    if kind.torpedoes:
        faces = [step.roll() for _ in range(count)]
        harms += [Harm.half_on_armour(face) for face in faces if face >= TORPEDO_HITS_ON]
        group.armed = False
    else:
        screen = 0 if group.kinetic else screen_level(step.battle, ship, group.at)
        harms.append(roll_beam_dice(step, count, screen, kind.against_ships or 0))
    label = counted(group.strength, f"{group.kind.replace('_', '-')} fighter")
    length, damage = distance(group.at, ship.at), sum(harm.total for harm in harms)
    step.tell(Fired(group.id, ship.id, FIGHTERS, label, group.at, length, damage), ship)
    use_shot(group)
    inflict(step, ship, harms, group.id)
