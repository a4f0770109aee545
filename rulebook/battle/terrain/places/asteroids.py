"""Asteroids, and running into one (X8-X11)."""

from rulebook.battle.damage import destroy
from rulebook.battle.pieces import Ship
from rulebook.battle.state import Scene
from rulebook.battle.terrain.features import Feature
from rulebook.battle.terrain.kinds import Terrain, acted, terrain
from rulebook.battle.turn import Turn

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

    def meet(self, turn: Turn, feature: Feature, ship: Ship) -> None:
        needed = needed_to_dodge(ship)
        if needed <= 1 or (needed <= 6 and turn.roll() >= needed):
            acted(turn, feature, ship, "dodges {it}")
        else:
            acted(turn, feature, ship, "collides with {it}")
            destroy(turn, ship, feature.id)

    def peril(self, scene: Scene, feature: Feature, ship: Ship) -> float:
        return min(1.0, max(0, needed_to_dodge(ship) - 1) / 6)

    def warning(self, scene: Scene, feature: Feature, ship: Ship) -> str:
        needed, name = needed_to_dodge(ship), self.name(feature)
        if needed > 6:
            return f"collide with {name}, too fast to dodge it"
        odds = f"and is destroyed unless it rolls {needed}+" if needed > 1 else "slowly enough"
        return f"pass {name}{',' * (needed > 1)} {odds}"
