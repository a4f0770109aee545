"""Beam batteries (B26-B28, B44)."""

from rulebook.battle.engine.beam_dice import MEAN_DIE, roll_beam_dice
from rulebook.battle.engine.gunnery import Shot, Weapon
from rulebook.battle.engine.kinds import Band, Defence, Fields, Harm, system
from rulebook.battle.engine.looks import AttackLook, Symbol, ring
from rulebook.battle.engine.step import Step
from rulebook.battle.model.events import counted
from rulebook.battle.model.geometry import band
from rulebook.battle.model.pieces import Fitting

BAND = 12
AS_POINT_DEFENCE = Defence((0, 0, 0, 0, 1, 1), needs_fire_control=True)


def beam_dice(beam_class: int, length: float) -> int:
    """One die fewer in each further band."""
    return max(0, beam_class + 1 - band(length, BAND))


@system("beam")
class Beam(Weapon):
    short = "beam"
    is_beam = True
    attack = AttackLook("B26")
    symbol = Symbol(ring(9), figure="rating")
    reminder = "Beam: a beam die for each class, less one in each further 12″."

    def label(self, fitting: Fitting) -> str:
        return f"class-{fitting.number('class')} beam"

    def stem(self, fields: Fields) -> str:
        return f"beam{fields['class']}"

    def reach(self, fitting: Fitting) -> int:
        return BAND * fitting.number("class")

    def bands(self, fitting: Fitting) -> list[Band]:
        return [
            Band(reach, counted(beam_dice(fitting.number("class"), reach), "die", "dice"))
            for reach in range(BAND, self.reach(fitting) + 1, BAND)
        ]

    def expected(self, fitting: Fitting, length: float, screen: int) -> float:
        return beam_dice(fitting.number("class"), length) * MEAN_DIE[screen]

    def roll(self, step: Step, shot: Shot, screen: int) -> Harm:
        return roll_beam_dice(step, beam_dice(shot.fitting.number("class"), shot.distance), screen)

    def defence(self, fitting: Fitting) -> Defence | None:
        return AS_POINT_DEFENCE if fitting.number("class") == 1 else None
