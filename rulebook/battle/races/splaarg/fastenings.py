"""Markers that cling to a ship, and the STEER order by which their sender directs them."""

from collections.abc import Callable

from rulebook.battle.damage import DESTRUCTION
from rulebook.battle.desk import Desk, order_rule
from rulebook.battle.effects import can
from rulebook.battle.events import Noted
from rulebook.battle.ordnance import remove_marker
from rulebook.battle.pieces import IN_THE_BATTLE, Marker, Ship
from rulebook.battle.state import Scene
from rulebook.battle.turn import Phase, Turn, during
from rulebook.orders.battle import Steer
from rulebook.orders.names import Refusal

QUARRY, BIDDING = "quarry", "bidding"  # keys of a marker's secrets

STEERABLE: dict[str, Callable[[Desk, Marker, str], bool]] = {}
"""By marker kind: whether those words are meant for such a marker. Each may raise `Refusal`."""


def fasten(turn: Turn, marker: Marker, host: Ship, rule: str) -> None:
    marker.host, marker.at = host.id, host.at
    turn.battle.eventful = True
    turn.tell(Noted(marker.id, rule, "fastens on {other}", host.id), host)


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
def vet_steer(desk: Desk, ship: Ship, order: Steer) -> None:
    markers = _steered(desk.view, ship, order)
    if not markers:
        raise Refusal(f"{ship.name} has no retro rocket or leeches on {order.target}")
    if not any(STEERABLE[marker.kind](desk, marker, order.bidding) for marker in markers):
        raise Refusal(
            f"{markers[0].id} cannot obey {order.bidding}: give a rocket a move, such as P1-2,"
            " and leeches HULL or SYSTEMS"
        )


def _steered(scene: Scene, ship: Ship, order: Steer) -> list[Marker]:
    return [marker for marker in steerable(scene, ship) if marker.secrets[QUARRY] == order.target]


def take_biddings(turn: Turn, kinds: tuple[str, ...], suits: Callable[[str], bool]) -> None:
    """Each marker keeps its last STEER order."""
    for order in turn.book.orders if turn.battle.markers else ():
        if isinstance(order, Steer) and suits(order.bidding):
            for marker in _steered(turn.battle, turn.battle.ship_by_id[order.ship], order):
                if marker.kind in kinds:
                    marker.secrets[BIDDING] = order.bidding


@during(Phase.START, 75)
@during(Phase.MOVEMENT, 69)
@during(Phase.END, 60)
def ride_along(turn: Turn) -> None:
    """They stay where they were last seen on a cloaked host, so as not to give it away."""
    for marker in list(turn.battle.markers):
        if host := turn.battle.ship_by_id.get(marker.host or ""):
            if not host.active:
                remove_marker(turn, marker, "is left behind")
            elif can(host, "be seen"):
                marker.at = host.at


@DESTRUCTION.add()
def die_with_host(turn: Turn, ship: Ship) -> None:
    for marker in [each for each in turn.battle.markers if each.host == ship.id]:
        remove_marker(turn, marker, "is lost with its host")
