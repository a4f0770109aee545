"""MKP packs and scatterguns (A7-A9)."""

from dataclasses import replace

from rulebook.battle.engine.gunnery import Shot, Weapon
from rulebook.battle.engine.kinds import Band, Defence, Harm, OneShot, system
from rulebook.battle.engine.looks import AttackLook, Symbol
from rulebook.battle.engine.ordnance import MARKERS
from rulebook.battle.engine.step import Step
from rulebook.battle.model.pieces import Fitting, Ship
from rulebook.battle.model.state import Scene
from rulebook.battle.races.scatter import LIGHT_HITS, SCATTER_DIE
from rulebook.ships.design import ARCS, Arc, System

MKP_DAMAGE = 4
MEAN_HITS = sum(LIGHT_HITS) / 6
SCATTERGUN_DIE = replace(SCATTER_DIE, covers_unaided=True)


@system("mkp")
class MkpPack(OneShot, Weapon):
    title = "MKP pack"
    short = "mkp"
    attack = AttackLook("A7", projectile=True)
    symbol = Symbol("M0-11 8 8 0 4-8 8Z", "M0-5 3 2H-3Z")
    reminder = "MKP pack: one shot. It pierces like a K-gun."

    def bands(self, fitting: Fitting) -> list[Band]:
        return [Band(12, "4-5 one hit, 6 two, of 4 piercing")]

    def expected(self, fitting: Fitting, length: float, screen: int) -> float:
        return MEAN_HITS * MKP_DAMAGE

    def roll(self, step: Step, shot: Shot, screen: int) -> Harm:
        return Harm(piercing=[MKP_DAMAGE] * LIGHT_HITS[step.roll() - 1])


@system("scattergun")
class Scattergun(OneShot, Weapon):
    title = "scattergun"
    short = "scatter"
    urgency = 30
    needs_fire_control = False
    attack = AttackLook("A8", projectile=True)
    symbol = Symbol("M0-11 11 0 0 11-11 0Z", "M0 6-5-2-2-1 0-6 2-1 5-2Z")
    reminder = "Scattergun: one shot in any arc, with no fire control."

    def arcs(self, system: System) -> tuple[Arc, ...]:
        return ARCS

    def bands(self, fitting: Fitting) -> list[Band]:
        return [Band(6, "4-5 is 1, 6 is 2; kills 1D6 fighters")]

    def expected(self, fitting: Fitting, length: float, screen: int) -> float:
        return MEAN_HITS

    def held_back(self, scene: Scene, ship: Ship) -> bool:
        """While the enemy has anything in flight to shoot down."""
        fighters = any(scene.hostile(ship.side, group.side) for group in scene.flying_groups())
        return fighters or any(
            scene.hostile(ship.side, marker.side) and MARKERS[marker.kind].missiles
            for marker in scene.markers
        )

    def roll(self, step: Step, shot: Shot, screen: int) -> Harm:
        return Harm([LIGHT_HITS[step.roll() - 1]])

    def defence(self, fitting: Fitting) -> Defence:
        return SCATTERGUN_DIE

    def price(self, ship: Ship, fitting: Fitting) -> float:
        """It could be kept for the next attack."""
        return 1.5
