"""The Splaarg orders that the board and the mail's template offer, to them and to their victims."""

from collections.abc import Iterator

from rulebook.battle.engine.damage import crew_left
from rulebook.battle.engine.kinds import KINDS, ammunition
from rulebook.battle.engine.order_rules import PROMPTS
from rulebook.battle.engine.terrain import features
from rulebook.battle.model.geometry import distance, within
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.state import View
from rulebook.battle.movement.cinematic import write_plot
from rulebook.battle.races.splaarg import (
    clouds,
    docking,
    electromagnomines,
    infraball,
    leeches,
    nova_disc,
    retro_rockets,
)
from rulebook.battle.races.splaarg.delousing import LEECHES, NEEDLE, infestation
from rulebook.battle.races.splaarg.fastenings import (
    Steering,
    fastened_on,
    steerable,
)
from rulebook.battle.races.splaarg.nova_cannon import LAID
from rulebook.battle.races.splaarg.retro_rockets import Burn
from rulebook.battle.races.splaarg.saucers import SPINNING_NOVA
from rulebook.battle.terrain.places.asteroids import ASTEROID
from rulebook.orders.battle import BattleOrder, Dock, Repair, Shutdown, Steer, Undock, Use

Suggestions = Iterator[tuple[BattleOrder, str]]

NEAR = 48  # beyond it no weapon is worth a line
DOCKING_DISTANCE = 4
_BARE_USES = {
    leeches.TYPE: "loose leeches on the nearest enemy",
    electromagnomines.TYPE: "mine the nearest enemy, if in range",
    infraball.TYPE: "hold the infraball out towards the enemy",
    clouds.ACID: "drop an acid cloud here",
    clouds.ALKALINE: "drop an alkaline cloud here",
    nova_disc.TYPE: "engage the nova disc",
}


@PROMPTS.add()
def weapons(view: View, ship: Ship) -> Suggestions:
    if not any(within(distance(ship.at, enemy.at), NEAR) for enemy in view.enemies_of(ship.side)):
        return
    nova = "fire the nova cannon" if LAID in ship.effects else "lay the nova cannon on the enemy"
    for system_type, words in (_BARE_USES | {SPINNING_NOVA: nova}).items():
        if any(ammunition(ship, fitting) != 0 for fitting in ship.working(system_type)):
            yield Use(ship.id, KINDS[system_type].short.upper()), words


@PROMPTS.add()
def rocks(view: View, ship: Ship) -> Suggestions:
    for rock in features(view, ASTEROID) if ship.working(retro_rockets.TYPE) else ():
        if within(distance(ship.coasted(), rock.shape.centre), retro_rockets.RANGE):
            yield Use(ship.id, "ROCKET", rock.id), f"fire a rocket at {rock.id}"


@PROMPTS.add()
def steering(view: View, ship: Ship) -> Suggestions:
    for marker in steerable(view, ship):
        target = Steering.of(marker).quarry
        if marker.kind in leeches.SWARMS:
            for diet in (each for each in leeches.DIETS if each != Steering.of(marker).bidding):
                yield (
                    Steer(ship.id, target, diet),
                    f"have leeches eat the {diet.lower()} of {target}",
                )
        elif thrust := Burn.of(marker).thrust:
            points = retro_rockets.most_turn(thrust)
            for move in ((-points, 0), (points, 0), (0, -thrust), (0, thrust)):
                plot = write_plot(*move)
                yield Steer(ship.id, target, plot), f"push {target} {plot}"


@PROMPTS.add()
def pairing(view: View, ship: Ship) -> Suggestions:
    if docking.fouled_with(view, ship):
        yield Undock(ship.id), "break away from the fouled dock"
    elif ship.partner:
        yield Undock(ship.id), f"cast off from {ship.partner}"
    elif mates := [
        other
        for other in view.ships_of(ship.side)
        if other.id != ship.id and docking.may_pair(ship, other) and not other.partner
        if within(distance(ship.at, other.at), DOCKING_DISTANCE)
    ]:
        mate = min(mates, key=lambda other: distance(ship.at, other.at))
        yield Dock(ship.id, mate.id), f"dock with {mate.id}, which must order it too"


@PROMPTS.add()
def remedies(view: View, ship: Ship) -> Suggestions:
    if fastened_on(view, ship, electromagnomines.MINE):
        yield Shutdown((ship.id,)), "shut down, to starve the mine"
    if infestation(view, ship) and any(map(crew_left, view.with_partner(ship))):
        yield Repair(ship.id, (LEECHES,)), "send parties: each kills a leech on a 6, or dies"
    for friend in view.ships_of(ship.side) if ship.working(NEEDLE) else ():
        if infestation(view, friend):
            yield Use(ship.id, "NEEDLE", friend.id, LEECHES), f"needle the leeches on {friend.id}"
