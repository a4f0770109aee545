"""The wave gun (B73)."""

from collections.abc import Iterator

from rulebook.battle.engine.blasts import sweep
from rulebook.battle.engine.damage import inflict
from rulebook.battle.engine.effects import DEFENDING, can, effect
from rulebook.battle.engine.forms import Form, Mark
from rulebook.battle.engine.gunnery import SCREENING, Screening
from rulebook.battle.engine.kinds import Band, Harm, Kind, ordered_uses, system
from rulebook.battle.engine.looks import AttackLook, Symbol
from rulebook.battle.engine.order_rules import Draft, declares
from rulebook.battle.engine.step import Step, during
from rulebook.battle.model.book import OrderBook
from rulebook.battle.model.events import Swept
from rulebook.battle.model.geometry import CLOCK, Point, along, arc_of, band, offsets, within
from rulebook.battle.model.pieces import Fitting, Known, Ship
from rulebook.battle.model.private_state import FittingState
from rulebook.battle.model.state import Scene, View
from rulebook.battle.movement.projection import after_moving
from rulebook.battle.phases.fire import TAKING_TURN
from rulebook.battle.sequence import EndPhase, ShipsTurnToFire
from rulebook.battle.systems.sensors import reveal_to_all
from rulebook.orders.battle import Cease, Use
from rulebook.orders.names import Refusal

TYPE = "wave_gun"
FULL_CHARGE = 6
BAND = 12
WAVES = ((1, 4), (1.5, 3), (2, 2))  # radius and dice, in each band
FIRING = effect(
    "wave gun firing",
    "is firing its wave gun",
    "fire",
    "launch ordnance",
    *DEFENDING,
    one_turn=True,
    secret=True,
)


class Capacitor(FittingState, frozen=True):
    charge: int


def wave_dice(origin: Point, facing: int, point: Point) -> int:
    ahead, aside = offsets(origin, CLOCK[facing], point)
    if not (within(0, ahead) and within(ahead, BAND * len(WAVES))):
        return 0
    radius, dice = WAVES[band(ahead, BAND) - 1]
    return dice if within(aside, radius) else 0


def wave_front(origin: Point, facing: int) -> list[Mark]:
    bow = CLOCK[facing]
    return [
        Mark(along(origin, bow, BAND * index), along(origin, bow, BAND * (index + 1)), radius)
        for index, (radius, _) in enumerate(WAVES)
    ]


@system(TYPE)
class WaveGun(Kind):
    title = "wave gun"
    short = "wave"
    option = TYPE
    urgency = 50
    attack = AttackLook("B73")
    symbol = Symbol("M-9-3Q0-12 9-3M-6 2Q0-5 6 2", "M0 3 4 9H-4Z")

    def bands(self, fitting: Fitting) -> list[Band]:
        return [Band(BAND * n, f"{dice}d6, dead ahead") for n, (_, dice) in enumerate(WAVES, 1)]

    def armament(self, ship: Ship, fitting: Fitting) -> bool:
        return True

    def forms(self, ship: Ship, fitting: Fitting) -> tuple[Form, ...]:
        charge = Form("Charge the wave gun", ("CHARGE",))
        return (charge, Form("Fire the wave gun", ("FIRE",))) if is_charged(fitting) else (charge,)

    def marks(
        self, view: View, ship: Ship, fitting: Fitting, order: Use, book: OrderBook
    ) -> list[Mark]:
        firer = after_moving(view, ship, book)
        return wave_front(firer.at, firer.facing) if self.is_shot(order) else []

    def is_shot(self, order: Use) -> bool:
        return order.options == "FIRE"

    def vet_use(self, draft: Draft, ship: Ship, fitting: Fitting, order: Use) -> None:
        if order.target or order.options not in ("CHARGE", "FIRE"):
            raise Refusal(f"write USE {ship.id} {order.system} CHARGE, or FIRE to fire dead ahead")
        draft.require(ship, "use systems")
        if order.options == "FIRE":
            draft.require(ship, "fire")
            if (charge := Capacitor.of(fitting).charge) < FULL_CHARGE:
                raise Refusal(f"firing needs a charge of 6; {ship.name} has {charge}")

    def on_hit(self, step: Step, ship: Ship, fitting: Fitting) -> None:
        charge = Capacitor.of(fitting).charge
        Capacitor(charge=0).store(fitting)
        if charge:
            step.note(ship, "B73", "takes the charge of its own wave gun", Known.EVERYTHING)
            inflict(step, ship, [Harm(hull=charge)], ship.id)


def is_charged(gun: Fitting) -> bool:
    return Capacitor.of(gun).charge >= FULL_CHARGE


def _ordered(ship: Ship, book: OrderBook, what: str) -> list[Fitting]:
    return [gun for gun, order in ordered_uses(ship, book, TYPE) if order.options == what]


@declares(FIRING)
def firing(scene: Scene, ship: Ship, book: OrderBook) -> Iterator[str]:
    if _ordered(ship, book, "FIRE"):
        yield FIRING


@SCREENING.add(Screening.OPEN_TO_THE_FRONT)
def open_to_the_front(scene: Scene, ship: Ship, origin: Point, level: int) -> int:
    return 0 if FIRING in ship.effects and arc_of(ship.at, ship.facing, origin) == "F" else level


@TAKING_TURN.add(ShipsTurnToFire.WAVE_GUN)
def fire(step: Step, ship: Ship) -> bool:
    if FIRING not in ship.effects or not can(ship, "use systems") or step.book.find(ship.id, Cease):
        return False
    guns = [gun for gun in _ordered(ship, step.book, "FIRE") if is_charged(gun)]
    for gun in guns:
        reveal_to_all(step, ship)
        Capacitor(charge=0).store(gun)
        for mark in wave_front(ship.at, ship.facing):
            step.tell(Swept(ship.id, WaveGun.title, mark.start, mark.end, mark.radius))
        sweep(step, TYPE, ship.id, ship.at, lambda point: wave_dice(ship.at, ship.facing, point))
    return bool(guns)


@during(EndPhase.WAVE_GUNS_CHARGE)
def charge_guns(step: Step) -> None:
    for ship in step.battle.active_ships() if step.options.wave_gun else ():
        for gun in _ordered(ship, step.book, "CHARGE") if can(ship, "use systems") else ():
            charge = Capacitor.of(gun).charge + step.roll()
            Capacitor(charge).store(gun)
            step.note(ship, "B73", f"charges its wave gun to {charge}", Known.EVERYTHING)
