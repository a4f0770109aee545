"""The nova cannon (B72)."""

from collections.abc import Callable, Iterator
from functools import partial

from rulebook.battle.engine.blasts import sweep
from rulebook.battle.engine.effects import DEFENDING, can, effect
from rulebook.battle.engine.forms import Form, Mark
from rulebook.battle.engine.hooks import Hook
from rulebook.battle.engine.kinds import Band, Kind, in_use, system
from rulebook.battle.engine.looks import AttackLook, Symbol, ring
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
from rulebook.battle.model.events import Swept
from rulebook.battle.model.geometry import CLOCK, Point, along, distance_to_line, within
from rulebook.battle.model.pieces import Fitting, Marker, Ship
from rulebook.battle.model.state import Scene, View
from rulebook.battle.movement.projection import after_moving
from rulebook.battle.phases.fire import TAKING_TURN
from rulebook.battle.sequence import FirePhase, ShipsTurnToFire
from rulebook.battle.systems.sensors import reveal_to_all
from rulebook.orders.battle import Cease, Use

TYPE = "nova_cannon"
ARMING_DISTANCE = 6
SWEEPS = ((18, 1, 6), (24, 2, 4), (24, 3, 2))  # length, radius and dice, for each turn
NOVA = marker_kind("nova", MarkerKind(solid=False))
ARMED = effect(
    "nova armed",
    "is arming its nova cannon",
    "thrust",
    "use screens",
    "fire",
    "launch ordnance",
    *DEFENDING,
    one_turn=True,
    secret=True,
)

SWEPT: Hook[Callable[[Step, Point, Point, int], None]] = Hook()
"""Each runs after a sweep, with its start, end and radius."""


@system(TYPE)
class NovaCannon(Kind):
    title = "nova cannon"
    short = "nova"
    option = TYPE
    urgency = 50
    attack = AttackLook("B72")
    symbol = Symbol(ring(10), "M0-9 2-2 9 0 2 2 0 9-2 2-9 0-2-2Z")

    def bands(self, fitting: Fitting) -> list[Band]:
        return [Band(24, "6d6, dead ahead"), Band(48, "4d6 next turn"), Band(72, "2d6 after that")]

    def armament(self, ship: Ship, fitting: Fitting) -> bool:
        return True

    def forms(self, ship: Ship, fitting: Fitting) -> tuple[Form, ...]:
        return (Form("Fire the nova cannon"),)

    def marks(
        self, view: View, ship: Ship, fitting: Fitting, order: Use, book: OrderBook
    ) -> list[Mark]:
        firer = after_moving(view, ship, book)
        return [first_sweep(firer.at, firer.facing)]

    def is_shot(self, order: Use) -> bool:
        return True

    def vet_use(self, draft: Draft, ship: Ship, fitting: Fitting, order: Use) -> None:
        super().vet_use(draft, ship, fitting, order)
        draft.require(ship, "fire")


def first_sweep(origin: Point, bearing: int) -> Mark:
    length, radius, _ = SWEEPS[0]
    start = along(origin, CLOCK[bearing], ARMING_DISTANCE)
    return Mark(start, along(start, CLOCK[bearing], length), radius)


@declares(ARMED)
def arming(scene: Scene, ship: Ship, book: OrderBook) -> Iterator[str]:
    if in_use(ship, book, TYPE):
        yield ARMED


@during(FirePhase.EARLIER_NOVAS_SWEEP_ON)
def later_sweeps(step: Step) -> None:
    for marker in markers_of(step, NOVA):
        _sweep(step, marker)


@TAKING_TURN.add(ShipsTurnToFire.NOVA_CANNON)
def fire(step: Step, ship: Ship) -> bool:
    ready = ARMED in ship.effects and in_use(ship, step.book, TYPE) and can(ship, "use systems")
    if not ready or step.book.find(ship.id, Cease):
        return False
    launch(step, ship, ship.facing)
    return True


def launch(step: Step, ship: Ship, bearing: int) -> None:
    reveal_to_all(step, ship)
    marker = place_marker(step, NOVA, ship, along(ship.at, CLOCK[bearing], ARMING_DISTANCE))
    marker.facing = bearing
    _sweep(step, marker)


def _sweep(step: Step, marker: Marker) -> None:
    age = step.battle.turn - marker.placed
    length, radius, dice = SWEEPS[age]
    start, end = marker.at, along(marker.at, CLOCK[marker.facing], length)
    marker.at = end
    step.tell(Swept(marker.source, NovaCannon.title, start, end, radius))
    sweep(
        step,
        TYPE,
        marker.source,
        start,
        lambda point: dice * within(distance_to_line(start, end, point), radius),
    )
    for act in SWEPT:
        step.take_effect(partial(act, step, start, end, radius))
    if age == len(SWEEPS) - 1:
        remove_marker(step, marker, "burns out")
