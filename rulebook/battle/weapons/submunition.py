"""Submunition packs (B30)."""

from rulebook.battle.engine.beam_dice import MEAN_DIE, roll_beam_dice
from rulebook.battle.engine.gunnery import Shot, Weapon
from rulebook.battle.engine.kinds import Band, Harm, OneShot, system
from rulebook.battle.engine.looks import AttackLook, Symbol
from rulebook.battle.engine.step import Step
from rulebook.battle.model.geometry import band
from rulebook.battle.model.pieces import Fitting

BANDS = [Band(6, "3 dice"), Band(12, "2 dice"), Band(18, "1 die")]


def _dice(length: float) -> int:
    return 4 - band(length, 6)


@system("submunition")
class Submunition(OneShot, Weapon):
    title = "submunition pack"
    short = "submunition"
    attack = AttackLook("B30", projectile=True, tint="amber")
    symbol = Symbol("M0 9-8-4Q0-11 8-4Z", "M-4-4h3v3h-3ZM1-4h3v3h-3ZM-1.5 1h3v3h-3Z")
    reminder = "Submunition pack: one shot of beam dice. Screens do nothing."

    def bands(self, fitting: Fitting) -> list[Band]:
        return BANDS

    def reach_at_will(self, fitting: Fitting) -> int:
        return 12

    def expected(self, fitting: Fitting, length: float, screen: int) -> float:
        return _dice(length) * MEAN_DIE[0]

    def roll(self, step: Step, shot: Shot, screen: int) -> Harm:
        return roll_beam_dice(step, _dice(shot.distance))
