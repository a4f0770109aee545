"""What a docked pair shares (Z13). Point defence and damage control see to their own part."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from rulebook.battle.damage import DIVERSIONS
from rulebook.battle.desk import WARNINGS, Desk
from rulebook.battle.effects import ATTACKING, effect
from rulebook.battle.events import Left, Noted
from rulebook.battle.flight import fly
from rulebook.battle.geometry import Point
from rulebook.battle.gunnery import SCREENING
from rulebook.battle.kinds import in_use
from rulebook.battle.pieces import FTL, Ship
from rulebook.battle.races.splaarg.saucers import original
from rulebook.battle.races.splaarg.shutdown import is_shut_down
from rulebook.battle.state import Scene
from rulebook.battle.systems import cloak
from rulebook.battle.systems.screen import generators
from rulebook.battle.turn import Phase, Turn, during
from rulebook.orders.battle import Plot, Shutdown
from rulebook.orders.names import Refusal

CLOAK_FAILS_ON = 5
TETHERED = effect("tethered", "is docked to a ship with no FTL drive", "jump", one_turn=True)
OVERSTRAINED = effect("overstrained", "has had its cloak fail", *ATTACKING, one_turn=True)


def pairs(scene: Scene) -> list[tuple[Ship, Ship]]:
    """Each leader with its follower."""
    followers = (ship for ship in scene.active_ships() if ship.partner and ship.host)
    return [(scene.ship_by_id[ship.host or ""], ship) for ship in followers]


def mean_thrust(pair: tuple[Ship, Ship], is_dark: Callable[[Ship], bool]) -> int:
    plain = any(original(fitting) for ship in pair for fitting in ship.systems)
    weights = [1 if plain else ship.design.mass for ship in pair]
    thrusts = [0 if is_dark(ship) else ship.own_thrust for ship in pair]
    return sum(w * thrust for w, thrust in zip(weights, thrusts, strict=True)) // sum(weights)


@during(Phase.START, 20)
@during(Phase.ORDERS, 56)
@during(Phase.MOVEMENT, 19)
@during(Phase.END, 95)
def pool_drives(turn: Turn) -> None:
    for pair in pairs(turn.battle):
        leader, follower = pair
        leader.shared_thrust = follower.shared_thrust = mean_thrust(pair, is_shut_down)
        if not follower.working(FTL):
            leader.effects[TETHERED] = 0


@WARNINGS.add()
def plots_beyond_one_drive(desk: Desk) -> Iterator[str]:
    for pair in pairs(desk.view) if desk.stage == "orders" else ():
        thrust = mean_thrust(pair, lambda ship: bool(desk.book.find(ship.id, Shutdown)))
        if plot := desk.book.find(pair[0].id, Plot):
            try:
                fly(replace(pair[0], shared_thrust=thrust), plot.move, desk.view.options)
            except Refusal as refusal:
                yield f"With one of the pair shut down, {refusal}, so it will hold its course"


@DIVERSIONS.add()
def either_hull(turn: Turn, target: Ship) -> Ship:
    if not target.partner:
        return target
    smaller, larger = sorted(turn.battle.with_partner(target), key=lambda s: (s.design.mass, s.id))
    on_smaller = 2 if 2 * smaller.design.mass < larger.design.mass else 3
    hit = smaller if turn.roll() <= on_smaller else larger
    turn.tell(Noted(hit.id, "Z13", "takes the attack on the docked pair"), hit)
    return hit


@SCREENING.add(20)
def shared_screens(scene: Scene, ship: Ship, origin: Point, level: int) -> int:
    for partner in scene.with_partner(ship)[1:] if ship.partner else ():
        level = max(level, generators(scene, partner, origin, 0))
    return level


@during(Phase.ORDERS, 41)
def share_cloak(turn: Turn) -> None:
    for leader, follower in pairs(turn.battle) if turn.options.cloaks else ():
        if in_use(leader, turn.book, cloak.TYPE):
            turn.tell(Left(follower.id, "cloaks"), follower)
            follower.effects[cloak.CLOAKED] = leader.effects[cloak.CLOAKED]
            cloak.blindfold(turn)


@during(Phase.MOVEMENT, 49)
def strain_cloak(turn: Turn) -> None:
    for leader, follower in pairs(turn.battle):
        if cloak.CLOAKED not in leader.effects:
            continue
        bulky = 2 * follower.design.mass > leader.design.mass
        if turn.roll() + bulky < CLOAK_FAILS_ON:
            turn.tell_friends(Noted(leader.id, "Z13", "keeps both ships cloaked"), leader.side)
            continue
        leader.effects[OVERSTRAINED] = 0
        turn.tell_friends(Noted(leader.id, "Z13", "overstrains its cloak"), leader.side)
        cloak.decloak(turn, leader)


@during(Phase.MOVEMENT, 51)
@during(Phase.END, 79)
def lose_cover(turn: Turn) -> None:
    """A ship that was cloaked by its leader is hidden only while docked with a hidden leader."""
    for ship in turn.battle.active_ships():
        if (
            cloak.CLOAKED in ship.effects
            and ship.id not in turn.battle.sides[ship.side].sealed_plots
        ):
            leader = turn.battle.ship_by_id.get(ship.host or "")
            if leader is None or cloak.CLOAKED not in leader.effects:
                cloak.decloak(turn, ship)
