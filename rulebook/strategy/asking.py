"""Which battles are put to their players, and which the computer fights at once (C26, C43)."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rulebook.battle.model.engagement import Combatant, Engagement
from rulebook.ships.pricing import npv
from rulebook.strategy.fleets import group_points
from rulebook.strategy.hexes import Hex
from rulebook.strategy.state import PendingBattle, State
from rulebook.terms import HowFought, Place, Tag

SMALL_POINTS, HOPELESS_ODDS = 150, 4


class Asking(NamedTuple):
    asked: tuple[Tag, ...] = ()  # the players who may fight it by hand
    capped: tuple[Tag, ...] = ()  # those who may not, having larger ones to fight
    is_skipped: bool = False  # it is too small for anyone


def askings(
    state: State,
    battles: Sequence[PendingBattle],
    least: Mapping[Tag, int],
    given: Mapping[Tag, int],
) -> dict[str, Asking]:
    """By key. `least` has the smallest battle that each player wants, and leaves computers out.
    `given` is how many each has had already this turn."""
    counts, cap = Counter(given), state.options.battles_by_hand
    found = {}
    for battle in sorted(battles, key=size_of, reverse=True):
        asking = _asking(state, battle, least)
        capped = tuple(tag for tag in asking.asked if cap and counts[tag] >= cap)
        asked = tuple(tag for tag in asking.asked if tag not in capped)
        found[battle.key] = asking._replace(asked=asked, capped=capped)
        counts.update(asked)
    return found


def _asking(state: State, battle: PendingBattle, least: Mapping[Tag, int]) -> Asking:
    options, size = state.options, size_of(battle)
    said = {f.tag: standing_answers(state, f.tag, battle.hex)[0] for f in battle.engagement.forces}
    insisting = [tag for tag in said if tag in least and said[tag] in ("command", "tabletop")]
    is_too_small = options.skip_small_battles and is_small(battle) and len(insisting) < len(said)
    if is_too_small or options.battles == "auto":
        return Asking(is_skipped=True)
    at_the_table = options.battles == "tabletop" and least.keys() >= said.keys()
    is_forced = at_the_table or options.battles == "command"
    players = tuple(tag for tag in said if tag in least and (is_forced or said[tag] != "auto"))
    asked = tuple(tag for tag in players if size >= least[tag] or tag in insisting)
    # One side's taste must not keep the other from the table.
    return Asking(
        players if asked and at_the_table else asked, is_skipped=bool(players and not asked)
    )


def standing_answers(state: State, tag: Tag, hex: Hex) -> tuple[HowFought | None, Place | None]:
    """How and where its fleets' tactics say to fight. AUTO needs every fleet's word (C26)."""
    fleets = [fleet for fleet in state.factions[tag].fleets if fleet.hex == hex]
    said = {fleet.fight for fleet in fleets}
    place = next((fleet.defend_at for fleet in fleets if fleet.defend_at), None)
    if "tabletop" in said:
        return "tabletop", place
    return "command" if "command" in said else "auto" if said == {"auto"} else None, place


def size_of(battle: PendingBattle) -> int:
    """The points of the weaker side, at the place where they are most."""
    return max(min(_balance(engagement)) for engagement in battle.engagements().values())


def is_small(battle: PendingBattle) -> bool:
    """The weaker side has under 150 points, or is outnumbered four to one in points (C26)."""
    return not any(
        min(strong, rest) >= SMALL_POINTS and HOPELESS_ODDS * rest > strong
        for strong, rest in map(_balance, battle.engagements().values())
    )


def _balance(engagement: Engagement) -> tuple[int, int]:
    """The points of the strongest side with its partners, and those of all the rest."""
    points = {force.tag: sum(map(_points, force.ships)) for force in engagement.forces}
    leader = max(engagement.forces, key=lambda force: points[force.tag])
    strong = sum(points.pop(tag) for tag in (leader.tag, *leader.allies))
    return strong, sum(points.values())


def _points(ship: Combatant) -> int:
    return npv(ship.design) + sum(map(group_points, ship.condition.fighters))
