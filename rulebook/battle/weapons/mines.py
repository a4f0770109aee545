"""Mines and minesweepers (B74, B75)."""

import re

from rulebook.battle.engine.beam_dice import roll_beam_dice
from rulebook.battle.engine.damage import strike
from rulebook.battle.engine.effects import can
from rulebook.battle.engine.flight import Flight
from rulebook.battle.engine.forms import (
    Form,
    Mark,
    circle,
    distance_along,
)
from rulebook.battle.engine.gunnery import own_screen
from rulebook.battle.engine.kinds import Kind, ammunition, in_use, ordered_uses, spend, system
from rulebook.battle.engine.looks import ATTACKS, BOX, AttackLook, Symbol, ring
from rulebook.battle.engine.order_rules import Draft
from rulebook.battle.engine.ordnance import (
    MarkerKind,
    marker_kind,
    markers_of,
    place_marker,
    remove_marker,
)
from rulebook.battle.engine.sight import first_in_sight
from rulebook.battle.engine.step import Step, during
from rulebook.battle.model.book import OrderBook
from rulebook.battle.model.events import Fired
from rulebook.battle.model.geometry import Point, distance, point_on_path
from rulebook.battle.model.pieces import Fitting, Marker, Ship
from rulebook.battle.model.state import View
from rulebook.battle.movement.projection import next_flight
from rulebook.battle.sequence import MovementPhase
from rulebook.battle.systems.sensors import reveal_to_all
from rulebook.orders.battle import Use
from rulebook.orders.names import Refusal

LAYER = "minelayer"
SWEEPER = "minesweeper"
RADIUS = 3
DICE = 2
MINE = marker_kind("mine", MarkerKind())
ATTACKS[MINE] = AttackLook("B74")


def dropped_at(move: Flight, flown: str | None) -> Point:
    """Where a thing is left that is dropped so many MU along a move."""
    return point_on_path(move.legs, float(flown or 0)) if move.legs else move.end


@system(LAYER)
class Minelayer(Kind):
    title = short = LAYER
    option = "mines"
    symbol = Symbol(f"{BOX}M0-7V7M-7 0H7", ring(4))

    def loads(self, fitting: Fitting) -> dict[str, int]:
        return {fitting.name: fitting.number("mines")}

    def worth_repairing(self, ship: Ship, fitting: Fitting) -> bool:
        return ammunition(ship, fitting) != 0

    def forms(self, ship: Ship, fitting: Fitting) -> tuple[Form, ...]:
        return (Form("Lay a mine", (distance_along(ship.speed + ship.thrust),)),)

    def marks(
        self, view: View, ship: Ship, fitting: Fitting, order: Use, book: OrderBook
    ) -> list[Mark]:
        return [circle(dropped_at(next_flight(view, ship, book), order.options), RADIUS)]

    def vet_use(self, draft: Draft, ship: Ship, fitting: Fitting, order: Use) -> None:
        draft.require(ship, "launch ordnance")
        if order.target or not re.fullmatch(r"[0-9]{1,4}(\.[0-9]{1,3})?", order.options or "0"):
            raise Refusal(f"say how many MU along its path: USE {ship.id} {order.system} 4")


@system(SWEEPER)
class Minesweeper(Kind):
    title = short = SWEEPER
    option = "mines"
    symbol = Symbol(f"{BOX}{ring(4)}M-9 9 9-9")

    def forms(self, ship: Ship, fitting: Fitting) -> tuple[Form, ...]:
        return (Form("Sweep for mines"),)


@during(MovementPhase.MINES_ARE_LAID)
def lay_mines(step: Step) -> None:
    for ship in step.battle.active_ships() if step.options.mines else ():
        for layer, order in ordered_uses(ship, step.book, LAYER):
            if can(ship, "launch ordnance") and (path := step.paths.get(ship.id)):
                reveal_to_all(step, ship)
                spend(ship, layer.name)
                place_marker(step, MINE, ship, point_on_path(path, float(order.options or 0)))


@during(MovementPhase.MINES_GO_OFF)
def trigger_mines(step: Step) -> None:
    for mine in markers_of(step, MINE):
        for ship in _passing(step, mine) if mine.placed < step.battle.turn else ():
            sweeping = in_use(ship, step.book, SWEEPER) and can(ship, "use systems")
            face = step.roll() if sweeping else 1
            if sweeping:
                step.note(ship, "B75", f"tries to sweep {mine.id}")
            if face == 1:
                _attack(step, mine, ship)
            if face != 2:
                remove_marker(step, mine, "is spent" if face == 1 else "is swept")
                break


def _passing(step: Step, mine: Marker) -> list[Ship]:
    """Enemy ships that come within its radius, the earliest in its move first."""
    entries = [
        (share, ship)
        for ship in step.battle.enemies_of(mine.side)
        if can(ship, "draw missiles")
        and (path := step.paths.get(ship.id))
        and (share := first_in_sight(step.battle, path, mine.at, RADIUS)) is not None
    ]
    entries = (
        step.dice.shuffled(entries) if len({at for at, _ in entries}) < len(entries) else entries
    )
    return [ship for _, ship in sorted(entries, key=lambda entry: entry[0])]


def _attack(step: Step, mine: Marker, ship: Ship) -> None:
    harm = roll_beam_dice(step, DICE, own_screen(step.battle, ship, mine.at))
    length = min(RADIUS, distance(mine.at, ship.at))
    step.tell(Fired(mine.source, ship.id, MINE, mine.id, mine.at, length, harm.total), ship)
    strike(step, ship, harm, mine.source)
