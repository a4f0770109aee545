"""The vapour shroud (A17)."""

from collections.abc import Iterator

from rulebook.battle.book import OrderBook
from rulebook.battle.desk import DECLARATIONS, Desk
from rulebook.battle.effects import DEFENDING, effect
from rulebook.battle.geometry import Point
from rulebook.battle.gunnery import MAX_SCREEN, SCREENING
from rulebook.battle.kinds import KINDS, Kind, in_use, ordered_uses, system
from rulebook.battle.pieces import Fitting, Ship
from rulebook.battle.prompts import PROMPTS
from rulebook.battle.state import Scene, View
from rulebook.orders.battle import BattleOrder, Use
from rulebook.orders.names import Refusal

SHROUD = "shroud"
SHROUDED = effect(
    "shrouded",
    "is wrapped in its vapour shroud",
    "fire",
    "launch ordnance",
    "launch fighters",
    "scramble",
    "recover fighters",
    *DEFENDING,
    one_turn=True,
)


@system(SHROUD)
class ShroudGland(Kind):
    title = "vapour shroud"
    short = SHROUD
    urgency = 35

    def uses(self) -> tuple[str, ...]:
        return ("",)

    def offers(self, ship: Ship, fitting: Fitting) -> tuple[str, ...]:
        """Its prompt says more."""
        return ()

    def vet_use(self, desk: Desk, ship: Ship, fitting: Fitting, order: Use) -> None:
        super().vet_use(desk, ship, fitting, order)
        desk.require(ship, "use systems")
        for other, _ in ordered_uses(ship, desk.book):
            if KINDS[other.type].bands(other):
                raise Refusal(f"{ship.name} is to fire its {other.name}, so it cannot be shrouded")


@DECLARATIONS.add()
def shrouding(scene: Scene, ship: Ship, book: OrderBook) -> Iterator[str]:
    if in_use(ship, book, SHROUD):
        yield SHROUDED


@SCREENING.add(20)
def vapour(scene: Scene, ship: Ship, origin: Point, level: int) -> int:
    """It outlasts its gland, to the end of the turn."""
    return MAX_SCREEN if SHROUDED in ship.effects else level


@PROMPTS.add()
def shroud(view: View, ship: Ship) -> Iterator[tuple[BattleOrder, str]]:
    if ship.working(SHROUD):
        yield Use(ship.id, SHROUD.upper()), "shroud: screen 2, but no fire"
