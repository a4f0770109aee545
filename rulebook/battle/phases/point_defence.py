"""Phase 7: point defence is all allocated, and then all rolled (B43-B45)."""

from collections import Counter
from dataclasses import dataclass, field

from rulebook.battle.beam_dice import roll_kills
from rulebook.battle.damage import kill_fighters
from rulebook.battle.effects import can
from rulebook.battle.events import Intercepted
from rulebook.battle.fighters.types import SIX_ONLY, TYPES
from rulebook.battle.geometry import distance, within
from rulebook.battle.gunnery import FIRE_CONTROL, possible_shots
from rulebook.battle.kinds import KINDS, Defence
from rulebook.battle.knowledge import targets_for
from rulebook.battle.ordnance import MARKERS
from rulebook.battle.phases.fire import open_fire
from rulebook.battle.pieces import Fitting, Group, Marker, Ship
from rulebook.battle.systems.fire_control import ADFC
from rulebook.battle.turn import Phase, Turn, during
from rulebook.orders.battle import Cease

AREA_DEFENCE_RANGE = 6
FIGHTER_WORTH = 2.0  # the damage that one would do, now and later
TORPEDO_FIGHTER_WORTH = 3.5


@dataclass
class Threat:
    """A group or marker that is attacking a ship, and the fire allotted to it."""

    piece: Group | Marker
    count: int
    worth: float  # of each kill
    only_on_six: bool = False
    heavy: bool = False
    expected_kills: float = 0
    allotted: Counter[tuple[str, str, Defence]] = field(default_factory=Counter)

    def mean_kills(self, defence: Defence) -> float:
        die = SIX_ONLY if self.only_on_six else defence
        return sum(die.kills) / (5 if die.rerolls else 6)

    def gain(self, defence: Defence) -> float:
        """The damage that one more die would save."""
        left = max(0.05, 1 - self.expected_kills / self.count)
        return self.mean_kills(defence) * self.worth * left


@during(Phase.DEFENCE, 40)
def point_defence(turn: Turn) -> None:
    threats = _threats(turn)
    if not threats:
        return
    defenders = [ship for ship in turn.battle.active_ships() if can(ship, "point defence")]
    # Area defence goes last, to where it is still needed most.
    for ship in sorted(defenders, key=lambda each: bool(each.working(ADFC))):
        wards = [each.id for each in turn.battle.with_partner(ship)]
        reachable = [t for t in threats if not _clings_to(t.piece, wards)]
        _allocate(turn, ship, [t for t in reachable if t.piece.target in wards], reachable)
    for threat in threats:
        _resolve(turn, threat)


def _clings_to(piece: Group | Marker, ships: list[str]) -> bool:
    """A ship's guns cannot bear on its own hull (Z7)."""
    return isinstance(piece, Marker) and piece.host in ships


def _threats(turn: Turn) -> list[Threat]:
    threats = []
    for marker in turn.battle.markers:
        kind = MARKERS[marker.kind]
        if marker.target and marker.kills < kind.missiles:
            threats.append(
                Threat(marker, kind.missiles - marker.kills, kind.worth, kind.only_on_six)
            )
    for group in turn.battle.flying_groups():
        if group.target in turn.battle.ship_by_id:
            fighter = TYPES[group.kind]
            worth = TORPEDO_FIGHTER_WORTH if fighter.torpedoes else FIGHTER_WORTH
            threats.append(Threat(group, group.strength, worth, heavy=fighter.heavy))
    return threats


def _allocate(turn: Turn, ship: Ship, own: list[Threat], threats: list[Threat]) -> None:
    covered = _covered(turn, ship, threats)
    if not (own or covered):
        return
    mounts = [
        (fitting, defence)
        for fitting in ship.systems
        if not (fitting.hits or fitting.used) and (defence := KINDS[fitting.type].defence(fitting))
    ]
    for fitting, defence in sorted(mounts, key=lambda mount: mount[1].needs_fire_control):
        choices = own + covered if defence.covers_others else own
        if not choices or (defence.needs_fire_control and not ship.working(FIRE_CONTROL)):
            continue
        threat = max(choices, key=lambda each: each.gain(defence))
        if threat.gain(defence) > _shot_given_up(turn, ship, fitting):
            fitting.used = True
            threat.expected_kills += threat.mean_kills(defence)
            threat.allotted[ship.id, KINDS[fitting.type].label(fitting), defence] += 1


def _covered(turn: Turn, ship: Ship, threats: list[Threat]) -> list[Threat]:
    """What is attacking the friends in most danger, one friend for each ADFC."""
    controls = len(ship.working(ADFC)) if can(ship, "area defence") else 0
    danger: dict[str, float] = {}
    for threat in threats if controls else ():
        friend = turn.battle.ship_by_id[threat.piece.target or ""]
        near = within(distance(ship.at, friend.at), AREA_DEFENCE_RANGE)
        if near and friend is not ship and not turn.battle.hostile(ship.side, friend.side):
            unmet = max(0, threat.count - threat.expected_kills) * threat.worth
            danger[friend.id] = danger.get(friend.id, 0) + unmet
    chosen = sorted(danger, key=lambda friend_id: -danger[friend_id])[:controls]
    return [threat for threat in threats if threat.piece.target in chosen]


def _shot_given_up(turn: Turn, ship: Ship, fitting: Fitting) -> float:
    """The damage that a weapon could do in phase 9 instead."""
    if not KINDS[fitting.type].bands(fitting) or turn.book.find(ship.id, Cease):
        return 0
    shots = possible_shots(turn.battle, ship, targets_for(turn.battle, ship.side))
    return max((shot.expected for shot in shots if shot.fitting is fitting), default=0)


def _resolve(turn: Turn, threat: Threat) -> None:
    piece, total = threat.piece, 0
    for (ship_id, label, defence), count in threat.allotted.items():
        ship = turn.battle.ship_by_id[ship_id]
        open_fire(turn, ship)
        kills = roll_kills(
            turn, SIX_ONLY if threat.only_on_six else defence, count, 0, threat.heavy
        )
        turn.tell(Intercepted(ship_id, piece.id, f"{count} × {label}", kills), ship)
        total += kills
    if isinstance(piece, Group):
        kill_fighters(turn, piece, total)
    else:
        piece.kills += min(total, threat.count)
