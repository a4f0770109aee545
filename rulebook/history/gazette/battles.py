"""The gazette's accounts of a turn's battles."""

from collections import Counter
from collections.abc import Iterator

from rulebook.history.facts import Action, Entry
from rulebook.history.gazette.account import Account, weight_of
from rulebook.history.gazette.memory import NOTABLE, is_notable
from rulebook.history.gazette.newsroom import FILLER, Newsroom, Story, in_words, prose
from rulebook.strategy.wording import listed

_USUALLY_IN_FULL, _AT_MOST_IN_FULL, _PLACES_BY_NAME = 2, 4, 5
_GREAT = 6 * NOTABLE


def accounts(room: Newsroom) -> Iterator[Story]:
    # The order of battles is that of their hexes, so equals are parted by who fought them.
    fought = sorted(room.those(Action), key=lambda it: (-weight_of(it[1]), str(it[1].sides)))
    notable = [each for each in fought if is_notable(each[1])][:_AT_MOST_IN_FULL]
    told = [
        each
        for rank, each in enumerate(notable)
        if rank < _USUALLY_IN_FULL or weight_of(each[1]) >= _GREAT
    ]
    for rank, (entry, action) in enumerate(told):
        yield Account(room, entry, action).story(leads=not rank)
    if rest := [each for each in fought if each not in told]:
        yield _in_brief(room, rest, is_all=not told)


def _in_brief(room: Newsroom, fought: list[tuple[Entry, Action]], *, is_all: bool) -> Story:
    lost = sum(side.lost for _, action in fought for side in action.sides)
    cost = f"at a cost of {in_words(lost, 'ship')}" if lost else "and no ship was lost"
    fronts = Counter(entry.witnesses for entry, _ in fought)
    [(busiest, there), *others] = fronts.most_common()
    places = [] if room.as_rumours else [room.place(entry.hex) for entry, _ in fought]
    places = sorted(set(places))
    where = f" at {listed(places)}" if 0 < len(places) <= _PLACES_BY_NAME else ""
    if not others:
        times = {1: "", 2: " twice"}.get(there, f" {in_words(there, 'time')}")
        text = f"{room.names(busiest)} traded shots{where or times}, {cost}."
    else:
        text = f"There were {in_words(len(fought), 'small fight')}{where}, {cost}."
        if there > others[0][1]:
            text += (
                f" The busiest front, with {in_words(there)}, lay between {room.names(busiest)}."
            )
    if is_all:
        headline = room.one_of("Shots on the frontier", "Pickets in action", topic="brief")
        return Story(headline, prose(text), weight=NOTABLE // 2)
    return Story("Other fighting", prose(text), weight=FILLER)
