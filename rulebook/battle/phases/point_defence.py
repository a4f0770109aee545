"""Phase 7: point defence is all allocated, and then all rolled (B43-B45)."""

from math import inf

from rulebook.battle.engine.beam_dice import roll_kills
from rulebook.battle.engine.damage import inflict, kill_fighters
from rulebook.battle.engine.effects import can
from rulebook.battle.engine.gunnery import FIRE_CONTROL, Weapon, possible_shots, reserved_for
from rulebook.battle.engine.kinds import KINDS, Defence, Harm
from rulebook.battle.engine.knowledge import targets_for
from rulebook.battle.engine.sight import body_between, obstruction
from rulebook.battle.engine.step import Step, during
from rulebook.battle.engine.threats import Threat, threats
from rulebook.battle.model.events import Intercepted, Noted
from rulebook.battle.model.geometry import arc_of, distance, within
from rulebook.battle.model.pieces import Fitting, Group, Marker, Ship
from rulebook.battle.sequence import DefencePhase
from rulebook.battle.systems.fire_control import ADFC
from rulebook.battle.systems.sensors import reveal_to_all
from rulebook.orders.battle import Cease, Guard

AREA_DEFENCE_RANGE = 6


@during(DefencePhase.POINT_DEFENCE_FIRES)
def point_defence(step: Step) -> None:
    incoming = threats(step.battle)
    if not incoming:
        return
    defenders = [ship for ship in step.battle.active_ships() if can(ship, "point defence")]
    mounts = [(ship, *mount) for ship in defenders for mount in _mounts(step, ship)]
    # Area defence goes last, to where it is still needed most.
    mounts.sort(key=lambda mount: _helps_others(step, mount[0], mount[2], incoming))
    wards: dict[str, list[str]] = {}
    in_sight: dict[str, list[Threat]] = {}
    for ship, fitting, defence in mounts:
        if ship.id not in wards:
            in_sight[ship.id] = [threat for threat in incoming if not _hidden(step, ship, threat)]
            wards[ship.id] = _wards(step, ship, in_sight[ship.id])
        _allocate(step, ship, fitting, defence, in_sight[ship.id], wards[ship.id])
    for threat in incoming:
        _resolve(step, threat)


def _mounts(step: Step, ship: Ship) -> list[tuple[Fitting, Defence]]:
    """Those with another use come last."""
    mounts = [
        (fitting, defence)
        for fitting in ship.systems
        if not (fitting.hits or fitting.used)
        and (defence := KINDS[fitting.type].defence(fitting))
        and (not defence.needs_fire_control or ship.working(FIRE_CONTROL))
        and reserved_for(ship, fitting, step.book) != "ships"
    ]
    return sorted(mounts, key=lambda mount: isinstance(KINDS[mount[0].type], Weapon))


def _helps_others(step: Step, ship: Ship, defence: Defence, incoming: list[Threat]) -> bool:
    if defence.covers_unaided or defence.reach:
        return not any(_attacks(step, threat, ship) for threat in incoming)
    return bool(ship.working(ADFC))


def _attacks(step: Step, threat: Threat, ship: Ship) -> bool:
    """The ship, or one that it is joined to."""
    return any(
        victim is each for victim in threat.victims for each in step.battle.with_partner(ship)
    )


def _hidden(step: Step, ship: Ship, threat: Threat) -> bool:
    """What is attacking the ship itself must come out from behind any body to do it (P5)."""
    behind = body_between(step.battle, ship.at, threat.piece.at)
    return behind is not None and not _attacks(step, threat, ship)


def _clings_to(step: Step, threat: Threat, ship: Ship) -> bool:
    """A ship's guns cannot bear on its own hull (Z7)."""
    host = threat.piece.host if isinstance(threat.piece, Marker) else None
    return bool(host) and any(each.id == host for each in step.battle.with_partner(ship))


def _friends_near(step: Step, ship: Ship, threat: Threat) -> list[str]:
    """Those of its victims that the ship is placed to defend."""
    return [
        victim.id
        for victim in (threat.victims if can(ship, "area defence") else ())
        if victim is not ship
        and not step.battle.hostile(ship.side, victim.side)
        and within(distance(ship.at, victim.at), AREA_DEFENCE_RANGE)
        and not obstruction(step.battle, ship.at, victim.at)
    ]


def _rank(step: Step, ship: Ship, threat: Threat) -> float:
    """Its place in the ship's GUARD order, which it loses once it has dice enough to end it."""
    order = step.book.find(ship.id, Guard)
    if order is None or threat.expected_kills >= threat.count:
        return inf
    return next((n for n, name in enumerate(order.attackers) if name in threat.names), inf)


def _wards(step: Step, ship: Ship, incoming: list[Threat]) -> list[str]:
    """One for each ADFC: those whose attackers GUARD names, and then those in most danger."""
    controls = len(ship.working(ADFC))
    danger: dict[str, float] = {}
    ranks: dict[str, float] = {}
    for threat in incoming if controls else ():
        for friend in _friends_near(step, ship, threat):
            unmet = max(0, threat.count - threat.expected_kills) * threat.worth
            danger[friend] = danger.get(friend, 0) + unmet
            ranks[friend] = min(ranks.get(friend, inf), _rank(step, ship, threat))
    return sorted(danger, key=lambda friend: (ranks[friend], -danger[friend]))[:controls]


def _allocate(
    step: Step,
    ship: Ship,
    fitting: Fitting,
    defence: Defence,
    incoming: list[Threat],
    wards: list[str],
) -> None:
    kind = KINDS[fitting.type]
    choices = [(threat, "") for threat in incoming if _attacks(step, threat, ship)]
    for threat in incoming if wards or defence.covers_unaided or defence.reach else ():
        if _attacks(step, threat, ship):
            continue
        if defence.covers_others and any(victim.id in wards for victim in threat.victims):
            choices.append((threat, ""))
        elif defence.covers_unaided and (friends := _friends_near(step, ship, threat)):
            choices.append((threat, friends[0]))
        elif _in_reach(step, ship, defence, threat):
            choices.append((threat, ""))
    choices = [choice for choice in choices if not _clings_to(step, choice[0], ship)]
    if defence.in_arcs:
        choices = [choice for choice in choices if _bears(ship, fitting, choice[0])]
    if not choices or not kind.affordable(ship, fitting):
        return
    given_up = _shot_given_up(step, ship, fitting)
    worthwhile = []
    for index, (threat, _) in enumerate(choices):
        rank, gain = _rank(step, ship, threat), threat.gain(step.battle, ship.side, defence)
        # Gunners do not save ammunition against an attacker that their orders name.
        if gain > max(given_up, kind.price(ship, fitting) if rank == inf else 0):
            worthwhile.append((rank, -gain, index))
    if worthwhile:
        threat, at_risk = choices[min(worthwhile)[-1]]
        kind.pay(step, ship, fitting)
        threat.expected_kills += threat.mean_kills(defence)
        threat.allotted[ship.id, kind.label(fitting), defence, at_risk] += 1


def _in_reach(step: Step, ship: Ship, defence: Defence, threat: Threat) -> bool:
    at = threat.piece.at
    near = bool(defence.reach) and within(distance(ship.at, at), defence.reach)
    return near and not obstruction(step.battle, ship.at, at)


def _bears(ship: Ship, fitting: Fitting, threat: Threat) -> bool:
    """An attacker right on top of the ship is in every arc."""
    at = threat.piece.at
    overhead = within(distance(ship.at, at), 0)
    return overhead or arc_of(ship.at, ship.facing, at, ship.rolled) in fitting.arcs


def _shot_given_up(step: Step, ship: Ship, fitting: Fitting) -> float:
    """The damage that a weapon could do in phase 9 instead."""
    if not KINDS[fitting.type].bands(fitting) or step.book.find(ship.id, Cease):
        return 0
    if reserved_for(ship, fitting, step.book) == "defence":
        return 0
    shots = possible_shots(step.battle, ship, targets_for(step.battle, ship.side))
    return max((shot.expected for shot in shots if shot.fitting is fitting), default=0)


def _resolve(step: Step, threat: Threat) -> None:
    piece, total = threat.piece, 0
    for (ship_id, label, defence, at_risk), count in threat.allotted.items():
        ship, die = step.battle.ship_by_id[ship_id], threat.die(defence) or defence
        reveal_to_all(step, ship)
        kills = roll_kills(step, die, count, 0, threat.nature == "heavy" and die is defence)
        event = Intercepted(ship_id, piece.id, f"{count} × {label}", kills)
        step.tell(event, ship)
        total += kills
        if at_risk and (strays := event.dice[-count:].count(1)):
            friend = step.battle.ship_by_id[at_risk]
            step.tell(Noted(ship_id, "A8", "sprays {other} while defending it", at_risk), friend)
            inflict(step, friend, [Harm([strays])], ship_id)
    if isinstance(piece, Group):
        kill_fighters(step, piece, total)
    else:
        piece.kills += min(total, threat.count)
