"""The nova cannon (B72)."""

from collections.abc import Callable, Iterator

from rulebook.battle.blasts import sweep
from rulebook.battle.book import OrderBook
from rulebook.battle.desk import DECLARATIONS, Desk
from rulebook.battle.effects import DEFENDING, can, effect
from rulebook.battle.events import Swept
from rulebook.battle.geometry import CLOCK, Point, along, distance_to_line, within
from rulebook.battle.kinds import Band, Kind, in_use, system
from rulebook.battle.ordnance import (
    MarkerKind,
    marker_kind,
    markers_of,
    place_marker,
    remove_marker,
)
from rulebook.battle.phases.fire import TAKING_TURN, open_fire
from rulebook.battle.pieces import Fitting, Marker, Ship
from rulebook.battle.state import Scene
from rulebook.battle.turn import Hook, Phase, Turn, during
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

SWEPT: Hook[Callable[[Turn, Point, Point, int], None]] = Hook()
"""Each runs after a sweep, with its start, end and radius."""


@system(TYPE)
class NovaCannon(Kind):
    title = "nova cannon"
    short = "nova"
    option = TYPE
    urgency = 50

    def bands(self, fitting: Fitting) -> list[Band]:
        return [Band(24, "6d6, dead ahead"), Band(48, "4d6 next turn"), Band(72, "2d6 after that")]

    def armament(self, ship: Ship, fitting: Fitting) -> bool:
        return True

    def uses(self) -> tuple[str, ...]:
        return ("",)

    def is_shot(self, order: Use) -> bool:
        return True

    def vet_use(self, desk: Desk, ship: Ship, fitting: Fitting, order: Use) -> None:
        super().vet_use(desk, ship, fitting, order)
        desk.require(ship, "fire")


@DECLARATIONS.add()
def arming(scene: Scene, ship: Ship, book: OrderBook) -> Iterator[str]:
    if in_use(ship, book, TYPE):
        yield ARMED


@during(Phase.FIRE, 10)
def later_sweeps(turn: Turn) -> None:
    for marker in markers_of(turn, NOVA):
        _sweep(turn, marker)


@TAKING_TURN.add()
def fire(turn: Turn, ship: Ship) -> bool:
    ready = ARMED in ship.effects and in_use(ship, turn.book, TYPE) and can(ship, "use systems")
    if not ready or turn.book.find(ship.id, Cease):
        return False
    launch(turn, ship, ship.facing)
    return True


def launch(turn: Turn, ship: Ship, bearing: int) -> None:
    open_fire(turn, ship)
    marker = place_marker(turn, NOVA, ship, along(ship.at, CLOCK[bearing], ARMING_DISTANCE))
    marker.facing = bearing
    _sweep(turn, marker)


def _sweep(turn: Turn, marker: Marker) -> None:
    age = turn.battle.turn - marker.placed
    length, radius, dice = SWEEPS[age]
    start, end = marker.at, along(marker.at, CLOCK[marker.facing], length)
    marker.at = end
    turn.tell(Swept(marker.source, NovaCannon.title, start, end, radius))
    sweep(
        turn,
        TYPE,
        marker.source,
        start,
        lambda point: dice * within(distance_to_line(start, end, point), radius),
    )
    for act in SWEPT:
        act(turn, start, end, radius)
    if age == len(SWEEPS) - 1:
        remove_marker(turn, marker, "burns out")
