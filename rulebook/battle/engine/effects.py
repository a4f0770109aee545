"""States that a ship can be in, and what each stops it from doing.

A rule asks whether an activity is barred, and never which effect bars it.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, get_args

from rulebook.battle.model.pieces import Ship

Activity = Literal[
    "move",  # in the ordinary way, with all other ships
    "thrust",
    "take a new plot",
    "ram",
    "board",
    "be boarded",
    "strike",
    "fire",
    "fire aft",
    "split fire",  # by using more than one fire control
    "launch ordnance",
    "launch fighters",
    "scramble",
    "recover fighters",
    "point defence",
    "area defence",
    "use screens",
    "use systems",
    "repair",
    "jump",
    "fight on",
    "draw missiles",
    "be seen",
    "be attacked",
    "hold the field",
    "stay loyal",
]

ATTACKING: tuple[Activity, ...] = (
    "fire",
    "launch ordnance",
    "launch fighters",
    "scramble",
    "ram",
    "board",
)
DEFENDING: tuple[Activity, ...] = ("point defence", "area defence")


@dataclass(frozen=True)
class Effect:
    phrase: str  # follows the ship's name; {n} stands for its counter
    bars: frozenset[Activity]
    one_turn: bool
    secret: bool
    routine: bool  # true of most ships in most turns, so it is told only in refusals
    detail: bool  # left out of a letter's list of a whole fleet


EFFECTS: dict[str, Effect] = {}
_BARRED_BY: dict[Activity, set[str]] = {activity: set() for activity in get_args(Activity)}


def effect(
    name: str,
    phrase: str,
    *bars: Activity,
    one_turn: bool = False,
    secret: bool = False,
    routine: bool = False,
    detail: bool = False,
) -> str:
    EFFECTS[name] = Effect(phrase, frozenset(bars), one_turn, secret, routine, detail)
    for activity in bars:
        _BARRED_BY[activity].add(name)
    return name


def barring(effects: Iterable[str], activity: Activity) -> Effect | None:
    names = [name for name in effects if activity in EFFECTS[name].bars]
    return EFFECTS[min(names)] if names else None


def described(effects: dict[str, int]) -> list[str]:
    notable = sorted(name for name in effects if not EFFECTS[name].routine)
    return [EFFECTS[name].phrase.format(n=effects[name]) for name in notable]


def can(ship: Ship, activity: Activity) -> bool:
    return _BARRED_BY[activity].isdisjoint(ship.effects)
