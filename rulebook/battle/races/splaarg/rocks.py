"""Driving an asteroid with a retro rocket (Z9)."""

from rulebook.battle.engine.effects import can
from rulebook.battle.engine.gunnery import FIRE_CONTROL
from rulebook.battle.engine.kinds import KINDS
from rulebook.battle.engine.ordnance import markers_of
from rulebook.battle.engine.sight import obstruction
from rulebook.battle.engine.step import Step, during
from rulebook.battle.model import routine
from rulebook.battle.model.events import Noted
from rulebook.battle.model.features import STILL
from rulebook.battle.model.geometry import (
    CLOCK,
    along,
    clock_to,
    direction_to,
    distance,
    turned,
    within,
)
from rulebook.battle.movement.cinematic import write_plot
from rulebook.battle.races.splaarg.fastenings import Steering
from rulebook.battle.races.splaarg.munitions import shots_of_all
from rulebook.battle.races.splaarg.retro_rockets import RANGE, ROCKET, TYPE, asteroid, burn, ignite
from rulebook.battle.races.splaarg.rocket_burns import bidden_move, tell_push
from rulebook.battle.races.splaarg.shoves import swung
from rulebook.battle.sequence import FirePhase, MovementPhase
from rulebook.battle.systems.sensors import reveal_to_all
from rulebook.orders.battle import Cease

MASS = 40


@during(FirePhase.RETRO_ROCKETS_ARE_FIRED_AT_ROCKS)
def fire_at_rocks(step: Step) -> None:
    for ship, rocket, order in shots_of_all(step, TYPE):
        rock = asteroid(step.battle, order.target)
        ready = can(ship, "fire") and ship.working(FIRE_CONTROL)
        if not (rock and ready) or step.book.find(ship.id, Cease):
            continue
        at = rock.shape.centre
        if within(distance(ship.at, at), RANGE) and obstruction(step.battle, ship.at, at) in (
            None,
            rock,
        ):
            reveal_to_all(step, ship)
            KINDS[TYPE].pay(step, ship, rocket)
            marker = ignite(step, ship, at, rock.id, burn(rocket, MASS, light=False))
            marker.facing = clock_to(ship.at, at)
            step.tell(Noted(marker.id, "Z9", f"{routine.FASTENS} {{other}}", rock.id))


@during(MovementPhase.RETRO_ROCKETS_PUSH_ROCKS)
def push_rocks(step: Step) -> None:
    """A rock that is at rest sets out away from the firer."""
    for rocket in markers_of(step, ROCKET):
        if rock := asteroid(step.battle, Steering.of(rocket).quarry):
            (points, change), speed = bidden_move(rocket), distance(STILL, rock.drift)
            course = direction_to(STILL, rock.drift) if speed else CLOCK[rocket.facing]
            rock.drift = along(STILL, swung(course, points), max(0, speed + change))
            rocket.at, rocket.facing = (
                along(rock.shape.centre, rock.drift, 1),
                turned(rocket.facing, points),
            )
            tell_push(step, rocket, write_plot(points, change))
