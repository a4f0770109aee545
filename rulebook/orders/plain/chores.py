"""Loose words about standing orders, which must never pass for chat: the chore would go on."""

import re

from rulebook.orders import standing
from rulebook.orders.plain.english import words_of
from rulebook.orders.plain.passage import Passage
from rulebook.orders.standing import ending
from rulebook.orders.syntax import Order

_REPEATED = "standing|repeat|repeating|repeated|recurring|regular|automatic|auto"
_CHORES: dict[str, tuple[type[Order], ...]] = {
    r"scouting|exploring|exploration|auto ?(?:- )?scout\w*": (standing.DelegateScouting,),
    r"picket(?:s|ing|ting)?|garrisons|garrisoning": (standing.AlwaysPicket,),
    r"rally|rallying|rallies": (standing.Rally, standing.RallyOn),
    r"re(?: - )?arm(?:s|ing|ament)?": (standing.AlwaysRearm,),
    r"uniting": (standing.Unite, standing.UniteAt),
    r"delegat\w+|autopilot|(?:let|from|to|want) the computer|computer (?:control|should|can)": (
        standing.Delegate,
        standing.DelegateScouting,
    ),
    rf"(?:{_REPEATED}) (?:- )?(?:build\w*|production)|build\w* .{0, 60}(?:every|each) turn": (
        standing.AlwaysBuild,
    ),
    rf"(?:{_REPEATED}) orders?|automation": (Order,),
}
# "No builds this turn" asks for nothing, unless a standing order would build.
_BUILDING = r"builds?|building|buy(?:ing)?(?! it| that)|production|construction|spend(?:ing)?"
_WHILE_IN_FORCE: dict[str, tuple[type[Order], ...]] = {
    rf"{_BUILDING}|(?:new|more) ships|money|rp": (standing.AlwaysBuild, standing.DelegateScouting),
    r"scouts?|explore": (standing.DelegateScouting,),
    r"new ships": (standing.Rally, standing.RallyOn),
    r"the computer|control of": (standing.Delegate, standing.DelegateScouting),
}
_STOPS = words_of(
    """stop cancel end halt pause suspend cease quit drop skip scrap forget remove delete clear
    undo revoke disable off no not dont never nothing enough without myself ourselves manually
    hold save back"""
)
_WISHES = words_of(
    """please pls want need like rather prefer should must ill will lets let can could always
    start resume continue set change switch take leave handle do more less fewer on keep"""
)
_OBJECTS = words_of("the my our all any that those")
# A sentence that opens so is no bidding, whatever follows.
_NO_VERBS = words_of(
    """thanks thank love loved loving enjoying liked nice good great what why how who when is are
    was were did does has so and but with for in all hope sorry"""
)
_TELLING = words_of("was were went did had has worked works paid looks seems thanks love")


def spoken_of(passage: Passage, start: int, end: int) -> tuple[type[Order], ...]:
    """The kinds of standing order that these words may want started, changed or stopped."""
    if not passage.lexicon.in_game or standing.StopAll not in passage.lexicon.kinds:
        return ()
    words = passage.words[start:end]
    text, is_stop = " ".join(words), not _STOPS.isdisjoint(words)
    if not words or not (is_stop or _is_wish(words)):
        return ()
    kinds = _kinds(_CHORES, text)
    if not kinds and is_stop:
        in_force = set(map(type, passage.lexicon.standing))
        kinds = tuple(kind for kind in _kinds(_WHILE_IN_FORCE, text) if kind in in_force)
    return kinds


def endings(passage: Passage, start: int, end: int) -> list[Order]:
    """The STOPs that these words may mean, if they say to stop."""
    if _STOPS.isdisjoint(passage.words[start:end]):
        return []
    kinds, in_force = spoken_of(passage, start, end), passage.lexicon.standing
    return [ending(order) for kind in kinds for order in in_force if isinstance(order, kind)]


def _is_wish(words: list[str]) -> bool:
    """With any verb at all, as in "Ditch the pickets". One word by itself is a heading."""
    if words[0] in _NO_VERBS or not _TELLING.isdisjoint(words):
        return not {"please", "pls", "want", "should"}.isdisjoint(words)
    is_bidding = not _OBJECTS.isdisjoint(words[1:2]) or bool(_kinds(_CHORES, words[0]))
    return not _WISHES.isdisjoint(words) or (is_bidding and bool(set(words[1:]) - {":", "."}))


def _kinds(table: dict[str, tuple[type[Order], ...]], text: str) -> tuple[type[Order], ...]:
    found = (kinds for said, kinds in table.items() if re.search(rf"\b(?:{said})\b", text))
    return tuple(kind for kinds in found for kind in kinds)
