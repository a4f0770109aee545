"""The cloaking field (X33)."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from rulebook.battle.boarding.prizes import STANDING_DOWN
from rulebook.battle.engine.damage import DESTRUCTION
from rulebook.battle.engine.effects import ATTACKING, DEFENDING, effect
from rulebook.battle.engine.flight import MODES, fly
from rulebook.battle.engine.forms import (
    Blank,
    Choice,
    Form,
)
from rulebook.battle.engine.kinds import Kind, in_use, ordered_uses, system
from rulebook.battle.engine.order_rules import Draft, declares
from rulebook.battle.engine.ordnance import (
    MarkerKind,
    marker_kind,
    markers_of,
    place_marker,
    remove_marker,
)
from rulebook.battle.engine.step import Step, during
from rulebook.battle.model.book import OrderBook
from rulebook.battle.model.events import Appeared, Left
from rulebook.battle.model.pieces import Fitting, Ship
from rulebook.battle.model.state import Scene
from rulebook.battle.phases.ending import BATTLE_OVER
from rulebook.battle.sequence import (
    BattleOver,
    EndPhase,
    MovementPhase,
    OrdersPhase,
    ShipDestroyed,
    ShipStandsDown,
    StartPhase,
)
from rulebook.orders.battle import HOLD, PLOT, PlotOnce, Use
from rulebook.orders.names import Refusal
from rulebook.terms import Tag

TYPE = "cloak"
LAST_SEEN = marker_kind("cloak marker", MarkerKind(solid=False))
CLOAKED = effect(
    "cloaked",  # for this many more moves
    "is cloaked",
    "be seen",
    "draw missiles",
    "jump",
    "hold the field",
    "recover fighters",
    *ATTACKING,
    *DEFENDING,
)
SEALED = effect("sealed", "is flying the moves written with its cloak order", "take a new plot")
# A form offers these. Longer cloaks, and moves that both turn and thrust, may be typed.
_USUAL_TURNS = range(1, 6)
_SIMPLE = r"[A-Z]*[+-]?[0-9]*"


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

    def forms(self, ship: Ship, fitting: Fitting) -> tuple[Form, ...]:
        plots = [plot for plot in MODES[ship.movement].plots(ship) if re.fullmatch(_SIMPLE, plot)]
        moves = tuple(Choice(f"THEN {plot}", plot) for plot in plots)
        later = [
            Blank("THEN move", f"Its move in turn {n} of the cloak?", moves) for n in _USUAL_TURNS
        ]
        turns = (Choice(str(n), str(n), next=tuple(later[1:n])) for n in _USUAL_TURNS)
        return (Form("Cloak", (Blank("turns", "For how many turns?", tuple(turns)),)),)

    def vet_use(self, draft: Draft, ship: Ship, fitting: Fitting, order: Use) -> None:
        draft.require(ship, "use systems")
        if CLOAKED in ship.effects:
            raise Refusal(f"{ship.name} is already cloaked")
        if reason := draft.hindrance(ship, "fire"):
            raise Refusal(f"{reason}, so it cannot cloak")
        guests = [other.id for other in draft.view.ships if other.active and other.host == ship.id]
        if ship.host or any(guest != ship.partner for guest in guests):
            raise Refusal(f"{ship.name} cannot cloak while docked")
        for plot in read_cloak_order(order)[1]:
            # Its speed by then depends on moves not yet made, so only thrust can be checked.
            fly(replace(ship, speed=ship.thrust + 1), plot, draft.view.options)

    def on_hit(self, step: Step, ship: Ship, fitting: Fitting) -> None:
        if CLOAKED in ship.effects:
            decloak(step, ship)


@declares(CLOAKED)
def cloaking(scene: Scene, ship: Ship, book: OrderBook) -> Iterator[str]:
    if any(in_use(each, book, TYPE) for each in scene.with_partner(ship)):
        yield CLOAKED


@during(OrdersPhase.SHIPS_CLOAK)
def cloak(step: Step) -> None:
    battle = step.battle
    for ship in battle.active_ships() if step.options.cloaks else ():
        for _, order in ordered_uses(ship, step.book, TYPE):
            place_marker(step, LAST_SEEN, ship, ship.at)
            step.tell(Left(ship.id, "cloaks"), ship)
            turns, plots = read_cloak_order(order)
            ship.effects[CLOAKED], battle.sides[ship.side].sealed_plots[ship.id] = turns, plots
            if len(_friends(step, ship.side)) > 1:
                ship.effects[SEALED] = 0
    blindfold(step)


def _friends(step: Step, tag: Tag) -> list[Ship]:
    return [s for s in step.battle.active_ships() if not step.battle.hostile(tag, s.side)]


@during(EndPhase.CLOAKED_SIDES_GO_BLIND)
def blindfold(step: Step) -> None:
    """A side whose every ship is cloaked sees nothing."""
    for side in step.battle.sides.values() if step.options.cloaks else ():
        ships = _friends(step, side.tag)
        side.blind = bool(ships) and all(CLOAKED in ship.effects for ship in ships)


@during(StartPhase.CLOAKED_PLOTS_ARE_UNSEALED)
def unseal_plots(step: Step) -> None:
    for side in step.battle.sides.values():
        for ship_id, plots in sorted(side.sealed_plots.items()):
            if plots or SEALED in step.battle.ship_by_id[ship_id].effects:
                side.orders.append(PlotOnce((ship_id,), plots.pop(0) if plots else HOLD))


@during(MovementPhase.CLOAKS_COUNT_DOWN)
def count_down(step: Step) -> None:
    for ship in step.battle.ships:
        if CLOAKED in ship.effects:
            ship.effects[CLOAKED] -= 1
            off_table = step.battle.table and not step.battle.table.holds(ship.at)
            if not ship.effects[CLOAKED] or off_table:
                decloak(step, ship)


@DESTRUCTION.add(ShipDestroyed.CLOAK_MARKER_IS_CLEARED)
def clear_marker(step: Step, ship: Ship) -> None:
    if not ship.neutral:
        step.battle.sides[ship.side].sealed_plots.pop(ship.id, None)
    for marker in markers_of(step, LAST_SEEN):
        if marker.source == ship.id:
            remove_marker(step, marker, "is taken up")


@BATTLE_OVER.add(BattleOver.SHIPS_DECLOAK)
def decloak_all(step: Step) -> None:
    for ship in step.battle.ships:
        give_up_cloak(step, ship)


@STANDING_DOWN.add(ShipStandsDown.CLOAK_IS_GIVEN_UP)
def give_up_cloak(step: Step, ship: Ship) -> None:
    if CLOAKED in ship.effects:
        decloak(step, ship)


def decloak(step: Step, ship: Ship) -> None:
    del ship.effects[CLOAKED]
    ship.effects.pop(SEALED, None)
    blindfold(step)
    clear_marker(step, ship)
    step.tell(Appeared(ship.id, "decloaks", ship.at, ship.facing, ship.speed), ship)
