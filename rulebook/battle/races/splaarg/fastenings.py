"""Markers that cling to a ship, and the STEER order by which their sender directs them."""

from collections.abc import Callable

from rulebook.battle.engine.damage import DESTRUCTION
from rulebook.battle.engine.effects import can
from rulebook.battle.engine.order_rules import Draft, order_rule
from rulebook.battle.engine.ordnance import remove_marker
from rulebook.battle.engine.step import Step, during
from rulebook.battle.model import routine
from rulebook.battle.model.events import Noted
from rulebook.battle.model.pieces import IN_THE_BATTLE, Marker, Ship
from rulebook.battle.model.private_state import MarkerSecrets
from rulebook.battle.model.state import Scene
from rulebook.battle.sequence import EndPhase, MovementPhase, ShipDestroyed, StartPhase
from rulebook.orders.battle import Steer
from rulebook.orders.names import Refusal

STEERABLE: dict[str, Callable[[Draft, Marker, str], bool]] = {}
"""By marker kind: whether those words are meant for such a marker. Each may raise `Refusal`."""


class Steering(MarkerSecrets, frozen=True):
    quarry: str  # the ship or rock that it is after, or on
    bidding: str  # the words of its last STEER order


def fasten(step: Step, marker: Marker, host: Ship, rule: str) -> None:
    marker.host, marker.at = host.id, host.at
    step.battle.eventful = True
    step.tell(Noted(marker.id, rule, f"{routine.FASTENS} {{other}}", host.id), host)


def fastened_on(scene: Scene, ship: Ship, *kinds: str) -> list[Marker]:
    return [marker for marker in scene.markers if marker.host == ship.id and marker.kind in kinds]


def steerable(scene: Scene, ship: Ship) -> list[Marker]:
    """Those of its side that the ship sent, or whose sender is gone."""
    return [
        marker
        for marker in scene.markers
        if marker.kind in STEERABLE
        and marker.side == ship.side
        and (marker.source == ship.id or not scene.ship_by_id[marker.source].active)
    ]


@order_rule(Steer, "steer", statuses=IN_THE_BATTLE, several=True)
def vet_steer(draft: Draft, ship: Ship, order: Steer) -> None:
    markers = _steered(draft.view, ship, order)
    if not markers:
        raise Refusal(f"{ship.name} has no retro rocket or leeches on {order.target}")
    if not any(STEERABLE[marker.kind](draft, marker, order.bidding) for marker in markers):
        raise Refusal(
            f"{markers[0].id} cannot obey {order.bidding}: give a rocket a move, such as P1-2,"
            " and leeches HULL or SYSTEMS"
        )


def _steered(scene: Scene, ship: Ship, order: Steer) -> list[Marker]:
    return [
        marker for marker in steerable(scene, ship) if Steering.of(marker).quarry == order.target
    ]


def take_biddings(step: Step, kinds: tuple[str, ...], suits: Callable[[str], bool]) -> None:
    """Each marker keeps its last STEER order."""
    for order in step.book.orders if step.battle.markers else ():
        if isinstance(order, Steer) and suits(order.bidding):
            for marker in _steered(step.battle, step.battle.ship_by_id[order.ship], order):
                if marker.kind in kinds:
                    Steering(order.target, order.bidding).store(marker)


@during(StartPhase.CLINGING_MARKERS_FOLLOW)
@during(MovementPhase.CLINGING_MARKERS_FOLLOW)
@during(EndPhase.CLINGING_MARKERS_FOLLOW)
def ride_along(step: Step) -> None:
    """They stay where they were last seen on a cloaked host, so as not to give it away."""
    for marker in list(step.battle.markers):
        if host := step.battle.ship_by_id.get(marker.host or ""):
            if not host.active:
                remove_marker(step, marker, "is left behind")
            elif can(host, "be seen"):
                marker.at = host.at


@DESTRUCTION.add(ShipDestroyed.CLINGING_MARKERS_DIE)
def die_with_host(step: Step, ship: Ship) -> None:
    for marker in [each for each in step.battle.markers if each.host == ship.id]:
        remove_marker(step, marker, "is lost with its host")
