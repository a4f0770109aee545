"""The cloaking field (X33)."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from rulebook.battle.boarding.prizes import STANDING_DOWN
from rulebook.battle.book import OrderBook
from rulebook.battle.damage import DESTRUCTION
from rulebook.battle.desk import DECLARATIONS, Desk
from rulebook.battle.effects import ATTACKING, DEFENDING, effect
from rulebook.battle.events import Appeared, Left
from rulebook.battle.flight import fly
from rulebook.battle.kinds import Kind, in_use, ordered_uses, system
from rulebook.battle.ordnance import (
    MarkerKind,
    marker_kind,
    markers_of,
    place_marker,
    remove_marker,
)
from rulebook.battle.phases.ending import BATTLE_OVER
from rulebook.battle.pieces import Fitting, Ship
from rulebook.battle.state import Scene
from rulebook.battle.turn import Phase, Turn, during
from rulebook.orders.battle import HOLD, PLOT, PlotOnce, Use
from rulebook.orders.names import Refusal

TYPE = "cloak"
LAST_SEEN = marker_kind("cloak marker", MarkerKind(solid=False))
CLOAKED = effect(
    "cloaked",  # for this many more moves
    "is cloaked",
    "be seen",
    "draw missiles",
    "jump",
    "recover fighters",
    *ATTACKING,
    *DEFENDING,
)
SEALED = effect("sealed", "is flying the moves written with its cloak order", "take a new plot")


def read_cloak_order(order: Use) -> tuple[int, list[str]]:
    """The number of turns, and the plots for those after the first: `3 THEN P1 THEN +2`."""
    turns, *plots = (order.options or "").split(" THEN ")
    readable = all(re.fullmatch(PLOT.pattern, plot) for plot in plots)
    if order.target or not re.fullmatch("[1-9][0-9]?", turns) or not readable:
        raise Refusal(
            f"give the turns and any later moves: USE {order.ship} {order.system} 3 THEN P1 THEN +2"
        )
    if len(plots) >= int(turns):
        raise Refusal(f"a cloak of {turns} turns has room for {int(turns) - 1} later moves")
    return int(turns), [PLOT.read(plot) for plot in plots]


@system(TYPE)
class CloakingField(Kind):
    title = "cloaking field"
    short = TYPE
    option = "cloaks"

    def uses(self) -> tuple[str, ...]:
        return ("turns", "turns THEN move THEN move")

    def vet_use(self, desk: Desk, ship: Ship, fitting: Fitting, order: Use) -> None:
        desk.require(ship, "use systems")
        if CLOAKED in ship.effects:
            raise Refusal(f"{ship.name} is already cloaked")
        if reason := desk.hindrance(ship, "fire"):
            raise Refusal(f"{reason}, so it cannot cloak")
        guests = [other.id for other in desk.view.ships if other.active and other.host == ship.id]
        if ship.host or any(guest != ship.partner for guest in guests):
            raise Refusal(f"{ship.name} cannot cloak while docked")
        for plot in read_cloak_order(order)[1]:
            # Its speed by then depends on moves not yet made, so only thrust can be checked.
            fly(replace(ship, speed=ship.thrust + 1), plot, desk.view.options)

    def on_hit(self, turn: Turn, ship: Ship, fitting: Fitting) -> None:
        if CLOAKED in ship.effects:
            decloak(turn, ship)


@DECLARATIONS.add()
def cloaking(scene: Scene, ship: Ship, book: OrderBook) -> Iterator[str]:
    if any(in_use(each, book, TYPE) for each in scene.with_partner(ship)):
        yield CLOAKED


@during(Phase.ORDERS, 40)
def cloak(turn: Turn) -> None:
    battle = turn.battle
    for ship in battle.active_ships() if turn.options.cloaks else ():
        for _, order in ordered_uses(ship, turn.book, TYPE):
            place_marker(turn, LAST_SEEN, ship, ship.at)
            turn.tell(Left(ship.id, "cloaks"), ship)
            turns, plots = read_cloak_order(order)
            ship.effects[CLOAKED], battle.sides[ship.side].sealed_plots[ship.id] = turns, plots
            if len(_friends(turn, ship.side)) > 1:
                ship.effects[SEALED] = 0
    blindfold(turn)


def _friends(turn: Turn, tag: str) -> list[Ship]:
    return [s for s in turn.battle.active_ships() if not turn.battle.hostile(tag, s.side)]


@during(Phase.END, 80)
def blindfold(turn: Turn) -> None:
    """A side whose every ship is cloaked sees nothing."""
    for side in turn.battle.sides.values() if turn.options.cloaks else ():
        ships = _friends(turn, side.tag)
        side.blind = bool(ships) and all(CLOAKED in ship.effects for ship in ships)


@during(Phase.START)
def unseal_plots(turn: Turn) -> None:
    for side in turn.battle.sides.values():
        for ship_id, plots in sorted(side.sealed_plots.items()):
            if plots or SEALED in turn.battle.ship_by_id[ship_id].effects:
                side.orders.append(PlotOnce((ship_id,), plots.pop(0) if plots else HOLD))


@during(Phase.MOVEMENT, 50)
def count_down(turn: Turn) -> None:
    for ship in turn.battle.ships:
        if CLOAKED in ship.effects:
            ship.effects[CLOAKED] -= 1
            off_table = turn.battle.table and not turn.battle.table.holds(ship.at)
            if not ship.effects[CLOAKED] or off_table:
                decloak(turn, ship)


@DESTRUCTION.add()
def clear_marker(turn: Turn, ship: Ship) -> None:
    if not ship.neutral:
        turn.battle.sides[ship.side].sealed_plots.pop(ship.id, None)
    for marker in markers_of(turn, LAST_SEEN):
        if marker.source == ship.id:
            remove_marker(turn, marker, "is taken up")


@BATTLE_OVER.add(10)
def decloak_all(turn: Turn) -> None:
    for ship in turn.battle.ships:
        give_up_cloak(turn, ship)


@STANDING_DOWN.add()
def give_up_cloak(turn: Turn, ship: Ship) -> None:
    if CLOAKED in ship.effects:
        decloak(turn, ship)


def decloak(turn: Turn, ship: Ship) -> None:
    del ship.effects[CLOAKED]
    ship.effects.pop(SEALED, None)
    blindfold(turn)
    clear_marker(turn, ship)
    turn.tell(Appeared(ship.id, "decloaks", ship.at, ship.facing, ship.speed), ship)
