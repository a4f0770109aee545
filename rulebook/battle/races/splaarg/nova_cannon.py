"""A saucer's nova cannon (Z4), which must be laid on a bearing the turn before it fires."""

from collections.abc import Iterator

from rulebook.battle.engine.effects import can, effect
from rulebook.battle.engine.forms import TARGET, Form, Mark, number
from rulebook.battle.engine.kinds import Band, Kind, ordered_uses, system
from rulebook.battle.engine.knowledge import targets_for
from rulebook.battle.engine.looks import AttackLook
from rulebook.battle.engine.order_rules import Draft, declares
from rulebook.battle.engine.step import Step, during
from rulebook.battle.model.book import OrderBook
from rulebook.battle.model.events import Noted
from rulebook.battle.model.geometry import CLOCK, clock_to, distance
from rulebook.battle.model.pieces import Fitting, Ship
from rulebook.battle.model.private_state import FittingState
from rulebook.battle.model.state import Scene, View
from rulebook.battle.movement.projection import after_moving
from rulebook.battle.phases.fire import TAKING_TURN
from rulebook.battle.races.splaarg.saucers import SPINNING_NOVA
from rulebook.battle.sequence import EndPhase, ShipsTurnToFire
from rulebook.battle.weapons.nova_cannon import ARMED, NovaCannon, first_sweep, launch
from rulebook.orders.battle import Cease, Use
from rulebook.orders.names import Refusal

FIRE = "FIRE"
STILL = effect("still", "has stopped spinning", one_turn=True)
LAID = effect("nova laid", "has laid its nova cannon on bearing {n}", one_turn=True, secret=True)


class Laying(FittingState, frozen=True):
    """The cannon holds it while this turn's effects are cleared away."""

    bearing: int  # 0 for none


@system(SPINNING_NOVA)
class SpinningNova(Kind):
    title, short, urgency = NovaCannon.title, NovaCannon.short, NovaCannon.urgency
    attack = AttackLook("Z4")
    symbol = NovaCannon.symbol

    def bands(self, fitting: Fitting) -> list[Band]:
        return [Band(24, "6d6, as laid last turn"), *NovaCannon().bands(fitting)[1:]]

    def armament(self, ship: Ship, fitting: Fitting) -> bool:
        return True

    def forms(self, ship: Ship, fitting: Fitting) -> tuple[Form, ...]:
        bearing = number("bearing", "On which clock bearing?", range(1, 13))
        laying = (
            Form("Lay the nova cannon on a ship", (TARGET,)),
            Form("Lay the nova cannon on a bearing", (bearing,)),
        )
        return (Form("Fire the nova cannon", (FIRE,)), *laying) if LAID in ship.effects else laying

    def marks(
        self, view: View, ship: Ship, fitting: Fitting, order: Use, book: OrderBook
    ) -> list[Mark]:
        firer = after_moving(view, ship, book)
        if _fires(ship, order) or order.options == FIRE:
            return [first_sweep(firer.at, ship.effects[LAID])] if LAID in ship.effects else []
        known = view.targets()
        named = [each for each in known if each.id == order.target] or known
        targets = [after_moving(view, each, book) for each in named]
        target = min(targets, key=lambda each: distance(firer.at, each.at), default=None)
        # It fires next turn, by when the ship has moved again.
        return [first_sweep(firer.coasted(), int(order.options or _lead(firer, target)))]

    def is_shot(self, order: Use) -> bool:
        return order.options == FIRE

    def vet_use(self, draft: Draft, ship: Ship, fitting: Fitting, order: Use) -> None:
        draft.require(ship, "fire")
        if order.options not in (None, FIRE, *map(str, CLOCK)) or (order.target and order.options):
            raise Refusal(
                f"lay it with USE {ship.id} {order.system} and a bearing from 1 to 12, or AT a ship"
            )
        if order.options == FIRE and LAID not in ship.effects:
            raise Refusal(f"{ship.name} must stop spinning and name a bearing the turn before")
        if order.target:
            draft.revealed_enemy(order.target)


def _fires(ship: Ship, order: Use) -> bool:
    """A bare order fires a cannon that is laid, and lays one that is not."""
    return LAID in ship.effects and not order.target and order.options in (None, FIRE)


@declares(ARMED)
def arming(scene: Scene, ship: Ship, book: OrderBook) -> Iterator[str]:
    if LAID in ship.effects and any(
        _fires(ship, order) for _, order in ordered_uses(ship, book, SPINNING_NOVA)
    ):
        yield ARMED


@TAKING_TURN.add(ShipsTurnToFire.SPINNING_NOVA)
def fire(step: Step, ship: Ship) -> bool:
    ready = LAID in ship.effects and ARMED in ship.effects and ship.working(SPINNING_NOVA)
    if not ready or not can(ship, "use systems") or step.book.find(ship.id, Cease):
        return False
    launch(step, ship, ship.effects[LAID])
    return True


@during(EndPhase.SPINNING_NOVAS_CHOOSE_BEARINGS)
def choose_bearings(step: Step) -> None:
    for ship in step.battle.active_ships():
        if ship.faceless and can(ship, "fire"):
            for cannon, order in ordered_uses(ship, step.book, SPINNING_NOVA):
                targets = targets_for(step.battle, ship.side)
                named = [each for each in targets if each.id == order.target] or targets
                bearing = order.options or _lead(ship, step.nearest(ship.at, named))
                Laying(int(bearing)).store(cannon)


def _lead(ship: Ship, target: Ship | None) -> int:
    """Towards where the target will be next turn, if both hold their courses."""
    return clock_to(ship.coasted(), target.coasted()) if target else ship.facing


@during(EndPhase.SPINNING_NOVAS_ARE_LAID)
def stop_spinning(step: Step) -> None:
    for ship in step.battle.active_ships():
        for cannon in ship.working(SPINNING_NOVA) if ship.faceless else ():
            if bearing := Laying.of(cannon).bearing:
                ship.effects |= {STILL: 0, LAID: bearing}
                step.note(ship, "Z4", "stops spinning")
                note = f"lays its nova cannon on bearing {bearing}"
                step.tell_friends(Noted(ship.id, "Z4", note), ship.side)
                Laying(bearing=0).store(cannon)
