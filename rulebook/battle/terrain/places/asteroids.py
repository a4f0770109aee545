"""Asteroids, and running into one (X8-X11)."""

from rulebook.battle.engine.damage import destroy
from rulebook.battle.engine.step import Step
from rulebook.battle.engine.terrain import Terrain, acted, terrain
from rulebook.battle.model.features import Feature
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.state import Scene

ASTEROID = "asteroid"


def needed_to_dodge(ship: Ship) -> int:
    return ship.speed - ship.thrust


@terrain(ASTEROID)
class Asteroid(Terrain):
    title = ASTEROID
    code = "ROCK"
    rule = "X11"
    about = (
        "It drifts before ships move, and blocks fire. A ship within ½ MU of it must roll its speed"
        " less its thrust, or be destroyed. FTL drives do not work within 5 MU."
    )
    reach = 0.5
    moves_first = solid = opaque = True
    ftl_ban = 5
    usual_size = 0.25

    def meet(self, step: Step, feature: Feature, ship: Ship) -> None:
        needed = needed_to_dodge(ship)
        if needed <= 1 or (needed <= 6 and step.roll() >= needed):
            acted(step, feature, ship, "dodges {it}")
        else:
            acted(step, feature, ship, "collides with {it}")
            destroy(step, ship, feature.id)

    def peril(self, scene: Scene, feature: Feature, ship: Ship) -> float:
        return min(1.0, max(0, needed_to_dodge(ship) - 1) / 6)

    def warning(self, scene: Scene, feature: Feature, ship: Ship) -> str:
        needed, name = needed_to_dodge(ship), self.name(feature)
        if needed > 6:
            return f"collide with {name}, too fast to dodge it"
        odds = f"and is destroyed unless it rolls {needed}+" if needed > 1 else "slowly enough"
        return f"pass {name}{',' * (needed > 1)} {odds}"
