"""Retro rockets (Z9)."""

from rulebook.battle.engine.forms import TARGET, Form
from rulebook.battle.engine.gunnery import Shot, Weapon, own_screen
from rulebook.battle.engine.kinds import Band, Harm, system
from rulebook.battle.engine.looks import Symbol, ring
from rulebook.battle.engine.order_rules import Draft
from rulebook.battle.engine.ordnance import (
    MarkerKind,
    marker_kind,
    place_marker,
)
from rulebook.battle.engine.step import Step
from rulebook.battle.engine.terrain import features
from rulebook.battle.model.events import Noted
from rulebook.battle.model.features import Feature
from rulebook.battle.model.geometry import Point, arc_of, turned
from rulebook.battle.model.pieces import Fitting, Marker, Ship
from rulebook.battle.model.state import Scene
from rulebook.battle.movement.cinematic import write_plot
from rulebook.battle.phases.fire import VOLLEY_ROLLED, Volley
from rulebook.battle.races.splaarg.fastenings import (
    Steering,
    fasten,
)
from rulebook.battle.races.splaarg.munitions import Munition
from rulebook.battle.races.splaarg.saucers import original
from rulebook.battle.races.splaarg.shoves import side_of
from rulebook.battle.sequence import VolleyRolled
from rulebook.battle.terrain.places.asteroids import ASTEROID
from rulebook.orders.battle import Use
from rulebook.orders.names import Refusal
from rulebook.ships.design import ARCS, Arc, System

TYPE = "retro_rocket"
RANGE = 24
HITS_ON = 3
MAX_THRUST = 6
NUISANCE = 0.01  # as damage, so that gunners add a rocket to a volley but never choose by it
ROCKET = marker_kind("retro rocket", MarkerKind(solid=False))


class Burn(Steering, frozen=True):
    thrust: int
    last: int  # the turn on which it burns out


@system(TYPE)
class RetroRocket(Munition, Weapon):
    short = "rocket"
    use_stages = ("orders", "fire")
    symbol = Symbol(ring(11), "M0 8 3 3V-4L5-7H-5L-3-4V3Z")
    reminder = "Retro rocket: 24″, hits on 3+; you plot extra thrust for the target."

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

    def roll(self, step: Step, shot: Shot, screen: int) -> Harm:
        return Harm()

    def shot_forms(self, ship: Ship, fitting: Fitting) -> tuple[Form, ...]:
        return (Form(f"Fire a {self.label(fitting)}", (TARGET,)),)

    def is_shot(self, order: Use) -> bool:
        return bool(order.target)

    def vet_shot(self, draft: Draft, ship: Ship, fitting: Fitting, order: Use) -> None:
        draft.require(ship, "fire")
        if not order.target or order.options:
            raise Refusal(
                f"name a ship: USE {ship.id} {order.system} AT ship. STEER it once it hits"
            )
        if not asteroid(draft.view, order.target):
            draft.enemy(order.target)


def asteroid(scene: Scene, name: str | None) -> Feature | None:
    return next((rock for rock in features(scene, ASTEROID) if rock.id == name), None)


def ignite(step: Step, firer: Ship, at: Point, target: str, burning: tuple[int, int]) -> Marker:
    """Unless it is steered, it only speeds its host up."""
    (thrust, turns), marker = burning, place_marker(step, ROCKET, firer, at)
    marker.note = f"thrust {thrust}"
    Burn(target, write_plot(0, thrust), thrust, step.battle.turn + turns).store(marker)
    return marker


def burn(rocket: Fitting, mass: int, light: bool) -> tuple[int, int]:
    """Its thrust on a target, and for how many turns."""
    if original(rocket):
        return 1, 2 if light else 1
    return min(MAX_THRUST, 40 * rocket.number("mass") // mass), 2


def most_turn(thrust: int) -> int:
    return (thrust + 1) // 2


@VOLLEY_ROLLED.add(VolleyRolled.RETRO_ROCKETS_CLAMP_ON)
def clamp_on(step: Step, firer: Ship, target: Ship, volley: Volley) -> Volley:
    for rocket in (shot.fitting for shot, _ in volley if shot.fitting.type == TYPE):
        adrift = not target.thrust and target.design.role != "base"
        sitting = adrift and not own_screen(step.battle, target, firer.at)
        if not sitting and step.roll() < HITS_ON:
            step.tell(Noted(firer.id, "Z9", "misses {other} with its rocket", target.id), target)
            continue
        burning = burn(rocket, target.design.mass, target.size in ("escort", "cruiser"))
        marker, thrust = ignite(step, firer, target.at, target.id, burning), burning[0]
        # A ship is better turned away from the firer, and braked.
        away = -side_of(target.at, target.course, firer.at) * most_turn(thrust)
        Steering(target.id, write_plot(away, abs(away) - thrust)).store(marker)
        marker.facing = turned(6, 2 * ARCS.index(arc_of(target.at, target.facing, firer.at)))
        fasten(step, marker, target, "Z9")
    return volley
