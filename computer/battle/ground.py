"""Where the computer defends (C27), from its own ships and no more than the enemy's classes."""

from collections.abc import Mapping
from statistics import fmean

from msgspec.structs import replace

from rulebook.battle.engine.gunnery import ready_weapons
from rulebook.battle.model.engagement import Engagement
from rulebook.battle.model.pieces import Ship
from rulebook.battle.muster import muster
from rulebook.ships.classes import WARSHIP_CLASSES, class_of
from rulebook.ships.pricing import npv
from rulebook.terms import Place

OVERWHELMING, HOPELESS = 1.5, 0.6
NIMBLE = 4  # thrust enough for a gas giant or a belt
SHORT_ARMED = 0.3  # the share of its punch that such a fleet keeps at 24 MU


def chosen_ground(offered: Mapping[Place, Engagement]) -> Engagement:
    """The battle at the best place, with the defender's other choices made too."""
    if len(offered) == 1:
        return next(iter(offered.values()))
    # The places differ only in their bases, and mustering is slow.
    distinct = {_own_ids(each): each for each in offered.values()}
    fleets = {ids: _own_ships(each) for ids, each in distinct.items()}
    best = max(offered.values(), key=lambda each: _merit(each, fleets[_own_ids(each)]))
    own, odds = fleets[_own_ids(best)], _odds(best)
    has_bases = any(ship.design.role == "base" for ship in own)
    # A steep well for an enemy that is likely to be slower; a gentle one among equals.
    band = max(1, min(6, _slowest(own) - 2))
    ground = replace(best.ground, close=has_bases or odds < 1, band=band)
    return replace(best, ground=ground) if best.place in ("world", "giant") else best


def _own_ids(engagement: Engagement) -> tuple[str, ...]:
    own = (force for force in engagement.forces if force.tag == engagement.defender)
    return tuple(ship.id for force in own for ship in force.ships)


def _own_ships(engagement: Engagement) -> list[Ship]:
    return [ship for ship in muster(engagement).ships if ship.side == engagement.defender]


def _odds(engagement: Engagement) -> float:
    own = theirs = 0.0
    for force in engagement.forces:
        if force.tag == engagement.defender:
            own += sum(npv(ship.design) for ship in force.ships)
        elif engagement.defender not in force.allies:
            classes = (WARSHIP_CLASSES.get(class_of(ship.design)) for ship in force.ships)
            theirs += sum((each.least + each.most) / 2 if each else 100 for each in classes)
    return own / max(1, theirs)


def _slowest(ships: list[Ship]) -> int:
    return min((ship.thrust for ship in ships if ship.design.role != "base"), default=0)


def _long_reach(ships: list[Ship]) -> float:
    def punch(length: int) -> float:
        return fmean(
            [0.001]
            + [
                kind.prospect(ship, fitting, length, 0) if length <= kind.reach(fitting) else 0
                for ship in ships
                for fitting, kind in ready_weapons(ship)
            ]
        )

    return punch(24) / punch(6)


def _merit(engagement: Engagement, own: list[Ship]) -> float:
    """Bases count for most. Otherwise a weak fleet keeps its way out, and a strong one bars it."""
    odds = _odds(engagement)
    bases = sum(npv(ship.design) for ship in own if ship.design.role == "base")
    nimble, short_armed = _slowest(own) >= NIMBLE, _long_reach(own) < SHORT_ARMED
    suits = {
        "space": 4 if odds < HOPELESS else 1,
        "giant": 3 * (nimble and odds > OVERWHELMING),
        "belt": 2.5 * (nimble and short_armed),
        "world": 2 * (short_armed or odds > OVERWHELMING),
    }
    return bases + suits[engagement.place]
