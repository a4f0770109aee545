"""Deadfall torpedoes, which wake when a ship comes near (H28)."""

from rulebook.battle.engine.sight import obstruction
from rulebook.battle.engine.step import Step, during
from rulebook.battle.engine.terrain import (
    announce,
    features,
    name_of,
    remove,
    terrain,
)
from rulebook.battle.model.features import STILL, Feature
from rulebook.battle.model.geometry import (
    along,
    direction_to,
    distance,
    distance_to_line,
    shown,
    towards,
    within,
)
from rulebook.battle.model.shapes import disc
from rulebook.battle.sequence import StrikesPhase
from rulebook.battle.terrain.battlezone import Site, phenomenon, square_of
from rulebook.battle.terrain.hazards import (
    attack_dice,
    batter,
    nearest_ship,
)
from rulebook.battle.terrain.phenomena.strays import (
    ALARM_RANGE,
    Stray,
    first_loss,
    quarry,
    shoot_down,
)

TORPEDOES = "deadfall-torpedoes"
TORPEDO_RUN = 12


@terrain(TORPEDOES)
class DeadfallTorpedoes(Stray):
    title = "deadfall salvo"
    code = "TORP"
    rule = "H28"
    about = (
        "They wake when a ship ends its move within 12 MU and in sight, fly at it, and run straight"
        " on at 12 MU a turn. Each that point defence misses rolls an attack die."
    )

    def label(self, feature: Feature) -> str:
        return f"{feature.strength} deadfall torpedoes"


@phenomenon(TORPEDOES)
def lay_torpedoes(site: Site) -> None:
    site.put(TORPEDOES, lambda at: disc(at, 1), strength=site.step.roll() + 2)


@during(StrikesPhase.DEADFALL_TORPEDOES_RUN)
def torpedoes_run(step: Step) -> None:
    for salvo in features(step.battle, TORPEDOES):
        if salvo.drift == STILL:
            _wake(step, salvo)
        if salvo.drift != STILL:
            _run(step, salvo)


def _wake(step: Step, salvo: Feature) -> None:
    at = salvo.shape.centre
    near = [ship for ship in quarry(step) if within(distance(at, ship.at), ALARM_RANGE)]
    seen = [s for s in near if not obstruction(step.battle, at, s.at, ignoring="hulk")]
    if target := nearest_ship(step, at, seen):
        salvo.drift = along(STILL, direction_to(at, target.at), TORPEDO_RUN)
        announce(step, salvo, "wakes")


def _run(step: Step, salvo: Feature) -> None:
    start = salvo.shape.centre
    end = along(start, salvo.drift, 1)
    if loss := first_loss(step, salvo, end, bodies=True):
        end = towards(start, end, loss[0])
    crossed = [ship for ship in quarry(step) if within(distance_to_line(start, end, ship.at), 1)]
    for ship in sorted(crossed, key=lambda each: distance(start, each.at)):
        if salvo.strength and ship.active:
            salvo.strength = max(0, salvo.strength - shoot_down(step, ship, salvo))
            hits = attack_dice(step, salvo.strength)
            salvo.strength -= hits
            batter(step, salvo, ship, "is attacked by {it}", hits)
    salvo.shape = disc(end, 1)
    if loss or not salvo.strength:
        remove(step, salvo, f"is lost to {name_of(loss[1])}" if loss else "is spent")
    elif not square_of(step.battle).holds(end):
        remove(step, salvo, "has left the table")
    else:
        announce(step, salvo, f"runs on to {shown(end)}")
