"""What a retro rocket does once it has hit, and how its firer steers it (Z9)."""

import re

from rulebook.battle.engine.order_rules import Draft
from rulebook.battle.engine.ordnance import (
    markers_of,
    remove_marker,
)
from rulebook.battle.engine.step import Step, during
from rulebook.battle.model.events import Noted
from rulebook.battle.model.geometry import CLOCK, along, turned
from rulebook.battle.model.pieces import Marker
from rulebook.battle.movement.cinematic import write_plot
from rulebook.battle.races.splaarg.fastenings import (
    STEERABLE,
    Steering,
    take_biddings,
)
from rulebook.battle.races.splaarg.retro_rockets import ROCKET, Burn, most_turn
from rulebook.battle.races.splaarg.shoves import pilot_of, set_velocity
from rulebook.battle.sequence import MovementPhase, OrdersPhase
from rulebook.orders.names import Refusal


def read_move(words: str) -> tuple[int, int] | None:
    """Points to starboard, and the change of speed."""
    move = words.replace(" ", "").replace("HOLD", "+0")
    found = re.fullmatch(r"([PS][0-9]{1,3})?([+-][0-9]{1,3})?", move)
    if not found:
        return None
    points, change = found.groups("0")
    return int(points.replace("P", "-").lstrip("S")), int(change)


def vet_move(draft: Draft, rocket: Marker, words: str) -> bool:
    if (move := read_move(words)) is None:
        return False
    host = draft.view.ship_by_id.get(rocket.host or "")
    if host and host.movement == "vector":
        raise Refusal("in vector movement a rocket pushes away from the side that it hit")
    thrust = Burn.of(rocket).thrust
    if abs(move[0]) + abs(move[1]) > thrust or abs(move[0]) > most_turn(thrust):
        raise Refusal(
            f"{rocket.id} has thrust {thrust}, of which {most_turn(thrust)} may turn its host"
        )
    return True


STEERABLE[ROCKET] = vet_move


def bidden_move(rocket: Marker) -> tuple[int, int]:
    """An order may have been written for a stronger rocket on the same ship."""
    thrust = Burn.of(rocket).thrust
    points, change = read_move(Steering.of(rocket).bidding) or (0, 0)
    points = max(-most_turn(thrust), min(most_turn(thrust), points))
    spare = thrust - abs(points)
    return points, max(-spare, min(spare, change))


@during(OrdersPhase.RETRO_ROCKETS_TAKE_THEIR_PLOTS)
def take_plots(step: Step) -> None:
    take_biddings(step, (ROCKET,), lambda words: read_move(words) is not None)


@during(MovementPhase.RETRO_ROCKETS_PUSH_SHIPS)
def push(step: Step) -> None:
    """Before its host's own plot. A marker's `facing` is the way it pushes, from the host's bow."""
    for rocket in (each for each in markers_of(step, ROCKET) if each.host):
        host = step.battle.ship_by_id[rocket.host or ""]
        ship = pilot_of(step.battle, host)
        if ship.orbit:
            move = "to no effect, so near a world"
        elif ship.movement == "vector":
            way, thrust = turned(host.facing, rocket.facing), Burn.of(rocket).thrust
            set_velocity(ship, along(ship.velocity, CLOCK[way], thrust))
            move = f"{thrust} towards {way}"
        else:
            points, change = bidden_move(rocket)
            ship.set_out(ship.at, turned(ship.facing, points), max(0, ship.speed + change))
            move = write_plot(points, change)
        tell_push(step, rocket, move)


def tell_push(step: Step, rocket: Marker, move: str) -> None:
    event = Noted(rocket.id, "Z9", f"pushes {{other}}: {move}", Steering.of(rocket).quarry)
    step.tell(event, *([step.battle.ship_by_id[rocket.host]] if rocket.host else []))
    if step.battle.turn >= Burn.of(rocket).last:
        remove_marker(step, rocket, "burns out")
