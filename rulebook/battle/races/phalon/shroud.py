"""The vapour shroud (A17)."""

from collections.abc import Iterator

from rulebook.battle.engine.effects import DEFENDING, effect
from rulebook.battle.engine.forms import Form
from rulebook.battle.engine.gunnery import MAX_SCREEN, SCREENING, Screening
from rulebook.battle.engine.kinds import KINDS, Kind, in_use, ordered_uses, system
from rulebook.battle.engine.looks import Symbol
from rulebook.battle.engine.order_rules import PROMPTS, Draft, declares
from rulebook.battle.model.book import OrderBook
from rulebook.battle.model.geometry import Point
from rulebook.battle.model.pieces import Fitting, Ship
from rulebook.battle.model.state import Scene, View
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
    symbol = Symbol("M-11 6Q-11-10 0-10 11-10 11 6M-7 7Q-7-5 0-5 7-5 7 7", "M-3 8Q0-7 3 8Z")
    reminder = "Vapour shroud: two screens for a turn in which the ship holds its fire."

    def forms(self, ship: Ship, fitting: Fitting) -> tuple[Form, ...]:
        return (Form("Shroud: screen 2, but no fire"),)

    def vet_use(self, draft: Draft, ship: Ship, fitting: Fitting, order: Use) -> None:
        super().vet_use(draft, ship, fitting, order)
        draft.require(ship, "use systems")
        for other, _ in ordered_uses(ship, draft.book):
            if KINDS[other.type].bands(other):
                raise Refusal(f"{ship.name} is to fire its {other.name}, so it cannot be shrouded")


@declares(SHROUDED)
def shrouding(scene: Scene, ship: Ship, book: OrderBook) -> Iterator[str]:
    if in_use(ship, book, SHROUD):
        yield SHROUDED


@SCREENING.add(Screening.VAPOUR_SHROUD)
def vapour(scene: Scene, ship: Ship, origin: Point, level: int) -> int:
    """It outlasts its gland, to the end of the turn."""
    return MAX_SCREEN if SHROUDED in ship.effects else level


@PROMPTS.add()
def shroud(view: View, ship: Ship) -> Iterator[tuple[BattleOrder, str]]:
    if ship.working(SHROUD):
        yield Use(ship.id, SHROUD.upper()), "shroud: screen 2, but no fire"
