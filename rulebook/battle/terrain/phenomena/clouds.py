"""Gas and dust, and the plasma and debris that behave like it (X19, H6, H16, H18, H22)."""

from collections.abc import Callable
from math import ceil

from rulebook.battle.engine.beam_dice import SCORES
from rulebook.battle.engine.damage import strike
from rulebook.battle.engine.effects import effect
from rulebook.battle.engine.kinds import Harm
from rulebook.battle.engine.step import Step, during
from rulebook.battle.engine.terrain import Terrain, acted, features, terrain
from rulebook.battle.model.events import counted
from rulebook.battle.model.features import Feature
from rulebook.battle.model.geometry import Point
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.shapes import Shape, rectangle
from rulebook.battle.model.state import Scene
from rulebook.battle.phases.ending import BATTLE_OVER
from rulebook.battle.sequence import BattleOver, EndPhase
from rulebook.battle.terrain.battlezone import BATTLEZONE, CLOUD, Site, phenomenon
from rulebook.battle.terrain.hazards import (
    FAST,
    HIT,
    TRAILING_DUST,
    chance_to_blunder,
    share_lost,
    steers_clear,
)
from rulebook.battle.terrain.phenomena.fields import AsteroidField, edge_to_edge, trail

ON_FIRE = effect("on fire", "is on fire ({n})")


def scour(step: Step, cloud: Feature, ship: Ship) -> None:
    """One beam die, with no reroll, for a ship that goes through dust too fast."""
    if not ship.on_table:
        return
    if features(step.battle, BATTLEZONE):  # H6's blast marker, which X19's dust does not leave
        ship.effects[TRAILING_DUST] = 0
    if ship.speed > FAST:
        damage = SCORES[0][step.roll() - 1]
        acted(step, cloud, ship, f"tears through {{it}}: {damage} damage", "X19")
        strike(step, ship, Harm([damage]), cloud.id)


@terrain(CLOUD)
class DustCloud(Terrain):
    title = "dust cloud"
    code = "DUST"
    rule = "H6"
    about = (
        "Fire to or from it needs a 4+ to lock on, and meets one more level of screen. A ship above"
        " speed 12 takes a beam die. Each fighter or missile in it is lost on a 6."
    )
    dusty = True
    lost_on: tuple[int, ...] = (6,)
    usual_size = 8

    def meet(self, step: Step, feature: Feature, ship: Ship) -> None:
        scour(step, feature, ship)

    def peril(self, scene: Scene, feature: Feature, ship: Ship) -> float:
        return share_lost(ship, 2 / 3) if ship.speed > FAST else 0

    def warning(self, scene: Scene, feature: Feature, ship: Ship) -> str:
        haste = ", too fast for its hull" if ship.speed > FAST else ""
        return f"enter {self.name(feature)}{haste}"


def cloud_shape(site: Site) -> Callable[[Point], Shape]:
    width, length = 0.8 * site.step.roll(), 2 * site.step.roll()
    return lambda at: rectangle(at, site.lengthwise, length, width)


@phenomenon(CLOUD)
def lay_cloud(site: Site) -> None:
    site.put(CLOUD, cloud_shape(site))


@terrain("gas-and-dust-belt")
class DustBelt(DustCloud):
    title = "gas and dust belt"
    rule = "H16"
    usual_size = 0


@phenomenon("gas-and-dust-belt")
def lay_dust_belt(site: Site) -> None:
    site.add("gas-and-dust-belt", edge_to_edge(site, 0.8 * site.step.roll()))


@terrain("debris-field")
class DebrisField(AsteroidField):
    title = "debris field"
    code = "DEB"
    rule = "H18"
    about = f"It is also a dust cloud, which lowers deflection. {AsteroidField.about}"
    dusty = True
    lost_on = (6, 6)

    def meet(self, step: Step, feature: Feature, ship: Ship) -> None:
        super().meet(step, feature, ship)
        scour(step, feature, ship)


@phenomenon("debris-field")
def lay_debris_field(site: Site) -> None:
    site.put("debris-field", trail(site, 4 * site.step.roll(), 4))


@terrain("plasma-cloud")
class PlasmaCloud(DustCloud):
    title = "plasma cloud"
    code = "PLAS"
    rule = "H22"
    about = (
        "It blocks fire. A ship that touches it takes a crew test, harder above speed 12, or"
        " catches fire. Each fighter or missile in it is lost on 4+."
    )
    opaque = True
    lost_on = (4,)

    def meet(self, step: Step, feature: Feature, ship: Ship) -> None:
        if steers_clear(step, ship):
            acted(step, feature, ship, "passes safely through {it}")
        else:
            ship.effects[ON_FIRE] = ship.effects.get(ON_FIRE, 0) + 1
            acted(step, feature, ship, "catches fire in {it}")
        scour(step, feature, ship)

    def peril(self, scene: Scene, feature: Feature, ship: Ship) -> float:
        return chance_to_blunder(scene, ship) * share_lost(
            ship, HIT * min(3, 12 / max(1, ship.hull))
        )

    def warning(self, scene: Scene, feature: Feature, ship: Ship) -> str:
        chance = chance_to_blunder(scene, ship)
        return f"enter {self.name(feature)}, and risk catching fire ({chance:.0%})"


@phenomenon("plasma-cloud")
def lay_plasma_cloud(site: Site) -> None:
    site.put("plasma-cloud", cloud_shape(site))


@during(EndPhase.FIRES_BURN)
def fires_burn(step: Step) -> None:
    for ship in step.battle.ships_on_table():
        if fires := ship.effects.get(ON_FIRE):
            left = max(0, fires - sum(step.roll() == 6 for _ in range(ceil(ship.hull / 3))))
            ship.effects[ON_FIRE] = left
            if not left:
                del ship.effects[ON_FIRE]
            step.note(
                ship,
                "H1",
                f"has {counted(left, 'fire')} burning" if left else "is no longer on fire",
            )
            strike(step, ship, Harm(hull=HIT * left), ship.id)


@BATTLE_OVER.add(BattleOver.FIRES_GO_OUT)
def fires_go_out(step: Step) -> None:
    for ship in step.battle.ships:
        ship.effects.pop(ON_FIRE, None)
