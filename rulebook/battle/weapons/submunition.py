"""Submunition packs (B30)."""

from rulebook.battle.beam_dice import MEAN_DIE, roll_beam_dice
from rulebook.battle.geometry import band
from rulebook.battle.gunnery import Shot, Weapon
from rulebook.battle.kinds import Band, Harm, OneShot, system
from rulebook.battle.pieces import Fitting
from rulebook.battle.turn import Turn

BANDS = [Band(6, "3 dice"), Band(12, "2 dice"), Band(18, "1 die")]


def _dice(length: float) -> int:
    return 4 - band(length, 6)


@system("submunition")
class Submunition(OneShot, Weapon):
    title = "submunition pack"
    short = "submunition"

    def bands(self, fitting: Fitting) -> list[Band]:
        return BANDS

    def reach_at_will(self, fitting: Fitting) -> int:
        return 12

    def expected(self, fitting: Fitting, length: float, screen: int) -> float:
        return _dice(length) * MEAN_DIE[0]

    def roll(self, turn: Turn, shot: Shot, screen: int) -> Harm:
        return roll_beam_dice(turn, _dice(shot.distance))
