"""Ships that start a battle in a tender's bay (C27, X6)."""

from collections.abc import Iterator

from rulebook.battle.engine.effects import can
from rulebook.battle.engine.order_rules import PROMPTS, WARNINGS, Draft
from rulebook.battle.engine.step import Step, during
from rulebook.battle.model.events import Noted
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.state import View
from rulebook.battle.sequence import DeploymentPhase
from rulebook.battle.systems.tenders import TENDER_BAY, berths, guests
from rulebook.orders.battle import BattleOrder, Deploy, Dock, Launch, Undock
from rulebook.orders.names import Refusal


def vet_passage(draft: Draft, ship: Ship, tender: Ship) -> None:
    """A DOCK order that is given while ships deploy."""
    if ship.status != "undeployed" or ship.design.role == "base":
        raise Refusal(f"{ship.name} has its own place, and cannot start in a bay")
    ready = tender.status in ("undeployed", "active") and can(tender, "fight on")
    if tender.id == ship.id or tender.side != ship.side or not (ready and berths(tender)):
        raise Refusal(f"{ship.name} can start docked only in the bay of one of your tenders")
    if draft.book.find(tender.id, Dock) or _passengers(draft, ship):
        raise Refusal("a ship in a bay cannot carry another")
    others = [each for each in _passengers(draft, tender) if each.id != ship.id]
    room = berths(tender) - sum(each.design.mass for each in others)
    if ship.design.mass > room:
        raise Refusal(
            f"{ship.name} has mass {ship.design.mass}, and {tender.name} has room for {room}"
        )


def _passengers(draft: Draft, tender: Ship) -> list[Ship]:
    booked = (o.ship for o in draft.book.orders if isinstance(o, Dock) and o.host == tender.id)
    return [*guests(draft.view, tender, "stowed"), *(draft.view.ship_by_id[id] for id in booked)]


@during(DeploymentPhase.PASSENGERS_GO_ABOARD)
def stow_passengers(step: Step) -> None:
    for ship in step.battle.ships:
        if order := step.book.find(ship.id, Dock):
            ship.status, ship.host = "stowed", order.host
            step.tell(Noted(ship.id, "C27", "starts in the bay of {other}", order.host), ship)


@WARNINGS.add()
def orders_that_a_passenger_ignores(draft: Draft) -> Iterator[str]:
    view, book = draft.view, draft.book
    for ship in view.undeployed(view.tag):
        if book.find(ship.id, Dock):
            if book.find(ship.id, Deploy):
                yield f"{ship.id} starts in a bay, so its DEPLOY will not be used"
            if any(
                book.find(group.id, Launch) for group in view.groups if group.carrier == ship.id
            ):
                yield f"{ship.id} starts in a bay, so its fighters will not launch"


@PROMPTS.add()
def berths_on_offer(view: View, ship: Ship) -> Iterator[tuple[BattleOrder, str]]:
    for tender in view.ships if ship.status == "undeployed" else ():
        if tender.side == ship.side and tender.working(TENDER_BAY):
            yield Dock(ship.id, tender.id), f"start in the bay of {tender.name}"
    for passenger in guests(view, ship, "stowed"):
        yield Undock(passenger.id), f"launch {passenger.name} from the bay"
