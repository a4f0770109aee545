"""Honours for deeds (C41). Each rests only on what the ship's own side knows."""

from collections.abc import Callable
from typing import NamedTuple

from rulebook.history.careers import Career
from rulebook.history.facts import Contingent, InAction


class Showing(NamedTuple):
    """How a ship did in one battle. Its career already counts that battle."""

    career: Career
    part: InAction
    side: Contingent
    survived: bool
    hull_share_lost: float  # in all, as it ended the battle
    odds: float  # the enemy's points over its side's, or 0 where sensors hide them


class Honour(NamedTuple):
    deed: str  # it follows "for"
    is_earned: Callable[[Showing], bool]


HONOURS = {
    "Ace": Honour("five kills", lambda it: it.career.kills >= 5),
    "Double Ace": Honour("ten kills", lambda it: it.career.kills >= 10),
    "Veteran": Honour(
        "coming through six battles", lambda it: it.survived and it.career.battles >= 6
    ),
    "Hammer": Honour("dealing 80 points of damage in one battle", lambda it: it.part.damage >= 80),
    "Giant-killer": Honour(
        "destroying a ship of three times its points",
        lambda it: any(victim.points >= 3 * it.career.points for victim in it.part.victims),
    ),
    "Unbowed": Honour(
        "holding the field with three quarters of its hull gone",
        lambda it: it.survived and it.part.won and it.hull_share_lost >= 0.75,
    ),
    "Sole Survivor": Honour(
        "being the only one left of five ships or more",
        lambda it: it.survived and it.side.ships >= 5 and it.side.lost == it.side.ships - 1,
    ),
    "Against the Odds": Honour(
        "beating a force half as strong again",
        lambda it: it.survived and it.part.won and it.odds >= 1.5,
    ),
}


def newly_earned(showing: Showing) -> list[str]:
    held = showing.career.honours
    return [title for title, it in HONOURS.items() if title not in held and it.is_earned(showing)]
