"""K-guns (A5, A6)."""

from rulebook.battle.engine.gunnery import Shot, Weapon
from rulebook.battle.engine.kinds import Band, Defence, Fields, Harm, system
from rulebook.battle.engine.looks import AttackLook, Symbol
from rulebook.battle.engine.step import Step
from rulebook.battle.model.pieces import Fitting
from rulebook.battle.weapons.pulse_torpedo import BANDS, to_hit

AS_POINT_DEFENCE = Defence((0, 0, 0, 0, 1, 1), rerolls=False)


def _doubles_on(fitting: Fitting) -> int:
    """At or under this. A 6 never doubles, whatever the class."""
    return min(fitting.number("class"), 5)


@system("kgun")
class KGun(Weapon):
    short = "kgun"
    attack = AttackLook("A5", projectile=True, first_die="to hit")
    symbol = Symbol("M0-11 9-5V6L4 9H-4L-9 6V-5Z", figure="rating")
    reminder = (
        "K-gun: a hit does its class, or double on a second roll of its class or less, never on a"
        " 6. It pierces: one box of each armour layer, then hull."
    )

    def label(self, fitting: Fitting) -> str:
        return f"class-{fitting.number('class')} K-gun"

    def stem(self, fields: Fields) -> str:
        return f"kgun{fields['class']}"

    def bands(self, fitting: Fitting) -> list[Band]:
        return BANDS

    def expected(self, fitting: Fitting, length: float, screen: int) -> float:
        return (7 - to_hit(length)) / 6 * fitting.number("class") * (1 + _doubles_on(fitting) / 6)

    def roll(self, step: Step, shot: Shot, screen: int) -> Harm:
        if step.roll() < to_hit(shot.distance):
            return Harm()
        doubled = step.roll() <= _doubles_on(shot.fitting)
        return Harm(piercing=[shot.fitting.number("class") * (1 + doubled)])

    def defence(self, fitting: Fitting) -> Defence | None:
        return AS_POINT_DEFENCE if fitting.number("class") == 1 else None
