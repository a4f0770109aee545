"""Rolling up a dense world: its size, air, moons and base orbits (P1-P4, P9)."""

from rulebook.battle.model.features import Air, Ground, Layout, Moon
from rulebook.battle.model.options import Scale
from rulebook.dice import Dice, KeyedDice

HABITABLE_AIR: tuple[Air, ...] = ("thin", "standard", "standard", "standard", "standard", "dense")
BARREN_AIR: tuple[Air, ...] = ("vacuum", "vacuum", "vacuum", "very thin", "thin", "dense")


def layout_of(ground: Ground, scale: Scale, dice: Dice) -> Layout:
    """A world with a name has dice of its own, so that every battle there rolls the same (P3)."""
    if ground.survey:
        dice = KeyedDice.from_seed(("survey", ground.survey))
    across = dice.d6() + (0 if scale == "compact" else 10 if ground.habitable else 2)
    air = (HABITABLE_AIR if ground.habitable else BARREN_AIR)[dice.d6() - 1]
    return Layout(across, air, roll_moons(dice, across), dice.roll(12), dice.d6())


def roll_moons(dice: Dice, world_across: float) -> tuple[Moon, ...]:
    """From the inside out. Two at one distance never share a bearing."""
    moons: list[Moon] = []
    for _ in range(dice.d6() - 3):
        across, out, bearing = min(dice.d6() / 2, world_across), 10 * dice.roll(3), dice.roll(12)
        while any((moon.out, moon.bearing) == (out, bearing) for moon in moons):
            bearing = dice.roll(12)
        moons.append(Moon(across, out, bearing))
    return tuple(sorted(moons, key=lambda moon: moon.out))
