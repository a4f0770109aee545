"""Meteor swarms, and the debris of ships that explode (X21, X22)."""

from rulebook.battle.engine.damage import OVERKILL, strike
from rulebook.battle.engine.kinds import Harm
from rulebook.battle.engine.step import Step, during
from rulebook.battle.engine.terrain import Terrain, acted, add, features, remove, terrain
from rulebook.battle.model import routine
from rulebook.battle.model.features import STILL, Feature
from rulebook.battle.model.geometry import CLOCK, along
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.shapes import disc
from rulebook.battle.model.state import Scene
from rulebook.battle.sequence import EndPhase
from rulebook.battle.terrain.battlezone import Site, phenomenon
from rulebook.battle.terrain.hazards import share_lost

SWARM, DEBRIS = "meteor-swarm", "battle-debris"
_DEBRIS_ACROSS = {"escort": 2, "cruiser": 4, "civilian": 4}


@terrain(SWARM)
class MeteorSwarm(Terrain):
    title = "meteor swarm"
    code = "SWRM"
    rule = "X21"
    about = "A ship that meets it takes d6 damage for each full 6 of its speed."
    moves_first = True
    usual_size = 9

    def meet(self, step: Step, feature: Feature, ship: Ship) -> None:
        if dice := ship.speed // 6:
            damage = step.total(dice)
            acted(step, feature, ship, f"is peppered by {{it}}: {damage} damage")
            strike(step, ship, Harm([damage]), feature.id)

    def peril(self, scene: Scene, feature: Feature, ship: Ship) -> float:
        return share_lost(ship, 3.5 * (ship.speed // 6))

    def warning(self, scene: Scene, feature: Feature, ship: Ship) -> str:
        harm = f"taking {ship.speed // 6}d6 damage" if ship.speed >= 6 else "too slowly for harm"
        return f"pass through {self.name(feature)}, {harm}"


@phenomenon(SWARM)
def lay_swarm(site: Site) -> None:
    across, speed = 6 + site.step.roll(), site.step.roll()
    drift = along(STILL, CLOCK[site.step.roll(12)], speed)
    site.put(SWARM, lambda at: disc(at, across), drift=drift)


@terrain(DEBRIS)
class BattleDebris(MeteorSwarm):
    """`strength` is the turn in which its ship died. It drifts and strikes only in the next."""

    title = "debris cloud"
    code = "JUNK"
    rule = "X22"
    about = f"What is left of a ship, flying on for one turn. {MeteorSwarm.about}"
    usual_size = 0
    light = True

    def meet(self, step: Step, feature: Feature, ship: Ship) -> None:
        if feature.strength < step.battle.turn:
            super().meet(step, feature, ship)


@OVERKILL.add()
def explode(step: Step, ship: Ship, excess: int) -> None:
    if not step.options.battle_debris or ship.neutral:
        return
    if excess < 6 and step.roll() > excess:
        step.note(ship, "X22", routine.BREAKS_UP)
    else:
        shape = disc(ship.at, _DEBRIS_ACROSS.get(ship.size, 6))
        drift = along(STILL, ship.course, 0 if ship.orbit else ship.speed)
        add(step, DEBRIS, DEBRIS, shape, drift=drift, strength=step.battle.turn)
        step.note(ship, "X22", routine.EXPLODES)


@during(EndPhase.DEBRIS_DISPERSES)
def debris_disperses(step: Step) -> None:
    for cloud in features(step.battle, DEBRIS):
        if cloud.strength < step.battle.turn:
            remove(step, cloud)
