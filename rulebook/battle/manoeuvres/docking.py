"""Docking (X29), and the tugs and tenders that carry ships through FTL (X6)."""

from msgspec.structs import replace

from rulebook.battle.boarding.prizes import STANDING_DOWN
from rulebook.battle.engine.damage import DESTRUCTION, destroy
from rulebook.battle.engine.effects import can, effect
from rulebook.battle.engine.flight import coast
from rulebook.battle.engine.gunnery import SCREENING, Screening
from rulebook.battle.engine.order_rules import Draft, absence, order_rule
from rulebook.battle.engine.race_rules import rules_of
from rulebook.battle.engine.step import Step, during
from rulebook.battle.manoeuvres.ftl_exit import JUMPING, POWERING_UP
from rulebook.battle.manoeuvres.passengers import vet_passage
from rulebook.battle.model.events import Appeared, Left, Noted
from rulebook.battle.model.geometry import Point, distance, within
from rulebook.battle.model.pieces import Ship, Status
from rulebook.battle.model.state import Scene, Stage
from rulebook.battle.phases.movement import make_move
from rulebook.battle.sequence import (
    DeploymentPhase,
    EndPhase,
    MovementPhase,
    ShipDestroyed,
    ShipStandsDown,
    VettingOrder,
)
from rulebook.battle.systems.screen import generators
from rulebook.battle.systems.tenders import TENDER_BAY, berths, guests
from rulebook.orders.battle import Dock, Undock
from rulebook.orders.names import Refusal

RANGE = 3
DOCKED = effect("docked", "is docked", "move", "thrust", "jump", "ram")
_STAGES: tuple[Stage, ...] = ("deploy", "orders")
_STATUSES: tuple[Status, ...] = ("undeployed", "active")


@order_rule(Dock, "dock", stages=_STAGES, statuses=_STATUSES, vetted=VettingOrder.LAUNCH_AND_DOCK)
def vet_dock(draft: Draft, ship: Ship, order: Dock) -> None:
    host = draft.friend(order.host)
    if draft.stage == "deploy":
        vet_passage(draft, ship, host)
    elif not host.active:
        raise Refusal(f"{host.id} {absence(host)}")
    elif reason := why_not_dock(draft.view, ship, host):
        raise Refusal(reason)


def why_not_dock(scene: Scene, ship: Ship, host: Ship) -> str | None:
    if host.id == ship.id or ship.design.role == "base":
        return f"{ship.name} cannot dock with {host.name}"
    if ship.host or host.host or guests(scene, ship, "active") or guests(scene, ship, "stowed"):
        return f"{ship.name} or {host.name} is already docked, or carrying a ship"
    for each in (ship, host):
        if POWERING_UP in each.effects or JUMPING in each.effects or not can(each, "be seen"):
            return f"{each.name} cannot dock while cloaked or jumping"
    return None


@order_rule(Undock, "dock", statuses=("active", "stowed"), vetted=VettingOrder.LAUNCH_AND_DOCK)
def vet_undock(draft: Draft, ship: Ship, order: Undock) -> None:
    if not (ship.host or ship.partner):
        raise Refusal(f"{ship.name} is not docked")
    if ship.active or not ship.host:
        return
    tender = draft.view.ship_by_id[ship.host]
    if not tender.active:
        raise Refusal(f"{tender.id} {absence(tender)}")
    if reason := draft.hindrance(tender, "launch fighters"):
        raise Refusal(f"{reason}, so it cannot launch a ship")
    if not tender.working(TENDER_BAY):
        raise Refusal(f"{tender.name} has no working tender bay")
    for other in guests(draft.view, tender, "stowed"):
        if other.id != ship.id and draft.book.find(other.id, Undock):
            raise Refusal(f"{tender.name} launches one ship a turn, and is launching {other.id}")


def _match(ship: Ship, host: Ship) -> None:
    ship.at, ship.course, ship.speed = host.at, host.course, host.speed
    ship.orbit = host.orbit
    ship.facing = host.facing if host.speed or not ship.active else ship.facing


@during(DeploymentPhase.DOCKED_SHIPS_FOLLOW)
@during(MovementPhase.DOCKED_SHIPS_FOLLOW)
@during(MovementPhase.DOCKED_SHIPS_FOLLOW_JUMPS)
def follow_hosts(step: Step) -> None:
    for ship in step.battle.ships:
        if not (ship.host and (host := step.battle.ship_by_id[ship.host]).active):
            continue
        if ship.active and ship.id not in step.paths and host.id in step.paths:
            _match(ship, host)
            legs = step.paths[host.id]
            make_move(step, ship, replace(coast(ship), legs=legs, end=host.at, orbit=host.orbit))
        elif ship.status == "stowed" or ship.active:
            _match(ship, host)


@during(MovementPhase.SHIPS_DOCK_AND_LEAVE_TENDERS)
def dock_and_launch(step: Step) -> None:
    for ship in step.battle.ships:
        if ship.status == "stowed" and ship.host and step.book.find(ship.id, Undock):
            _launch(step, ship, step.battle.ship_by_id[ship.host])
        elif ship.active and (order := step.book.find(ship.id, Dock)):
            host = step.battle.ship_by_id[order.host]
            if not rules_of(ship).pairs_with(ship, host):
                _dock(step, ship, host)


def _open_bay(tender: Ship) -> bool:
    """Claim the tender's one launch or recovery of this turn."""
    tender_bays = tender.working(TENDER_BAY)
    if not tender_bays or any(bay.used for bay in tender_bays):
        return False
    tender_bays[0].used = tender.active and can(tender, "recover fighters")
    return tender_bays[0].used


def _launch(step: Step, ship: Ship, tender: Ship) -> None:
    if _open_bay(tender):
        ship.status, ship.host = "active", None
        step.tell(Appeared(ship.id, "is launched", ship.at, ship.facing, ship.speed), ship)


def matched(ship: Ship, other: Ship) -> bool:
    """On the same course at the same speed, or both stopped."""
    same_course = not ship.speed or within(distance(ship.course, other.course), 0)
    return ship.speed == other.speed and same_course


def _dock(step: Step, ship: Ship, host: Ship) -> None:
    near = host.active and within(distance(ship.at, host.at), RANGE)
    if not (matched(ship, host) and near) or why_not_dock(step.battle, ship, host):
        note = "fails to dock: it must end within 3 MU of {other}, on its course and speed"
        step.tell_friends(Noted(ship.id, "X29", note, host.id), ship.side)
        return
    load = sum(each.design.mass for each in (ship, *guests(step.battle, host, "stowed")))
    _match(ship, host)
    ship.host = host.id
    if load <= berths(host) and _open_bay(host):
        step.tell(Left(ship.id, "is taken into a tender's bay"), ship)
        ship.status = "stowed"
    else:
        ship.effects[DOCKED] = 0
        step.tell(Noted(ship.id, "X29", "docks with {other}", host.id), ship, host)


@during(EndPhase.SHIPS_CAST_OFF)
def cast_off(step: Step) -> None:
    for ship in step.battle.ships:
        if DOCKED in ship.effects and ship.host and ship.status != "jumped":
            parted = not (ship.active and step.battle.ship_by_id[ship.host].active)
            if parted or step.book.find(ship.id, Undock):
                del ship.effects[DOCKED]
                ship.host = None
                step.note(ship, "X29", "casts off")


@STANDING_DOWN.add(ShipStandsDown.DOCKED_SHIPS_ARE_CUT_LOOSE)
def cut_loose(step: Step, ship: Ship) -> None:
    for each in (ship, *guests(step.battle, ship, "active")):
        each.host = None
        each.effects.pop(DOCKED, None)


@DESTRUCTION.add(ShipDestroyed.SHIPS_IN_ITS_BAYS_DIE)
def die_with_tender(step: Step, tender: Ship) -> None:
    for ship in guests(step.battle, tender, "stowed"):
        destroy(step, ship, ship.id)


@SCREENING.add(Screening.SHELTER_OF_A_BASE)
def shelter_of_a_base(scene: Scene, ship: Ship, origin: Point, level: int) -> int:
    host = scene.ship_by_id.get(ship.host) if ship.host else None
    if host and host.active and host.design.role == "base":
        return max(level, generators(scene, host, origin, 0))
    return level
