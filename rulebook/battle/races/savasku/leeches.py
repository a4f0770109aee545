"""Leech pods that have taken hold, on a ship of any race (A30, A31)."""

from collections.abc import Iterator

from rulebook.battle.engine.damage import DESTRUCTION, end_attack, inflict
from rulebook.battle.engine.effects import can
from rulebook.battle.engine.kinds import Harm
from rulebook.battle.engine.looks import ATTACKS, AttackLook
from rulebook.battle.engine.order_rules import PROMPTS
from rulebook.battle.engine.ordnance import (
    MarkerKind,
    marker_kind,
    markers_of,
    place_marker,
    remove_marker,
)
from rulebook.battle.engine.step import Step, during
from rulebook.battle.model.book import OrderBook
from rulebook.battle.model.events import Fired, Noted
from rulebook.battle.model.pieces import IN_THE_BATTLE, Known, Marker, Ship
from rulebook.battle.model.state import Scene, View
from rulebook.battle.phases.ending import BATTLE_OVER
from rulebook.battle.phases.repair import CHORES, DUTIES
from rulebook.battle.sequence import (
    BattleOver,
    CrewDuties,
    EndPhase,
    MovementPhase,
    ShipDestroyed,
)
from rulebook.orders.battle import BattleOrder, Repair

BITE = 2
MAX_EFFORT = 3  # parties, or points of power, on one leech
WORD = "LEECH"  # in a REPAIR order
LEECH_POD = marker_kind("leech pod", MarkerKind(solid=False))
LEECH_BITE = "leech"
ATTACKS[LEECH_BITE] = AttackLook("A30")


def leeches_on(scene: Scene, ship: Ship) -> list[Marker]:
    return [each for each in scene.markers if each.kind == LEECH_POD and each.host == ship.id]


def ordered_against_leeches(ship: Ship, book: OrderBook) -> bool:
    order = book.find(ship.id, Repair)
    return order is not None and WORD in order.systems


def fasten(step: Step, firer: Ship, target: Ship) -> None:
    place_marker(step, LEECH_POD, firer, target.at).host = target.id


@during(MovementPhase.LEECH_PODS_FOLLOW)
def ride(step: Step) -> None:
    for leech in markers_of(step, LEECH_POD):
        host = step.battle.ship_by_id[leech.host or ""]
        if can(host, "be seen"):
            leech.at = host.at
        if host.status not in IN_THE_BATTLE:
            remove_marker(step, leech, "is carried off, and dies")


@during(EndPhase.LEECH_PODS_FEED)
def feed(step: Step) -> None:
    """All that a ship's leeches do is one attack."""
    for leech in markers_of(step, LEECH_POD):
        host = step.battle.ship_by_id[leech.host or ""]
        if host.active and leech.placed < step.battle.turn:
            step.tell(Fired(leech.source, host.id, LEECH_BITE, leech.id, host.at, 0, BITE), host)
            inflict(step, host, [Harm([BITE])], leech.source)
    end_attack(step)


def kill_leeches(step: Step, ship: Ship, effort: int) -> int:
    """One roll for each leech while parties or power last. Returns how much was used."""
    left = effort
    for leech in leeches_on(step.battle, ship):
        if spent := min(left, MAX_EFFORT):
            left -= spent
            killed = step.roll() >= 7 - spent
            note = f"{'kills' if killed else 'fails to kill'} {leech.id}, needing {7 - spent}+"
            step.tell(Noted(ship.id, "A31", note), ship, needs=Known.EVERYTHING)
            if killed:
                remove_marker(step, leech, "dies")
    return effort - left


CHORES[WORD] = kill_leeches


@DUTIES.add(CrewDuties.LEECH_PODS_ARE_PURGED)
def unbidden(step: Step, ship: Ship, parties: int) -> int:
    return 0 if ordered_against_leeches(ship, step.book) else kill_leeches(step, ship, parties)


@DESTRUCTION.add(ShipDestroyed.LEECH_PODS_DIE)
def die_with_host(step: Step, ship: Ship) -> None:
    for leech in leeches_on(step.battle, ship):
        remove_marker(step, leech, "dies with its host")


@BATTLE_OVER.add(BattleOver.LEECH_PODS_DIE_OFF)
def die_off(step: Step) -> None:
    for leech in markers_of(step, LEECH_POD):
        remove_marker(step, leech, "dies")


@PROMPTS.add()
def purge(view: View, ship: Ship) -> Iterator[tuple[BattleOrder, str]]:
    if leeches_on(view, ship):
        yield Repair(ship.id, (WORD,)), "kill leech pods before any repairs"
