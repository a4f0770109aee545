"""Electro leeches (Z7): how a swarm hunts and feeds."""

from dataclasses import replace

from rulebook.battle.damage import knock_out, strike, struck
from rulebook.battle.desk import Desk
from rulebook.battle.effects import can
from rulebook.battle.events import Fired, MarkerMoved, SystemLost, counted
from rulebook.battle.fighters.types import ATTACK_RANGE, SECONDARY_MOVE, TYPES
from rulebook.battle.geometry import Leg, Point, clock_to, distance, towards, within
from rulebook.battle.gunnery import FIRE_CONTROL
from rulebook.battle.kinds import KINDS, Band, Harm, system
from rulebook.battle.knowledge import as_seen
from rulebook.battle.ordnance import MARKERS, MarkerKind, marker_kind, place_marker, remove_marker
from rulebook.battle.phases.fire import open_fire
from rulebook.battle.pieces import Fitting, Known, Marker, Ship
from rulebook.battle.races.splaarg.fastenings import (
    BIDDING,
    QUARRY,
    STEERABLE,
    fasten,
    take_biddings,
)
from rulebook.battle.races.splaarg.munitions import Munition, shots_of_all, use_up
from rulebook.battle.races.splaarg.saucers import original
from rulebook.battle.terrain.sight import obstruction
from rulebook.battle.turn import Phase, Turn, during
from rulebook.orders.battle import Use
from rulebook.orders.names import Refusal

TYPE = "electro_leeches"
LAUNCH_RANGE = 12
MOVE = TYPES["standard"].move
LEECHES_TO_A_SYSTEM = 3
HULL, SYSTEMS = DIETS = ("HULL", "SYSTEMS")

_LEECHES = MarkerKind(worth=4, alive=True, explosive=False)
SWARM = marker_kind("leech swarm", replace(_LEECHES, missiles=6, only_on_six=True))
BROOD = marker_kind("leech brood", replace(_LEECHES, missiles=5))  # the original
SWARMS = (SWARM, BROOD)
STEERABLE |= dict.fromkeys(SWARMS, lambda desk, marker, words: words in DIETS)


@system(TYPE)
class Leeches(Munition):
    title, short = "leech swarm", "leeches"

    def bands(self, fitting: Fitting) -> list[Band]:
        return [Band(LAUNCH_RANGE, "then flies as fighters; 1 hull a leech each turn")]

    def armament(self, ship: Ship, fitting: Fitting) -> bool:
        return fitting.name not in ship.spent and bool(ship.working(FIRE_CONTROL))

    def forms(self, fitting: Fitting | None) -> tuple[str, ...]:
        return ("AT target",)

    def vet_shot(self, desk: Desk, ship: Ship, fitting: Fitting, order: Use) -> None:
        desk.require(ship, "launch ordnance")
        if not ship.working(FIRE_CONTROL):
            raise Refusal(f"{ship.name} has no working fire control")
        if order.target:
            desk.revealed_enemy(order.target)
        if order.options not in (None, *DIETS):
            raise Refusal(f"leeches eat HULL or SYSTEMS, not {order.options}")


def strength(swarm: Marker) -> int:
    return max(0, MARKERS[swarm.kind].missiles - swarm.kills)


def _swarms(turn: Turn) -> list[Marker]:
    return [marker for marker in turn.battle.markers if marker.kind in SWARMS]


def _quarry(turn: Turn, side: str, named: str | None, at: Point) -> Ship | None:
    """The ship named while it can be seen, and otherwise the nearest that is still fighting."""
    seen = (as_seen(turn.battle, side, ship) for ship in turn.battle.enemies_of(side))
    prey = [ship for ship in seen if ship and ship.known >= Known.REVEALED]
    chosen = next((ship for ship in prey if ship.id == named), None)
    return chosen or turn.nearest(at, [ship for ship in prey if can(ship, "fight on")])


def _fly(turn: Turn, swarm: Marker, goal: Point, most: int) -> None:
    leg = Leg(swarm.at, towards(swarm.at, goal, most), clock_to(swarm.at, goal))
    swarm.at = leg.end
    turn.tell_of(MarkerMoved(swarm.id, (leg,)), swarm.side)


@during(Phase.FIGHTERS, 30)
def hunt(turn: Turn) -> None:
    take_biddings(turn, SWARMS, lambda words: words in DIETS)
    for swarm in (each for each in _swarms(turn) if not each.host):
        if quarry := _quarry(turn, swarm.side, swarm.secrets[QUARRY], swarm.at):
            swarm.secrets[QUARRY] = quarry.id
            _fly(turn, swarm, quarry.coasted(), MOVE)


@during(Phase.ORDNANCE, 30)
def launch(turn: Turn) -> None:
    for ship, fitting, order in shots_of_all(turn, TYPE):
        ready = can(ship, "launch ordnance") and ship.working(FIRE_CONTROL)
        if ready and (quarry := _quarry(turn, ship.side, order.target, ship.at)):
            open_fire(turn, ship)
            use_up(turn, ship, fitting, order)
            at = towards(ship.at, quarry.coasted(), LAUNCH_RANGE)
            swarm = place_marker(turn, BROOD if original(fitting) else SWARM, ship, at)
            swarm.secrets = {QUARRY: quarry.id, BIDDING: order.options or HULL}


@during(Phase.ALLOCATION, 20)
def pounce(turn: Turn) -> None:
    """A swarm makes a secondary move, as fighters do, if that brings its quarry in range."""
    for swarm in _swarms(turn):
        ship = turn.battle.ship_by_id[swarm.host or swarm.secrets[QUARRY]]
        swarm.target = None
        if not (ship.active and can(ship, "be seen") and can(ship, "be attacked")):
            continue
        gap = distance(swarm.at, ship.at)
        if within(gap, ATTACK_RANGE + SECONDARY_MOVE):
            if not within(gap, ATTACK_RANGE) or _hidden(turn, swarm, ship):
                _fly(turn, swarm, ship.at, SECONDARY_MOVE)
            swarm.target = None if _hidden(turn, swarm, ship) else ship.id


def _hidden(turn: Turn, swarm: Marker, ship: Ship) -> bool:
    return not swarm.host and obstruction(turn.battle, swarm.at, ship.at) is not None


@during(Phase.STRIKES, 25)
def attach(turn: Turn) -> None:
    for swarm in _swarms(turn):
        target = turn.battle.ship_by_id.get(swarm.target or "")
        if not strength(swarm):
            remove_marker(turn, swarm, "is wiped out")
        elif target and target.active and not swarm.host:
            host = struck(turn, target)
            swarm.secrets[QUARRY] = host.id
            fasten(turn, swarm, host, "Z7")


@during(Phase.END, 15)
def feed(turn: Turn) -> None:
    """After damage control has had its chance. Too few to eat a system eat hull."""
    for swarm in _swarms(turn):
        count, swarm.target = strength(swarm), None
        swarm.note = counted(count, "leech", "leeches")
        if swarm not in turn.battle.markers:
            continue
        if not count:
            remove_marker(turn, swarm, "is wiped out")
        elif (host := turn.battle.ship_by_id.get(swarm.host or "")) and host.active:
            if swarm.secrets[BIDDING] == SYSTEMS and count >= LEECHES_TO_A_SYSTEM:
                _eat_systems(turn, host, count // LEECHES_TO_A_SYSTEM)
            else:
                turn.tell(Fired(swarm.source, host.id, TYPE, swarm.note, host.at, 0, count), host)
                strike(turn, host, Harm(hull=count), swarm.source)


def _eat_systems(turn: Turn, host: Ship, count: int) -> None:
    for _ in range(count):
        exposed = [
            fitting
            for fitting in host.systems
            if (kind := KINDS[fitting.type]).at_risk(host, fitting) and not kind.needle_proof
        ]
        if exposed and host.active:
            fitting = turn.dice.choice(exposed)
            turn.battle.eventful = True
            turn.tell(SystemLost(host.id, fitting.name), host, needs=Known.EVERYTHING)
            knock_out(turn, host, fitting)
