"""A plasma bolt on the table: fighters' fire at it, and its burst (A16)."""

from rulebook.battle.beam_dice import roll_kills
from rulebook.battle.damage import kill_fighters, strike
from rulebook.battle.events import Fired, Intercepted, counted
from rulebook.battle.fighters.types import SIX_ONLY, can_fight, use_shot
from rulebook.battle.geometry import distance, within
from rulebook.battle.gunnery import own_screen
from rulebook.battle.kinds import Harm
from rulebook.battle.ordnance import MARKERS, markers_of, remove_marker
from rulebook.battle.pieces import Group, Marker
from rulebook.battle.races.phalon.bolt_launcher import BOLT, LAUNCHER
from rulebook.battle.threats import caught_in_blast
from rulebook.battle.turn import Phase, Turn, during


def _caught(bolt: Marker, piece: Group | Marker) -> bool:
    return within(distance(bolt.at, piece.at), bolt.radius)


@during(Phase.DEFENCE, 35)
def fighters_fire(turn: Turn) -> None:
    """A group that an enemy's bolt would catch gives up any attack on a ship to shoot at it."""
    for bolt in markers_of(turn, BOLT):
        for group in turn.battle.flying_groups():
            free = can_fight(group) and not (group.fired or group.dogfight or group.late)
            threatened = _caught(bolt, group) and turn.battle.hostile(group.side, bolt.side)
            if free and threatened and bolt.kills < bolt.strength:
                kills = min(roll_kills(turn, SIX_ONLY, group.strength), bolt.strength - bolt.kills)
                bolt.kills += kills
                turn.tell(Intercepted(group.id, bolt.id, counted(group.strength, "fighter"), kills))
                use_shot(group)


@during(Phase.STRIKES, 5)
def burst(turn: Turn) -> None:
    for bolt in markers_of(turn, BOLT):
        if strength := bolt.strength - bolt.kills:
            _burn_ships(turn, bolt, strength)
            _burn_small_craft(turn, bolt, strength)
        remove_marker(turn, bolt, "burns out" if strength else "is shot away")


def _burn_ships(turn: Turn, bolt: Marker, strength: int) -> None:
    label = f"{bolt.id} (strength {strength})"
    for ship in caught_in_blast(turn.battle, bolt):
        if ship.active:
            hottest = 6 - own_screen(turn.battle, ship, bolt.at)
            faces = [turn.roll() for _ in range(strength)]
            damage = sum(face for face in faces if face <= hottest)
            length = distance(bolt.at, ship.at)
            turn.tell(Fired(bolt.source, ship.id, LAUNCHER, label, bolt.at, length, damage), ship)
            strike(turn, ship, Harm([damage]), bolt.source)


def _burn_small_craft(turn: Turn, bolt: Marker, strength: int) -> None:
    for group in turn.battle.flying_groups():
        if _caught(bolt, group):
            kill_fighters(turn, group, turn.total(strength))
    for marker in list(turn.battle.markers):
        kind = MARKERS[marker.kind]
        left = kind.missiles - marker.kills
        if left > 0 and not kind.alive and _caught(bolt, marker):
            kills = min(left, turn.total(strength))
            marker.kills += kills
            turn.tell(Intercepted(bolt.source, marker.id, bolt.id, kills))
            if kills == left:
                remove_marker(turn, marker, "is destroyed")
