"""Retro rockets (Z9)."""

import re

from rulebook.battle.desk import Desk
from rulebook.battle.events import Noted
from rulebook.battle.geometry import CLOCK, along, arc_of, turned
from rulebook.battle.gunnery import Shot, Weapon, screen_level
from rulebook.battle.kinds import Band, Harm, system
from rulebook.battle.movement.cinematic import write_plot
from rulebook.battle.ordnance import (
    MarkerKind,
    marker_kind,
    markers_of,
    place_marker,
    remove_marker,
)
from rulebook.battle.phases.fire import VOLLEY_ROLLED, Volley
from rulebook.battle.pieces import Fitting, Marker, Ship
from rulebook.battle.races.splaarg.fastenings import (
    BIDDING,
    QUARRY,
    STEERABLE,
    fasten,
    take_biddings,
)
from rulebook.battle.races.splaarg.munitions import Munition
from rulebook.battle.races.splaarg.saucers import original
from rulebook.battle.races.splaarg.shoves import pilot_of, set_velocity, side_of
from rulebook.battle.turn import Phase, Turn, during
from rulebook.orders.battle import Use
from rulebook.orders.names import Refusal
from rulebook.ships.design import ARCS, Arc, System

TYPE = "retro_rocket"
RANGE = 24
HITS_ON = 3
MOST_THRUST = 6
NUISANCE = 0.01  # as damage, so that gunners add a rocket to a volley but never choose by it
ROCKET = marker_kind("retro rocket", MarkerKind(solid=False))


@system(TYPE)
class RetroRocket(Munition, Weapon):
    short = "rocket"
    use_stages = ("orders", "fire")

    def label(self, fitting: Fitting) -> str:
        return ROCKET if original(fitting) else f"mass-{fitting.number('mass')} {ROCKET}"

    def arcs(self, system: System) -> tuple[Arc, ...]:
        return ARCS

    def loads(self, fitting: Fitting) -> dict[str, int]:
        return {} if original(fitting) else {fitting.name: 1}

    def bands(self, fitting: Fitting) -> list[Band]:
        return [Band(RANGE, "hits on 3+, and pushes the target")]

    def armament(self, ship: Ship, fitting: Fitting) -> bool:
        return False

    def expected(self, fitting: Fitting, length: float, screen: int) -> float:
        return NUISANCE

    def roll(self, turn: Turn, shot: Shot, screen: int) -> Harm:
        return Harm()

    def forms(self, fitting: Fitting | None) -> tuple[str, ...]:
        return ("AT target",)

    def is_shot(self, order: Use) -> bool:
        return bool(order.target)

    def vet_shot(self, desk: Desk, ship: Ship, fitting: Fitting, order: Use) -> None:
        desk.require(ship, "fire")
        if not order.target or order.options:
            raise Refusal(
                f"name a ship: USE {ship.id} {order.system} AT ship. STEER it once it hits"
            )
        desk.enemy(order.target)


def burn(rocket: Fitting, mass: int, light: bool) -> tuple[int, int]:
    """Its thrust on a target, and for how many turns."""
    if original(rocket):
        return 1, 2 if light else 1
    return min(MOST_THRUST, 40 * rocket.number("mass") // mass), 2


def most_turn(thrust: int) -> int:
    return (thrust + 1) // 2


@VOLLEY_ROLLED.add()
def clamp_on(turn: Turn, firer: Ship, target: Ship, volley: Volley) -> Volley:
    for rocket in (shot.fitting for shot, _ in volley if shot.fitting.type == TYPE):
        adrift = not target.thrust and target.design.role != "base"
        sitting = adrift and not screen_level(turn.battle, target, firer.at)
        if not sitting and turn.roll() < HITS_ON:
            turn.tell(Noted(firer.id, "Z9", "misses {other} with its rocket", target.id), target)
            continue
        thrust, turns = burn(rocket, target.design.mass, target.size in ("escort", "cruiser"))
        marker = place_marker(turn, ROCKET, firer, target.at)
        # Unless steered, it turns the target away from the firer and brakes it.
        away = -side_of(target.at, target.course, firer.at) * most_turn(thrust)
        hit = ARCS.index(arc_of(target.at, target.facing, firer.at))
        marker.facing, marker.note = turned(6, 2 * hit), f"thrust {thrust}"
        marker.secrets = {
            QUARRY: target.id,
            BIDDING: write_plot(away, abs(away) - thrust),
            "thrust": str(thrust),
            "last": str(turn.battle.turn + turns),
        }
        fasten(turn, marker, target, "Z9")
    return volley


def read_move(words: str) -> tuple[int, int] | None:
    """Points to starboard, and the change of speed."""
    move = words.replace(" ", "").replace("HOLD", "+0")
    found = re.fullmatch(r"([PS][0-9]{1,3})?([+-][0-9]{1,3})?", move)
    if not found:
        return None
    points, change = found.groups("0")
    return int(points.replace("P", "-").lstrip("S")), int(change)


def vet_move(desk: Desk, rocket: Marker, words: str) -> bool:
    if (move := read_move(words)) is None:
        return False
    host = desk.view.ship_by_id.get(rocket.host or "")
    if host and host.movement == "vector":
        raise Refusal("in vector movement a rocket pushes away from the side that it hit")
    thrust = int(rocket.secrets["thrust"])
    if abs(move[0]) + abs(move[1]) > thrust or abs(move[0]) > most_turn(thrust):
        raise Refusal(
            f"{rocket.id} has thrust {thrust}, of which {most_turn(thrust)} may turn its host"
        )
    return True


STEERABLE[ROCKET] = vet_move


def _within_thrust(rocket: Marker) -> tuple[int, int]:
    """An order may have been written for a stronger rocket on the same ship."""
    thrust = int(rocket.secrets["thrust"])
    points, change = read_move(rocket.secrets[BIDDING]) or (0, 0)
    points = max(-most_turn(thrust), min(most_turn(thrust), points))
    spare = thrust - abs(points)
    return points, max(-spare, min(spare, change))


@during(Phase.MOVEMENT, 9)
def push(turn: Turn) -> None:
    """Before its host's own plot. A marker's `facing` is the way it pushes, from the host's bow."""
    take_biddings(turn, (ROCKET,), lambda words: read_move(words) is not None)
    for rocket in markers_of(turn, ROCKET):
        host = turn.battle.ship_by_id[rocket.host or ""]
        ship = pilot_of(turn.battle, host)
        if ship.movement == "vector":
            way, thrust = turned(host.facing, rocket.facing), int(rocket.secrets["thrust"])
            set_velocity(ship, along(along((0, 0), ship.course, ship.speed), CLOCK[way], thrust))
            move = f"{thrust} towards {way}"
        else:
            points, change = _within_thrust(rocket)
            ship.set_out(ship.at, turned(ship.facing, points), max(0, ship.speed + change))
            move = write_plot(points, change)
        turn.tell(Noted(rocket.id, "Z9", f"pushes {{other}}: {move}", host.id), host)
        if turn.battle.turn >= int(rocket.secrets["last"]):
            remove_marker(turn, rocket, "burns out")
