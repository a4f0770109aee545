"""A plasma bolt on the table: fighters' fire at it, and its burst (A16)."""

from rulebook.battle.engine.beam_dice import roll_kills
from rulebook.battle.engine.damage import kill_fighters, strike
from rulebook.battle.engine.fighter_types import SIX_ONLY, can_fight, use_shot
from rulebook.battle.engine.gunnery import own_screen
from rulebook.battle.engine.kinds import Harm
from rulebook.battle.engine.ordnance import MARKERS, markers_of, remove_marker
from rulebook.battle.engine.sight import body_between
from rulebook.battle.engine.step import Step, during
from rulebook.battle.engine.threats import caught_in_blast
from rulebook.battle.model.events import Fired, Intercepted, counted
from rulebook.battle.model.geometry import distance, within
from rulebook.battle.model.pieces import Group, Marker
from rulebook.battle.races.phalon.bolt_launcher import BOLT, LAUNCHER
from rulebook.battle.sequence import DefencePhase, StrikesPhase


def _caught(step: Step, bolt: Marker, piece: Group | Marker) -> bool:
    near = within(distance(bolt.at, piece.at), bolt.radius)
    return near and not body_between(step.battle, bolt.at, piece.at)


@during(DefencePhase.FIGHTERS_FIRE_AT_PLASMA_BOLTS)
def fighters_fire(step: Step) -> None:
    """A group that an enemy's bolt would catch gives up any attack on a ship to shoot at it."""
    for bolt in markers_of(step, BOLT):
        for group in step.battle.flying_groups():
            free = can_fight(group) and not (group.fired or group.dogfight or group.late)
            threatened = _caught(step, bolt, group) and step.battle.hostile(group.side, bolt.side)
            if free and threatened and bolt.kills < bolt.strength:
                kills = min(roll_kills(step, SIX_ONLY, group.strength), bolt.strength - bolt.kills)
                bolt.kills += kills
                step.tell(Intercepted(group.id, bolt.id, counted(group.strength, "fighter"), kills))
                use_shot(group)


@during(StrikesPhase.PLASMA_BOLTS_BURST)
def burst(step: Step) -> None:
    for bolt in markers_of(step, BOLT):
        if strength := bolt.strength - bolt.kills:
            _burn_ships(step, bolt, strength)
            _burn_small_craft(step, bolt, strength)
        remove_marker(step, bolt, "burns out" if strength else "is shot away")


def _burn_ships(step: Step, bolt: Marker, strength: int) -> None:
    label = f"{bolt.id} (strength {strength})"
    for ship in caught_in_blast(step.battle, bolt):
        if ship.active:
            hottest = 6 - own_screen(step.battle, ship, bolt.at)
            faces = [step.roll() for _ in range(strength)]
            damage = sum(face for face in faces if face <= hottest)
            length = distance(bolt.at, ship.at)
            step.tell(Fired(bolt.source, ship.id, LAUNCHER, label, bolt.at, length, damage), ship)
            strike(step, ship, Harm([damage]), bolt.source)


def _burn_small_craft(step: Step, bolt: Marker, strength: int) -> None:
    for group in step.battle.flying_groups():
        if _caught(step, bolt, group):
            kill_fighters(step, group, step.total(strength))
    for marker in list(step.battle.markers):
        kind = MARKERS[marker.kind]
        left = kind.missiles - marker.kills
        if left > 0 and not kind.alive and _caught(step, bolt, marker):
            kills = min(left, step.total(strength))
            marker.kills += kills
            step.tell(Intercepted(bolt.source, marker.id, bolt.id, kills))
            if kills == left:
                remove_marker(step, marker, "is destroyed")
