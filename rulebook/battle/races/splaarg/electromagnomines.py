"""Electromagnomines (Z10)."""

from msgspec.structs import replace

from rulebook.battle.engine.damage import strike, struck
from rulebook.battle.engine.effects import can
from rulebook.battle.engine.forms import (
    Form,
    Mark,
    circle,
    distance_along,
    number,
    target_or,
)
from rulebook.battle.engine.kinds import Band, Harm, system
from rulebook.battle.engine.knowledge import targets_for
from rulebook.battle.engine.looks import AttackLook, Symbol, ring
from rulebook.battle.engine.order_rules import Draft
from rulebook.battle.engine.ordnance import (
    MarkerKind,
    marker_kind,
    markers_of,
    place_marker,
    remove_marker,
)
from rulebook.battle.engine.sight import first_in_sight, obstruction
from rulebook.battle.engine.step import Step, during
from rulebook.battle.model.book import OrderBook
from rulebook.battle.model.events import Fired, counted
from rulebook.battle.model.geometry import distance, point_on_path, within
from rulebook.battle.model.pieces import Fitting, Marker, Ship
from rulebook.battle.model.private_state import MarkerSecrets
from rulebook.battle.model.state import View
from rulebook.battle.movement.projection import next_flight
from rulebook.battle.phases.fire import TAKING_TURN
from rulebook.battle.races.splaarg.fastenings import fasten
from rulebook.battle.races.splaarg.munitions import (
    PASS,
    Munition,
    length_in,
    shots,
    shots_of_all,
    use_up,
)
from rulebook.battle.races.splaarg.saucers import original
from rulebook.battle.races.splaarg.shutdown import is_shut_down
from rulebook.battle.sequence import EndPhase, MovementPhase, ShipsTurnToFire
from rulebook.battle.systems.sensors import reveal_to_all
from rulebook.battle.weapons.mines import dropped_at
from rulebook.orders.battle import Cease, Use
from rulebook.orders.names import Refusal

TYPE = "electromagnomine"
LAY, LAID_RANGE = "LAY", 5
LONGEST_WAIT, USUAL_WAIT, ORIGINAL_WAIT, ORIGINAL_BONUS = 6, 2, 5, 6
MINE = marker_kind(TYPE, MarkerKind())


class Fuse(MarkerSecrets, frozen=True):
    wait: int  # the turns of power that it draws before it goes off
    bonus: int  # to its die
    drawn: int = 0  # turns in which it has drawn power
    starved: int = 0  # and in which its host was shut down


def reach(fitting: Fitting) -> int:
    return 8 if original(fitting) else 6


def _laying(order: Use) -> bool:
    return (order.options or "").startswith(LAY)


@system(TYPE)
class Electromagnomine(Munition):
    title, short = TYPE, "mine"
    use_stages = ("orders", "fire")
    attack = AttackLook("Z10")
    symbol = Symbol(f"{ring(11)}M-5-6V1Q0 10 5 1V-6", "M-7-7h4v4h-4ZM3-7h4v4h-4Z")
    reminder = "Electromagnomine: attaches within 6″; 1D6, plus 1 a turn waited."

    def bands(self, fitting: Fitting) -> list[Band]:
        blast = "1d6 + 6 after 5 turns" if original(fitting) else "1d6 + the turns waited"
        return [Band(reach(fitting), blast)]

    def armament(self, ship: Ship, fitting: Fitting) -> bool:
        return fitting.name not in ship.spent

    def shot_forms(self, ship: Ship, fitting: Fitting) -> tuple[Form, ...]:
        target = target_or("The nearest enemy, if in range")
        if original(fitting):
            laying = (LAY, distance_along(ship.speed + ship.thrust))
            return Form("Fire an electromagnomine", (target,)), Form(
                "Lay an electromagnomine", laying
            )
        timer = number("turns", "To go off after how many turns?", range(LONGEST_WAIT + 1))
        return (Form("Fire an electromagnomine", (target, timer)),)

    def marks(
        self, view: View, ship: Ship, fitting: Fitting, order: Use, book: OrderBook
    ) -> list[Mark]:
        flown = (order.options or "").removeprefix(LAY).strip()
        return (
            [circle(dropped_at(next_flight(view, ship, book), flown), LAID_RANGE)]
            if _laying(order)
            else []
        )

    def is_shot(self, order: Use) -> bool:
        return not _laying(order) and order.options != PASS

    def vet_shot(self, draft: Draft, ship: Ship, fitting: Fitting, order: Use) -> None:
        draft.require(ship, "fire")
        if order.target:
            draft.enemy(order.target)
        if not original(fitting):
            if order.options not in (None, *map(str, range(LONGEST_WAIT + 1))):
                raise Refusal(f"the timer is 0 to {LONGEST_WAIT} turns, not {order.options}")
        elif order.options:
            place = order.options.removeprefix(LAY).strip() or "0"
            if not _laying(order) or order.target or length_in(place) is None:
                raise Refusal(
                    "by the original rules it always waits 5 turns: fire it AT a ship, or LAY it"
                    f" some MU along the path, as USE {ship.id} {order.system} LAY 4"
                )
            if draft.stage != "orders":
                raise Refusal("a mine must be laid before ships move")


def _set(mine: Marker, fitting: Fitting, order: Use) -> Marker:
    wait = ORIGINAL_WAIT if original(fitting) else int(order.options or USUAL_WAIT)
    bonus = ORIGINAL_BONUS if original(fitting) else wait
    Fuse(wait, bonus).store(mine)
    return mine


def _attach(step: Step, mine: Marker, target: Ship) -> None:
    mine.placed = step.battle.turn
    fasten(step, mine, struck(step, target), "Z10")


@TAKING_TURN.add(ShipsTurnToFire.ELECTROMAGNOMINE)
def fire(step: Step, ship: Ship) -> bool:
    """At the ship named, or else the nearest. A mine with nothing in range is kept."""
    if not (ship.faceless and can(ship, "fire")) or step.book.find(ship.id, Cease):
        return False
    fired = False
    for fitting, order in shots(ship, step.book, TYPE):
        targets = [
            target
            for target in targets_for(step.battle, ship.side)
            if order.target in (None, target.id)
            and within(distance(ship.at, target.at), reach(fitting))
            and not obstruction(step.battle, ship.at, target.at)
        ]
        if not _laying(order) and (target := step.nearest(ship.at, targets)):
            reveal_to_all(step, ship)
            use_up(step, ship, fitting, order)
            mine = _set(place_marker(step, MINE, ship, target.at), fitting, order)
            _attach(step, mine, step.battle.ship_by_id[target.id])
            fired = True
    return fired


@during(MovementPhase.ELECTROMAGNOMINES_ARE_LAID_AND_LURK)
def lay_and_lurk(step: Step) -> None:
    for mine in (each for each in markers_of(step, MINE) if not each.host):
        passing = [
            (share, ship)
            for ship in step.battle.enemies_of(mine.side)
            if can(ship, "draw missiles")
            and (path := step.paths.get(ship.id))
            and (share := first_in_sight(step.battle, path, mine.at, LAID_RANGE)) is not None
        ]
        if passing:
            _attach(step, mine, min(passing, key=lambda entry: entry[0])[1])
    for ship, fitting, order in shots_of_all(step, TYPE):
        if _laying(order) and can(ship, "launch ordnance") and (path := step.paths.get(ship.id)):
            reveal_to_all(step, ship)
            use_up(step, ship, fitting, order)
            at = point_on_path(path, float((order.options or "").removeprefix(LAY) or 0))
            _set(place_marker(step, MINE, ship, at), fitting, order)


@during(EndPhase.ELECTROMAGNOMINES_TICK)
def tick(step: Step) -> None:
    for mine in markers_of(step, MINE):
        host = step.battle.ship_by_id.get(mine.host or "")
        if host and host.active:
            _tick(step, mine, host)


def _tick(step: Step, mine: Marker, host: Ship) -> None:
    fuse, starving = Fuse.of(mine), is_shut_down(host)
    if mine.placed < step.battle.turn:
        fuse = replace(fuse, drawn=fuse.drawn + (not starving), starved=fuse.starved + starving)
        fuse.store(mine)
    mine.note = f"has drawn power for {counted(fuse.drawn, 'turn')}"
    step.battle.eventful = True
    if starving and fuse.starved >= max(1, fuse.drawn):
        remove_marker(step, mine, "runs down, and drops off")
    elif not starving and fuse.drawn >= fuse.wait:
        damage = step.roll() + fuse.bonus
        step.tell(Fired(mine.source, host.id, TYPE, mine.id, host.at, 0, damage), host)
        remove_marker(step, mine, "is spent")
        strike(step, host, Harm([damage]), mine.source)
