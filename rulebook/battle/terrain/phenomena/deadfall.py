"""Deadfall torpedoes, which wake when a ship comes near (H28)."""

from rulebook.battle.geometry import (
    along,
    direction_to,
    distance,
    distance_to_line,
    shown,
    towards,
    within,
)
from rulebook.battle.terrain.battlezone import Site, phenomenon, square_of
from rulebook.battle.terrain.features import STILL, Feature
from rulebook.battle.terrain.hazards import (
    attack_dice,
    batter,
    nearest_ship,
)
from rulebook.battle.terrain.kinds import (
    announce,
    features,
    name_of,
    remove,
    terrain,
)
from rulebook.battle.terrain.phenomena.strays import (
    ALARM_RANGE,
    Stray,
    first_loss,
    quarry,
    shoot_down,
)
from rulebook.battle.terrain.shapes import disc
from rulebook.battle.terrain.sight import obstruction
from rulebook.battle.turn import Phase, Turn, during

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
    site.put(TORPEDOES, lambda at: disc(at, 1), strength=site.turn.roll() + 2)


@during(Phase.STRIKES, 25)
def torpedoes_run(turn: Turn) -> None:
    for salvo in features(turn.battle, TORPEDOES):
        if salvo.drift == STILL:
            _wake(turn, salvo)
        if salvo.drift != STILL:
            _run(turn, salvo)


def _wake(turn: Turn, salvo: Feature) -> None:
    at = salvo.shape.centre
    near = [ship for ship in quarry(turn) if within(distance(at, ship.at), ALARM_RANGE)]
    seen = [s for s in near if not obstruction(turn.battle, at, s.at, ignoring="hulk")]
    if target := nearest_ship(turn, at, seen):
        salvo.drift = along(STILL, direction_to(at, target.at), TORPEDO_RUN)
        announce(turn, salvo, "wakes")


def _run(turn: Turn, salvo: Feature) -> None:
    start = salvo.shape.centre
    end = along(start, salvo.drift, 1)
    if loss := first_loss(turn, salvo, end, bodies=True):
        end = towards(start, end, loss[0])
    crossed = [ship for ship in quarry(turn) if within(distance_to_line(start, end, ship.at), 1)]
    for ship in sorted(crossed, key=lambda each: distance(start, each.at)):
        if salvo.strength and ship.active:
            salvo.strength = max(0, salvo.strength - shoot_down(turn, ship, salvo))
            hits = attack_dice(turn, salvo.strength)
            salvo.strength -= hits
            batter(turn, salvo, ship, "is attacked by {it}", hits)
    salvo.shape = disc(end, 1)
    if loss or not salvo.strength:
        remove(turn, salvo, f"is lost to {name_of(loss[1])}" if loss else "is spent")
    elif not square_of(turn.battle).holds(end):
        remove(turn, salvo, "has left the table")
    else:
        announce(turn, salvo, f"runs on to {shown(end)}")
