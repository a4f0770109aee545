"""Electro leeches (Z7): how a swarm hunts and feeds."""

from dataclasses import replace

from rulebook.battle.engine.damage import knock_out, strike, struck
from rulebook.battle.engine.detours import way_round
from rulebook.battle.engine.effects import can
from rulebook.battle.engine.fighter_types import ATTACK_RANGE, SECONDARY_MOVE, TYPES
from rulebook.battle.engine.forms import Blank, Choice, Form, target_or
from rulebook.battle.engine.gunnery import FIRE_CONTROL
from rulebook.battle.engine.kinds import KINDS, Band, Harm, system
from rulebook.battle.engine.knowledge import as_seen
from rulebook.battle.engine.looks import AttackLook, Symbol, ring
from rulebook.battle.engine.order_rules import Draft
from rulebook.battle.engine.ordnance import (
    MARKERS,
    MarkerKind,
    marker_kind,
    place_marker,
    remove_marker,
)
from rulebook.battle.engine.sight import obstruction
from rulebook.battle.engine.step import Step, during
from rulebook.battle.model.events import Fired, MarkerMoved, SystemLost, counted
from rulebook.battle.model.geometry import Point, distance, within
from rulebook.battle.model.pieces import Fitting, Known, Marker, Ship
from rulebook.battle.races.splaarg.fastenings import (
    STEERABLE,
    Steering,
    fasten,
    take_biddings,
)
from rulebook.battle.races.splaarg.munitions import Munition, shots_of_all, use_up
from rulebook.battle.races.splaarg.saucers import original
from rulebook.battle.sequence import (
    AllocationPhase,
    EndPhase,
    FightersPhase,
    OrdnancePhase,
    StrikesPhase,
)
from rulebook.battle.systems.sensors import reveal_to_all
from rulebook.orders.battle import Use
from rulebook.orders.names import Refusal
from rulebook.terms import Tag

TYPE = "electro_leeches"
LAUNCH_RANGE = 12
MOVE = TYPES["standard"].move
LEECHES_TO_A_SYSTEM = 3
HULL, SYSTEMS = DIETS = ("HULL", "SYSTEMS")

_LEECHES = MarkerKind(worth=4, alive=True, explosive=False)
SWARM = marker_kind("leech swarm", replace(_LEECHES, missiles=6, only_on_six=True))
BROOD = marker_kind("leech brood", replace(_LEECHES, missiles=5))  # the original
SWARMS = (SWARM, BROOD)
STEERABLE |= dict.fromkeys(SWARMS, lambda draft, marker, words: words in DIETS)


@system(TYPE)
class Leeches(Munition):
    title, short = "leech swarm", "leeches"
    attack = AttackLook("Z7")
    symbol = Symbol(f"{ring(11)}M-7-4Q-3-9 0-4 3 1 7-4M-7 4Q-3-1 0 4 3 9 7 4")
    reminder = "Leeches: launched to 12″. Once attached, each does 1 hull a turn."

    def bands(self, fitting: Fitting) -> list[Band]:
        return [Band(LAUNCH_RANGE, "then flies as fighters; 1 hull a leech each turn")]

    def armament(self, ship: Ship, fitting: Fitting) -> bool:
        return fitting.name not in ship.spent and bool(ship.working(FIRE_CONTROL))

    def shot_forms(self, ship: Ship, fitting: Fitting) -> tuple[Form, ...]:
        diets = tuple(Choice(diet, f"Its {diet.lower()}") for diet in DIETS)
        parts = target_or("The nearest enemy"), Blank("diet", "To eat what?", diets)
        return (Form("Loose leeches", parts),)

    def vet_shot(self, draft: Draft, ship: Ship, fitting: Fitting, order: Use) -> None:
        draft.require(ship, "launch ordnance")
        if not ship.working(FIRE_CONTROL):
            raise Refusal(f"{ship.name} has no working fire control")
        if order.target:
            draft.revealed_enemy(order.target)
        if order.options not in (None, *DIETS):
            raise Refusal(f"leeches eat HULL or SYSTEMS, not {order.options}")


def strength(swarm: Marker) -> int:
    return max(0, MARKERS[swarm.kind].missiles - swarm.kills)


def _swarms(step: Step) -> list[Marker]:
    return [marker for marker in step.battle.markers if marker.kind in SWARMS]


def _quarry(step: Step, side: Tag, named: str | None, at: Point) -> Ship | None:
    """The ship named while it can be seen, and otherwise the nearest that is still fighting."""
    seen = (as_seen(step.battle, side, ship) for ship in step.battle.enemies_of(side))
    prey = [ship for ship in seen if ship and ship.known >= Known.REVEALED]
    chosen = next((ship for ship in prey if ship.id == named), None)
    return chosen or step.nearest(at, [ship for ship in prey if can(ship, "fight on")])


def _fly(step: Step, swarm: Marker, goal: Point, most: int) -> None:
    legs = way_round(step.battle, swarm.at, goal, most)
    swarm.at = legs[-1].end
    step.tell_of(MarkerMoved(swarm.id, legs), swarm.side)


@during(FightersPhase.ELECTRO_LEECHES_HUNT)
def hunt(step: Step) -> None:
    take_biddings(step, SWARMS, lambda words: words in DIETS)
    for swarm in (each for each in _swarms(step) if not each.host):
        if quarry := _quarry(step, swarm.side, Steering.of(swarm).quarry, swarm.at):
            Steering(quarry.id, Steering.of(swarm).bidding).store(swarm)
            _fly(step, swarm, quarry.coasted(), MOVE)


@during(OrdnancePhase.ELECTRO_LEECHES_LAUNCH)
def launch(step: Step) -> None:
    for ship, fitting, order in shots_of_all(step, TYPE):
        ready = can(ship, "launch ordnance") and ship.working(FIRE_CONTROL)
        if ready and (quarry := _quarry(step, ship.side, order.target, ship.at)):
            reveal_to_all(step, ship)
            use_up(step, ship, fitting, order)
            at = way_round(step.battle, ship.at, quarry.coasted(), LAUNCH_RANGE)[-1].end
            swarm = place_marker(step, BROOD if original(fitting) else SWARM, ship, at)
            Steering(quarry.id, order.options or HULL).store(swarm)


@during(AllocationPhase.ELECTRO_LEECHES_POUNCE)
def pounce(step: Step) -> None:
    """A swarm makes a secondary move, as fighters do, if that brings its quarry in range."""
    for swarm in _swarms(step):
        ship = step.battle.ship_by_id[swarm.host or Steering.of(swarm).quarry]
        swarm.target = None
        if not (ship.active and can(ship, "be seen") and can(ship, "be attacked")):
            continue
        gap = distance(swarm.at, ship.at)
        if within(gap, ATTACK_RANGE + SECONDARY_MOVE):
            if not within(gap, ATTACK_RANGE) or _hidden(step, swarm, ship):
                _fly(step, swarm, ship.at, SECONDARY_MOVE)
            near = within(distance(swarm.at, ship.at), ATTACK_RANGE)
            swarm.target = ship.id if near and not _hidden(step, swarm, ship) else None


def _hidden(step: Step, swarm: Marker, ship: Ship) -> bool:
    return not swarm.host and obstruction(step.battle, swarm.at, ship.at) is not None


@during(StrikesPhase.ELECTRO_LEECHES_ATTACH)
def attach(step: Step) -> None:
    for swarm in _swarms(step):
        target = step.battle.ship_by_id.get(swarm.target or "")
        if not strength(swarm):
            remove_marker(step, swarm, "is wiped out")
        elif target and target.active and not swarm.host:
            host = struck(step, target)
            Steering(host.id, Steering.of(swarm).bidding).store(swarm)
            fasten(step, swarm, host, "Z7")


@during(EndPhase.ELECTRO_LEECHES_FEED)
def feed(step: Step) -> None:
    """After damage control has had its chance. Too few to eat a system eat hull."""
    for swarm in _swarms(step):
        count, swarm.target = strength(swarm), None
        swarm.note = counted(count, "leech", "leeches")
        if swarm not in step.battle.markers:
            continue
        if not count:
            remove_marker(step, swarm, "is wiped out")
        elif (host := step.battle.ship_by_id.get(swarm.host or "")) and host.active:
            if Steering.of(swarm).bidding == SYSTEMS and count >= LEECHES_TO_A_SYSTEM:
                _eat_systems(step, host, count // LEECHES_TO_A_SYSTEM)
            else:
                step.tell(Fired(swarm.source, host.id, TYPE, swarm.note, host.at, 0, count), host)
                strike(step, host, Harm(hull=count), swarm.source)


def _eat_systems(step: Step, host: Ship, count: int) -> None:
    for _ in range(count):
        exposed = [
            fitting
            for fitting in host.systems
            if (kind := KINDS[fitting.type]).at_risk(host, fitting) and not kind.needle_proof
        ]
        if exposed and host.active:
            fitting = step.dice.choice(exposed)
            step.battle.eventful = True
            step.tell(SystemLost(host.id, fitting.name), host, needs=Known.EVERYTHING)
            knock_out(step, host, fitting)
