"""Turning an engagement into a battle's first state."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from string import ascii_lowercase

from rulebook.battle.engine.fittings import fittings
from rulebook.battle.engine.kinds import KINDS
from rulebook.battle.engine.race_rules import rules_of
from rulebook.battle.model.engagement import (
    MAX_SHIPS,
    MAX_SIDES,
    Combatant,
    Engagement,
    Force,
    Tactics,
)
from rulebook.battle.model.options import BattleOptions
from rulebook.battle.model.pieces import DRIVE, FTL, Group, Ship, Status
from rulebook.battle.model.state import BattleState, Side
from rulebook.battle.systems.hangar import bays
from rulebook.battle.systems.sensors import DUMMY
from rulebook.battle.terrain.battlezone import ground_problems
from rulebook.errors import BadInput
from rulebook.ships.classes import size_group
from rulebook.ships.condition import Damage
from rulebook.terms import Tag

TAG = "[A-Z]{2,4}"
SHIP_ID = TAG + "-[0-9]{1,6}"


def muster(engagement: Engagement) -> BattleState:
    """Raises `BadInput` for a battle that cannot be fought."""
    if problems := list(engagement_problems(engagement)):
        raise BadInput(problems)
    forces = engagement.forces
    ships, groups = [], []
    for force in forces:
        # By number, so that the order of a list tells an enemy nothing.
        for combatant in sorted(force.ships, key=lambda each: (len(each.id), each.id)):
            ship = _ship(combatant, force.tag, engagement.options)
            carried = _groups(combatant, ship)
            rules_of(ship).outfit(ship, carried)
            ships.append(ship)
            groups += carried
    return BattleState(
        options=engagement.options,
        place=engagement.place,
        ground=engagement.ground,
        defender=engagement.defender,
        tags=tuple(force.tag for force in forces),
        allies={a.tag: tuple(b.tag for b in forces if _allied(a, b)) for a in forces},
        sides={force.tag: _side(force) for force in forces},
        ships=ships,
        groups=groups,
    )


def _allied(a: Force, b: Force) -> bool:
    return a.tag != b.tag and (a.tag in b.allies or b.tag in a.allies)


def engagement_problems(engagement: Engagement) -> Iterator[str]:
    forces = engagement.forces
    ships = [ship for force in forces for ship in force.ships]
    yield from ground_problems(engagement.ground)
    if len(ships) > MAX_SHIPS:
        yield f"a battle may have at most {MAX_SHIPS} ships, and this has {len(ships)}"
    if len(forces) > MAX_SIDES:
        yield f"a battle may have at most {MAX_SIDES} sides, and this has {len(forces)}"
    elif all(_allied(a, b) for a, b in combinations(forces, 2)):
        yield "a battle needs two sides that are not allies"
    for noun, names in (("side", [f.tag for f in forces]), ("ship", [s.id for s in ships])):
        yield from (
            f"{noun} {name} appears {n} times" for name, n in Counter(names).items() if n > 1
        )
    for force in forces:
        yield from (
            f"side {force.tag}: {problem}" for problem in _force_problems(force, engagement)
        )


def _force_problems(force: Force, engagement: Engagement) -> Iterator[str]:
    if not re.fullmatch(TAG, force.tag):
        yield "a tag is two to four letters"
    if not (force.ships or engagement.assault):
        yield "it has no ships"
    dummies = sum(ship.dummy for ship in force.ships)
    if dummies and not engagement.options.sensors:
        yield "dummies need the sensors option"
    if dummies > len(force.ships) - dummies:
        yield "it has more dummies than real ships"
    for ship in force.ships:
        yield from (f"ship {ship.id}: {problem}" for problem in _ship_problems(ship, force))


def _ship_problems(ship: Combatant, force: Force) -> Iterator[str]:
    if not re.fullmatch(SHIP_ID, ship.id):
        yield f"an id is a tag and a number, such as {force.tag}-1"
    for unknown in sorted({each.type for each in ship.design.systems} - KINDS.keys()):
        yield f"there are no battle rules yet for a {unknown}"
    if len(ship.condition.fighters) > len(ascii_lowercase):
        yield f"a ship may bring at most {len(ascii_lowercase)} fighter groups"
    if ship.arrives and not (ship.placement and ship.design.ftl):
        yield "to arrive by FTL it needs an FTL drive and a position"
    if ship.aboard:
        tender = next((s for s in force.ships if s.id == ship.aboard and not s.aboard), None)
        berths = tender.design.fitted("tender_bay") if tender else []
        room = sum(int(bay.fields["capacity"]) for bay in berths)
        load = sum(s.design.mass for s in force.ships if s.aboard == ship.aboard)
        if load > room:
            yield f"{ship.aboard} would carry mass {load}, and has tender bays for {room}"


def _side(force: Force) -> Side:
    return Side(
        tag=force.tag,
        tactics={ship.id: ship.tactics for ship in force.ships if ship.tactics != Tactics()},
        fleets={ship.id: ship.fleet for ship in force.ships if ship.fleet},
        arrivals={ship.id: ship.arrives for ship in force.ships if ship.arrives},
        cornered=force.cornered,
    )


def _status(combatant: Combatant) -> Status:
    if combatant.aboard:
        return "stowed"
    return "inbound" if combatant.arrives else "active" if combatant.placement else "undeployed"


def _ship(combatant: Combatant, tag: Tag, options: BattleOptions) -> Ship:
    design = combatant.design
    ship = Ship(
        id=combatant.id,
        side=tag,
        name=combatant.name,
        design=design,
        size=size_group(design),
        status=_status(combatant),
        # A base turns on the spot (X28), as a stopped cinematic ship does.
        movement="cinematic" if design.role == "base" else combatant.movement or options.movement,
        has_thrusters=options.vector_thrust == "fleet-book-1",
        pivots_freely=options.pivoting == "free" or design.role == "base",
        hull=design.hull,
        armour=list(design.armour),
        systems=fittings(design, options),
        spent={key: count for key, count in combatant.condition.spent.items() if count},
        effects={DUMMY: 0} if combatant.dummy else {},
        host=combatant.aboard,
    )
    _mark_damage(ship, combatant.condition.damage)
    if place := combatant.placement:
        ship.set_out((float(place.x), float(place.y)), place.course, place.speed)
    return ship


def _mark_damage(ship: Ship, damage: Damage) -> None:
    ship.hull = max(1, ship.hull - damage.hull - damage.consumed)
    ship.consumed = min(damage.consumed, ship.design.hull - ship.hull)
    ship.factors_lost = damage.factors
    lost = damage.armour
    for layer in reversed(range(len(ship.armour))):
        taken = min(lost, ship.armour[layer])
        ship.armour[layer] -= taken
        lost -= taken
    hits = dict.fromkeys(damage.knocked_out, 1) | {DRIVE: damage.drive_hits, FTL: damage.ftl_out}
    for fitting in ship.systems:
        fitting.hits = int(hits.get(fitting.name, 0))


def _groups(combatant: Combatant, ship: Ship) -> list[Group]:
    return [
        Group(
            id=ship.id + letter.upper(),
            side=ship.side,
            kind=fighters.kind,
            strength=fighters.strength,
            status="aboard" if fighters.strength else "lost",
            carrier=ship.id,
            bay=bay.name,
        )
        for letter, bay, fighters in zip(
            ascii_lowercase, bays(ship), combatant.condition.fighters, strict=False
        )
    ]
