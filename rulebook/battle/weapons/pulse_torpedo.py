"""Pulse torpedoes (B29)."""

from rulebook.battle.engine.gunnery import Shot, Weapon
from rulebook.battle.engine.kinds import Band, Harm, system
from rulebook.battle.engine.looks import AttackLook, Symbol, ring
from rulebook.battle.engine.step import Step
from rulebook.battle.model.geometry import band
from rulebook.battle.model.pieces import Fitting

BAND = 6
BANDS = [Band(6, "2+"), Band(12, "3+"), Band(18, "4+"), Band(24, "5+"), Band(30, "6")]


def to_hit(length: float) -> int:
    return 1 + band(length, BAND)


@system("pulse_torpedo")
class PulseTorpedo(Weapon):
    title = "pulse torpedo"
    short = "torpedo"
    attack = AttackLook("B29", projectile=True, tint="green", first_die="to hit")
    symbol = Symbol("M0-10 8 0 0 10-8 0Z", ring(3))
    reminder = "Pulse torpedo: a hit does 1D6, half of it on armour. Screens do nothing."

    def bands(self, fitting: Fitting) -> list[Band]:
        return BANDS

    def expected(self, fitting: Fitting, length: float, screen: int) -> float:
        return (7 - to_hit(length)) / 6 * 3.5

    def roll(self, step: Step, shot: Shot, screen: int) -> Harm:
        return Harm.half_on_armour(step.roll()) if step.roll() >= to_hit(shot.distance) else Harm()

    def director(self, shot: Shot) -> str:
        return "torpedoes"
