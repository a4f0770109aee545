"""What point defence may shoot at, and what a die is worth against it (B43, A8, A16)."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from rulebook.battle.engine.effects import can
from rulebook.battle.engine.fighter_types import TYPES
from rulebook.battle.engine.kinds import SIXES, Defence
from rulebook.battle.engine.ordnance import MARKERS
from rulebook.battle.engine.sight import body_between
from rulebook.battle.model.geometry import distance, within
from rulebook.battle.model.pieces import Group, Marker, Ship
from rulebook.battle.model.state import Scene
from rulebook.terms import Tag

FIGHTER_WORTH = 2.0  # the damage that one would do, now and later
TORPEDO_FIGHTER_WORTH = 3.5


@dataclass
class Threat:
    """A group or marker, the ships that it is about to hit, and the fire allotted to it."""

    piece: Group | Marker
    victims: list[Ship]
    count: int
    worth: float  # of each kill, to each victim
    nature: Literal["swarm", "heavy", "missile", "leeches", "blast"] = "swarm"
    expected_kills: float = 0
    # Dice, by the firer, the weapon, its die and any friend that a stray shot would hit.
    allotted: Counter[tuple[str, str, Defence, str]] = field(default_factory=Counter)

    @property
    def names(self) -> tuple[str, ...]:
        """What a GUARD order may call it: its sort, the ship that sent it, or a group's own id."""
        piece = self.piece
        if isinstance(piece, Group):
            return "FIGHTERS", piece.carrier, piece.id
        kind = MARKERS[piece.kind]
        return "BOLTS" if kind.blast else "LEECHES" if kind.alive else "MISSILES", piece.source

    def die(self, defence: Defence) -> Defence | None:
        """How that weapon scores against it, if it can."""
        if self.nature == "missile":
            return Defence(defence.against_missile, rerolls=False)
        if self.nature == "leeches":
            return Defence(SIXES, rerolls=False)
        if self.nature == "blast":
            return Defence(defence.against_blast, rerolls=False) if defence.against_blast else None
        if self.nature == "heavy" and defence.against_heavy:
            return Defence(defence.against_heavy, rerolls=False)
        return defence

    def mean_kills(self, defence: Defence) -> float:
        die = self.die(defence)
        return sum(die.kills) / (5 if die.rerolls else 6) if die else 0

    def gain(self, scene: Scene, tag: Tag, defence: Defence) -> float:
        """The damage that one more die would save that side."""
        left = max(0.05, 1 - self.expected_kills / self.count)
        stake = sum(-1 if scene.hostile(tag, victim.side) else 1 for victim in self.victims)
        if self.nature != "blast" and stake <= 0:
            stake = scene.hostile(tag, self.piece.side)
        return min(self.count, self.mean_kills(defence)) * self.worth * left * stake


def caught_in_blast(scene: Scene, marker: Marker) -> list[Ship]:
    ships = (
        ship for ship in scene.active_ships() if can(ship, "be seen") and can(ship, "be attacked")
    )
    near = (ship for ship in ships if within(distance(marker.at, ship.at), marker.radius))
    return [ship for ship in near if not body_between(scene, marker.at, ship.at)]


def threats(scene: Scene) -> list[Threat]:
    found = []
    for marker in scene.markers:
        kind = MARKERS[marker.kind]
        if kind.blast and marker.kills < marker.strength:
            victims, count = caught_in_blast(scene, marker), marker.strength - marker.kills
            found.append(Threat(marker, victims, count, kind.worth, "blast"))
        elif marker.kills < kind.missiles:
            threat = Threat(
                marker, _target(scene, marker), kind.missiles - marker.kills, kind.worth
            )
            if kind.only_on_six:
                threat.nature = "leeches" if kind.alive else "missile"
            found.append(threat)
    for group in scene.flying_groups():
        fighter = TYPES[group.kind]
        worth = TORPEDO_FIGHTER_WORTH if fighter.torpedoes else FIGHTER_WORTH
        threat = Threat(group, _target(scene, group), group.strength, worth)
        threat.nature = "heavy" if fighter.heavy else "swarm"
        found.append(threat)
    return found


def _target(scene: Scene, piece: Group | Marker) -> list[Ship]:
    ship = scene.ship_by_id.get(piece.target or "")
    return [ship] if ship else []
