"""Who holds the field (C30, X7). The rules here read a side's view as well as the whole state."""

from enum import IntEnum
from typing import NamedTuple

from rulebook.battle.engine.effects import barring, can
from rulebook.battle.engine.standing import able_to_fire, in_play
from rulebook.battle.model.field import Claim
from rulebook.battle.model.pieces import Known, Ship
from rulebook.battle.model.state import Scene
from rulebook.ships.pricing import npv
from rulebook.terms import Tag

CANNOT_FIRE = "cannot fire"


class Presence(IntEnum):
    ABSENT = 0  # running, gone or cloaked
    DISTANT = 1  # it has never reached the field, but has not run from it either
    CONTESTING = 2


class Rank(NamedTuple):
    """Claims are compared by these, in this order. The later ones matter when nobody has points."""

    points: int
    warship: bool  # it has one on the table (X7)
    presence: Presence  # the best of its warships', or without any, of its civilians'


def presence(ship: Ship) -> Presence:
    if ship.conduct.running or not can(ship, "be seen"):
        return Presence.ABSENT
    if ship.conduct.contests:
        return Presence.CONTESTING
    return Presence.DISTANT if ship.conduct.footing == "distant" else Presence.ABSENT


def why_uncounted(scene: Scene, ship: Ship) -> str | None:
    """Why a warship on the table adds no points to its side's claim, as words after its name."""
    if effect := barring(ship.effects, "hold the field"):
        return effect.phrase
    if ship.conduct.running:
        return "is running away"
    if not ship.conduct.contests:
        return "is too far from the field"
    if ship.known == Known.EVERYTHING and not able_to_fire(scene, ship):
        return CANNOT_FIRE
    return None


def contenders(scene: Scene) -> list[Ship]:
    return [ship for ship in scene.active_ships() if in_play(ship)]


def claims(scene: Scene, tags: tuple[Tag, ...]) -> dict[Claim, Rank]:
    """One for each band of allies among those sides."""
    ships, found = contenders(scene), {}
    for band in dict.fromkeys(_band(scene, tag, tags) for tag in tags):
        own = [ship for ship in ships if ship.side in band]
        counted = [ship for ship in own if not (ship.civilian or why_uncounted(scene, ship))]
        known = [ship for ship in counted if ship.known == Known.EVERYTHING]
        claim = Claim(
            band,
            sum(npv(ship.design) for ship in known),
            tuple(ship.id for ship in known),
            tuple(ship.id for ship in counted if ship.known < Known.EVERYTHING),
        )
        best = max(((not s.civilian, presence(s)) for s in own), default=(False, Presence.ABSENT))
        found[claim] = Rank(claim.points, *best)
    return found


def _band(scene: Scene, tag: Tag, tags: tuple[Tag, ...]) -> tuple[Tag, ...]:
    band = [tag]
    for other in tags:
        if other != tag and not any(scene.hostile(other, member) for member in band):
            band.append(other)
    return tuple(each for each in tags if each in band)


def leaders(scene: Scene, ranks: dict[Claim, Rank]) -> list[Claim]:
    """The best claim, or those between which a die must choose."""
    best = [claim for claim, rank in ranks.items() if rank == max(ranks.values())]
    return [claim for claim in best if scene.defender in claim.sides] or best


def tie_break(ranks: dict[Claim, Rank], winner: Claim) -> str | None:
    """What puts the winner ahead, if points alone do not."""
    own = ranks[winner]
    rival = max((rank for claim, rank in ranks.items() if claim != winner), default=None)
    if rival is None or own.points > rival.points:
        return None
    if own.warship > rival.warship:
        return "no enemy has a warship there"
    if own.presence > rival.presence:
        return "its enemies have not stayed to contest it"
    return "the defender wins a tie"
