"""How two saucers come to be docked, fail to, and part (Z12)."""

from collections.abc import Iterator

from rulebook.battle.boarding.prizes import STANDING_DOWN
from rulebook.battle.engine.beam_dice import roll_beam_dice
from rulebook.battle.engine.damage import DESTRUCTION, destroy, strike
from rulebook.battle.engine.effects import effect
from rulebook.battle.engine.kinds import Harm, in_use
from rulebook.battle.engine.order_rules import WARNINGS, Draft
from rulebook.battle.engine.ordnance import MarkerKind, marker_kind, place_marker, remove_marker
from rulebook.battle.engine.step import Step, during
from rulebook.battle.manoeuvres.docking import matched, why_not_dock
from rulebook.battle.model.events import Noted
from rulebook.battle.model.geometry import distance, within
from rulebook.battle.model.pieces import Marker, Ship
from rulebook.battle.model.state import Scene
from rulebook.battle.races.splaarg import nova_disc
from rulebook.battle.races.splaarg.saucers import is_saucer
from rulebook.battle.sequence import EndPhase, MovementPhase, ShipDestroyed, ShipStandsDown
from rulebook.orders.battle import Dock, Undock

RANGE = 1
DOCKS_ON, RETRIES_ON, BREAKS_CLEAR_ON = 2, 3, 5
COLLISION_DICE = 3
FOULED = marker_kind("fouled dock", MarkerKind(solid=False))  # between its source and its host
FOLLOWING = effect("following", "is docked, and flies with its partner", "move", "thrust", "jump")


def may_pair(ship: Ship, other: Ship) -> bool:
    return all(is_saucer(each) and each.size in ("escort", "cruiser") for each in (ship, other))


def fouled_with(scene: Scene, ship: Ship) -> Marker | None:
    fouls = (marker for marker in scene.markers if marker.kind == FOULED)
    return next((marker for marker in fouls if ship.id in (marker.source, marker.host)), None)


def _alongside(ship: Ship, other: Ship) -> bool:
    return matched(ship, other) and within(distance(ship.at, other.at), RANGE)


def _tell(step: Step, ship: Ship, note: str, other: Ship) -> None:
    step.tell(Noted(ship.id, "Z12", note, other.id), ship, other)


@during(MovementPhase.SAUCERS_DOCK)
def dock(step: Step) -> None:
    battle, tried = step.battle, set[str]()
    for foul in [marker for marker in battle.markers if marker.kind == FOULED]:
        ship, other = battle.ship_by_id[foul.source], battle.ship_by_id[foul.host or ""]
        if foul in battle.markers:
            tried |= {ship.id, other.id}
            remove_marker(step, foul, "is cleared")
            _after_fouling(step, ship, other)
    for ship in battle.active_ships():
        order = step.book.find(ship.id, Dock)
        if (
            order
            and ship.id not in tried
            and may_pair(ship, other := battle.ship_by_id[order.host])
        ):
            mutual = step.book.find(other.id, Dock) == Dock(other.id, ship.id)
            free = ship.active and other.active and not why_not_dock(battle, ship, other)
            if mutual and free and other.id not in tried and _alongside(ship, other):
                tried |= {ship.id, other.id}
                _attempt(step, ship, other, DOCKS_ON)
            else:
                note = (
                    "fails to dock: it and {other} must both order it, and end within 1 MU on one"
                    " course and speed"
                )
                step.tell_friends(Noted(ship.id, "Z12", note, other.id), ship.side)


def _after_fouling(step: Step, ship: Ship, other: Ship) -> None:
    """They try again while they stay together, unless either says UNDOCK."""
    if not (ship.active and other.active):
        return
    if _alongside(ship, other) and not any(step.book.find(s.id, Undock) for s in (ship, other)):
        _attempt(step, ship, other, RETRIES_ON)
    elif step.roll() >= BREAKS_CLEAR_ON:
        _tell(step, ship, "breaks cleanly away from {other}", other)
    else:
        harms = [roll_beam_dice(step, COLLISION_DICE) for _ in (ship, other)]
        _tell(step, ship, "collides with {other} in breaking away", other)
        strike(step, ship, harms[0], other.id)
        strike(step, other, harms[1], ship.id)


def _attempt(step: Step, ship: Ship, other: Ship, needed: int) -> None:
    if any(nova_disc.ENGAGED in each.effects for each in (ship, other)):
        _tell(step, ship, "docks with {other} through a nova disc", other)
        destroy(step, ship, ship.id)
        destroy(step, other, other.id)
    elif step.roll() >= needed:
        join(ship, other)
        _tell(step, ship, "docks with {other}", other)
    else:
        _tell(step, ship, "fouls {other} in docking", other)
        strike(step, ship, Harm([1]), other.id)
        strike(step, other, Harm([1]), ship.id)
        if ship.active and other.active:
            place_marker(step, FOULED, ship, other.at).host = other.id


def join(ship: Ship, other: Ship) -> None:
    """The larger leads, and takes the pair's plots."""
    leader, follower = sorted((ship, other), key=lambda s: (-s.design.mass, not s.working("cloak")))
    leader.partner, follower.partner, follower.host = follower.id, leader.id, leader.id
    follower.at, follower.effects[FOLLOWING] = leader.at, 0


@DESTRUCTION.add(ShipDestroyed.DOCKED_SAUCERS_PART)
@STANDING_DOWN.add(ShipStandsDown.DOCKED_SAUCERS_PART)
def part(step: Step, ship: Ship) -> None:
    for each in step.battle.with_partner(ship) if ship.partner else ():
        each.partner = each.host = each.shared_thrust = None
        each.effects.pop(FOLLOWING, None)


@during(EndPhase.SAUCERS_UNDOCK)
def undock(step: Step) -> None:
    for ship in step.battle.active_ships():
        if ship.partner:
            partner = step.battle.ship_by_id[ship.partner]
            if (
                step.book.find(ship.id, Undock)
                or not partner.active
                or step.battle.hostile(ship.side, partner.side)
            ):
                part(step, ship)
                _tell(step, ship, "casts off from {other}", partner)


@WARNINGS.add()
def dockings(draft: Draft) -> Iterator[str]:
    view, book = draft.view, draft.book
    for order in (each for each in book.orders if isinstance(each, Dock)):
        ship, other = view.ship_by_id[order.ship], view.ship_by_id[order.host]
        if draft.stage != "orders" or not may_pair(ship, other):
            continue
        if other.side == view.tag and book.find(other.id, Dock) != Dock(other.id, ship.id):
            yield f"Saucers dock only if both order it: add DOCK {other.id} WITH {ship.id}"
        if in_use(ship, book, nova_disc.TYPE):
            yield f"Docking with the nova disc of {ship.id} engaged will destroy both ships"
